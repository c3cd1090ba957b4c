"""The autopilot: how a sensible GM would play a turn. It spends each action where it does the most damage."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.measure import allowance, box_gap, gap
from warband.core.paths import WALK
from warband.core.tactics import close_on, nearest_enemy, prey_in_reach, stand_in_turn
from warband.core.units import ACTIVE, NOBODY, Unit
from warband.rules.pf2e.abilities import unleash
from warband.rules.pf2e.actions import ACTIONS, FEWER_ACTIONS, MOST_MOVES, command, partner_of, use_actions
from warband.rules.pf2e.appraisal import catch_as_aimed, suppose_beside, survey
from warband.rules.pf2e.flanking import flanks
from warband.rules.pf2e.marching import march_on
from warband.rules.pf2e.movement import budget, stride
from warband.rules.pf2e.state import ADJACENT, Creature, Fight
from warband.rules.pf2e.strikes import attack, length_of

# A pick is an ability's index times four plus its cost, or one of these.
NOTHING: Final = -1
A_STRIKE: Final = -2


def play(fight: Fight, unit: Creature) -> None:
    fight.shifts += 1
    fight.shot = False
    first = unit
    second = partner_of(fight, unit)
    if second is not None and second.spent > 0 and (unit.spent == 0 or second.actions > 0):
        first = second
        second = unit
    if fight.mapped and not unit.headlong:
        manoeuvre(fight, first, second)
        if second is not None and second.spent > 0 and first.spent == 0:
            first, second = second, first
    if second is None:
        fight_on(fight, first, first.actions, None)
    else:
        fight_on(fight, first, share_of(fight, first, second), second)
        fight_on(fight, second, second.actions, None)


def plan(unit: Creature, actions: i64, used: i64, attacks: i64) -> i64:
    """The most that so many actions are worth, as of the last survey. The first of them is left in `pick`."""
    best: i64 = 0
    pick: i64 = NOTHING
    if actions > 0 and unit.steady_damage > 0:
        best = 1
    elif actions > 0:
        if unit.strike is not None and unit.strike_worths[min(attacks, 2)] > 0:
            best = unit.strike_worths[min(attacks, 2)] + plan(unit, actions - 1, used, attacks + 1)
            pick = A_STRIKE
        for index in range(len(unit.abilities)):
            ability = unit.abilities[index]
            for cost in ability.costs:
                if 0 < cost <= actions and ability.worths[cost] > 0 and used & ability.bit == 0:
                    rest = plan(unit, actions - cost, used | ability.bit if ability.once else used, attacks)
                    if ability.worths[cost] + rest > best:
                        best = ability.worths[cost] + rest
                        pick = 4 * index + cost
    unit.pick = pick
    return best


def worth(unit: Creature, actions: i64) -> i64:
    return plan(unit, min(actions, unit.actions), unit.used, unit.attacks)


def joint_worth(first: Creature, second: Creature | None, strides: i64) -> i64:
    """K10: what is left of the turn is worth, split the better way, if the first spends so many actions on moving."""
    if second is None:
        return worth(first, first.actions - strides)
    most = worth(first, first.actions - strides) + worth(second, FEWER_ACTIONS)
    if first.spent + strides <= FEWER_ACTIONS:
        most = max(most, worth(first, FEWER_ACTIONS - first.spent - strides) + worth(second, ACTIONS))
    return most


def share_of(fight: Fight, first: Creature, second: Creature) -> i64:
    """How many more actions the first of a leader and troop takes."""
    if first.headlong or first.spent >= ACTIONS:
        return first.actions
    survey(fight, first)
    survey(fight, second)
    whole = worth(first, first.actions) + worth(second, FEWER_ACTIONS)
    return first.actions if whole >= joint_worth(first, second, 0) else min(first.actions, FEWER_ACTIONS - first.spent)


def closing_reach(fight: Fight, unit: Creature, partner: Creature | None) -> i64:
    """How near to come for both to fight in melee. 0 if neither can."""
    reach = unit.reach
    for strike in unit.strikes:
        if strike.length == reach and strike.range == 0:
            reach = length_of(fight, unit, strike)
            break
    if partner is None or partner.reach == 0:
        return reach
    theirs = closing_reach(fight, partner, None)
    return theirs if reach == 0 else min(reach, theirs)


def strides_to(fight: Fight, unit: Creature, length: i64) -> i64:
    pace = max(1, budget(fight, unit, 1) - 1)
    return (length + pace - 2) // pace if length > 1 else i64(1)


def manoeuvre(fight: Fight, unit: Creature, partner: Creature | None) -> None:
    """Close to melee if that beats shooting from here, on the actions of whoever can best spare them."""
    reach = closing_reach(fight, unit, partner)
    enemy = nearest_enemy(fight, unit) if reach > 0 else None
    if enemy is None:
        return
    prey = fight.body(fight.creature(enemy.id))
    length = gap(fight.grid, unit, prey) - reach
    if length <= 0:
        if partner is None and unit.actions == ACTIONS:
            seek_flank(fight, unit, prey, reach)
        return
    # Of those that one Stride reaches, the best need not be the nearest.
    better = prey_in_reach(fight, unit, budget(fight, unit, 1) + reach - 2)
    if better is not None and gap(fight.grid, unit, better) > reach:
        prey = fight.creature(better.id)
        length = gap(fight.grid, unit, prey) - reach
    own = strides_to(fight, unit, length)
    theirs = i64(MOST_MOVES + 1) if partner is None or unit.spent > 0 else strides_to(fight, partner, length)
    if min(own, theirs) > MOST_MOVES:
        return
    survey(fight, unit)
    if partner is not None:
        survey(fight, partner)
    best = joint_worth(unit, partner, 0) if unit.steady_damage == 0 else i64(0)
    suppose_beside(fight, unit, prey)
    if partner is not None:
        suppose_beside(fight, partner, prey)
    mover: Creature | None = None
    if own <= unit.actions and joint_worth(unit, partner, own) > best:
        best = joint_worth(unit, partner, own)
        mover = unit
    if partner is not None and theirs <= partner.actions and joint_worth(partner, unit, theirs) > best:
        mover = partner
    while mover is not None and gap(fight.grid, unit, prey) > reach and advance(fight, mover, prey, reach, 0):
        pass


def seek_flank(fight: Fight, unit: Creature, prey: Creature, reach: i64) -> None:
    """Two Strikes from the flank are worth more than three from the front."""
    if unit.troop or unit.carrier != NOBODY or prey.troop or len(unit.strikes) == 0 or unit.speed == 0:
        return
    friends: i64 = 0
    for index in range(fight.gather(prey, 1)):
        other = fight.units[fight.near[index]]
        if other.side == unit.side and other is not unit:
            friends += 1
    if friends == 0 or flanks(fight, unit, reach, prey, 0):
        return
    squares = close_on(fight, unit, prey, reach, budget(fight, unit, 1), WALK)
    here = unit.squares
    if len(squares) > 0 and squares[0] != here[0]:
        fight.grid.outline(unit, squares)
        better = flanks(fight, unit, reach, prey, 0)
        fight.grid.outline(unit, here)
        if better:
            stride(fight, unit, squares)


def advance(fight: Fight, unit: Creature, prey: Unit, reach: i64, standoff: i64) -> bool:
    """One Stride, on its mount if that has strides left. With a `standoff` it stays more than that many paces away."""
    body = fight.body(unit)
    if body.moves >= MOST_MOVES and body.carries:
        return False
    mover = mover_for(fight, unit)
    if mover.actions == 0:
        return False
    most = budget(fight, mover, 1)
    length = most if standoff == 0 else min(most, box_gap(body, prey) - standoff - 1)
    if length < 2:
        return False
    if body.troop:
        squares: vec[i64] = march_on(fight, body, prey, reach, length, most)
    else:
        squares = close_on(fight, body, prey, reach, length, WALK)
    if len(squares) == 0 or (not body.troop and squares[0] == body.squares[0]):
        return False
    stride(fight, mover, squares)
    return True


def mover_for(fight: Fight, unit: Creature) -> Creature:
    """K6: one action to command a mount buys two of its Strides."""
    if not fight.stands(unit.steed):
        return unit
    steed = fight.creature(unit.steed)
    if not steed.commanded and unit.actions > 0 and 2 * steed.speed > unit.speed:
        command(fight, unit, steed)
    return steed if steed.actions > 0 else unit


def firing_range(unit: Creature) -> i64:
    """How near one with no melee attack comes."""
    most: i64 = ADJACENT
    for strike in unit.strikes:
        most = max(most, allowance(strike.range))
    for ability in unit.abilities:
        if ability.hurts:
            most = max(most, ability.farthest(unit.segments) - 1)
    return most


def press_on(fight: Fight, unit: Creature, partner: Creature | None) -> bool:
    """With nothing to attack, go toward the enemy, unless that would spoil a partner's attacks or a good shot."""
    if not fight.mapped or (fight.shot and not unit.headlong):
        return False
    if partner is not None and not unit.headlong and partner.steady_damage == 0:
        survey(fight, partner)
        if worth(partner, partner.actions) > 0:
            return False
    prey = nearest_enemy(fight, unit)
    reach = closing_reach(fight, unit, partner_of(fight, unit))
    if prey is None or (reach == 0 and len(unit.strikes) + len(unit.abilities) == 0 and partner is None):
        return False
    if reach == 0:
        reach = firing_range(unit if partner is None else partner)
        reach = reach if box_gap(unit, prey) > reach else i64(ADJACENT)  # in range, so something is in the way
    elif not fight.grid.walled and gap(fight.grid, unit, prey) <= reach:
        return False
    return advance(fight, unit, prey, reach, standoff(fight, unit, partner, fight.creature(prey.id), reach))


