"""Laying conditions and effects, and fear, which stacks a grade at a time."""

from typing import Any

from warband.core import gm
from warband.core.checks import PASS
from warband.core.editing import set_condition
from warband.core.turns import lay
from warband.core.units import Unit
from warband.rules.d20.morale import set_fear
from warband.rules.d20.numbers import SAVE, SAVE_NAMES, save_bonus, test
from warband.rules.d20.state import FEARS, PANICKED, Fight, Fighter


def effect(fight: Fight, save: str = "", dc: int | None = None, source: Fighter | None = None, **keys: Any) -> None:
    gm.require_save(save, dc)

    def resists(unit: Unit) -> bool:
        target = fight.fighter(unit.id)
        saved = dc is not None and test(fight, SAVE, target, save_bonus(fight.cx, target, save), dc) >= PASS
        if saved:
            fight.cx.tell("base", f"{target.name} makes the {SAVE_NAMES[save]} save.", target)
        return saved

    name = keys["condition"].casefold()
    if name not in FEARS[1:]:
        gm.lay_effect(fight, resists, **keys)
        return
    for unit in gm.effect_targets(keys.get("target"), keys.get("targets")):
        target = fight.fighter(unit.id)
        if keys.get("value") == 0:
            end_fear(fight, target)
        elif target.lifeless or "fear" in target.immunities:
            fight.cx.tell("M8", f"{target.name} knows no fear.", target)
        elif not resists(target):
            frighten(fight, target, FEARS.index(name), keys.get("rounds", 0))


def frighten(fight: Fight, unit: Fighter, grade: int, rounds: int) -> None:
    """Fear stacks a grade at a time. A timed fear takes back, at its end, the grades that it added."""
    grade = min(max(grade, unit.fear + 1), PANICKED)
    if rounds:
        lay(fight, unit, {"name": FEARS[grade], "value": grade - unit.fear}, rounds)
    fight.cx.tell("M5", f"{unit.name} is {FEARS[grade]}{gm.lasting(rounds)}.", unit)
    set_fear(fight, unit, grade)


def end_fear(fight: Fight, unit: Fighter) -> None:
    for name in FEARS[1:]:
        set_condition(fight, unit, name, 0)
    set_fear(fight, unit, 0)
    fight.cx.tell("M5", f"{unit.name} is steady.", unit)
