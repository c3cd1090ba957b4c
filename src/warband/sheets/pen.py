"""Text, lines and boxes on a PDF, in points from the top left. Text is never read as markup."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from fpdf import FPDF
from fpdf.fonts import TTFFont

FONTS = {"plain": "DejaVuSansCondensed", "bold": "DejaVuSansCondensed-Bold", "title": "DejaVuSerif-Bold"}
MISSING = "\ufffd"
BLACK, GREY, FAINT, SHADE, WHITE = 0, 85, 150, 228, 255
SMALLEST = 4.5


@dataclass(frozen=True)
class Style:
    font: str
    size: float
    ink: int = BLACK

    @property
    def leading(self) -> float:
        return self.size * 1.28


@dataclass(frozen=True)
class Strip:
    """A band of a sheet that is never split between pages. `draw` takes its top left corner."""

    height: float
    draw: Callable[[float, float], object] = lambda x, y: None


def stacked(strips: list[Strip]) -> Strip:
    def draw(x: float, y: float) -> None:
        for strip in strips:
            strip.draw(x, y)
            y += strip.height

    return Strip(sum(strip.height for strip in strips), draw)


def abreast(strips: list[Strip], pitch: float) -> Strip:
    def draw(x: float, y: float) -> None:
        for place, strip in enumerate(strips):
            strip.draw(x + place * pitch, y)

    return Strip(max(strip.height for strip in strips), draw)


class Pen:
    def __init__(self, paper: str, title: str) -> None:
        self.title = title
        self.pdf = FPDF(unit="pt", format=paper)
        self.pdf.alias_nb_pages("")
        self.pdf.set_auto_page_break(False)
        self.pdf.set_creator("Warband")
        self.widths: dict[str, dict[str, float]] = {}
        for name, file in FONTS.items():
            self.pdf.add_font(name, fname=Path(__file__).parent / "fonts" / f"{file}.ttf")
            font = self.pdf.fonts[name]
            assert isinstance(font, TTFFont)
            self.widths[name] = {chr(code): font.cw[code] / 1000 for code in font.cmap}
        self.pdf.set_title(self.printable(title, "plain"))

    def printable(self, text: str, font: str) -> str:
        """A letter that the font lacks becomes its plainer form, or else a mark. Invisible ones are dropped."""
        known = self.widths[font]

        def letter(char: str) -> str:
            if char in known:
                return char
            if char.isspace():
                return " "
            if unicodedata.category(char) in ("Cc", "Cf", "Mn"):
                return ""
            return "".join(part for part in unicodedata.normalize("NFKD", char) if part in known) or MISSING

        return "".join(map(letter, unicodedata.normalize("NFC", text)))

    def suited(self, text: str, style: Style) -> Style:
        """The title font lacks some Cyrillic letters that the bold one has."""
        lacks = style.font == "title" and self.printable(text, "title") != self.printable(text, "bold")
        return replace(style, font="bold") if lacks else style

    def width(self, text: str, style: Style) -> float:
        return style.size * sum(self.widths[style.font][char] for char in self.printable(text, style.font))

    def fitted(self, text: str, style: Style, room: float) -> tuple[str, Style]:
        """Smaller type, and as a last resort fewer letters."""
        wide = self.width(text, style)
        if wide <= room:
            return text, style
        style = replace(style, size=max(SMALLEST, style.size * room / wide))
        if style.size == SMALLEST:
            text = self.wrapped(text, style, room - style.size)[0] + "…"
        return text, style

    def wrapped(self, text: str, style: Style, room: float) -> list[str]:
        widths, room = self.widths[style.font], room / style.size
        lines = []
        for paragraph in text.splitlines():
            line, used = "", 0.0
            for char in self.printable(paragraph, style.font):
                if used + widths[char] > room and line and char != " ":
                    head, space, line = line.rpartition(" ")
                    lines.append(head if space else line)
                    line = line if space else ""
                    used = sum(widths[kept] for kept in line)
                line, used = line + char, used + widths[char]
            lines.append(line)
        return lines or [""]

    def write(
        self, x: float, middle: float, text: str, style: Style, room: float, align: Literal["L", "C", "R"] = "L"
    ) -> None:
        """One line between `x` and `x + room`, centred on the height `middle`."""
        if not text:
            return
        text, style = self.fitted(text, style, room + 0.01)
        x += (room - self.width(text, style)) * {"L": 0, "C": 0.5, "R": 1}[align]
        self.pdf.set_font(style.font, size=style.size)
        self.pdf.set_text_color(style.ink)
        self.pdf.text(x, middle + style.size * 0.36, self.printable(text, style.font))

    def ink(self, weight: float, ink: int) -> None:
        self.pdf.set_line_width(weight)
        self.pdf.set_draw_color(ink)

    def line(self, x: float, y: float, across: float, down: float, weight: float = 0.4, ink: int = BLACK) -> None:
        self.ink(weight, ink)
        self.pdf.line(x, y, x + across, y + down)

    def box(
        self, x: float, y: float, width: float, height: float, weight: float = 0.4, ink: int = BLACK, fill: int = WHITE
    ) -> None:
        self.ink(weight, ink)
        if fill != WHITE:
            self.pdf.set_fill_color(fill)
        self.pdf.rect(x, y, width, height, "D" if fill == WHITE else "DF")

    def frame(self, x: float, y: float, width: float, height: float, weight: float, radius: float) -> None:
        self.ink(weight, BLACK)
        self.pdf.rect(x, y, width, height, round_corners=True, corner_radius=radius)

    def cross(self, x: float, y: float, width: float, height: float) -> None:
        self.line(x, y, width, height, 0.7)
        self.line(x, y + height, width, -height, 0.7)