def standoff(fight: Fight, unit: Creature, partner: Creature | None, prey: Creature, reach: i64) -> i64:
    """One who cannot get a blow in this turn leaves the enemy two Strides to make, or one if that enemy can shoot.

    The first Stride of a turn is never held back, so that two sides always meet.
    """
    body = fight.body(unit)
    if unit.headlong or body.moves == 0 or closing_reach(fight, unit, partner_of(fight, unit)) == 0:
        return 0
    spare = unit.actions - 1 if partner is None else MOST_MOVES - body.moves
    if fight.stands(unit.steed) or strides_to(fight, unit, box_gap(body, prey) - reach) <= spare:
        return 0
    theirs = max(fight.body(prey).reach, ADJACENT)
    stride_away = theirs + allowance(prey.speed) - 1
    return theirs if firing_range(fight.body(prey)) > stride_away else stride_away


def fight_on(fight: Fight, unit: Creature, actions: i64, partner: Creature | None) -> None:
    """Spend up to so many actions. `partner` is the one who acts next."""
    stop = unit.spent + actions
    while unit.spent < stop and unit.actions > 0 and unit.status == ACTIVE and not fight.over():
        if unit.steady_damage > 0:
            stand_in(fight, unit)
            break
        survey(fight, unit)
        if len(unit.followers) > 0 and send_minion(fight, unit, stop - unit.spent):
            continue
        if long_shot(fight, unit) and press_on(fight, unit, partner):
            continue
        if worth(unit, stop - unit.spent) > 0:
            act(fight, unit)
        elif not press_on(fight, unit, partner):
            break
    for index in unit.followers:
        minion = fight.creature(index)
        if minion.master != NOBODY and minion.actions > 0:
            fight_on(fight, minion, minion.actions, None)


