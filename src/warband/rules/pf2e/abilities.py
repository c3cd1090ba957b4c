"""P11: abilities that deal damage by the actions spent, to everyone in an area or to one target."""

from mypy_extensions import i64

from warband.core.measure import feet
from warband.core.units import ACTIVE, NOBODY
from warband.rules.pf2e.actions import counted, permit_actions, use_actions
from warband.rules.pf2e.areas import range_to, sees_corner
from warband.rules.pf2e.arms import BURST, CONE, EMANATION, SINGLE, Ability
from warband.rules.pf2e.damage import AIMED, AREA, roll_harm, save_against
from warband.rules.pf2e.numbers import ability_dc
from warband.rules.pf2e.rout import take_stock
from warband.rules.pf2e.state import Creature, Fight
from warband.rules.pf2e.strikes import engage


def permit_frequency(fight: Fight, unit: Creature, ability: Ability) -> None:
    if unit.used & ability.bit:
        fight.cx.forbid("P11", f"{unit.name} has used {ability.name}, which is once a round.", unit)


def note_use(unit: Creature, ability: Ability) -> None:
    if ability.once:
        unit.used |= ability.bit


def permit_use(fight: Fight, unit: Creature, ability: Ability, cost: i64) -> None:
    permit_frequency(fight, unit, ability)
    permit_actions(fight, unit, cost)


def picks_square(unit: Creature, ability: Ability) -> bool:
    """K1: an emanation spreads from the squares that its user picks in the shared space."""
    return ability.shape == EMANATION and unit.carrier != NOBODY


def permit_origin(fight: Fight, unit: Creature, ability: Ability, x: i64, y: i64) -> None:
    grid = fight.grid
    if picks_square(unit, ability) and grid.holder(grid.square(x, y)) != unit.carrier:
        reason = f"{unit.name} must pick a square of {fight.body(unit).name} for {ability.name} to spread from."
        fight.cx.forbid("K1", reason, unit)
    if ability.shape != BURST:
        return
    if (length := range_to(grid, unit, x, y)) > ability.range:
        reason = f"[{x}, {y}] is {feet(length)} ft away, and {ability.name} reaches {feet(ability.range)} ft."
        fight.cx.forbid("P11", reason, unit)
    elif not sees_corner(grid, unit, x, y):
        fight.cx.forbid("base", f"A wall hides [{x}, {y}] from {unit.name}.", unit)


def lay_area(fight: Fight, unit: Creature, ability: Ability, x: i64, y: i64) -> None:
    area = fight.area
    grid = fight.grid
    length = ability.spread(unit.segments)
    if ability.shape == BURST:
        area.burst(x, y, length)
    elif picks_square(unit, ability):
        corner = grid.square(max(0, min(x, grid.columns - unit.width)), max(0, min(y, grid.rows - unit.width)))
        area.emanation_from(corner, unit.width, length)
    elif ability.shape == EMANATION:
        area.emanation(unit, length)
    elif ability.shape == CONE:
        area.cone(unit, x, y, length)
    else:
        area.line(unit, x, y, length)


def catch(fight: Fight, unit: Creature, ability: Ability, x: i64, y: i64) -> i64:
    """How many the ability catches, aimed here. Their ids are in `caught`. Only a burst catches its user's space."""
    lay_area(fight, unit, ability, x, y)
    caught = fight.room_to_catch()
    home = i64(NOBODY - 1) if ability.shape == BURST else fight.body(unit).id
    count: i64 = 0
    for other in fight.units:
        if other.status == ACTIVE and (other.side != unit.side or not ability.enemies_only):
            if other.id != home and other.carrier != home and fight.area.catches(other):
                caught[count] = other.id
                count += 1
    return count


def catch_space(fight: Fight, target: Creature, count: i64) -> i64:
    """Add all who stand in the target's space to `caught`."""
    body = fight.body(target)
    caught = fight.room_to_catch()
    caught[count] = body.id
    count += 1
    for rider in body.riders:
        if fight.stands(rider):
            caught[count] = rider
            count += 1
    return count


def catch_engaged(fight: Fight, unit: Creature, besides: Creature, count: i64) -> i64:
    """With no map: add the enemies that the unit is in melee with to `caught`."""
    for index in fight.body(unit).foes:
        other = fight.creature(index)
        if other is not besides and unit.opposes(other) and other.carrier == NOBODY:
            count = catch_space(fight, other, count)
    return count


def unleash(fight: Fight, unit: Creature, ability: Ability, cost: i64, count: i64) -> None:
    """Use it on the first `count` of `caught`. Its damage is rolled once."""
    cx = fight.cx
    harm = ability.harms[cost]
    assert harm is not None
    if cx.telling:
        permit_use(fight, unit, ability, cost)
    use_actions(fight, unit, cost)
    note_use(unit, ability)
    dc = cx.explain("DC", ability_dc(cx, unit, ability))
    if count > 0:
        cx.eventful = True
        roll_harm(cx, unit, harm)
    if cx.telling:
        rolled = f": {sum(harm.rolled)} damage" if count > 0 else ", and catches nobody"
        cx.tell("P11", f"{unit.name} spends {counted(cost, 'action')} on {ability.name}{rolled}.", unit)
    for index in range(count):
        target = fight.creature(fight.caught[index])
        if ability.melee:
            engage(fight, unit, target)
        save_against(fight, unit, target, harm, ability.save, dc, AIMED if ability.shape == SINGLE else AREA)
    take_stock(fight, unit)
