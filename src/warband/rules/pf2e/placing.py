"""Places that a person names for a troop: where it is set down, and where it moves to."""

from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.errors import Refused
from warband.core.grid import Grid
from warband.core.paths import WALK
from warband.core.placing import require_free
from warband.core.shapes import all_free
from warband.rules.pf2e.marching import regrouped, shifted
from warband.rules.pf2e.movement import gets_to, reshapes
from warband.rules.pf2e.segments import filled_out, joined, on_map, overlaps, square_formation, squares_of
from warband.rules.pf2e.state import FEWEST_SEGMENTS, SEGMENTS, Creature, Fight


def tiled(troop: Creature, squares: list[list[int]], key: str) -> list[list[int]]:
    """Every square of a troop, as the top-left square of each segment."""
    left = {(x, y) for x, y in squares}
    corners = []
    while left:
        x, y = min(left)
        block = {(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)}
        if not block <= left:
            raise Refused(f"{troop.name}'s squares must make up segments of 2 x 2.", "", troop.name, key)
        left -= block
        corners.append([x, y])
    return corners


def first_overlap(grid: Grid, corners: vec[i64]) -> i64:
    for part in range(len(corners)):
        if overlaps(grid, corners[part], corners[:part]):
            return part
    return -1


def named_segments(fight: Fight, troop: Creature, place: list[Any], key: str) -> vec[i64]:
    """The troop's squares from a top-left square, each segment's, or every square. They may not be free."""
    grid = fight.grid
    if place and isinstance(place[0], int):
        place = [[place[0] + 2 * (part % 2), place[1] + 2 * (part // 2)] for part in range(int(troop.segments))]
    elif len(place) > SEGMENTS or key == "squares":
        place = tiled(troop, place, key)
    if not FEWEST_SEGMENTS <= len(place) <= SEGMENTS:
        raise Refused(f"{troop.name} has {troop.segments} segments, not {len(place)}.", "", troop.name, key)
    for x, y in place:
        if not grid.inside(x, y) or not grid.inside(x + 1, y + 1):
            reason = f"{troop.name}'s segment at [{x}, {y}] would be off the {grid.columns} x {grid.rows} map."
            raise Refused(f"{reason} [0, 0] is top left.", "", troop.name, key)
    corners = vec[i64]([grid.square(x, y) for x, y in place])
    if (twice := first_overlap(grid, corners)) >= 0:
        raise Refused(f"Two of {troop.name}'s segments overlap at {place[twice]}.", "", troop.name, key)
    if not joined(grid, corners, 0):
        reason = f"{troop.name}'s segments must all be joined, each by at least 5 ft of edge. A corner is not enough."
        fight.cx.forbid("P1", reason, troop, key)
    return squares_of(grid, corners)


def formations(fight: Fight, troop: Creature, x: i64, y: i64, fit: bool) -> list[vec[i64]]:
    """Its compact shape and its present one with this top-left square, where they are free. A drag keeps its shape."""
    grid = fight.grid
    found = []
    for corners in (square_formation(grid, x, y, troop.segments), shifted(fight, troop, x - troop.left, y - troop.top)):
        squares = squares_of(grid, corners)
        if all_free(grid, squares, troop) and joined(grid, corners, 0) and first_overlap(grid, corners) < 0:
            found.append(squares)
    return found[::-1] if fit else found


def led_to(fight: Fight, troop: Creature, goal: i64, wanted: vec[i64], length: i64) -> vec[i64]:
    """A legal shape with some segment at the goal. Empty if there is none."""
    paths = fight.paths
    for lead in range(troop.segments if fight.grid.fits(goal, 2, troop) else i64(0)):
        paths.begin_from(troop, vec[i64]([troop.corner(lead)]), 2, length, WALK)
        if paths.reaches(goal):
            squares = regrouped(fight, troop, lead, goal, wanted, length)
            if len(squares) > 0:
                return squares
    return vec[i64]()


def found_shape(fight: Fight, troop: Creature, x: i64, y: i64, length: i64, fit: bool) -> vec[i64]:
    """A legal shape, as near as there is to the compact one here. Empty if no segment gets into that.

    Unless it is only to `fit`, one with a segment on that very square comes first.
    """
    grid = fight.grid
    wanted = square_formation(grid, x, y, SEGMENTS)
    best = vec[i64]() if fit else led_to(fight, troop, wanted[0], wanted, length)
    least: i64 = 1 << 40
    for place in range(i64(16) if len(best) == 0 else i64(0)):
        squares = led_to(fight, troop, on_map(grid, x + (place & 3) - 1, y + (place >> 2) - 1), wanted, length)
        spread: i64 = 0
        for square in squares:
            across = 2 * (grid.xs[square] - x) - 3
            down = 2 * (grid.ys[square] - y) - 3
            spread += across * across + down * down
        if 0 < spread < least:
            best = squares
            least = spread
    return best


def troop_destination(fight: Fight, troop: Creature, to: list[Any], length: i64, steps: i64, fit: bool) -> vec[i64]:
    """The free squares that a step's `to` means.

    Given one square, an obstructed troop finds another shape. With `fit` it also does so to stay in range.
    """
    grid = fight.grid
    if to and isinstance(to[0], int):
        grid.locate(to)
        free = formations(fight, troop, to[0], to[1], fit)
        for squares in free:
            if gets_to(fight, troop, squares, length, steps) or (steps == 0 and reshapes(troop, squares)):
                return squares
        # A drag that overshoots a little stops short, in formation.
        for back in (1, 2) if fit and free else ():
            x = to[0] - max(-back, min(back, to[0] - int(troop.left)))
            y = to[1] - max(-back, min(back, to[1] - int(troop.top)))
            for squares in formations(fight, troop, x, y, fit):
                if (x != troop.left or y != troop.top) and gets_to(fight, troop, squares, length, steps):
                    return squares
        if fit or not free:
            squares = found_shape(fight, troop, to[0], to[1], length, fit)
            if len(squares) > 0:
                return squares
        if free:
            return free[0]
        # Too far, but the GM may allow it.
        goal = on_map(grid, to[0], to[1])
        if grid.fits(goal, 2, troop):
            wanted = square_formation(grid, to[0], to[1], SEGMENTS)
            squares = filled_out(fight.paths, troop, vec[i64]([goal]), wanted)
            if len(squares) > 0:
                return squares
    squares = named_segments(fight, troop, to, "to")
    if len(squares) != 4 * troop.segments:
        raise Refused(f"{troop.name} has {troop.segments} segments, not {len(squares) >> 2}.", "", troop.name, "to")
    require_free(fight, troop, squares, "to")
    return squares


def open_places(fight: Fight, body: Creature, length: i64) -> set[int]:
    """Every top-left square that some block of the body can Stride to."""
    paths = fight.paths
    paths.begin_from(body, vec[i64]([body.corner(part) for part in range(body.parts())]), body.width, length, WALK)
    paths.flood()
    return {int(corner) for corner in paths.reached[: paths.count]}