def long_shot(fight: Fight, unit: Creature) -> bool:
    """Whether its best Strike is beyond two range increments, and it has not yet tried to get nearer."""
    strike = unit.strike
    if strike is None or strike.range == 0 or not fight.mapped or fight.body(unit).moves > 1:
        return False
    return box_gap(unit, fight.units[unit.mark]) > allowance(2 * strike.range)


def stand_in(fight: Fight, unit: Creature) -> None:
    """A leader who is known only by their damage a round deals it for one action."""
    use_actions(fight, unit, 1)
    stand_in_turn(fight, unit)


def send_minion(fight: Fight, unit: Creature, actions: i64) -> bool:
    """K5: command one whose two actions are worth more than the master's last."""
    for index in unit.followers:
        minion = fight.creature(index)
        if minion.master == unit.id and minion.status == ACTIVE and not minion.commanded and minion.menace > 0:
            minion.actions = FEWER_ACTIONS
            minion.surveyed = 0
            survey(fight, minion)
            gain = worth(minion, FEWER_ACTIONS)
            minion.actions = 0
            if gain == 0 and minion.carrier == NOBODY and not minion.is_mount:
                gain = 1 + worth(unit, actions) // 4  # it has its own way to make
            if gain > worth(unit, actions) - worth(unit, actions - 1):
                command(fight, unit, minion)
                fight_on(fight, minion, minion.actions, None)
                return True
    return False


def act(fight: Fight, unit: Creature) -> None:
    strike = unit.strike
    if unit.pick == A_STRIKE and strike is not None:
        fight.shot = fight.shot or strike.range > 0
        attack(fight, unit, fight.creature(unit.mark), strike)
    else:
        ability = unit.abilities[unit.pick >> 2]
        fight.shot = fight.shot or not ability.melee
        unleash(fight, unit, ability, unit.pick & 3, catch_as_aimed(fight, unit, ability))
