"""The GM's steps in d20: damage, healing, areas, effects and checks."""

from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core import gm
from warband.core.checks import PASS
from warband.core.editing import set_condition
from warband.core.errors import Refused
from warband.core.initiative import position
from warband.core.keys import AREA_KEYS, CHECK_KEYS, DAMAGE_KEYS, EFFECT_KEYS, HEAL_KEYS, UNIT, Key
from warband.core.system import Step
from warband.core.turns import begin_turn, lay, permit_standing
from warband.core.units import ACTIVE, Unit
from warband.rules.d20.actions import unspent
from warband.rules.d20.arms import is_physical
from warband.rules.d20.damage import heal_squad, hurt, reduced
from warband.rules.d20.morale import CALLED, check_morale, morale_save, note_attack, set_fear
from warband.rules.d20.numbers import SAVE, SAVE_NAMES, SKILL, save_bonus, skill_bonus, test, test_total
from warband.rules.d20.state import FEARS, PANICKED, Fight, Fighter

Amount = int | str | dict[str, int]


def after_defences(fight: Fight, target: Fighter, parts: list[tuple[str, int]], weapon: bool) -> int:
    """Damage reduction comes off the weapon damage of one hit, once."""
    cx = fight.cx
    taken = [(kind, reduced(cx, target, cx.part(kind, amount), kind, False)) for kind, amount in parts]
    physical = sum(amount for kind, amount in taken if weapon and is_physical(kind))
    return sum(amount for _, amount in taken) - physical + reduced(cx, target, physical, "", True)


def damage(
    fight: Fight,
    target: Fighter,
    amount: Amount,
    type: str = "",
    critical: bool = False,
    magic: bool = False,
    area: bool = False,
    splash: bool = False,
    source: Fighter | None = None,
) -> None:
    gm.require_present(target)
    if area:
        blast(fight, [target], amount, source=source, type=type, magic=magic)
        return
    parts = gm.amounts(fight, amount, type, source or target)
    if source:
        fight.cx.tell("base", f"{source.name} {'critically ' * critical}hits {target.name}.", source, target)
    if target.squad:
        note_attack(fight, target, source, magic)
    total = fight.cx.explain("Damage", after_defences(fight, target, parts, not magic and not splash))
    hurt(fight, target, total, critical, magic)


def blast(
    fight: Fight,
    targets: list[Fighter],
    amount: Amount,
    save: str = "",
    dc: int | None = None,
    source: Fighter | None = None,
    type: str = "",
    magic: bool = False,
    caught: int | None = None,
) -> None:
    gm.require_save(save, dc)
    cx = fight.cx
    for target in targets:
        gm.require_present(target)
    parts = gm.amounts(fight, amount, type, source or targets[0])
    for target in targets:
        each = target.squad and fight.area_per_member
        count = min(caught or target.headcount(), target.headcount()) if each else 1
        saved = 0
        if dc is not None:
            bonus = save_bonus(cx, target, save)
            saved = cx.checks(SAVE, target, bonus, dc, count) if each else test(fight, SAVE, target, bonus, dc) >= PASS
            verdict = f"{saved} of {count} make" if each else "makes" if saved else "fails"
            cx.tell("base", f"{target.name}{':' if each else ''} {verdict} the {SAVE_NAMES[save]} save.", target)
        if target.squad:
            note_attack(fight, target, source, magic)
            how = f"hits each of {count} members" if each else "hits the squad once"
            cx.tell("S10", f"The area {how}.", target)
        whole = after_defences(fight, target, parts, False)
        if each:
            # No member loses more than the hp it has.
            lost = [min(hit * target.strength, target.pool) for hit in [whole // 2] * saved + [whole] * (count - saved)]
            total = cx.explain("Damage each", 0) + -(-sum(lost) // target.strength)
        else:
            total = cx.explain("Damage", whole + cx.part("save", whole // 2 - whole if saved else 0))
        hurt(fight, target, total, False, magic)


def heal(fight: Fight, target: Fighter, amount: Amount, source: Fighter | None = None) -> None:
    gm.require_present(target)
    total = sum(value for _, value in gm.amounts(fight, amount, "", source or target))
    if target.squad:
        heal_squad(fight, target, total)
    else:
        gm.heal_character(fight, target, total)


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


def morale(fight: Fight, unit: Fighter) -> None:
    permit_standing(fight, unit)
    if unit.fearless and gm.excused(fight, "M8", f"{unit.name} is fearless, and makes no morale checks.", unit):
        return
    if unit.pc and gm.excused(fight, "T3", f"{unit.name} is a PC, and PCs make no morale saves.", unit):
        return
    if unit.squad:
        unit.chain = fight.chain  # it has had its check in the chain that a failure starts
        check_morale(fight, unit, CALLED)
    else:
        morale_save(fight, unit)


def check(fight: Fight, unit: Fighter, skill: str, target: Fighter | None = None, dc: int | None = None) -> None:
    cx, save = fight.cx, skill in SAVE_NAMES
    bonus = save_bonus(cx, unit, skill) if save else skill_bonus(cx, unit, skill)
    if dc is None:
        result = str(test_total(cx, "check", unit, bonus))
    else:
        result = "passed" if test(fight, SAVE if save else SKILL, unit, bonus, dc) >= PASS else "failed"
    cx.tell("base", f"{unit.name} rolls {skill}{f' against {target.name}' if target else ''}: {result}.", unit, target)


def phase(fight: Fight, units: list[Fighter]) -> None:
    """T2: these go next for their side. An acting unit of that side that has done nothing gives way."""
    gm.require_started(fight)
    if not fight.phases:
        fight.cx.forbid("T2", "The phases module is off, so units act in initiative order.", units[0])
    side, acting = units[0].side, [fight.fighter(index) for index in fight.order[fight.place : fight.last + 1]]
    yields = all(unit.side == side and unspent(unit) and not unit.stepped for unit in acting)
    first = fight.place if yields else fight.last + 1
    for unit in units:
        if unit.side != side or unit.status != ACTIVE or position(fight.order, unit) < first:
            raise Refused(f"{unit.name} is not one of {fight.sides[side]}'s units that have yet to act.")
    order = list(fight.order)
    slots = [at for at in range(first, len(order)) if fight.units[order[at]].side == side]
    picked = [unit.id for unit in units]
    for at, index in zip(slots, picked + [order[at] for at in slots if order[at] not in picked], strict=True):
        order[at] = index
    fight.order = vec[i64](order)
    fight.cx.tell("T2", "", secret=f"The GM activates {' and '.join(unit.name for unit in units)}.")
    if yields and acting:
        for unit in acting:
            unit.turned, unit.order_due = 0, unit.order_live
        fight.last = fight.place
        begin_turn(fight, units[0])


CAUGHT = Key("caught", "int", "With `area: per-member`: how many of a squad are in it.", low=1)
GM_STEPS = (
    Step("damage", "gm", "Deal damage.", DAMAGE_KEYS, damage, ("morale",)),
    Step("heal", "gm", "Heal.", HEAL_KEYS, heal),
    Step("area", "gm", "Damage to several, with a save for half.", (*AREA_KEYS, CAUGHT), blast, ("save",)),
    Step("effect", "gm", "Lay a condition or a timed effect.", EFFECT_KEYS, effect, ("save",)),
    Step("morale", "gm", "Call a morale check.", (UNIT,), morale, ("morale",)),
    Step("check", "gm", "Roll a skill check or a save.", CHECK_KEYS, check, ("check", "save")),
    Step("phase", "gm", "Pick who goes in this side's phase.", (Key("units", "units", "Who.", required=True),), phase),
)
