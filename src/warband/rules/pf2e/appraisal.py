"""What each of a unit's attacks is worth from where it stands, for the autopilot."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.measure import box_gap, nearest_square
from warband.core.paths import FAR
from warband.core.tactics import prey_in_reach, prey_without_map
from warband.core.units import ACTIVE, NOBODY, Unit
from warband.rules.pf2e.abilities import catch, catch_engaged, catch_space, picks_square
from warband.rules.pf2e.areas import burst_gap, range_to, sees_corner
from warband.rules.pf2e.arms import BURST, EMANATION, NO_SAVE, SINGLE, Ability, Harm, Strike
from warband.rules.pf2e.degrees import FULL, NONE, SAVE, after_basic_save, after_strike
from warband.rules.pf2e.lines import unwalled
from warband.rules.pf2e.state import Creature, Fight
from warband.rules.pf2e.strikes import length_of

SPAN: Final = 32  # beyond this gap between bonus and DC, the chances stay the same
GRADES: Final = [[SAVE.grade(face, lead, 0) for face in range(1, 21)] for lead in range(-SPAN, SPAN + 1)]
# By bonus less DC, summed over the faces of the die: halves of the damage, and how often there is any.
SAVED_HALVES: Final = vec[i64]([sum([after_basic_save(grade) for grade in row]) for row in GRADES])
SAVED_HITS: Final = vec[i64]([len([grade for grade in row if after_basic_save(grade) != NONE]) for row in GRADES])
STRUCK_HALVES: Final = vec[i64]([sum([after_strike(grade) for grade in row]) for row in GRADES])
# A troop is worn down by areas anyway, and fights worse without its leader. So single blows favour the leader.
LEADERS_WORTH: Final = 8
MOST_TRIES: Final = 4
MOST_ANCHORS: Final = 3  # the nearest enemies that an area is tried on


def column(lead: i64) -> i64:
    return min(max(lead, -SPAN), SPAN) + SPAN


def twice_felt(target: Creature, harm: Harm) -> i64:
    """Twice the mean damage, after its defences against the main type."""
    if not target.particular:
        return harm.twice_mean
    kind = harm.kinds[0]
    if kind in target.immunities:
        return max(0, harm.twice_mean - int(2 * harm.dice[0].mean))
    shift: i64 = target.weaknesses.get(kind, 0) - target.resistances.get(kind, 0)
    return max(1, harm.twice_mean + 2 * shift)


def valued(unit: Creature, target: Creature, damage: i64) -> i64:
    """The worth of so many 80ths of a hit point: the share of the target's menace that they take away."""
    if unit.headlong:
        return damage
    return min(damage, 100 * target.hp) * (target.menace + 8) // (target.hp + 4)


def stake(unit: Creature, ability: Ability, harm: Harm, target: Creature) -> i64:
    """What catching one more is worth. A friend's loss weighs half as much again."""
    weakness = i64(0) if ability.shape == SINGLE else target.area_weakness
    if ability.save == NO_SAVE:
        worth = 20 * FULL * twice_felt(target, harm) + 80 * weakness
    else:
        at = column(target.saves[ability.save] - ability.dc)
        worth = SAVED_HALVES[at] * twice_felt(target, harm) + 4 * SAVED_HITS[at] * weakness
    worth = valued(unit, target, worth)
    return worth if target.side != unit.side else i64(0) if unit.headlong else -worth - (worth >> 1)


def appraise(fight: Fight, unit: Creature, ability: Ability, count: i64) -> bool:
    """Raise the ability's worths to those of catching the first `count` of `caught`. False if they are no better."""
    better = False
    for cost in ability.costs:
        harm = ability.harms[cost]
        worth: i64 = 0
        for index in range(count):
            if harm is not None:
                worth += stake(unit, ability, harm, fight.creature(fight.caught[index]))
        if worth > ability.worths[cost]:
            ability.worths[cost] = worth
            better = True
    return better


