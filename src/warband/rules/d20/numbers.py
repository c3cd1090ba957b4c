"""A unit's numbers as they stand now, each from its parts, and the d20 roll that C3 can repeat."""

from typing import Final

from mypy_extensions import i64

from warband.core.checks import FAIL, Check, Natural
from warband.core.context import Context
from warband.core.dice import D20
from warband.rules.d20 import ratings
from warband.rules.d20.state import FEARS, Fight, Fighter

SAVE: Final = Natural("save")
SKILL: Final = Check("check")
SAVE_NAMES: Final = {"fort": "Fort", "ref": "Reflex", "will": "Will"}
AIDED_SKILLS: Final = ("climb", "intimidate", "listen", "search", "spot", "swim")
HINDERED_SKILLS: Final = ("hide", "move-silently")


def fear_penalty(cx: Context, unit: Fighter) -> i64:
    """M5."""
    if unit.fear == 0:
        return 0
    return cx.part(FEARS[unit.fear], -2) if cx.telling else i64(-2)


def armour_class(cx: Context, unit: Fighter) -> i64:
    ac = cx.part("", cx.known(unit, "ac", unit.ac)) + cx.effects(unit, "ac")
    return ac + cx.part("charging", -2) if unit.charged else ac


def speed(cx: Context, unit: Fighter) -> i64:
    return max(0, cx.part("", cx.known(unit, "speed", unit.speed)) + cx.effects(unit, "speed"))


def initiative(cx: Context, unit: Fighter) -> i64:
    """S3."""
    bonus = cx.part("initiative", unit.initiative) + cx.effects(unit, "initiative")
    return bonus + cx.part("squad", -4) if unit.squad else bonus


def attack_bonus(cx: Context, unit: Fighter, base: i64) -> i64:
    return cx.part("attack", base) + fear_penalty(cx, unit) + cx.effects(unit, "attack")


def save_bonus(cx: Context, unit: Fighter, save: str) -> i64:
    base = cx.known(unit, f"saves.{save}", unit.saves.get(save, 0))
    return cx.part(SAVE_NAMES[save], base) + fear_penalty(cx, unit) + cx.effects(unit, save) + cx.effects(unit, "saves")


def skill_bonus(cx: Context, unit: Fighter, skill: str) -> i64:
    """S15."""
    base = cx.known(unit, f"skills.{skill}", unit.numbers.get("skills", {}).get(skill, 0))
    bonus = cx.part(skill, base) + fear_penalty(cx, unit) + cx.effects(unit, skill) + cx.effects(unit, "skills")
    if unit.squad and skill in AIDED_SKILLS:
        bonus += cx.part("many hands", 2)
    if unit.squad and skill in HINDERED_SKILLS:
        bonus += cx.part("members", -unit.headcount())
    return bonus


def command_value(cx: Context, unit: Fighter) -> i64:
    if not unit.name_only:
        return unit.command_value
    if "command_value" in unit.spec or "bab" not in unit.spec:
        cx.known(unit, "command_value", 0)
    else:
        cx.known(unit, "scores.cha", 0)
    unit.command_value = ratings.command_value(unit.spec)
    return unit.command_value


def rating_known(unit: Fighter) -> bool:
    return not unit.name_only or "level" in unit.spec or "command_rating" in unit.spec


def command_rating(cx: Context, unit: Fighter) -> i64:
    return unit.rating if rating_known(unit) else cx.known(unit, "command_rating", unit.rating)


def test(fight: Fight, check: Check, unit: Fighter, bonus: i64, dc: i64) -> i64:
    """The grade of a d20 roll. C3: a unit that holds the advantage may roll again and keep the better."""
    grade = fight.cx.check(check, unit, bonus, dc)
    return second_chance(fight.cx, check, unit, bonus, dc, grade) if unit.reroll else grade


def test_total(cx: Context, purpose: str, unit: Fighter, bonus: i64) -> i64:
    """The same, for a d20 roll with no DC."""
    rolled = cx.roll(purpose, unit, D20, bonus)
    if unit.reroll and wants_reroll(cx, unit, f"{purpose}: {rolled}", False):
        cx.again()
        return max(rolled, cx.roll(purpose, unit, D20, bonus))
    return rolled


def second_chance(cx: Context, check: Check, unit: Fighter, bonus: i64, dc: i64, grade: i64) -> i64:
    if not wants_reroll(cx, unit, f"{check.purpose}: {check.outcomes[grade]}", grade <= FAIL):
        return grade
    cx.again()
    return max(grade, cx.check(check, unit, bonus, dc))


def wants_reroll(cx: Context, unit: Fighter, roll: str, poor: bool) -> bool:
    wanted = poor and cx.piloting
    if cx.telling:
        wanted = cx.choose(
            "reroll", unit, f"{unit.name}, {roll}. Use the reroll?", {False: "Keep", True: "Reroll"}, wanted
        )
    if wanted:
        unit.reroll = False
        if cx.telling:
            cx.tell("C3", f"{unit.name} seizes the advantage, and rolls again.", unit)
    return wanted
