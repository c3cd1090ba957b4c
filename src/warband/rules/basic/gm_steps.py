"""The GM's steps in B/X: damage, healing, areas, effects and checks."""

from typing import Any

from warband.core import gm
from warband.core.checks import FAIL, Check
from warband.core.errors import Refused
from warband.core.gm import Amount
from warband.core.keys import AREA_KEYS, CHECK_KEYS, DAMAGE_KEYS, EFFECT_KEYS, HEAL_KEYS, SCORES, Key, overlaid
from warband.core.scribe import Scribe
from warband.core.system import Step
from warband.core.turns import permit_standing
from warband.rules.basic import numbers
from warband.rules.basic.damage import hit_rows, hurt, wound
from warband.rules.basic.editing import regrid, rows_of, set_retreating
from warband.rules.basic.keys import MOST_MEMBERS
from warband.rules.basic.loyalty import MOST_PASSES, check_loyalty
from warband.rules.basic.members import living, member_names
from warband.rules.basic.morale import check_morale
from warband.rules.basic.state import CALLED, UNSET, Combatant, Fight
from warband.rules.basic.tables import SAVE_NAMES

ABILITY = Check("check")
ABILITY.roll_under, ABILITY.against = True, "score"


def came_with(fight: Fight, source: str, purpose: str) -> Any:
    """The dice or choices of this purpose that the step was given."""
    scribe = fight.cx.scribe
    return scribe.given.get(source, {}).get(purpose, []) if isinstance(scribe, Scribe) else []


def has_own_dice(fight: Fight, unit: Combatant, *purposes: str) -> bool:
    return any(unit.name in came_with(fight, source, one) for source in ("dice", "totals") for one in purposes)


def after_immunity(fight: Fight, target: Combatant, parts: list[tuple[str, int]]) -> int:
    cx = fight.cx
    dealt = sum(cx.part(kind, amount) for kind, amount in parts)
    return dealt + cx.part("immunity", -sum(amount for kind, amount in parts if kind in target.immunities))


def require_row(squad: Combatant, member: int) -> None:
    if not squad.squad:
        raise Refused(f"{squad.name} is no squad, and has no members.")
    if member >= len(squad.member_hp):
        raise Refused(f"{squad.name}'s members are 0 to {len(squad.member_hp) - 1}, and there is no {member}.")


def require_members(target: Combatant) -> None:
    gm.require_present(target)
    if target.squad and target.members == 0:
        raise Refused(f"{target.name} has no members left.")


def damage(
    fight: Fight,
    target: Combatant,
    amount: Amount,
    type: str = "",
    area: bool = False,
    source: Combatant | None = None,
    member: int | None = None,
    magic: bool = False,
    splash: bool = False,
    critical: bool = False,
) -> None:
    """A plain hit by one who has only melee attacks puts the two in melee."""
    require_members(target)
    if area:
        blast(fight, [target], amount, source=source, type=type)
        return
    parts = gm.hit_amounts(fight, target, amount, type, source, critical)
    if source and source.opposes(target) and fight.round > 0:
        if source.melee and not (source.ranged or magic or splash):
            fight.engage(source, target)
    total = fight.cx.explain("Damage", after_immunity(fight, target, parts))
    if member is None:
        wound(fight, target, total)
        return
    require_row(target, member)
    if target.member_hp[member] == 0:
        raise Refused(f"{member_names(target)[member]} of {target.name} is already dead.")
    hit_rows(fight, target, [member], [total], "B20")


def saves_made(fight: Fight, unit: Combatant, save: str, dc: int | None, count: int) -> list[bool]:
    if not save:
        return [False] * count
    cx = fight.cx
    needed = numbers.save_needed(cx, unit, save) if dc is None else dc
    cx.checks(numbers.SAVE, unit, numbers.save_bonus(cx, unit, save), needed, count)
    return [grade > FAIL for grade in cx.totals[:count]]


def require_save(save: str, dc: int | None) -> None:
    if dc is not None and not save:
        raise Refused(f"`dc` needs a `save`: {', '.join(SAVE_NAMES)}.")