def catch_without_map(fight: Fight, unit: Creature, ability: Ability, prey: Creature) -> i64:
    """An emanation takes in all it is in melee with. Another area takes one troop, or a creature for each 5 ft."""
    if ability.shape == SINGLE:
        fight.room_to_catch()[0] = prey.id
        return 1
    count = catch_space(fight, prey, 0)
    theirs = fight.body(prey)
    if ability.shape == EMANATION:
        return catch_engaged(fight, unit, theirs, count)
    room = i64(0) if theirs.troop else (ability.spread(unit.segments) >> 1) - 1
    for other in fight.units:
        if room <= 0:
            break
        if unit.opposes(other) and other.carrier == NOBODY and not other.shapeable:
            if other is not theirs and len(other.foes) == 0:
                count = catch_space(fight, fight.creature(other.id), count)
                room -= 1
    return count


def catch_as_aimed(fight: Fight, unit: Creature, ability: Ability) -> i64:
    if fight.mapped and ability.shape != SINGLE:
        return catch(fight, unit, ability, ability.aim_x, ability.aim_y)
    return catch_without_map(fight, unit, ability, fight.creature(ability.prey))


def best_mark(fight: Fight, unit: Creature, length: i64) -> Unit | None:
    """K2: the best enemy within so many paces, be it a troop or one who shares its space."""
    prey = prey_in_reach(fight, unit, length) if fight.mapped else prey_without_map(fight, unit)
    if prey is None or unit.headlong or not (prey.carries or prey.carrier != NOBODY):
        return prey
    body = fight.body(fight.creature(prey.id))
    best: Unit = body
    most = body.threat
    for index in body.riders:
        rider = fight.units[index]
        threat = rider.threat * LEADERS_WORTH if body.troop and index == body.acts_with else rider.threat
        if rider.status == ACTIVE and threat * best.hp > most * rider.hp:
            best = rider
            most = threat
    return best


def try_aim(fight: Fight, unit: Creature, ability: Ability, x: i64, y: i64) -> None:
    if appraise(fight, unit, ability, catch(fight, unit, ability, x, y)):
        ability.aim_x = x
        ability.aim_y = y


def aim_at(fight: Fight, unit: Creature, ability: Ability, anchor: Unit) -> None:
    """Try the area in the ways that would catch this enemy."""
    grid = fight.grid
    if ability.shape == BURST:
        aim_burst(fight, unit, ability, anchor)
    elif ability.shape == EMANATION:
        square = nearest_square(grid, unit, anchor.left, anchor.top)
        try_aim(fight, unit, ability, grid.xs[square], grid.ys[square])
    else:
        square = nearest_square(grid, anchor, unit.left, unit.top)
        try_aim(fight, unit, ability, grid.xs[square], grid.ys[square])
        try_aim(fight, unit, ability, anchor.right + 1, anchor.bottom + 1)


def aim_burst(fight: Fight, unit: Creature, ability: Ability, anchor: Unit) -> None:
    """Look through the corners round the anchor for the one that catches most and spares friends."""
    grid = fight.grid
    length = ability.spread(unit.segments)
    steps = length >> 1
    harm = ability.harms[ability.costs[-1]]
    assert harm is not None
    count = fight.gather(anchor, 2 * steps - 1)
    near = fight.near
    near[count] = anchor.id
    count += 1
    most: i64 = 0
    for index in range(count):
        body = fight.creature(near[index])
        body.stake = 0
        if body.side != unit.side or not ability.enemies_only:
            for one in range(catch_space(fight, body, 0)):
                body.stake += stake(unit, ability, harm, fight.creature(fight.caught[one]))
        most += max(0, body.stake)
    best = ability.worths[ability.costs[-1]]
    best_x: i64 = -1
    best_y: i64 = 0
    for y in range(max(0, anchor.top - steps + 1), min(grid.rows, anchor.bottom + steps) + 1):
        for x in range(max(0, anchor.left - steps + 1), min(grid.columns, anchor.right + steps) + 1):
            if best >= most:
                break
            worth: i64 = 0
            for index in range(count):
                body = fight.creature(near[index])
                if burst_gap(grid, x, y, body) <= length:
                    worth += body.stake
            if worth > best and range_to(grid, unit, x, y) <= ability.range and sees_corner(grid, unit, x, y):
                if unwalled(grid, 2 * x, 2 * y, nearest_square(grid, anchor, x, y)):
                    best = worth
                    best_x = x
                    best_y = y
    if best_x >= 0:
        try_aim(fight, unit, ability, best_x, best_y)


