"""Straight lines, for cover and line of effect. Points are in half squares, so that centres are whole."""

from typing import Final

from mypy_extensions import i64

from warband.core.grid import HOLDER_SHIFT, WALL, Grid

OPEN: Final = 0
CREATURE: Final = 1
BLOCKED: Final = 2


def hindrance(cell: i64, one: i64, other: i64) -> i64:
    if cell & WALL:
        return BLOCKED
    holder = (cell >> HOLDER_SHIFT) - 1
    return OPEN if holder < 0 or holder == one or holder == other else CREATURE


def obstruction(grid: Grid, ax: i64, ay: i64, bx: i64, by: i64, one: i64, other: i64) -> i64:
    """The worst that the line passes through, besides the two units with these ids. It may graze an edge."""
    across = abs(bx - ax)
    down = abs(by - ay)
    step_x: i64 = 1 if bx > ax else -1
    step_y = grid.stride if by > ay else -grid.stride
    at = grid.square((ax if bx > ax else ax - 1) >> 1, (ay if by > ay else ay - 1) >> 1)
    # A line along the grid is stopped only by what is on both sides of it.
    twin = i64(1) if across == 0 and ax & 1 == 0 else grid.stride if down == 0 and ay & 1 == 0 else i64(0)
    next_x = 2 - (ax & 1)
    next_y = 2 - (ay & 1)
    cells = grid.cells
    worst: i64 = OPEN
    while True:
        worst = max(worst, min(hindrance(cells[at], one, other), hindrance(cells[at + twin], one, other)))
        if worst == BLOCKED or (next_x >= across and next_y >= down):
            return worst
        lean = next_x * down - next_y * across
        if lean == 0 and cells[at + step_x] & cells[at + step_y] & WALL:
            return BLOCKED
        if lean <= 0:
            at += step_x
            next_x += 2
        if lean >= 0:
            at += step_y
            next_y += 2


def unwalled(grid: Grid, x: i64, y: i64, square: i64) -> bool:
    """Whether there is line of effect from a point to the centre of a square."""
    return (
        not grid.walled or obstruction(grid, x, y, 2 * grid.xs[square] + 1, 2 * grid.ys[square] + 1, -1, -1) < BLOCKED
    )
