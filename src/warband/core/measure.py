"""Distance, reach, line of sight and flanking on the grid.

Lengths are counted in paces, half a square each: a straight step is 2 and a diagonal 3, which rounds
down to the 5, 10, 5 of diagonals.
"""

from mypy_extensions import i64

from warband.core.grid import WALL, Grid
from warband.core.units import Unit


def paces(across: i64, down: i64) -> i64:
    return 2 * across + down if across > down else 2 * down + across


def apart(across: i64, down: i64) -> i64:
    """Paces between two creatures. Three straight squares count as 7, still 15 ft, to be out of a 10-ft reach."""
    length = paces(across, down)
    return i64(7) if length == 6 and across != down else length


def feet(length: i64) -> i64:
    return (length >> 1) * 5


def allowance(distance: i64) -> i64:
    """The most paces that are still this many feet."""
    return distance // 5 * 2 + 1


def reach_paces(reach: i64) -> i64:
    """Reach in squares, as paces. Reach 10 ft takes in two whole diagonals."""
    return i64(6) if reach == 2 else 2 * reach + 1


def span(low: i64, high: i64, other_low: i64, other_high: i64) -> i64:
    """The steps between two stretches of one axis."""
    return max(0, max(other_low - high, low - other_high))


def between(grid: Grid, square: i64, other: i64) -> i64:
    return paces(abs(grid.xs[square] - grid.xs[other]), abs(grid.ys[square] - grid.ys[other]))


def box_gap(unit: Unit, other: Unit) -> i64:
    """Paces between two units' boxes: never more than the real gap, and cheap."""
    return apart(
        span(unit.left, unit.right, other.left, other.right), span(unit.top, unit.bottom, other.top, other.bottom)
    )


def nearest_square(grid: Grid, unit: Unit, x: i64, y: i64) -> i64:
    if unit.solid:
        return grid.square(min(max(x, unit.left), unit.right), min(max(y, unit.top), unit.bottom))
    best: i64 = 0
    least: i64 = 1 << 30
    for square in unit.squares:
        length = paces(abs(grid.xs[square] - x), abs(grid.ys[square] - y))
        if length < least:
            best = square
            least = length
    return best


def block_gap(grid: Grid, corner: i64, width: i64, unit: Unit) -> i64:
    """Paces from a block of squares to the nearest square of a unit."""
    x = grid.xs[corner]
    y = grid.ys[corner]
    last = width - 1
    if unit.solid:
        return apart(span(x, x + last, unit.left, unit.right), span(y, y + last, unit.top, unit.bottom))
    least: i64 = 1 << 30
    for square in unit.squares:
        across = grid.xs[square]
        down = grid.ys[square]
        least = min(least, apart(span(x, x + last, across, across), span(y, y + last, down, down)))
    return least


def gap(grid: Grid, unit: Unit, other: Unit) -> i64:
    """Paces between the nearest squares of two units. Side by side is 2."""
    if unit.solid and other.solid:
        return box_gap(unit, other)
    if unit.solid:
        return gap(grid, other, unit)
    least: i64 = 1 << 30
    for square in unit.squares:
        least = min(least, block_gap(grid, square, 1, other))
    return least


def increments_past(grid: Grid, unit: Unit, target: Unit, increment: i64) -> i64:
    """How many range increments, of so many feet, the target is beyond the first."""
    return max(0, feet(gap(grid, unit, target)) - 1) // increment


def within(grid: Grid, unit: Unit, other: Unit, length: i64) -> bool:
    return box_gap(unit, other) <= length and ((unit.solid and other.solid) or gap(grid, unit, other) <= length)


def wholly_within(grid: Grid, unit: Unit, centre: Unit, length: i64) -> bool:
    """Whether every square of the unit is this near to `centre`."""
    across = max(0, max(unit.right - centre.right, centre.left - unit.left))
    down = max(0, max(unit.bottom - centre.bottom, centre.top - unit.top))
    if centre.solid and paces(across, down) <= length:
        return True
    for square in unit.squares:
        if block_gap(grid, square, 1, centre) > length:
            return False
    return True


def clear(grid: Grid, start: i64, end: i64) -> bool:
    """Whether no wall crosses the line between two squares' centres. It may graze a corner, not pass between two."""
    if not grid.walled:
        return True
    across = abs(grid.xs[end] - grid.xs[start])
    down = abs(grid.ys[end] - grid.ys[start])
    step_x: i64 = 1 if grid.xs[end] > grid.xs[start] else -1
    step_y = grid.stride if grid.ys[end] > grid.ys[start] else -grid.stride
    cells = grid.cells
    lean = across - down
    while start != end:
        if lean > 0:
            start += step_x
            lean -= 2 * down
        elif lean < 0:
            start += step_y
            lean += 2 * across
        else:
            if cells[start + step_x] & cells[start + step_y] & WALL:
                return False
            start += step_x + step_y
            lean += 2 * (across - down)
        if cells[start] & WALL:
            return False
    return True


def seen_from(grid: Grid, square: i64, unit: Unit, length: i64) -> bool:
    """Whether some square of the unit is this near to the square, and in sight of it."""
    for other in unit.squares:
        if apart(abs(grid.xs[square] - grid.xs[other]), abs(grid.ys[square] - grid.ys[other])) <= length:
            if clear(grid, square, other):
                return True
    return False


def sees(grid: Grid, unit: Unit, other: Unit, length: i64) -> bool:
    """Whether some squares of the two are this near, and in sight of each other."""
    if not grid.walled:
        return within(grid, unit, other, length)
    if box_gap(unit, other) > length:
        return False
    for square in unit.squares:
        if block_gap(grid, square, 1, other) <= length and seen_from(grid, square, other, length):
            return True
    return False


def crosses(ax: i64, ay: i64, bx: i64, by: i64, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    """Whether the line from a to b enters a box by its left edge and leaves by its right, corners included."""
    if ax > bx:
        return crosses(bx, by, ax, ay, left, top, right, bottom)
    if ax > left or bx < right:
        return False
    run = bx - ax
    entry = ay * run + (by - ay) * (left - ax)
    leave = ay * run + (by - ay) * (right - ax)
    return top * run <= min(entry, leave) and max(entry, leave) <= bottom * run


def opposite(ax: i64, ay: i64, bx: i64, by: i64, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    """Whether two points are on opposite sides of a box. All are in half squares, so that centres are whole."""
    return crosses(ax, ay, bx, by, left, top, right, bottom) or crosses(ay, ax, by, bx, top, left, bottom, right)


def flank(grid: Grid, square: i64, other: i64, target: Unit) -> bool:
    """Whether two squares are on opposite sides of a unit. A ragged shape is flanked where any square of it is."""
    ax = 2 * grid.xs[square] + 1
    ay = 2 * grid.ys[square] + 1
    bx = 2 * grid.xs[other] + 1
    by = 2 * grid.ys[other] + 1
    if opposite(ax, ay, bx, by, 2 * target.left, 2 * target.top, 2 * target.right + 2, 2 * target.bottom + 2):
        return True
    if target.solid or abs(ax - bx) | abs(ay - by) != 4:
        return False
    return grid.holder((square + other) >> 1) == target.id
