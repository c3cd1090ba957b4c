"""A d20 unit's facts, and its card."""

from typing import Any

from warband.core.facts import weapon_facts
from warband.core.scribe import written
from warband.core.system import Card, Line, summed
from warband.core.units import ACTIVE, NOBODY
from warband.rules.d20 import numbers
from warband.rules.d20.arms import Arm
from warband.rules.d20.attacks import automatic_hits
from warband.rules.d20.command import hears
from warband.rules.d20.leadership import chief, commanded_by, in_command, radius, radius_known, wholly_in_radius
from warband.rules.d20.morale import morale_bonus, morale_dc
from warband.rules.d20.morale_saves import morale_save_bonus
from warband.rules.d20.raising import training_days
from warband.rules.d20.ratings import rating_parts, value_parts
from warband.rules.d20.state import FEARS, ORDERS, Fight, Fighter


def under_command(fight: Fight, unit: Fighter) -> bool:
    if unit.status != ACTIVE:
        return False
    if fight.command_effects and not unit.squad:
        return unit.pc or commanded_by(fight, unit) != NOBODY
    return in_command(fight, unit)


def attack_value(fight: Fight, unit: Fighter, arm: Arm | None) -> int:
    """S7."""
    return fight.cx.part("", 10) + numbers.attack_bonus(fight.cx, unit, arm.bonus if arm else 0)


def facts(fight: Fight, unit: Fighter) -> dict[str, Any]:
    cx, leader = fight.cx, chief(fight, unit)
    commands = unit.commands and radius_known(unit)
    fears = {FEARS[unit.fear]: 1} if unit.fear else {}
    told: dict[str, Any] = {
        "ac": numbers.armour_class(cx, unit),
        "speed": numbers.speed(cx, unit),
        "saves": {save: numbers.save_bonus(cx, unit, save) for save in numbers.SAVE_NAMES},
        "attacks": [weapon_facts(arm, numbers.attack_bonus(cx, unit, arm.bonus)) for arm in unit.arms],
        "conditions": {effect.name: effect.value for effect in unit.effects if effect.name not in FEARS} | fears,
        "initiative": numbers.initiative(cx, unit),
        "bab": unit.bab,
        "feats": list(unit.numbers.get("feats", [])),
        "fearless": unit.fearless,
        "command_value": unit.command_value if commands else None,
        "command_radius": radius(unit) if commands else None,
        "command_rating": unit.rating if numbers.rating_known(unit) else None,
        "in_command": under_command(fight, unit),
        "reroll": unit.reroll,
    }
    skills = list(unit.numbers.get("skills", {}))
    if leader != unit.leader:
        told["leader"] = fight.units[leader].name
    if unit.squad:
        skills += [*numbers.AIDED_SKILLS, *numbers.HINDERED_SKILLS]
        trainer = fight.fighter(leader).command_value if leader != NOBODY else 0
        told |= {
            "members": unit.headcount(),
            "fallen": unit.fallen,
            "survived": unit.survived,
            "attack_value": attack_value(fight, unit, unit.arms[0] if unit.arms else None),
            "morale": morale_bonus(fight, unit),
            "order": ORDERS[unit.order] or None,
            "training_days": training_days(unit.bab, trainer),
        }
    return told | {"skills": {skill: numbers.skill_bonus(cx, unit, skill) for skill in skills}}


def arm_line(fight: Fight, unit: Fighter, arm: Arm) -> Line:
    if unit.squad:
        _, value, parts = summed(fight, "", lambda: attack_value(fight, unit, arm))
    else:
        _, value, parts = summed(fight, "", lambda: numbers.attack_bonus(fight.cx, unit, arm.bonus), True)
    far = f", range {arm.range} ft" if arm.range else f", reach {arm.reach * 5} ft" if arm.reach > 1 else ""
    critical = f" ({arm.spec['critical']})" if "critical" in arm.spec else ""
    return arm.name, f"{'AV ' * unit.squad}{value}, {arm.damage}{critical}{far}", parts


