"""The shapes that a shapeable unit takes: compact, joined edge to edge, or grown where there is room."""

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from warband.core.grid import Grid
from warband.core.measure import block_gap
from warband.core.paths import SURVEY, Paths
from warband.core.units import Unit


def compact_width(area: i64) -> i64:
    width: i64 = 1
    while width * width < area:
        width += 1
    return width


def compact(grid: Grid, x: i64, y: i64, area: i64) -> vec[i64]:
    """The most compact shape with this top-left square. Empty if it runs off the map."""
    width = compact_width(area)
    if not grid.inside(x, y) or not grid.inside(x + width - 1, y + (area - 1) // width):
        return vec[i64]()
    return vec[i64]([grid.square(x + index % width, y + index // width) for index in range(area)])


def all_free(grid: Grid, squares: vec[i64], unit: Unit) -> bool:
    for square in squares:
        if not grid.free(square, unit):
            return False
    return len(squares) > 0


def joined(grid: Grid, squares: vec[i64]) -> bool:
    left = {int(square) for square in squares}
    frontier = [left.pop()] if left else []
    while frontier:
        square = frontier.pop()
        for other in (square - 1, square + 1, square - int(grid.stride), square + int(grid.stride)):
            if other in left:
                left.remove(other)
                frontier.append(other)
    return not left


def grow(paths: Paths, seed: i64, area: i64, target: Unit | None, exact: bool) -> vec[i64]:
    """A joined shape round the seed, of free squares that the move in hand reaches. Empty if there is no room.

    It hugs the target if there is one. Unless `exact`, it counts only squares with a direct way to them.
    """
    grid = paths.grid
    shape = vec[i64]([seed], capacity=area)
    tried = vec[i64]([seed], capacity=4 * area)
    # Each entry is a square with its rank in the high bits, so that the least is the best.
    frontier = vec[i64](capacity=3 * area)
    last = seed
    while len(shape) < area:
        for way in range(i64(4)):
            square = grid.beside(last, way)
            if grid.free(square, paths.unit) and square not in tried:
                tried = append(tried, square)
                across = grid.xs[square] - grid.xs[seed]
                down = grid.ys[square] - grid.ys[seed]
                rank = across * across + down * down
                if target is not None and block_gap(grid, square, 1, target) > 3:
                    rank += 6
                frontier = append(frontier, rank << 20 | square)
        while True:
            if len(frontier) == 0:
                return vec[i64]()
            best: i64 = 0
            for index in range(len(frontier)):
                if frontier[index] < frontier[best]:
                    best = index
            last = frontier[best] & 0xFFFFF
            frontier[best] = frontier[-1]
            frontier, _ = pop(frontier)
            if paths.reaches(last) if exact else paths.direct(last):
                break
        shape = append(shape, last)
    return shape


def room_near(paths: Paths, unit: Unit, square: i64) -> vec[i64]:
    """Free squares for the unit, as near to this one as there are. Empty if the map is full."""
    grid = paths.grid
    x = grid.xs[square]
    y = grid.ys[square]
    for ring in range(max(grid.columns, grid.rows)):
        for down in range(y - ring, y + ring + 1):
            edge = abs(down - y) == ring
            for across in range(int(x - ring), int(x + ring + 1), 1 if edge else int(2 * ring)):
                if grid.inside(across, down) and grid.free(grid.square(across, down), unit):
                    shape = compact(grid, across, down, unit.area)
                    if all_free(grid, shape, unit):
                        return shape
                    if unit.shapeable:
                        seed = grid.square(across, down)
                        paths.begin_from(unit, vec[i64]([seed]), 1, 2 * unit.area, SURVEY)
                        shape = grow(paths, seed, unit.area, None, True)
                        if len(shape) > 0:
                            return shape
    return vec[i64]()
