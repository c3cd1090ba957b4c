"""Figures, charts, entries and counters, each as strips of a given width."""

from functools import partial
from math import ceil

from warband.core.sheet import Chart, Counters, Entries, Figures
from warband.sheets.pen import FAINT, GREY, SHADE, WHITE, Pen, Strip, Style, abreast

INCH = 72
GAP = 4
BODY, TERM = Style("plain", 8), Style("bold", 8)
CAPTION = Style("plain", 6.5, GREY)


def rows_of(strips: list[Strip], across: int, pitch: float) -> list[Strip]:
    return [abreast(strips[first : first + across], pitch) for first in range(0, len(strips), across)]


def figures(pen: Pen, part: Figures, width: float, scale: float) -> list[Strip]:
    if not part.values:
        return []
    rows = ceil(len(part.values) / (width // (36 * scale**2)))
    across = ceil(len(part.values) / rows)
    pitch, height = (width + GAP) / across, 27 * scale

    def draw(label: str, value: str, x: float, y: float) -> None:
        pen.frame(x, y, pitch - GAP, height, 0.6, 3)
        pen.write(x + 1, y + 6 * scale, label, Style("plain", 6.5 * scale, GREY), pitch - GAP - 2, "C")
        pen.write(x + 2, y + 18 * scale, value, Style("bold", 12 * scale), pitch - GAP - 4, "C")

    return rows_of([Strip(height + GAP, partial(draw, *figure)) for figure in part.values], across, pitch)


def chart(pen: Pen, part: Chart, width: float, scale: float) -> list[Strip]:
    bold = Style("bold", 7.5 * scale)
    longest = max(pen.width(row[0], bold) for row in part.rows)
    margin, height = min(max(longest + 8, 60), width / 4) if longest else 0, 12.5 * scale**2

    def draw(row: list[str], heading: bool, x: float, y: float) -> None:
        cell = (width - margin) / (len(row) - 1)
        pen.write(x, y + height / 2, row[0], Style("plain", bold.size) if heading else bold, margin - 4)
        for place, text in enumerate(row[1:]):
            left = x + margin + place * cell
            pen.box(left, y, cell, height, fill=SHADE if heading else WHITE)
            style = bold if text[-1:].isdigit() and not heading else Style("plain", bold.size)
            pen.write(left + 1, y + height / 2, text, style, cell - 2, "C")

    return [Strip(height, partial(draw, row, place < part.heads)) for place, row in enumerate(part.rows)]


def entries(pen: Pen, part: Entries, width: float, scale: float) -> list[Strip]:
    term, body = Style("bold", TERM.size * scale), Style("plain", BODY.size * scale)
    margin = min(max((pen.width(name, term) + 7 for name, _ in part.rows if name), default=0), width / 3)
    ruled = 15 * scale

    def draw(name: str, text: str, x: float, y: float) -> None:
        pen.write(x, y + body.leading / 2, name, term, margin)
        pen.write(x + margin, y + body.leading / 2, text, body, width - margin)

    def rule(name: str, x: float, y: float) -> None:
        pen.write(x, y + ruled - 5, name, term, margin)
        pen.line(x + margin * bool(name), y + ruled - 1, width - margin * bool(name), 0, ink=FAINT)

    strips = []
    for name, text in part.rows:
        names, lines = pen.wrapped(name, term, margin - 4), pen.wrapped(text, body, width - margin)
        if not text and len(names) == 1:
            strips.append(Strip(ruled, partial(rule, name)))
            continue
        names, lines = names + [""] * (len(lines) - len(names)), lines + [""] * (len(names) - len(lines))
        strips += [Strip(body.leading, partial(draw, *pair)) for pair in zip(names, lines, strict=True)]
        strips.append(Strip(1))
    return strips + [Strip(ruled, partial(rule, ""))] * part.spare


def counters(pen: Pen, part: Counters, width: float, scale: float) -> list[Strip]:
    side, pitch = part.squares * INCH, part.squares * INCH + 10

    def draw(number: int, label: str, x: float, y: float) -> None:
        for step in range(INCH, side, INCH):
            pen.line(x + step, y, 0, side, ink=FAINT)
            pen.line(x, y + step, side, 0, ink=FAINT)
        with pen.pdf.local_context(dash_pattern={"dash": 4, "gap": 2}):
            pen.box(x, y, side, side, 0.9)
        style = pen.suited(label, Style("title", 12 if len(label) < 50 else 7))
        lines = pen.wrapped(label, style, side - 16)[:4]
        high = len(lines) * style.leading + 38
        top = y + (side - high) / 2
        pen.box(x + 6, top, side - 12, high, ink=FAINT, fill=SHADE + 15)
        for place, line in enumerate(lines):
            pen.write(x + 8, top + 5 + (place + 0.5) * style.leading, line, style, side - 16, "C")
        pen.write(x, top + high - 17, str(number), Style("title", 22), side, "C")

    def ruler(x: float, y: float) -> None:
        pen.line(x, y + 8, INCH, 0, 0.9)
        for end in (0, INCH):
            pen.line(x + end, y + 4, 0, 8, 0.9)
        for place, line in enumerate(("This line is 1 inch, one square.", "Print at actual size, not fit to page.")):
            pen.write(x, y + 22 + place * BODY.leading, line, BODY, 150)

    pieces = [Strip(pitch, partial(draw, number, label)) for number, label in enumerate(part.labels, 1)]
    across = int((width - 160) // pitch)
    rows = rows_of(pieces, across, pitch)
    return [abreast([first, Strip(0, ruler)], across * pitch + 10) for first in rows[:1]] + rows[1:]
