"""Sheets in their frames, flowed on to pages."""

from collections.abc import Callable
from functools import partial
from typing import Any

from warband.core.sheet import Chart, Counters, Entries, Figures, Members, Part, Track
from warband.sheets import parts, tracks
from warband.sheets.cards import Printed
from warband.sheets.pen import FAINT, GREY, Pen, Strip, Style, abreast, stacked

MARGIN, FOOT, PADDING, GUTTER = 30, 44, 10, 12
ROOMY = 1.2  # the scale of a sheet that has a page to itself
DRAWERS: dict[type, Callable[[Pen, Any, float, float], list[Strip]]] = {
    Figures: parts.figures,
    Chart: parts.chart,
    Entries: parts.entries,
    Counters: parts.counters,
    Track: tracks.track,
    Members: tracks.members,
}


def lines(pen: Pen, text: str, style: Style, width: float) -> list[Strip]:
    def draw(line: str, x: float, y: float) -> None:
        pen.write(x, y + style.leading / 2, line, style, width)

    return [Strip(style.leading, partial(draw, line)) for line in pen.wrapped(text, style, width)]


def heading(pen: Pen, card: Printed, width: float, scale: float) -> Strip:
    style = pen.suited(card.name, Style("title", 12.5 if card.compact else 17 * scale))
    if pen.width(card.name, style) > width:
        style = Style(style.font, style.size * 0.75)
    about = Style("plain", 8 * scale, GREY)
    used = pen.width(card.name, style) + GUTTER

    def side_by_side(x: float, y: float) -> None:
        pen.write(x, y + style.size / 2, card.name, style, width)
        pen.write(x + used, y + style.size * 0.66, card.sheet.about, about, width - used, "R")

    if card.name and used + pen.width(card.sheet.about, about) <= width:
        return Strip(style.size + 6, side_by_side)
    if card.name:
        return stacked([*lines(pen, card.name, style, width), *lines(pen, card.sheet.about, about, width), Strip(4)])

    def draw(x: float, y: float) -> None:
        for left, label in ((0, "Name"), (width * 0.6, card.sheet.about)):
            pen.line(x + left, y + 22 * scale, width * (0.4 if left else 0.57), 0, 0.6)
            pen.write(x + left, y + 28 * scale, label, about, width * 0.4)

    return Strip(38 * scale, draw)


def section(pen: Pen, part: Part | tuple[Part, ...], width: float, scale: float) -> list[Strip]:
    if isinstance(part, tuple):
        pitch = (width + GUTTER) / len(part)
        row = abreast([stacked(section(pen, one, pitch - GUTTER, scale)) for one in part], pitch)
        if row.height < pen.pdf.h / 2:
            return [row]
        return [strip for one in part for strip in section(pen, one, width, scale)]
    strips = DRAWERS[type(part)](pen, part, width, scale)
    if isinstance(part, Figures) or not strips:
        return strips
    if not part.title:
        return [stacked([Strip(10), *strips])] if isinstance(part, Chart) else strips
    name, colon, hint = part.title.partition(": ")
    style = Style("bold", 7.5 * scale)

    def draw(x: float, y: float) -> None:
        used = min(pen.width(name.upper(), style), width)
        pen.write(x, y + 9 * scale, name.upper(), style, width)
        pen.write(x + used + 6, y + 9 * scale, hint, Style("plain", style.size, GREY), width - used - 6)
        used += pen.width(colon + hint, Style("plain", style.size)) + 6
        if used < width:
            pen.line(x + used, y + 9 * scale, width - used, 0, ink=FAINT)

    return [stacked([Strip(6 * (scale > 1)), Strip(16 * scale, draw), strips[0]]), *strips[1:]]


def framed(pen: Pen, card: Printed, width: float, tallest: float) -> list[Strip]:
    """The card in one frame, or in several if it is taller than a page."""
    inner, scale = width - 2 * PADDING, ROOMY if card.sheet.own_page else 1
    head = heading(pen, card, inner, scale)
    frames = [[head]]
    used = head.height
    for strip in [strip for part in card.sheet.parts for strip in section(pen, part, inner, scale)]:
        if used + strip.height > tallest - 2 * PADDING:
            frames.append([head])
            used = head.height
        frames[-1].append(strip)
        used += strip.height

    def draw(inside: Strip, x: float, y: float) -> None:
        pen.frame(x, y, width, inside.height + 2 * PADDING, 1.2, 7)
        inside.draw(x + PADDING, y + PADDING)

    return [Strip(inside.height + 2 * PADDING, partial(draw, inside)) for inside in map(stacked, frames)]


def lay_out(pen: Pen, cards: list[Printed]) -> bytes:
    """Compact cards come last, and fill two columns."""
    pdf = pen.pdf
    width, bottom = pdf.w - 2 * MARGIN, pdf.h - FOOT
    half = (width - GUTTER) / 2
    tops = [bottom, bottom]  # where each column is free from
    for card in cards:
        for frame in framed(pen, card, half if card.compact else width, bottom - MARGIN):
            column = tops.index(min(tops)) if card.compact else 0
            if card.sheet.own_page or tops[column] + frame.height > bottom:
                pdf.add_page()
                pen.write(MARGIN, bottom + 12, pen.title, parts.CAPTION, width - 80)
                pen.write(MARGIN, bottom + 12, f"Warband, page {pdf.page}", parts.CAPTION, width, "R")
                tops, column = [MARGIN, MARGIN], 0
            frame.draw(MARGIN + column * (half + GUTTER), tops[column])
            tops[column] = bottom if card.sheet.own_page else tops[column] + frame.height + GUTTER
            if not card.compact:
                tops[1] = tops[0]
    return bytes(pdf.output())
