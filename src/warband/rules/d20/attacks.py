"""Attacks: a character's rolls, and a squad's automatic hits (S7 to S9)."""

from typing import Final

from mypy_extensions import i64

from warband.core.checks import CRITICAL, PASS
from warband.core.context import Context
from warband.core.measure import gap, increments_past
from warband.core.placing import permit_sight
from warband.core.tactics import prey_in_reach, prey_without_map
from warband.core.turns import require_target
from warband.core.units import ACTIVE
from warband.rules.d20.actions import permit_full_round, permit_standard, use_round, use_standard
from warband.rules.d20.arms import CONFIRM, Arm
from warband.rules.d20.damage import hurt, reduced
from warband.rules.d20.flanking import flanks
from warband.rules.d20.leadership import astray, closest_enemies
from warband.rules.d20.morale import note_attack, take_stock
from warband.rules.d20.numbers import armour_class, attack_bonus, test, wants_reroll
from warband.rules.d20.state import ATTACK, FRIGHTENED, PANICKED, Fight, Fighter

# The circumstances of an attack, as bits.
PLAIN: Final = 0
CHARGING: Final = 1
FLANKING: Final = 2
NOT_FLANKING: Final = 4
COVER: Final = 8
FULL: Final = 16


def cowed(unit: Fighter, target: Fighter) -> bool:
    """M6: a frightened squad only fights back."""
    return unit.squad and unit.fear >= FRIGHTENED and target.id not in unit.attackers


def permit_target(fight: Fight, unit: Fighter, target: Fighter) -> None:
    cx = fight.cx
    require_target(unit, target)
    if unit.fear == PANICKED:
        cx.forbid("M7", f"{unit.name} is panicked, and can only flee.", unit)
    if cowed(unit, target):
        cx.forbid("M6", f"{unit.name} is frightened, and attacks only what has attacked it since its last turn.", unit)
    if fight.mapped and astray(fight, unit) and target not in closest_enemies(fight, unit):
        cx.forbid("T4", f"{unit.name} is out of command, and attacks only its closest enemy.", unit)


def permit_attack(fight: Fight, unit: Fighter, target: Fighter, arm: Arm, full: bool) -> None:
    if full and not unit.squad:
        permit_full_round(fight, unit, ATTACK)
    else:
        permit_standard(fight, unit)
    if full and unit.squad:
        fight.cx.forbid("S6", f"{unit.name} is a squad, and has no full attack.", unit)
    permit_target(fight, unit, target)
    permit_sight(fight, unit, target, arm.length, arm.range > 0)
    if arm.range > 0 and fight.mapped and astray(fight, unit) and gap(fight.grid, unit, target) > unit.arms_length():
        fight.cx.forbid("T4", f"{unit.name} is out of command, and must rush {target.name} to attack.", unit)


def attack(fight: Fight, unit: Fighter, target: Fighter, arm: Arm, how: i64) -> None:
    if fight.cx.telling:
        permit_attack(fight, unit, target, arm, how & FULL != 0)
    if how & FULL and not unit.squad:
        use_round(unit)
        full_attack(fight, unit, target, arm, how)
    else:
        use_standard(unit)
        strike(fight, unit, target, arm, 0, how)
    take_stock(fight)


