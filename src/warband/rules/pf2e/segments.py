"""P1: a troop's shape. Each segment is named by its top-left square."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.grid import Grid
from warband.core.measure import between
from warband.core.paths import SURVEY, Paths
from warband.core.shapes import room_near
from warband.core.tactics import NOWHERE
from warband.core.units import Unit
from warband.rules.pf2e.state import Creature, Fight

SQUARE_BITS: Final = 20
# The twelve places at which a segment shares an edge with another.
BESIDE_X: Final = vec[i64]([2, 2, 2, -2, -2, -2, -1, 0, 1, -1, 0, 1])
BESIDE_Y: Final = vec[i64]([-1, 0, 1, -1, 0, 1, 2, 2, 2, -2, -2, -2])


def corners_of(unit: Creature) -> vec[i64]:
    corners = vec[i64](capacity=unit.parts())
    for part in range(unit.parts()):
        corners = append(corners, unit.corner(part))
    return corners


def squares_of(grid: Grid, corners: vec[i64]) -> vec[i64]:
    squares = vec[i64](capacity=4 * len(corners))
    for corner in corners:
        squares = append(append(squares, corner), corner + 1)
        squares = append(append(squares, corner + grid.stride), corner + grid.stride + 1)
    return squares


def overlaps(grid: Grid, corner: i64, others: vec[i64]) -> bool:
    for other in others:
        if other != NOWHERE and between(grid, corner, other) < 4:
            return True
    return False


def joined(grid: Grid, corners: vec[i64], gone: i64) -> bool:
    """Whether the segments hang together edge to edge, without those whose bits are in `gone`."""
    left = ((1 << len(corners)) - 1) & ~gone
    found = left & -left
    for _ in range(len(corners)):
        for one in range(len(corners)):
            for other in range(len(corners) if found >> one & 1 else 0):
                if left >> other & 1 and between(grid, corners[one], corners[other]) <= 5:
                    found |= 1 << other
    return found == left


def square_formation(grid: Grid, x: i64, y: i64, count: i64) -> vec[i64]:
    """The most compact shape with this top-left square, pushed back onto the map where it would run off."""
    corners = vec[i64](capacity=count)
    for part in range(count):
        corners = append(corners, on_map(grid, x + 2 * (part & 1), y + (part & 2)))
    return corners


def on_map(grid: Grid, x: i64, y: i64) -> i64:
    return grid.square(max(0, min(x, grid.columns - 2)), max(0, min(y, grid.rows - 2)))


def place_beside(paths: Paths, placed: vec[i64], wanted: vec[i64], origin: i64) -> i64:
    """The free place, joined to those `placed`, that is nearest to one of those `wanted`. NOWHERE if there is none.

    With an `origin` it must be one that the move in hand reaches, and of equals the farthest, to leave room behind.
    """
    grid = paths.grid
    floor: i64 = -1
    while True:
        least: i64 = 1 << 60
        for anchor in placed:
            for way in range(len(BESIDE_X) if anchor != NOWHERE else 0):
                x = grid.xs[anchor] + BESIDE_X[way]
                y = grid.ys[anchor] + BESIDE_Y[way]
                if not grid.inside(x, y):
                    continue
                corner = grid.square(x, y)
                length = i64(0) if origin == NOWHERE else between(grid, origin, corner)
                if length > paths.budget:
                    continue
                miss: i64 = 1 << 20
                for slot in wanted:
                    miss = min(miss, between(grid, corner, slot))
                rank = ((miss << 12) + 2048 - length) << SQUARE_BITS | corner
                if floor < rank < least and not overlaps(grid, corner, placed) and grid.fits(corner, 2, paths.unit):
                    least = rank
        if least == 1 << 60:
            return NOWHERE
        corner = least & ((1 << SQUARE_BITS) - 1)
        if origin == NOWHERE or paths.reaches(corner):
            return corner
        floor = least


def filled_out(paths: Paths, troop: Creature, corners: vec[i64], wanted: vec[i64]) -> vec[i64]:
    """The squares of these segments and as many more as the troop has. Empty if there is no room."""
    paths.begin_from(troop, vec[i64](), 2, 0, SURVEY)
    corners = corners[:]
    while len(corners) < troop.segments:
        corner = place_beside(paths, corners, wanted, NOWHERE)
        if corner == NOWHERE:
            return vec[i64]()
        corners = append(corners, corner)
    return squares_of(paths.grid, corners)


def scout_for(fight: Fight, troop: Creature) -> Unit:
    """A body the size of one segment, which the map takes for the troop."""
    scout = fight.scout
    scout.id = troop.id
    scout.side = troop.side
    scout.ignores = troop.ignores
    scout.headlong = troop.headlong
    return scout


def room_for_troop(fight: Fight, troop: Creature, square: i64) -> vec[i64]:
    """Free squares for the troop, as near to this one as there are. Empty if the map is full."""
    grid = fight.grid
    wide = Unit({"name": "", "size": "gargantuan"})  # for when the nearest gap is too small for the rest
    wide.id = troop.id
    for body in (scout_for(fight, troop), wide):
        block = room_near(fight.paths, body, square)
        if len(block) > 0:
            wanted = square_formation(grid, grid.xs[block[0]], grid.ys[block[0]], troop.segments)
            squares = filled_out(fight.paths, troop, block[:1], wanted)
            if len(squares) > 0:
                return squares
    return vec[i64]()
