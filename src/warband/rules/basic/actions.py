"""What a unit may do in a turn: one move and one action (B15)."""

from warband.core.turns import permit_turn
from warband.rules.basic.state import Combatant, Fight


def turn_rule(unit: Combatant) -> str:
    return "B15" if unit.squad else "base"


def permit_action(fight: Fight, unit: Combatant) -> None:
    permit_turn(fight, unit)
    if unit.acted and fight.acting(unit):
        fight.cx.forbid(turn_rule(unit), f"{unit.name} has had its action this round.", unit)


def permit_moving(fight: Fight, unit: Combatant) -> None:
    permit_turn(fight, unit)
    if unit.moved and fight.acting(unit):
        fight.cx.forbid(turn_rule(unit), f"{unit.name} has had its move this round.", unit)