def aim_area(fight: Fight, unit: Creature, ability: Ability) -> None:
    if ability.shape == EMANATION and not picks_square(unit, ability):
        try_aim(fight, unit, ability, 0, 0)
        return
    farthest = ability.farthest(unit.segments)
    floor: i64 = -1
    for _ in range(1 if unit.headlong else MOST_ANCHORS):
        least: i64 = FAR << 16
        for other in fight.units:
            if unit.opposes(other) and other.carrier == NOBODY:
                rank = box_gap(unit, other) << 16 | other.id
                if floor < rank < least:
                    least = rank
        if least >> 16 > farthest:
            return
        floor = least
        aim_at(fight, unit, ability, fight.units[least & 0xFFFF])


def size_up(fight: Fight, unit: Creature, ability: Ability) -> None:
    if fight.mapped and ability.shape != SINGLE:
        aim_area(fight, unit, ability)
        return
    prey = best_mark(fight, unit, ability.range)
    if prey is None:
        return
    ability.prey = prey.id
    appraise(fight, unit, ability, catch_as_aimed(fight, unit, ability))
    # With no map, it also tries the area on a few others whom it would not catch anyway.
    tries: i64 = 0 if unit.headlong or ability.shape == SINGLE else MOST_TRIES
    for other in fight.units:
        if tries == 0:
            break
        if other is not prey and unit.opposes(other) and other.carrier == NOBODY:
            if ability.shape == EMANATION and other.id in fight.body(unit).foes:
                continue
            tries -= 1
            if appraise(fight, unit, ability, catch_without_map(fight, unit, ability, fight.creature(other.id))):
                ability.prey = other.id


def weigh_strike(fight: Fight, unit: Creature, strike: Strike, target: Creature) -> None:
    """Keep this Strike if it is the best so far."""
    lead = strike.bonus - target.ac
    if strike.range > 0 and fight.mapped:
        lead -= 2 * ((box_gap(unit, target) >> 1) * 5 // (strike.range + 1))
    felt = twice_felt(target, strike.harm)
    if valued(unit, target, STRUCK_HALVES[column(lead)] * felt) > unit.strike_worths[0]:
        unit.strike = strike
        unit.mark = target.id
        for earlier in range(i64(3)):
            halves = STRUCK_HALVES[column(lead - earlier * strike.penalty)]
            unit.strike_worths[earlier] = valued(unit, target, halves * felt)


def survey(fight: Fight, unit: Creature) -> None:
    """Look afresh if anyone has moved or fallen. A headlong unit that can fight in melee does nothing else."""
    if unit.surveyed == fight.shifts:
        return
    unit.surveyed = fight.shifts
    unit.strike = None
    unit.strike_worths[0] = unit.strike_worths[1] = unit.strike_worths[2] = 0
    melee_only = unit.headlong and unit.reach > 0
    for ability in unit.abilities:
        for cost in ability.costs:
            ability.worths[cost] = 0
        wanted = ability.hurts and (ability.melee or not melee_only) and unit.used & ability.bit == 0
        if wanted and ability.costs[0] <= unit.actions and unit.status == ACTIVE:
            size_up(fight, unit, ability)
    for strike in unit.strikes:
        if strike.range == 0 or not melee_only:
            mark = best_mark(fight, unit, length_of(fight, unit, strike))
            if mark is not None:
                weigh_strike(fight, unit, strike, fight.creature(mark.id))


def suppose_beside(fight: Fight, unit: Creature, prey: Creature) -> None:
    """Raise the worth of its melee attacks to what they would be next to the prey. It must then look again."""
    unit.surveyed = 0
    for strike in unit.strikes:
        if strike.range == 0:
            weigh_strike(fight, unit, strike, prey)
    for ability in unit.abilities:
        if ability.melee:
            count = catch_space(fight, prey, 0)
            appraise(fight, unit, ability, i64(1) if ability.shape == SINGLE else count)
