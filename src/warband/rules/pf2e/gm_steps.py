"""The GM's steps in Pathfinder: damage, healing, areas, effects and checks."""

from warband.core import gm
from warband.core.dice import D20, Dice
from warband.core.errors import Refused
from warband.core.gm import Amount
from warband.core.keys import AREA_KEYS, CHECK_KEYS, DAMAGE_KEYS, EFFECT_KEYS, HEAL_KEYS, SOURCE, UNIT, Key
from warband.core.system import Step
from warband.core.turns import permit_standing
from warband.rules.pf2e import numbers
from warband.rules.pf2e.arms import NO_SAVE, SAVES, Harm
from warband.rules.pf2e.damage import AREA, SPLASH, save_against, taken
from warband.rules.pf2e.degrees import FULL, SAVE, SKILL
from warband.rules.pf2e.effect_steps import effect
from warband.rules.pf2e.losses import hurt
from warband.rules.pf2e.rout import check_rout, take_stock
from warband.rules.pf2e.state import Creature, Fight


def given_harm(parts: list[tuple[str, int]]) -> Harm:
    harm = Harm([Dice([], number, name) for name, number in parts], "")
    for index, (_, number) in enumerate(parts):
        harm.rolled[index] = number
    return harm


def damage(
    fight: Fight,
    target: Creature,
    amount: Amount,
    type: str = "",
    critical: bool = False,
    area: bool = False,
    splash: bool = False,
    source: Creature | None = None,
    **_: bool,
) -> None:
    harm = given_harm(gm.hit_amounts(fight, target, amount, type, source, critical))
    hurt(fight, source, target, taken(fight.cx, target, harm, FULL, 0, AREA * area | SPLASH * splash))
    take_stock(fight, source)


def remind_of_riders(fight: Fight, targets: list[Creature]) -> None:
    """K2. An area hits those who are named, so the GM is told of anyone who may have been overlooked."""
    for body in targets:
        if missed := [
            fight.units[at].name for at in body.riders if fight.stands(at) and fight.units[at] not in targets
        ]:
            secret = f"Also in {body.name}'s space, and not named: {', '.join(missed)}."
            fight.cx.tell("K2", "", secret=secret)


def blast(
    fight: Fight,
    targets: list[Creature],
    amount: Amount,
    save: str = "",
    dc: int | None = None,
    source: Creature | None = None,
    type: str = "",
    **_: bool,
) -> None:
    gm.require_save(save, dc)
    remind_of_riders(fight, targets)
    harm = given_harm(gm.amounts(fight, targets, amount, type, source))
    for target in targets:
        save_against(fight, source, target, harm, SAVES.index(save) if save else NO_SAVE, dc or 0, AREA)
    take_stock(fight, source)


def heal(fight: Fight, target: Creature, amount: Amount, source: Creature | None = None) -> None:
    total = gm.healing(fight, target, amount, source)
    if target.troop and target.hp + total > target.max_hp < target.full_hp:
        fight.cx.tell("P5", "", target, secret=f"Healing stops at {target.max_hp} hp, and brings back no segment.")
    gm.heal_character(fight, target, total)


def check(fight: Fight, unit: Creature, skill: str, target: Creature | None = None, dc: int | None = None) -> None:
    cx = fight.cx
    skill = {"fortitude": "fort", "reflex": "ref"}.get(skill, skill)
    if skill in SAVES:
        bonus = numbers.save_bonus(fight, unit, SAVES.index(skill))
    else:
        bonus = numbers.perception(cx, unit, target) if skill == "perception" else numbers.skill_bonus(cx, unit, skill)
    if dc is None:
        result = str(cx.roll("check", unit, D20, bonus))
    else:
        result = f"a {SKILL.outcomes[cx.check(SAVE if skill in SAVES else SKILL, unit, bonus, dc)]}"
    gm.tell_check(fight, unit, skill, target, result)


def morale(fight: Fight, unit: Creature, source: Creature | None = None) -> None:
    if not unit.troop:
        raise Refused(f"{unit.name} is no troop, and only troops check for rout.")
    permit_standing(fight, unit)
    if not (unit.fearless and gm.excused(fight, "K11", f"{unit.name} is fearless, and never checks for rout.", unit)):
        check_rout(fight, unit, source)


REACH_KEYS = (
    Key("reaches", "int", "Against a troop: how many creatures it can target.", low=1),
    Key("range", "int", "It affects everything within so many feet of its source.", low=0, high=5000),
    Key("disabling", "bool", "It stops the target from acting. A troop's segment is lost."),
)
GM_STEPS = (
    Step("damage", "gm", "Deal damage.", DAMAGE_KEYS, damage, ("rout",)),
    Step("heal", "gm", "Heal.", HEAL_KEYS, heal),
    Step("area", "gm", "Damage to several, with a basic save.", AREA_KEYS, blast, ("save",)),
    Step("effect", "gm", "Lay a condition or a timed effect.", (*EFFECT_KEYS, *REACH_KEYS), effect, ("save",)),
    Step("morale", "gm", "Call a rout check.", (UNIT, SOURCE), morale, ("rout",)),
    Step("check", "gm", "Roll Perception, a skill check or a save.", CHECK_KEYS, check, ("check", "save")),
)
