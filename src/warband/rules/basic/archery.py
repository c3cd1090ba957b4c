"""Shooting: not in melee, dropped bows (B23), reloading and the shared quiver (B24)."""

from mypy_extensions import i64

from warband.core.measure import increments_past
from warband.core.units import ACTIVE, Unit
from warband.rules.basic.arms import Arm
from warband.rules.basic.state import Combatant, Fight


def has_shots(unit: Combatant) -> bool:
    """Whether it still has its bows and something to shoot. Only a squad's arrows are counted."""
    return unit.ranged is not None and (not unit.squad or (unit.arrows > 0 and not unit.dropped))


def reloading(fight: Fight, unit: Combatant, arm: Arm) -> bool:
    return arm.reloads and fight.round < unit.loaded


def permit_shot(fight: Fight, unit: Combatant, arm: Arm) -> None:
    cx = fight.cx
    if unit.dropped:
        cx.forbid("B23", f"{unit.name} has dropped its bows, until the fight ends.", unit)
    elif fight.in_melee(unit):
        cx.forbid("B23", f"{unit.name} is in melee, and cannot shoot.", unit)
    if unit.squad and unit.arrows == 0:
        cx.forbid("B24", f"{unit.name} has no arrows left.", unit)
    if reloading(fight, unit, arm):
        cx.forbid("B24", f"{unit.name} is reloading, and can shoot again in round {unit.loaded}.", unit)


def loose(fight: Fight, unit: Combatant, arm: Arm) -> None:
    if arm.reloads:
        unit.loaded = fight.round + 2
    if unit.squad:
        unit.arrows = max(0, unit.arrows - 1)


def range_modifier(fight: Fight, unit: Unit, target: Unit, arm: Arm) -> i64:
    """With `range_bands`: +1 at short range, and -1 at long."""
    if not (fight.range_bands and fight.mapped and arm.range > 0):
        return 0
    return max(-1, 1 - increments_past(fight.grid, unit, target, arm.range))


def drop_bows(fight: Fight, unit: Combatant) -> None:
    """B23: for a squad that has been drawn into melee."""
    if unit.squad and unit.ranged is not None and not unit.dropped:
        unit.dropped = True
        if fight.cx.telling:
            fight.cx.tell("B23", f"{unit.name} is drawn into melee, and drops its bows.", unit)


def look_to_archers(fight: Fight) -> None:
    """After anyone has moved. An enemy that is still hidden draws nobody into melee."""
    if not fight.bowmen or fight.round == 0:
        return
    for each in fight.units:
        if each.shapeable and each.status == ACTIVE:
            squad = fight.combatant(each.id)
            if squad.ranged is not None and not squad.dropped and pressed(fight, squad):
                drop_bows(fight, squad)


def pressed(fight: Fight, squad: Unit) -> bool:
    for index in range(fight.gather(squad, 1) if fight.mapped else len(fight.units)):
        other = fight.units[fight.near[index] if fight.mapped else index]
        if squad.opposes(other) and not other.hidden and fight.adjacent(squad, other):
            return True
    return False
