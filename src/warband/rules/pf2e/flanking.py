"""Flanking and cover, measured from the centre of any segment (P2). Those who share a space use all of it (K3, K4)."""

from typing import Final

from mypy_extensions import i64

from warband.core.grid import Grid
from warband.core.measure import apart, block_gap, opposite, span
from warband.rules.pf2e.conditions import disabled
from warband.rules.pf2e.lines import BLOCKED, obstruction
from warband.rules.pf2e.state import ADJACENT, Creature, Fight

COVERS: Final = {"none": 0, "lesser": 1, "standard": 2, "greater": 4}


def centre_x(grid: Grid, body: Creature, part: i64) -> i64:
    return 2 * grid.xs[body.corner(part)] + body.width


def centre_y(grid: Grid, body: Creature, part: i64) -> i64:
    return 2 * grid.ys[body.corner(part)] + body.width


def threatens(grid: Grid, body: Creature, part: i64, reach: i64, target: Creature, corner: i64) -> bool:
    """Whether one block of the body has this block of the target in reach."""
    x = grid.xs[body.corner(part)]
    y = grid.ys[body.corner(part)]
    across = span(x, x + body.width - 1, grid.xs[corner], grid.xs[corner] + target.width - 1)
    down = span(y, y + body.width - 1, grid.ys[corner], grid.ys[corner] + target.width - 1)
    if apart(across, down) > reach:
        return False
    if not grid.walled or across + down == 1:
        return True
    to_x = 2 * grid.xs[corner] + target.width
    to_y = 2 * grid.ys[corner] + target.width
    return obstruction(grid, 2 * x + body.width, 2 * y + body.width, to_x, to_y, body.id, target.id) < BLOCKED


def threat_reach(body: Creature) -> i64:
    """A troop threatens as far as its melee emanation. Anyone else has at least a fist."""
    return body.reach if body.troop and not body.carries else max(body.reach, ADJACENT)


def flanks(fight: Fight, body: Creature, reach: i64, target: Creature, part: i64) -> bool:
    """Whether the body and an ally in another space are on opposite sides of this block of the target."""
    grid = fight.grid
    corner = target.corner(part)
    left = 2 * grid.xs[corner]
    top = 2 * grid.ys[corner]
    side = 2 * target.width
    for index in range(fight.gather(target, fight.longest_reach)):
        ally = fight.creature(fight.near[index])
        if ally.side != body.side or ally is body or disabled(ally):
            continue
        for own in range(body.parts()):
            x = centre_x(grid, body, own)
            y = centre_y(grid, body, own)
            for theirs in range(ally.parts()):
                if (
                    opposite(
                        x,
                        y,
                        centre_x(grid, ally, theirs),
                        centre_y(grid, ally, theirs),
                        left,
                        top,
                        left + side,
                        top + side,
                    )
                    and threatens(grid, body, own, max(reach, body.reach if body.troop else i64(0)), target, corner)
                    and threatens(grid, ally, theirs, threat_reach(ally), target, corner)
                ):
                    return True
    return False


def cover_from(grid: Grid, body: Creature, target: Creature, part: i64) -> i64:
    """The bonus to AC on the best line: 1 for a creature in the way, and 2 for a wall."""
    if block_gap(grid, target.corner(part), target.width, body) <= ADJACENT:
        return 0
    x = centre_x(grid, target, part)
    y = centre_y(grid, target, part)
    least: i64 = BLOCKED
    for own in range(body.parts()):
        if least > 0:
            found = obstruction(grid, centre_x(grid, body, own), centre_y(grid, body, own), x, y, body.id, target.id)
            least = min(least, found)
    return least
