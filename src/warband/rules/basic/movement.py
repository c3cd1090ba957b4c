"""Moving, running and withdrawing, and leaving the field."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.measure import allowance, feet
from warband.core.paths import WALK
from warband.core.placing import permit_path
from warband.core.tactics import at_edge, stride_length
from warband.core.units import FLED
from warband.rules.basic.actions import permit_action, permit_moving, turn_rule
from warband.rules.basic.archery import look_to_archers
from warband.rules.basic.numbers import speed
from warband.rules.basic.state import Combatant, Fight

# Ways of moving.
STRIDE: Final = 0
STEP: Final = 1
WITHDRAW: Final = 2
DASH: Final = 3
VERBS: Final = ("moves", "steps", "withdraws", "runs")


def budget(fight: Fight, unit: Combatant, way: i64) -> i64:
    """In paces: a withdrawal is at half speed, and a run at three times."""
    if way == STEP or not fight.mapped:
        return 3
    pace = fight.cx.explain("Speed", speed(fight.cx, unit))
    return allowance(3 * pace if way == DASH else pace >> 1 if way == WITHDRAW else pace)


def permit_way(fight: Fight, unit: Combatant, way: i64) -> None:
    permit_moving(fight, unit)
    if way == DASH:
        permit_action(fight, unit)


def move(fight: Fight, unit: Combatant, squares: vec[i64], way: i64) -> None:
    """Without a map there are no squares, and a move leaves whatever melee the unit was in."""
    if fight.cx.telling:
        announce(fight, unit, squares, way)
    unit.moved = True
    unit.acted = unit.acted or way == DASH
    if fight.mapped:
        fight.put(unit, squares)
        look_to_archers(fight)
    else:
        fight.break_off(unit)


def announce(fight: Fight, unit: Combatant, squares: vec[i64], way: i64) -> None:
    permit_way(fight, unit, way)
    far = ""
    if fight.mapped:
        permit_path(fight, unit, squares, budget(fight, unit, way), WALK, turn_rule(unit))
        far = f" {feet(stride_length(fight.grid, unit, squares))} ft"
    fight.cx.tell(turn_rule(unit), f"{unit.name} {VERBS[way]}{far}.", unit)


def quit_field(fight: Fight, unit: Combatant) -> None:
    """It leaves the fight: at the map's edge, or at once with no map."""
    if not fight.mapped or at_edge(fight.grid, unit):
        if fight.cx.telling:
            fight.cx.tell("B12" if unit.routed else "base", f"{unit.name} leaves the field.", unit)
        fight.take_out(unit, FLED)
        fight.bloodied = fight.cx.eventful = True
