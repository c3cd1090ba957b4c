"""Boxes to cross off: rows of them, or a cluster for each member."""

from functools import partial
from math import ceil, sqrt

from warband.core.sheet import Members, Tally, Track
from warband.sheets.parts import CAPTION, GAP, rows_of
from warband.sheets.pen import FAINT, GREY, SHADE, WHITE, Pen, Strip, Style, stacked

MOST_IN_A_TALLY, MOST_IN_A_MEMBER, MOST_BOXES = 200, 36, 1500


def stride(tallies: list[Tally], most: int) -> int:
    """How much a box stands for. It is 1 until there would be too many to use."""
    sizes = [tally.top - tally.bottom for tally in tallies]
    needed = max(max(sizes, default=0) / most, sum(sizes) / max(MOST_BOXES, 4 * len(sizes)))
    steps: list[int] = [step * 10**power for power in range(20) for step in (1, 2, 5)]
    return next(step for step in steps if step >= needed)


def tick_box(pen: Pen, x: float, y: float, side: float, number: int, crossed: bool) -> None:
    pen.box(x, y, side, side, ink=GREY, fill=SHADE if crossed else WHITE)
    if crossed:
        pen.cross(x, y, side, side)
    else:
        pen.write(x + 1.5, y + side / 2, str(number), Style("plain", min(7.5, side * 0.52), GREY), side - 3, "C")


def track(pen: Pen, part: Track, width: float, scale: float) -> list[Strip]:
    style, step = Style("bold", 8 * scale), stride(part.tallies, MOST_IN_A_TALLY)
    longest = max((pen.width(tally.label, style) + 6 for tally in part.tallies if tally.label), default=0)
    margin = min(max(longest, 80 if part.columns else 0), width / 4)
    counts = [range(tally.top, tally.bottom, -step) for tally in part.tallies]
    most = max(part.columns, *map(len, counts), 1)
    across = min(most, int((width - margin) // (11.5 * scale)))
    across = ceil(most / ceil(most / across)) if not part.columns else across
    side = min((width - margin) / across, 20 if part.columns else 12 if width < 300 else 17)

    def draw(tally: Tally | None, numbers: range, first: bool, x: float, y: float) -> None:
        if first and tally and tally.label:
            pen.write(x, y + side / 2, tally.label, style, margin - 4)
        if first and part.columns and not (tally and len(tally.label) > 3):
            pen.line(x, y + side - 1, margin - 4, 0, ink=FAINT)
        for place in range(across if part.columns else len(numbers)):
            left = x + margin + place * side
            if tally and place < len(numbers):
                tick_box(pen, left, y, side, numbers[place], numbers[place] > tally.left)
            else:
                pen.box(left, y, side, side, ink=GREY, fill=SHADE if tally else WHITE)

    rows = []
    for tally, numbers in zip(part.tallies, counts, strict=True):
        starts = range(0, max(1, len(numbers)), across)
        lines = [Strip(side, partial(draw, tally, numbers[at : at + across], at == 0)) for at in starts]
        rows.append(stacked([*lines, Strip(3 if most > across or not part.columns else 0)]))
    if not part.columns and len(rows) > 1 and most <= across:
        pitch = margin + most * side + 10
        rows = rows_of(rows, max(1, int((width + 10) // pitch)), pitch)
    return rows + [Strip(side, partial(draw, None, range(0), True))] * part.spare


def members(pen: Pen, part: Members, width: float, scale: float) -> list[Strip]:
    step = stride(part.tallies, MOST_IN_A_MEMBER)
    counts = [range(tally.top, tally.bottom, -step) for tally in part.tallies]
    most = max(map(len, counts), default=6)
    columns = 2 if most <= 6 else ceil(sqrt(most))
    total = len(counts) + part.spare
    across = ceil(total / ceil(total / ((width + GAP) // (columns * 12 + 5 + GAP)))) if total else 1
    side = min(15, ((width + GAP) / across - GAP - 5) / columns)
    wide, height = columns * side + 5, ceil(most / columns) * side + 13

    def draw(tally: Tally, numbers: range, x: float, y: float) -> None:
        fallen = bool(numbers) and tally.left <= tally.bottom
        pen.frame(x, y, wide, height, 0.3 if fallen else 0.9, 3)
        pen.write(x, y + 5.5, tally.label, CAPTION if fallen else Style("bold", 7), wide, "C")
        for place, number in enumerate(numbers):
            row, column = divmod(place, columns)
            tick_box(pen, x + 2.5 + column * side, y + 10.5 + row * side, side, number, number > tally.left)

    boxes = [partial(draw, *pair) for pair in zip(part.tallies, counts, strict=True)]
    boxes += [partial(draw, Tally(str(number), 0, 0), range(0)) for number in range(part.spare, 0, -1)]
    return rows_of([Strip(height + GAP, box) for box in boxes], across, wide + GAP)
