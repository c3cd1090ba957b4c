"""The way round walls to a far goal: a length for every square, remembered from battle to battle."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from warband.core.grid import WALL, Grid
from warband.core.measure import between
from warband.core.paths import FAR, SURVEY, Paths

MOST_GUIDED: Final = 8_000_000  # squares of remembered guides, 32 MB
SMALL_MAP: Final = 4096  # squares: here nearly every goal's whole guide can be remembered
WHOLE_MAP: Final = FAR - 1
RANGES: Final = (48, 144, WHOLE_MAP)  # of a survey, in paces


def guide(paths: Paths, start: i64, goal: i64, width: i64) -> vec[i32]:
    """The paces to stand beside the goal, from `start` and from every square that is nearer. Ends the move in hand.

    On a large map it leads to a landmark near the goal. They are fewer from farther off, so that many share a guide.
    """
    if paths.size <= SMALL_MAP:
        return survey(paths, goal, width, WHOLE_MAP)
    grid = paths.grid
    length = between(grid, start, goal)
    pitch: i64 = 1
    while pitch * 16 <= length:
        pitch *= 2
    while pitch > 1:
        mark = landmark(grid, goal, pitch)
        if grid.cells[mark] & WALL == 0:
            lengths = survey_to(paths, start, mark, width)
            if i64(lengths[goal]) <= 2 * pitch:
                return lengths
        pitch >>= 1
    return survey_to(paths, start, goal, width)


def landmark(grid: Grid, goal: i64, pitch: i64) -> i64:
    x = min(grid.columns - 1, (grid.xs[goal] & -pitch) + (pitch >> 1))
    y = min(grid.rows - 1, (grid.ys[goal] & -pitch) + (pitch >> 1))
    mark = grid.square(x, y)
    return mark - grid.stride - 1 if grid.cells[mark] & WALL else mark


def survey_to(paths: Paths, start: i64, goal: i64, width: i64) -> vec[i32]:
    """The shortest survey that takes in `start`."""
    lengths = vec[i32]()
    least = between(paths.grid, start, goal)
    for limit in RANGES:
        if limit > least:
            lengths = survey(paths, goal, width, limit)
            if lengths[start] != FAR:
                break
    return lengths


def survey(paths: Paths, goal: i64, width: i64, limit: i64) -> vec[i32]:
    key = int((goal * 8 + width) * FAR + limit)
    if key in paths.guides:
        paths.guides[key] = paths.guides.pop(key)  # the longest unused is forgotten first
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
