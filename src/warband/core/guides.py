"""The way round walls to a far goal: a length for every square, remembered from battle to battle."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from warband.core.grid import WALL, Grid
from warband.core.measure import between, clear
from warband.core.paths import FAR, SURVEY, Paths

MOST_GUIDED: Final = 8_000_000  # squares of remembered guides, 32 MB
SMALL_MAP: Final = 4096  # squares: here nearly every goal's whole guide can be remembered
SHORTEST: Final = 32  # paces


def guide(paths: Paths, start: i64, goal: i64, width: i64) -> vec[i32]:
    """The paces to stand beside the goal, from `start` and from every square that is nearer. Ends the move in hand."""
    limit: i64 = FAR - 1
    if paths.size > SMALL_MAP:
        length = between(paths.grid, start, goal)
        goal = landmark(paths.grid, goal, length)
        limit = SHORTEST
        while 2 * limit < 3 * length:
            limit *= 2
    lengths = survey(paths, goal, width, limit)
    while lengths[start] == FAR and limit < FAR - 1:
        limit = min(limit * 4, FAR - 1) if limit < 16 * SHORTEST else FAR - 1
        lengths = survey(paths, goal, width, limit)
    return lengths


def landmark(grid: Grid, goal: i64, length: i64) -> i64:
    """A square in sight of the goal, on a lattice that is coarser from farther off, so that many share one guide."""
    pitch: i64 = 1
    while pitch * 16 <= length:
        pitch *= 2
    while pitch > 1:
        x = min(grid.columns - 1, (grid.xs[goal] & -pitch) + (pitch >> 1))
        y = min(grid.rows - 1, (grid.ys[goal] & -pitch) + (pitch >> 1))
        for mark in (grid.square(x, y), grid.square(x - 1, y), grid.square(x, y - 1), grid.square(x - 1, y - 1)):
            if grid.cells[mark] & WALL == 0 and clear(grid, goal, mark):
                return mark
        pitch >>= 1
    return goal


def survey(paths: Paths, goal: i64, width: i64, limit: i64) -> vec[i32]:
    key = int((goal * 8 + width) * FAR + limit)
    if key in paths.guides:
        return paths.guides[key]
    grid = paths.grid
    paths.begin_from(paths.unit, vec[i64](), width, limit, SURVEY)
    x = grid.xs[goal]
    y = grid.ys[goal]
    margin: i64 = 0 if width == 1 else 1
    paths.origins = vec[i64](
        [
            grid.square(across, down)
            for down in range(y - width + 1 - margin, y + margin + 1)
            for across in range(x - width + 1 - margin, x + margin + 1)
            if grid.inside(across, down) and paths.under(grid.square(across, down)) & WALL == 0
        ]
    )
    paths.flood()
    lengths = vec[i32]([FAR] * paths.size)
    for index in range(paths.count):
        lengths[paths.reached[index]] = i32(paths.marks[paths.reached[index]] - paths.base)
    if len(paths.guides) * paths.size > MOST_GUIDED:
        del paths.guides[next(iter(paths.guides))]
    paths.guides[key] = lengths
    return lengths
