"""Bursts, emanations, cones and lines: the squares that each covers. A corner is named by the square below right."""

from typing import final

from mypy_extensions import i64

from warband.core.grid import WALL, Grid
from warband.core.measure import block_gap, nearest_square, paces, seen_from, sees
from warband.core.units import Unit
from warband.rules.pf2e.arms import BURST, CONE, EMANATION, LINE
from warband.rules.pf2e.lines import unwalled


def from_corner(corner: i64, low: i64, high: i64) -> i64:
    """The squares along one axis from a corner into the nearest of a stretch, counting that one."""
    return max(1, max(low - corner + 1, corner - high))


def burst_gap(grid: Grid, x: i64, y: i64, unit: Unit) -> i64:
    """The smallest burst at this corner that touches the unit, in paces."""
    if unit.solid:
        return paces(from_corner(x, unit.left, unit.right), from_corner(y, unit.top, unit.bottom))
    least: i64 = 1 << 30
    for square in unit.squares:
        across = grid.xs[square]
        down = grid.ys[square]
        least = min(least, paces(from_corner(x, across, across), from_corner(y, down, down)))
    return least


def range_to(grid: Grid, unit: Unit, x: i64, y: i64) -> i64:
    """Paces from the unit's edge to a corner."""
    square = nearest_square(grid, unit, x, y)
    across = grid.xs[square]
    down = grid.ys[square]
    return paces(from_corner(x, across, across) - 1, from_corner(y, down, down) - 1)


def sees_corner(grid: Grid, unit: Unit, x: i64, y: i64) -> bool:
    for square in unit.squares:
        if unwalled(grid, 2 * x, 2 * y, square):
            return True
    return False


@final
class Area:
    """Scratch space for one area at a time: lay it, then ask."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.shape: i64 = BURST
        self.length: i64 = 0
        # Where it spreads from, in half squares, and the way that a cone or line points.
        self.x: i64 = 0
        self.y: i64 = 0
        self.across: i64 = 0
        self.down: i64 = 0
        self.spot = Unit({"name": ""})
        self.source: Unit = self.spot

    def burst(self, x: i64, y: i64, length: i64) -> None:
        self.shape = BURST
        self.length = length
        self.x = 2 * x
        self.y = 2 * y

    def emanation(self, source: Unit, length: i64) -> None:
        self.shape = EMANATION
        self.length = length
        self.source = source

    def emanation_from(self, corner: i64, width: i64, length: i64) -> None:
        """K1: from the squares that one who shares a troop's space has chosen."""
        self.grid.outline(self.spot, self.grid.block(corner, width))
        self.emanation(self.spot, length)

    def cone(self, unit: Unit, x: i64, y: i64, length: i64) -> None:
        """From the unit's nearest corner, toward this one."""
        square = nearest_square(self.grid, unit, x, y)
        left = self.grid.xs[square]
        top = self.grid.ys[square]
        self.burst(min(max(x, left), left + 1), min(max(y, top), top + 1), length)
        self.shape = CONE
        self.across = 2 * x - self.x
        self.down = 2 * y - self.y
        if self.across == 0 and self.down == 0:
            self.across = 2 * x - unit.left - unit.right - 1
            self.down = 2 * y - unit.top - unit.bottom - 1

    def line(self, unit: Unit, x: i64, y: i64, length: i64) -> None:
        """From the unit's nearest square, through this one."""
        square = nearest_square(self.grid, unit, x, y)
        self.shape = LINE
        self.length = length
        self.x = 2 * self.grid.xs[square] + 1
        self.y = 2 * self.grid.ys[square] + 1
        self.across = 2 * x + 1 - self.x
        self.down = 2 * y + 1 - self.y

    def covers(self, square: i64) -> bool:
        grid = self.grid
        if self.shape == EMANATION:
            return block_gap(grid, square, 1, self.source) > 0 and seen_from(grid, square, self.source, self.length)
        across = 2 * grid.xs[square] + 1 - self.x
        down = 2 * grid.ys[square] + 1 - self.y
        if paces((abs(across) + 1) >> 1, (abs(down) + 1) >> 1) > self.length:
            return False
        along = across * self.across + down * self.down
        aside = down * self.across - across * self.down
        if self.shape == CONE and (along <= 0 or abs(aside) > along):
            return False
        if self.shape == LINE:
            # One square for each step along its longer axis.
            half = max(abs(self.across), abs(self.down))
            if along <= 0 or not -half < aside <= half:
                return False
        return unwalled(grid, self.x, self.y, square)

    def catches(self, unit: Unit) -> bool:
        """K2: any one square is enough."""
        if self.shape == EMANATION:
            return sees(self.grid, self.source, unit, self.length)
        x = self.x >> 1
        y = self.y >> 1
        if paces(from_corner(x, unit.left, unit.right), from_corner(y, unit.top, unit.bottom)) > self.length + 3:
            return False
        for square in unit.squares:
            if self.covers(square):
                return True
        return False

    def squares(self) -> list[list[int]]:
        grid = self.grid
        steps = (self.length >> 1) + 1
        source = self.source
        left, right = (source.left, source.right) if self.shape == EMANATION else (self.x >> 1, self.x >> 1)
        top, bottom = (source.top, source.bottom) if self.shape == EMANATION else (self.y >> 1, self.y >> 1)
        return [
            [int(x), int(y)]
            for y in range(max(0, top - steps), min(grid.rows, bottom + steps + 1))
            for x in range(max(0, left - steps), min(grid.columns, right + steps + 1))
            if not grid.cells[grid.square(x, y)] & WALL and self.covers(grid.square(x, y))
        ]
