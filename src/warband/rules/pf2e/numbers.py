"""A unit's numbers as they stand now, each from its parts. Bonuses of one type do not stack, nor do penalties."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.context import Context
from warband.core.effects import Effect, stacked
from warband.rules.pf2e.arms import FORT, REFLEX, SAVES, Ability, Strike
from warband.rules.pf2e.conditions import FRIGHTENED, fear_of, least_fear, parts_under
from warband.rules.pf2e.state import Creature, Fight

WHOLE: Final = -1  # in place of a segment: P7, the least affected one
SAVE_NAMES: Final = ("Fort", "Reflex", "Will")


def modifiers(cx: Context, unit: Creature, part: i64, number: str, family: str, why: str, circumstance: i64) -> i64:
    """What conditions, effects and one named circumstance add to a number. Effects may name it by its family."""
    if len(unit.effects) > 0:
        return with_effects(cx, unit, part, number, family, [(why, int(circumstance))])
    if unit.fear == 0:
        return cx.part(why, circumstance)
    fear = least_fear(unit) if part == WHOLE else fear_of(unit, part)
    return cx.part(FRIGHTENED, -fear) + cx.part(why, circumstance)


def with_effects(
    cx: Context, unit: Creature, part: i64, number: str, family: str, circumstances: list[tuple[str, int]]
) -> i64:
    best: list[tuple[str, int]] | None = None
    for one in range(unit.parts()):
        if part == WHOLE or part == one:
            fear = i64(0) if number == "speed" or number == "damage" else fear_of(unit, one)
            terms = vec[Effect]([term(FRIGHTENED, "status", -fear)])
            for name, amount in circumstances:
                terms = append(terms, term(name, "circumstance", amount))
            for effect in unit.effects:
                if parts_under(effect) >> one & 1:
                    amount = effect.modifiers.get(number, 0) + effect.modifiers.get(family, 0)
                    terms = append(terms, term(effect.name, effect.bonus_type, amount))
            counted = stacked(terms, "")
            if best is None or sum([amount for _, amount in counted]) > sum([amount for _, amount in best]):
                best = counted
    total: i64 = 0
    for name, amount in best or []:
        total += cx.part(name, amount)
    return total


def term(name: str, bonus_type: str, amount: int) -> Effect:
    return Effect({"name": name, "bonus_type": bonus_type, "modifiers": {"": amount}})


def armour_class(cx: Context, unit: Creature, part: i64 = WHOLE, flanked: bool = False, cover: i64 = 0) -> i64:
    ac = cx.part("", cx.known(unit, "ac", unit.ac))
    flanking = i64(-2) if flanked else i64(0)
    if len(unit.effects) > 0:
        return ac + with_effects(cx, unit, part, "ac", "", [("flanked", int(flanking)), ("cover", int(cover))])
    return ac + modifiers(cx, unit, part, "ac", "", "flanked", flanking) + cx.part("cover", cover)


def attack_bonus(cx: Context, unit: Creature, strike: Strike) -> i64:
    return cx.part("attack", strike.bonus) + modifiers(cx, unit, WHOLE, "attack", "", "", 0)


def ability_dc(cx: Context, unit: Creature, ability: Ability) -> i64:
    return cx.part("", ability.dc) + modifiers(cx, unit, WHOLE, "dc", "", "", 0)


def save_bonus(fight: Fight, unit: Creature, save: i64, part: i64 = WHOLE) -> i64:
    cx = fight.cx
    base = unit.saves[save]
    if cx.telling:
        base = cx.part(SAVE_NAMES[save], cx.known(unit, f"saves.{SAVES[save]}", base))
    mounted = i64(-2) if save == REFLEX and fight.stands(unit.steed) else i64(0)  # K6
    name = "fort" if save == FORT else "ref" if save == REFLEX else "will"
    return base + modifiers(cx, unit, part, name, "saves", "mounted", mounted)


def initiative(cx: Context, unit: Creature) -> i64:
    return cx.part("Perception", unit.perception) + modifiers(cx, unit, WHOLE, "initiative", "perception", "", 0)


def perception(cx: Context, unit: Creature, target: Creature | None = None) -> i64:
    """P12."""
    quarry: str = unit.spec.get("quarry", "").casefold()
    hunted = target is not None and quarry != "" and quarry in (target.name.casefold(), target.group.casefold())
    base = cx.part("Perception", cx.known(unit, "perception", unit.perception))
    return base + modifiers(cx, unit, WHOLE, "perception", "", "quarry", 2 if hunted else 0)


def skill_bonus(cx: Context, unit: Creature, skill: str) -> i64:
    base = cx.known(unit, f"skills.{skill}", unit.spec.get("skills", {}).get(skill, 0))
    return cx.part(skill, base) + modifiers(cx, unit, WHOLE, skill, "skills", "", 0)


def effects_on(cx: Context, unit: Creature, number: str) -> i64:
    """What effects add to speed or damage, which fear leaves alone."""
    return i64(0) if len(unit.effects) == 0 else with_effects(cx, unit, WHOLE, number, "", [])


def speed(cx: Context, unit: Creature) -> i64:
    return max(0, cx.part("", cx.known(unit, "speed", unit.speed)) + effects_on(cx, unit, "speed"))