def saving_together(fight: Fight, targets: list[Combatant], save: str) -> list[list[Combatant]]:
    """Like members of a group roll together, unless the step gives dice by their own names."""
    lots: dict[object, list[Combatant]] = {}
    for one in targets:
        alone = one.squad or one.pc or not one.group or len(one.effects) > 0 or has_own_dice(fight, one, "save")
        lots.setdefault(one.id if alone else (one.group, one.hidden, one.saves.get(save)), []).append(one)
    return list(lots.values())


def blast(
    fight: Fight,
    targets: list[Combatant],
    amount: Amount,
    save: str = "",
    dc: int | None = None,
    source: Combatant | None = None,
    type: str = "",
    caught: int | None = None,
    **_: bool,
) -> None:
    require_save(save, dc)
    cx = fight.cx
    for target in targets:
        require_members(target)
    parts = gm.amounts(fight, targets, amount, type, source)
    for lot in saving_together(fight, targets, save):
        first = lot[0]
        rows = rows_caught(fight, first, caught) if first.squad else []
        saved = saves_made(fight, first, save, dc, len(rows) or len(lot))
        if save and cx.telling:
            who, verdict = first.group if len(lot) > 1 else first.name, f"{sum(saved)} of {len(saved)} save"
            verdict = verdict if len(saved) > 1 else "saves" if saved[0] else "fails to save"
            cx.tell("B21" if rows else "base", f"{who}: {verdict} against {save}.", first)
        if rows:
            whole = cx.explain("Damage", after_immunity(fight, first, parts))
            hit_rows(fight, first, rows, [whole // 2 if half else whole for half in saved], "B21")
            continue
        for target, half in zip(lot, saved, strict=True):
            whole = after_immunity(fight, target, parts)
            hurt(fight, target, cx.explain("Damage", whole + cx.part("save", half * (whole // 2 - whole))), "base")


def rows_caught(fight: Fight, squad: Combatant, caught: int | None) -> list[int]:
    """B21: all of them, or else so many of the player's choosing, the healthiest by default."""
    options = living(squad)
    if caught is None or caught >= len(options):
        return list(options)
    rows = sorted(options, key=lambda row: -squad.member_hp[row])[:caught]
    if fight.cx.telling:
        labels = [f"{place} of {caught}" for place in range(1, caught + 1)]
        rows = fight.cx.choose_each("member", squad, f"{squad.name}: who is caught?", options, rows, labels)
    if len(set(rows)) < caught:
        raise Refused(f"An area catches {caught} different members of {squad.name}.")
    return rows


def heal(
    fight: Fight, target: Combatant, amount: Amount, source: Combatant | None = None, member: int | None = None
) -> None:
    gm.require_present(target)
    if member is not None:
        require_row(target, member)
    if target.squad:
        member = patient(fight, target) if member is None else member
        if target.member_hp[member] == 0:
            fight.cx.forbid("B22", f"{member_names(target)[member]} of {target.name} is dead.", target)
    elif target.hp == 0 and not target.name_only:
        fight.cx.forbid("base", f"{target.name} is dead.", target)
    total = gm.healing(fight, target, amount, source)
    if member is None:
        gm.heal_character(fight, target, total)
        return
    rows = rows_of(target)
    name, hp = rows[member]
    healed = min(total, target.each_hp - hp)
    secret = f"{hp + healed} of {target.each_hp} hp{f'; {total - healed} wasted' if healed < total else ''}."
    fight.cx.tell("B22", f"{name} of {target.name} is healed for {total}.", target, secret=secret)
    rows[member] = name, hp + healed
    regrid(fight, target, rows)


def patient(fight: Fight, squad: Combatant) -> int:
    """B22: the player's choice, and by default the most hurt."""
    standing = living(squad)
    hurt_ones = {row: label for row, label in standing.items() if squad.member_hp[row] < squad.each_hp}
    options = standing if came_with(fight, "choose", "member") else hurt_ones
    if not options:
        return next(iter(standing), 0)
    worst = min(options, key=lambda row: squad.member_hp[row])
    return int(fight.cx.choose("member", squad, f"{squad.name}: who is healed?", options, worst))


def effect(fight: Fight, save: str = "", dc: int | None = None, source: Combatant | None = None, **keys: Any) -> None:
    """A squad resists or suffers an effect as one, with one save."""
    require_save(save, dc)

    def resists(unit: Any) -> bool:
        saved = saves_made(fight, unit, save, dc, 1)[0]
        if saved:
            fight.cx.tell("base", f"{unit.name} saves against {save}.", unit)
        return saved

    targets: list[Any] = gm.effect_targets(keys.pop("target", None), keys.pop("targets", None))
    for target in targets:
        if not (target.squad and keys["condition"].casefold() == "retreating"):
            gm.lay_effect(fight, resists, targets=[target], **keys)
        elif keys.get("value") == 0 or not resists(target):
            set_retreating(fight, target, keys.get("value") != 0)
            fight.cx.tell("B12", f"{target.name} is {'' if target.routed else 'no longer '}retreating.", target)


def nerve(fight: Fight, unit: list[Combatant]) -> None:
    """A squad checks its loyalty, and a group its morale."""
    for one in {one.name if one.squad else one.group or one.name: one for one in reversed(unit)}.values():
        permit_standing(fight, one)
        if one.fearless and gm.excused(fight, "base", f"{one.name} is fearless, and makes no checks.", one):
            continue
        if one.squad:
            proven = f"{one.name} has passed two loyalty checks, and makes no more today."
            if one.passes < MOST_PASSES or not gm.excused(fight, "B13", proven, one):
                check_loyalty(fight, one, CALLED)
        elif one.morale == UNSET or one.pc:
            raise Refused(f"{one.name} is a PC." if one.pc else f"{one.name} has no morale score. Give it with `set`.")
        else:
            check_morale(fight, one, CALLED)


def check(fight: Fight, unit: Combatant, skill: str, target: Combatant | None = None, dc: int | None = None) -> None:
    """A save, or a d20 at or under an ability score or a skill."""
    cx = fight.cx
    if skill in SAVE_NAMES:
        passed = saves_made(fight, unit, skill, dc, 1)[0]
    else:
        table = "scores" if skill in SCORES else "skills"
        own = unit.spec.get(table, {})
        if dc is None and table == "skills" and skill not in own and not unit.name_only:
            raise Refused(f"{unit.name} has no '{skill}'. Name a save or an ability score, or give a `dc`.")
        score = cx.known(unit, f"{table}.{skill}", own.get(skill, 10)) if dc is None else dc
        passed = cx.passes(ABILITY, unit, 0, score)
    gm.tell_check(fight, unit, skill, target, "passed" if passed else "failed")


MEMBER = Key("member", "int", "Which of a squad's rows, counting from 0.", low=0, high=MOST_MEMBERS)
SAVE_KEYS = (
    Key("save", "word", "The saving throw.", choices=SAVE_NAMES),
    Key("dc", "int", "The d20 that it needs, in place of the target's own number."),
)
CAUGHT = Key("caught", "int", "How many of a squad are in it; all if not given.", low=1)
ABILITY_KEYS = overlaid(
    CHECK_KEYS,
    Key("skill", "word", "A save, an ability score such as str, or one of its skills.", required=True),
    Key("dc", "int", "The number to roll against, in place of its own."),
)
NERVE = ("loyalty", "morale")
GM_STEPS = (
    Step("damage", "gm", "Deal damage.", (*DAMAGE_KEYS, MEMBER), damage, NERVE),
    Step("heal", "gm", "Heal.", (*HEAL_KEYS, MEMBER), heal),
    Step(
        "area", "gm", "Damage to each, with a save for half.", overlaid(AREA_KEYS, *SAVE_KEYS, CAUGHT), blast, ("save",)
    ),
    Step("effect", "gm", "Lay a condition or a timed effect.", overlaid(EFFECT_KEYS, *SAVE_KEYS), effect, ("save",)),
    Step("loyalty", "gm", "Call a loyalty check.", (gm.UNITS,), nerve, NERVE),
    Step("morale", "gm", "Call a morale check.", (gm.UNITS,), nerve, NERVE),
    Step("check", "gm", "Roll a save or an ability check.", ABILITY_KEYS, check, ("check", "save")),
)