def full_attack(fight: Fight, unit: Fighter, target: Fighter, chosen: Arm, how: i64) -> None:
    """Its written routine, or one more blow at -5 for each 5 of BAB past the first."""
    own = len(unit.routine) > 0 and (unit.routine[0].range > 0) == (chosen.range > 0)
    for arm in unit.routine if own else [chosen]:
        iterative = not own and arm.count == 1
        for blow in range(min(4, max(1, (unit.bab + 4) // 5)) if iterative else arm.count):
            if target.status != ACTIVE:
                if not fight.cx.piloting or astray(fight, unit):
                    return
                prey = prey_in_reach(fight, unit, arm.length) if fight.mapped else prey_without_map(fight, unit)
                if prey is None:
                    return
                target = fight.fighter(prey.id)
            strike(fight, unit, target, arm, -5 * blow if iterative else i64(0), how)


def range_penalty(fight: Fight, unit: Fighter, target: Fighter, arm: Arm) -> i64:
    return -2 * increments_past(fight.grid, unit, target, arm.range) if fight.mapped else i64(0)


def aim(fight: Fight, unit: Fighter, target: Fighter, arm: Arm, penalty: i64, how: i64) -> i64:
    """The whole attack bonus."""
    cx = fight.cx
    bonus = attack_bonus(cx, unit, arm.bonus) + cx.part("later blow", penalty)
    if how & CHARGING:
        bonus += cx.part("charge", 2)
    if arm.range > 0:
        return bonus + cx.part("range", range_penalty(fight, unit, target, arm))
    if how & FLANKING or (how & NOT_FLANKING == 0 and flanks(fight, unit, arm.length, target)):
        bonus += cx.part("flanking", 2)
    return bonus


def automatic_hits(cx: Context, members: i64, value: i64, ac: i64) -> i64:
    """S8."""
    steps = abs(value - ac) >> 2
    hits = cx.part("", 2) + cx.part("under ten members", -1 if members < 10 else 0)
    return hits + (cx.part("AV above AC", steps) if value > ac else cx.part("AV below AC", -steps))


def strike(fight: Fight, unit: Fighter, target: Fighter, arm: Arm, penalty: i64, how: i64) -> None:
    """One blow, or a squad's round of them. The caller ends its action with `take_stock`."""
    cx = fight.cx
    if arm.range == 0:
        fight.engage(unit, target)
    if target.squad:
        note_attack(fight, target, unit, arm.magic)
    ac = cx.explain("AC", armour_class(cx, target) + cx.part("cover", 4 if how & COVER else 0))
    if unit.squad:
        value = cx.explain("AV", cx.part("", 10) + aim(fight, unit, target, arm, 0, how) + cx.modifier("attack"))
        hits = cx.explain("Hits", automatic_hits(cx, unit.headcount(), value, ac))
        if hits > 0:
            if cx.telling:
                text = f"{onset(unit, target, arm, how)}: {hits} hit{'s' if hits > 1 else ''}."
                cx.tell("S8", text, unit, target, f"AV {value} against AC {ac}.")
            hurt(fight, target, damage_of(cx, unit, target, arm, hits, False), False, arm.magic)
            return
    bonus = aim(fight, unit, target, arm, penalty, how)
    grade = test(fight, arm.roll, unit, bonus, ac)
    critical = False
    if grade == CRITICAL and not target.lifeless:
        cx.again()
        critical = test(fight, CONFIRM, unit, bonus, ac) >= PASS
    if cx.telling:
        result = "a critical hit" if critical else "a hit" if grade >= PASS else "a miss"
        cx.tell("S9" if unit.squad else "base", f"{onset(unit, target, arm, how)}: {result}.", unit, target)
    if grade >= PASS:
        amount = damage_of(cx, unit, target, arm, arm.multiplier if critical else i64(1), critical)
        hurt(fight, target, amount, critical, arm.magic)


def onset(unit: Fighter, target: Fighter, arm: Arm, how: i64) -> str:
    verb = "charges" if how & CHARGING else "shoots at" if arm.range > 0 else "attacks"
    return f"{unit.name} {verb} {target.name}{f' with {arm.name}' if arm.name != 'attack' else ''}"


def damage_of(cx: Context, unit: Fighter, target: Fighter, arm: Arm, count: i64, one_hit: bool) -> i64:
    if arm.damage.mean == 0:
        return 0  # a touch or a web, whose effect is the GM's
    total = roll_damage(cx, unit, target, arm, count, one_hit)
    return damage_again(cx, unit, target, arm, count, one_hit, total) if unit.reroll else total


def damage_again(cx: Context, unit: Fighter, target: Fighter, arm: Arm, count: i64, one_hit: bool, total: i64) -> i64:
    """C3. The autopilot spends a squad's reroll here, since a squad seldom rolls to hit."""
    poor = unit.squad and total < int(arm.damage.mean) * count - target.dr * count
    if not wants_reroll(cx, unit, f"{total} damage", poor):
        return total
    return max(total, roll_damage(cx, unit, target, arm, count, one_hit))


def roll_damage(cx: Context, unit: Fighter, target: Fighter, arm: Arm, count: i64, one_hit: bool) -> i64:
    """Each hit deals at least 1 before damage reduction. A critical hit's rolls are one hit."""
    rolls = cx.rolls("damage", unit, arm.damage, cx.effects(unit, "damage"), count)
    total: i64 = 0
    hit: i64 = 0
    for index in range(count):
        hit += rolls[index]
        if not one_hit or index == count - 1:
            total += reduced(cx, target, cx.part("", max(1, hit)), arm.type, arm.physical)
            hit = 0
    return cx.explain("Damage", total)
