"""Flanking: with an ally on the other side, or for a squad by itself (S5)."""

from mypy_extensions import i64

from warband.core.grid import Grid
from warband.core.measure import box_gap, flank
from warband.core.tactics import covers
from warband.core.units import Unit
from warband.rules.d20.state import Fight, Fighter


def straddle(one: Unit, other: Unit, target: Unit) -> bool:
    """Whether the two are even on both sides of the target's box. It spares most of the exact tests."""
    if min(one.left, other.left) < target.left and max(one.right, other.right) > target.right:
        return True
    return not target.solid or (min(one.top, other.top) < target.top and max(one.bottom, other.bottom) > target.bottom)


def flank_together(grid: Grid, unit: Unit, reach: i64, ally: Unit, ally_reach: i64, target: Unit) -> bool:
    if not straddle(unit, ally, target) or box_gap(ally, target) > ally_reach:
        return False
    for square in unit.squares:
        if covers(grid, square, 1, target, reach):
            for other in ally.squares:
                if flank(grid, square, other, target) and covers(grid, other, 1, target, ally_reach):
                    return True
    return False


def flanks(fight: Fight, unit: Fighter, reach: i64, target: Fighter) -> bool:
    if not fight.mapped:
        return False
    for index in range(fight.gather(target, fight.longest_reach)):
        other = fight.units[fight.near[index]]
        if other.side != unit.side or other.routed or (other is unit and not unit.squad):
            continue
        ally = fight.fighter(other.id)
        if ally.melee is not None or ally.name_only or ally.steady_damage > 0:
            ally_reach = reach if ally is unit else ally.arms_length()
            if flank_together(fight.grid, unit, reach, other, ally_reach, target):
                return True
    return False
