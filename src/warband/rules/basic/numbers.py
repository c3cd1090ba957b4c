"""A unit's numbers as they stand now, each from its parts."""

from typing import Final

from mypy_extensions import i64

from warband.core.checks import Check
from warband.core.context import Context
from warband.core.units import NOBODY, omitting
from warband.rules.basic.state import UNSET, Combatant, Fight
from warband.rules.basic.tables import PIVOT, cha_modifier

SAVE: Final = Check("save")
SAVE.against = "save"
PLAIN_LOYALTY: Final = 7
PLAIN_RETAINERS: Final = 4


def armour_class(fight: Fight, unit: Combatant) -> i64:
    return (told_armour(fight, unit) if fight.cx.telling else unit.ac) + fight.cx.effects(unit, "ac")


def told_armour(fight: Fight, unit: Combatant) -> i64:
    """B30. A table that plays with descending AC is asked for a PC's in that form."""
    cx = fight.cx
    if unit.squad and "ac" not in unit.spec:
        return cx.part("", 10) + cx.part("armour", unit.kit().armor) + cx.part("shield", unit.kit().shield)
    if unit.name_only and fight.descending and "ac" not in unit.spec:
        ascending = PIVOT - int(cx.known(unit, "dac", 0))
        unit.spec = {**omitting(unit.spec, ["dac"]), "ac": ascending}
    return cx.part("", cx.known(unit, "ac", unit.ac))


def speed(cx: Context, unit: Combatant) -> i64:
    base = unit.kit().pace(unit.members) if unit.squad else cx.known(unit, "speed", unit.speed)
    return max(0, cx.part("", base) + cx.effects(unit, "speed"))


def attack_bonus(cx: Context, unit: Combatant, base: i64) -> i64:
    return cx.part("to hit", base) + cx.effects(unit, "attack")


def save_needed(cx: Context, unit: Combatant, save: str) -> i64:
    return cx.known(unit, f"saves.{save}", unit.saves[save])


def save_bonus(cx: Context, unit: Combatant, save: str) -> i64:
    return cx.effects(unit, save) + cx.effects(unit, "saves")


def charm_known(unit: Combatant) -> bool:
    return not unit.name_only or "cha" in unit.spec.get("scores", {})


def charm(cx: Context, unit: Combatant) -> i64:
    """Its Cha modifier."""
    return i64(cha_modifier(cx.known(unit, "scores.cha", 10))) if unit.name_only and cx.telling else unit.charm


def max_retainers(cx: Context, unit: Combatant) -> i64:
    return i64(unit.spec["max_retainers"]) if "max_retainers" in unit.spec else PLAIN_RETAINERS + charm(cx, unit)


def loyalty_known(fight: Fight, squad: Combatant) -> bool:
    return squad.loyalty != UNSET or squad.leader == NOBODY or charm_known(fight.combatant(squad.leader))


def own_loyalty(fight: Fight, squad: Combatant) -> i64:
    """B10 and B6. With no leader it starts from the creature's morale."""
    cx = fight.cx
    if squad.loyalty != UNSET:
        return cx.part("", squad.loyalty)
    if squad.leader == NOBODY:
        base = cx.part("", i64(PLAIN_LOYALTY) if squad.morale == UNSET else squad.morale)
    else:
        modifier = charm(cx, fight.combatant(squad.leader))
        base = cx.part("", PLAIN_LOYALTY) + cx.part("leader's Cha", modifier)
    return base + cx.part("levels", squad.devotion)


def loyalty(fight: Fight, squad: Combatant) -> i64:
    return own_loyalty(fight, squad) + fight.cx.effects(squad, "loyalty")


def morale(cx: Context, unit: Combatant) -> i64:
    return cx.part("", unit.morale) + cx.effects(unit, "morale")
