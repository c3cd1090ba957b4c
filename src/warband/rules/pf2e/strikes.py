"""Strikes: reach and range, the segment that is attacked, the multiple attack penalty and critical hits."""

from typing import Final

from mypy_extensions import i64

from warband.core.measure import increments_past, reach_paces
from warband.core.paths import FAR
from warband.core.placing import permit_sight
from warband.core.tactics import covers
from warband.core.turns import require_target
from warband.rules.pf2e.actions import permit_actions, use_actions
from warband.rules.pf2e.arms import Strike
from warband.rules.pf2e.damage import AIMED, roll_harm, taken
from warband.rules.pf2e.degrees import DOUBLE, FULL, NONE, STRIKE, after_strike
from warband.rules.pf2e.flanking import cover_from, flanks
from warband.rules.pf2e.losses import hurt
from warband.rules.pf2e.numbers import armour_class, attack_bonus
from warband.rules.pf2e.rout import take_stock
from warband.rules.pf2e.state import Creature, Fight

MEASURED: Final = -1  # in place of the GM's word on flanking, cover or the segment


def length_of(fight: Fight, unit: Creature, strike: Strike) -> i64:
    """In paces. K6: from a Large or Huge mount, reach of 10 or 15 ft is 5 ft shorter."""
    if strike.range == 0 and 2 <= strike.reach <= 3 and fight.stands(unit.steed):
        if 2 <= fight.units[unit.steed].width <= 3:
            return reach_paces(strike.reach - 1)
    return strike.length


def permit_aim(fight: Fight, unit: Creature, target: Creature, strike: Strike) -> None:
    """K1, K2: one who shares a space is in every square of it."""
    require_target(unit, target)
    permit_sight(fight, unit, target, length_of(fight, unit, strike), strike.range > 0)


def permit_strike(fight: Fight, unit: Creature, target: Creature, strike: Strike) -> None:
    permit_actions(fight, unit, 1)
    permit_aim(fight, unit, target, strike)


def defence(
    fight: Fight, unit: Creature, target: Creature, strike: Strike, part: i64, flanking: i64, cover: i64
) -> i64:
    """The AC that the Strike meets at one block of the target's space."""
    if fight.mapped:
        body = fight.body(unit)
        theirs = fight.body(target)
        if flanking == MEASURED and strike.range == 0:
            flanking = 1 if flanks(fight, body, length_of(fight, unit, strike), theirs, part) else 0
        if cover == MEASURED:
            cover = cover_from(fight.grid, body, theirs, part)
    return armour_class(fight.cx, target, part if target.troop else i64(0), flanking > 0, max(0, cover))


def weakest_part(fight: Fight, unit: Creature, target: Creature, strike: Strike, flanking: i64, cover: i64) -> i64:
    """P7: of the segments in reach, the one that is easiest to hit."""
    theirs = fight.body(target)
    length = length_of(fight, unit, strike)
    best: i64 = 0
    least: i64 = FAR
    for part in range(theirs.segments):
        if not fight.mapped or covers(fight.grid, theirs.corner(part), 2, unit, length):
            ac = fight.cx.explain("", defence(fight, unit, target, strike, part, flanking, cover))
            if ac < least:
                best = part
                least = ac
    return best


def attack(
    fight: Fight,
    unit: Creature,
    target: Creature,
    strike: Strike,
    flanking: i64 = MEASURED,
    cover: i64 = MEASURED,
    part: i64 = MEASURED,
) -> None:
    if fight.cx.telling:
        permit_strike(fight, unit, target, strike)
    use_actions(fight, unit, 1)
    unit.attacks += 1
    resolve(fight, unit, target, strike, unit.attacks - 1, flanking, cover, part)


def engage(fight: Fight, unit: Creature, target: Creature) -> None:
    """With no map, those who share a space are in melee together. Both spaces hold each other among their foes."""
    if not fight.mapped:
        fight.engage(unit, target)
        fight.engage(fight.body(unit), fight.body(target))
        fight.engage(fight.body(target), fight.body(unit))


def resolve(
    fight: Fight, unit: Creature, target: Creature, strike: Strike, earlier: i64, flanking: i64, cover: i64, part: i64
) -> None:
    cx = fight.cx
    if strike.range == 0:
        engage(fight, unit, target)
    if part == MEASURED:
        part = weakest_part(fight, unit, target, strike, flanking, cover)
    ac = cx.explain("AC", defence(fight, unit, target, strike, part, flanking, cover))
    bonus = attack_bonus(cx, unit, strike) + cx.part("multiple attacks", -min(earlier, 2) * strike.penalty)
    if strike.range > 0 and fight.mapped:
        bonus += cx.part("range", -2 * increments_past(fight.grid, unit, target, strike.range))
    degree = cx.check(STRIKE, unit, bonus, ac)
    halves = after_strike(degree)
    if cx.telling:
        onset = f"{unit.name} {'shoots at' if strike.range > 0 else 'strikes at'} {target.name}"
        result = "miss" if halves == NONE else STRIKE.outcomes[degree]
        cx.tell(
            "base", f"{onset}{f' with {strike.name}' if strike.name != 'attack' else ''}: a {result}.", unit, target
        )
    if halves == NONE or strike.harm.twice_mean == 0:
        return
    if halves == DOUBLE and target.particular and "critical-hits" in target.immunities:
        halves = FULL
    harm = strike.critical_harm if halves == DOUBLE else strike.harm
    roll_harm(cx, unit, harm)
    extra = cx.roll("damage", unit, strike.extra, 0) if halves == DOUBLE and strike.extra is not None else i64(0)
    hurt(fight, unit, target, taken(cx, target, harm, halves, extra, AIMED))
    take_stock(fight, unit)
