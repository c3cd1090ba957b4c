"""Attacks: one creature's, a group's rolled together (B19), and a squad's (B17)."""

from typing import Final

from mypy_extensions import i64

from warband.core.checks import Natural
from warband.core.placing import permit_sight
from warband.core.turns import require_target
from warband.core.units import ACTIVE, NOBODY, Unit, Weapon
from warband.rules.basic.actions import permit_action
from warband.rules.basic.archery import drop_bows, loose, permit_shot, range_modifier
from warband.rules.basic.arms import Arm
from warband.rules.basic.damage import hit_members, share_out, weakest
from warband.rules.basic.formation import abreast, frontage
from warband.rules.basic.numbers import armour_class, attack_bonus
from warband.rules.basic.state import Combatant, Fight

ATTACK: Final = Natural("attack", "miss", "hit")
ATTACK.against = "AC"
DEFEND: Final = Natural("defend", "hit", "defended")
DEFEND.against = "Attack DC"
ATTACK_DC: Final = 12
MEASURED: Final = -1  # a frontage that the GM has not given


def permit_fighting(fight: Fight, unit: Combatant, arm: Arm) -> None:
    permit_action(fight, unit)
    if unit.routed:
        fight.cx.forbid("B12", f"{unit.name} is retreating, and makes no more attacks in this fight.", unit)
    if arm.range > 0:
        permit_shot(fight, unit, arm)


def permit_attack(fight: Fight, unit: Combatant, target: Combatant, arm: Arm) -> None:
    require_target(unit, target)
    permit_fighting(fight, unit, arm)
    permit_sight(fight, unit, target, arm.length, arm.range > 0)


def aim_at_group(fight: Fight, unit: Combatant, target: Unit, arm: Arm) -> None:
    """B17: the target, and those of its group that the unit can get at."""
    fight.aimed = 0
    fight.aim_at(target)
    if target.band != NOBODY:
        for other in fight.units:
            if other.band == target.band and other is not target and unit.opposes(other):
                if fight.in_reach(unit, other, arm.length):
                    fight.aim_at(other)


def leave_out_the_harder(fight: Fight, target: Combatant, ac: i64) -> None:
    """Hits that were rolled against one AC do not go on to a victim with a better one."""
    kept: i64 = 0
    for index in range(fight.aimed):
        other = fight.combatant(fight.victims[index])
        if other is target or (not other.squad and other.ac + fight.cx.effects(other, "ac") <= ac):
            fight.victims[kept] = other.id
            kept += 1
    fight.aimed = kept
    fight.cx.explain("", 0)


def commit(fight: Fight, unit: Combatant, target: Combatant, arm: Arm) -> None:
    """One attacker spends its action, and either looses a shot or comes to blows."""
    unit.acted = True
    if arm.range > 0:
        loose(fight, unit, arm)
        return
    fight.engage(unit, target)
    if fight.bowmen:
        drop_bows(fight, unit)
        drop_bows(fight, target)


def attack(fight: Fight, unit: Combatant, target: Combatant, arm: Arm, feet: i64, cover: i64) -> None:
    """One unit's attack on the victims, of whom `target` is one. The caller ends it with `take_stock`."""
    commit(fight, unit, target, arm)
    count: i64 = 1
    if unit.squad:
        feet = frontage(fight, unit, target, arm) if feet == MEASURED else feet
        count = abreast(unit, arm, feet)
        if fight.cx.telling:
            ranks = f" and {arm.ranks} ranks" if arm.ranks > 1 else ""
            text = f"{count} of {unit.name} can {'shoot' if arm.range > 0 else 'fight'}, on {feet} ft{ranks}."
            fight.cx.tell("B16", text, unit)
    strike(fight, unit, arm, count, cover)


def strike(fight: Fight, unit: Combatant, arm: Arm, attackers: i64, cover: i64) -> None:
    """So many alike, rolled together: first every d20, then all the damage."""
    cx = fight.cx
    for blow in arm.blows:
        target = weakest(fight)
        if target is None:
            return
        ac = armour_class(fight, target)
        cx.explain("AC", ac + cx.part("cover", cover))
        if fight.aimed > 1:
            leave_out_the_harder(fight, target, ac)
        count = attackers * blow.count
        hits = roll_hits(fight, unit, target, arm, blow, count, ac + cover)
        if cx.telling:
            tell_hits(fight, unit, target, blow, attackers, count, hits)
        if hits > 0 and blow.damage.mean > 0:
            deal(fight, unit, target, blow, hits)


def defends(fight: Fight, unit: Combatant, target: Combatant) -> bool:
    """B19. A player's own attacks are theirs to roll, whoever is the target."""
    if not (fight.defending and target.squad) or unit.pc:
        return False
    return unit.leader == NOBODY or not fight.units[unit.leader].pc


def roll_hits(fight: Fight, unit: Combatant, target: Combatant, arm: Arm, blow: Weapon, count: i64, ac: i64) -> i64:
    cx = fight.cx
    player_rolls = defends(fight, unit, target)
    bonus = cx.part("", ATTACK_DC) if player_rolls else i64(0)
    bonus += attack_bonus(cx, unit, blow.bonus) + cx.part("range", range_modifier(fight, unit, target, arm))
    if not player_rolls:
        return cx.checks(ATTACK, unit, bonus, ac, count)
    dc = cx.explain("Attack DC", bonus + cx.modifier("attack"))
    return count - cx.checks(DEFEND, target, cx.part("armour", ac - 10), dc, count)


def tell_hits(
    fight: Fight, unit: Combatant, target: Combatant, blow: Weapon, attackers: i64, count: i64, hits: i64
) -> None:
    several = attackers > 1 and not unit.squad
    who = f"{attackers} × {unit.group or unit.name}" if several else unit.name
    verb = ("shoot at" if several else "shoots at") if blow.range > 0 else "attack" if several else "attacks"
    whom = f"the {target.group} group" if fight.aimed > 1 and target.group else target.name
    weapon = "" if blow.name.casefold() in ("attack", "melee", "ranged") else f" ({blow.name})"
    result = f"{hits} of {count} hit" if count > 1 else "a hit" if hits else "a miss"
    arrows = f"{unit.arrows} arrows left." if unit.squad and blow.range > 0 else ""
    rule = "B17" if unit.squad else "B19" if target.squad else "base"
    fight.cx.tell(rule, f"{who} {verb} {whom}{weapon}: {result}.", unit, target, arrows)


def deal(fight: Fight, unit: Combatant, target: Combatant, blow: Weapon, hits: i64) -> None:
    """Each hit deals at least 1."""
    cx = fight.cx
    if len(target.immunities) > 0 and blow.type in target.immunities:
        if cx.telling:
            cx.tell("base", f"{target.name} is unharmed by {blow.type}.", target)
        return
    amounts = cx.rolls("damage", unit, blow.damage, cx.effects(unit, "damage"), hits)
    total: i64 = 0
    for index in range(hits):
        amounts[index] = max(1, amounts[index])
        total += cx.part("", amounts[index])
    cx.explain("" if target.squad else "Damage", total)
    if target.squad:
        hit_members(fight, target, amounts, hits)
    elif unit.squad or fight.aimed == 1:
        share_out(fight, total, unit.squad)
        if not fight.mapped and blow.range == 0 and target.status != ACTIVE:
            press_on(fight, unit)
    else:
        for index in range(hits):
            share_out(fight, amounts[index], False)


def press_on(fight: Fight, unit: Combatant) -> None:
    """With no map, a squad that fells one of a group is still in melee with the rest."""
    target = weakest(fight)
    if target is not None:
        fight.engage(unit, target)