def turn_left(fight: Fight, unit: Fighter) -> str:
    if not fight.acting(unit):
        return ""
    if unit.actions == 0:
        return "No actions left"
    if unit.squad:
        return "One action" + (f", or {ORDERS[unit.order].replace('-', ' ')} as ordered" if unit.order_live else "")
    return "A move and a standard action" if unit.actions == 2 else "A move" if unit.acted else "One action"


def card(fight: Fight, unit: Fighter) -> Card:
    cx, shown = fight.cx, Card(turn=turn_left(fight, unit))
    lines = shown.lines
    for key, label, number in (("ac", "AC", numbers.armour_class), ("speed", "Speed", numbers.speed)):
        if not unit.name_only or key in unit.spec:
            lines.append(summed(fight, label, lambda number=number: number(cx, unit)))  # type: ignore[misc]
    lines += [arm_line(fight, unit, arm) for arm in unit.arms]
    for save, label in numbers.SAVE_NAMES.items():
        if not unit.name_only or save in unit.saves:
            lines.append(summed(fight, label, lambda save=save: numbers.save_bonus(cx, unit, save), True))  # type: ignore[misc]
    if not unit.name_only:
        lines.append(summed(fight, "Initiative", lambda: numbers.initiative(cx, unit), True))
    if unit.dr:
        lines.append(("DR", str(unit.dr), ""))
    if fight.command and unit.commands and radius_known(unit):
        lines.append(("Command", f"{unit.command_value:+d}, {radius(unit)} ft", written(value_parts(unit.numbers))))
        shown.radius = radius(unit)
        allies = [fight.fighter(one.id) for one in fight.units if one is not unit]
        near = [
            one for one in allies if hears(fight, unit, one) and (not one.squad or wholly_in_radius(fight, unit, one))
        ]
        shown.in_radius = [one.name for one in near] if unit.status == ACTIVE else []
    if unit.squad:
        squad_card(fight, unit, shown)
    elif not unit.name_only:
        if fight.command_effects:
            lines.append(("Command rating", str(unit.rating), written(rating_parts(unit.numbers))))
        leader = chief(fight, unit) if fight.command_effects else NOBODY
        known = leader == NOBODY or numbers.rating_known(fight.fighter(leader))
        if fight.morale_saves and known and not unit.pc and not unit.fearless and unit.status == ACTIVE:
            lines.append(summed(fight, "Morale save", lambda: morale_save_bonus(fight, unit), True))
    if unit.reroll:
        lines.append(("Advantage", "one reroll", ""))
    if not fight.mapped:
        shown.switches["engaged"] = fight.in_melee(unit)
        if (unit.squad and fight.command) or (fight.command_effects and not unit.pc and not unit.squad):
            shown.switches["in_command"] = under_command(fight, unit)
    return shown


def squad_card(fight: Fight, squad: Fighter, shown: Card) -> None:
    members, leader = squad.headcount(), fight.leader_of(squad)
    shown.pips = members, max(members + squad.fallen, members)
    if squad.survived:
        shown.lines.append(("Fallen who live", str(squad.survived), ""))
    if not squad.fearless and squad.status == ACTIVE and (leader is None or radius_known(fight.fighter(leader.id))):
        shown.lines.append(summed(fight, "Morale", lambda: morale_bonus(fight, squad), True))
        shown.lines.append(summed(fight, "Morale DC", lambda: morale_dc(fight, squad, 0)))
    if fight.command:
        shown.lines.append(("In command", "yes" if under_command(fight, squad) else "no", ""))
        if squad.order:
            shown.lines.append(("Order", ORDERS[squad.order].replace("-", " "), ""))
    for arm in squad.arms:
        value = attack_value(fight, squad, arm)
        bands: dict[int, list[int]] = {}
        for ac in range(min(8, value), max(26, value + 9)):
            bands.setdefault(max(0, automatic_hits(fight.cx, members, value, ac)), []).append(ac)
        heads = [f"{acs[0]}–{acs[-1]}" if len(acs) > 1 else str(acs[0]) for acs in bands.values()]
        heads[-1] = f"{list(bands.values())[-1][0]}+"
        shown.tables.append((f"Hits with {arm.name}, by AC", heads, [str(hits or "roll") for hits in bands]))
