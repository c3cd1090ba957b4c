"""P10: one segment leads and the others regroup. This finds the shape; `movement` holds the rules."""

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.measure import between, block_gap
from warband.core.paths import FAR, WALK
from warband.core.tactics import NOWHERE, close_on
from warband.core.units import Unit
from warband.rules.pf2e.segments import corners_of, on_map, place_beside, scout_for, squares_of
from warband.rules.pf2e.state import Creature, Fight


def regrouped(fight: Fight, troop: Creature, lead: i64, goal: i64, wanted: vec[i64], budget: i64) -> vec[i64]:
    """The troop's squares with one segment at the goal, and the others as near as they get to the `wanted` places."""
    grid = fight.grid
    paths = fight.paths
    origins = corners_of(troop)
    placed = vec[i64](capacity=len(origins))
    for part in range(len(origins)):
        placed = append(placed, goal if part == lead else i64(NOWHERE))
    for _ in range(len(origins) - 1):
        follower: i64 = -1
        for part in range(len(origins)):
            if placed[part] == NOWHERE:
                if follower < 0 or between(grid, origins[part], goal) < between(grid, origins[follower], goal):
                    follower = part
        paths.begin_from(troop, origins[follower : follower + 1], 2, budget, WALK)
        placed[follower] = place_beside(paths, placed, wanted, origins[follower])
        if placed[follower] == NOWHERE:
            return vec[i64]()
    return squares_of(grid, placed)


def shifted(fight: Fight, troop: Creature, across: i64, down: i64) -> vec[i64]:
    """Its segments in the same formation, so far over."""
    grid = fight.grid
    corners = vec[i64](capacity=troop.segments)
    for part in range(troop.segments):
        corner = troop.corner(part)
        corners = append(corners, on_map(grid, grid.xs[corner] + across, grid.ys[corner] + down))
    return corners


def marched(fight: Fight, troop: Creature, lead: i64, goal: i64, budget: i64) -> vec[i64]:
    """With the leading segment at the goal: in formation if every segment has a straight way, or else regrouped."""
    grid = fight.grid
    paths = fight.paths
    origin = troop.corner(lead)
    wanted = shifted(fight, troop, grid.xs[goal] - grid.xs[origin], grid.ys[goal] - grid.ys[origin])
    paths.begin_from(troop, vec[i64](), 2, budget, WALK)
    for part in range(troop.segments):
        start = troop.corner(part)
        end = wanted[part]
        if part != lead and (
            end - start != goal - origin or not grid.fits(end, 2, troop) or paths.walk(start, end) == FAR
        ):
            return regrouped(fight, troop, lead, goal, wanted, budget)
    return squares_of(grid, wanted)


def march_on(fight: Fight, troop: Creature, target: Unit, reach: i64, length: i64, budget: i64) -> vec[i64]:
    """Where to stand to have the target in reach, or failing that nearer. Empty to stay put.

    The segment nearest to it leads, and goes at most `length` paces: less if the others cannot keep up.
    """
    grid = fight.grid
    lead = leading_segment(fight, troop, target)
    scout = scout_for(fight, troop)
    grid.outline(scout, troop.squares[4 * lead : 4 * lead + 4])
    while length >= 2:
        block = close_on(fight, scout, target, reach, length, WALK)
        if len(block) == 0 or block[0] == troop.corner(lead):
            break
        squares = marched(fight, troop, lead, block[0], budget)
        if len(squares) > 0:
            return squares
        length = min(length, between(grid, troop.corner(lead), block[0])) - 2
    return vec[i64]()


def leading_segment(fight: Fight, troop: Creature, target: Unit) -> i64:
    lead: i64 = 0
    least: i64 = FAR
    for part in range(troop.segments):
        length = block_gap(fight.grid, troop.corner(part), 2, target)
        if length < least:
            lead = part
            least = length
    return lead
