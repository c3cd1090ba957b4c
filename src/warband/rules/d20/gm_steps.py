"""The GM's steps in d20: damage, healing, areas, effects and checks."""

from warband.core import gm
from warband.core.checks import PASS
from warband.core.gm import Amount
from warband.core.keys import AREA_KEYS, CHECK_KEYS, DAMAGE_KEYS, EFFECT_KEYS, HEAL_KEYS, UNIT, Key
from warband.core.system import Step
from warband.core.turns import permit_standing
from warband.rules.d20.arms import is_physical
from warband.rules.d20.damage import heal_squad, hurt, reduced
from warband.rules.d20.effect_steps import effect
from warband.rules.d20.morale import CALLED, check_morale, note_attack
from warband.rules.d20.morale_saves import morale_save
from warband.rules.d20.numbers import SAVE, SAVE_NAMES, SKILL, save_bonus, skill_bonus, test, test_total
from warband.rules.d20.phase_steps import phase
from warband.rules.d20.state import Fight, Fighter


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
    if area:
        blast(fight, [target], amount, source=source, type=type, magic=magic)
        return
    parts = gm.hit_amounts(fight, target, amount, type, source, critical)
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
    parts = gm.amounts(fight, targets, amount, type, source)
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
    total = gm.healing(fight, target, amount, source)
    if target.squad:
        heal_squad(fight, target, total)
    else:
        gm.heal_character(fight, target, total)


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
    gm.tell_check(fight, unit, skill, target, result)


CAUGHT = Key("caught", "int", "With `area: per-member`: how many of a squad are in it.", low=1)
GM_STEPS = (
    Step("damage", "gm", "Deal damage.", DAMAGE_KEYS, damage, ("morale",)),
    Step("heal", "gm", "Heal.", HEAL_KEYS, heal),
    Step("area", "gm", "Damage to several, with a save for half.", (*AREA_KEYS, CAUGHT), blast, ("save",)),
    Step("effect", "gm", "Lay a condition or a timed effect.", EFFECT_KEYS, effect, ("save",)),
    Step("morale", "gm", "Call a morale check.", (UNIT,), morale, ("morale",)),
    Step("check", "gm", "Roll a skill check or a save.", CHECK_KEYS, check, ("check", "save")),
    Step("phase", "gm", "Pick who goes in this side's phase.", (gm.UNITS,), phase),
)
