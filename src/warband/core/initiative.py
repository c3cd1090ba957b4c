"""Initiative that is rolled once for each unit or group, and stands for the fight."""

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.battle import Battle
from warband.core.dice import D20
from warband.core.units import ACTIVE, NOBODY, Unit


def roll_initiative(battle: Battle, unit: Unit) -> None:
    """A group shares one roll, and a total that was typed in stands."""
    if unit.rolled:
        return
    cx = battle.cx
    who = unit.name if unit.band == NOBODY else unit.group
    modifier = battle.rules.initiative(battle, unit)
    total = cx.roll_as(who, "initiative", unit, D20, modifier)
    unit.rolled = True
    unit.initiative_roll = total
    unit.initiative_tie = battle.rules.precedence(unit, modifier)
    if unit.band != NOBODY:
        for other in battle.units:
            if other.band == unit.band and not other.rolled and other.status == ACTIVE:
                other.rolled = True
                other.initiative_roll = total
                other.initiative_tie = unit.initiative_tie
    if cx.telling:
        cx.tell("base", f"{who}: initiative {total}.", unit)


def rank(unit: Unit) -> i64:
    return unit.initiative_roll * 4096 + unit.initiative_tie


def sort_down(ids: vec[i64], keys: vec[i64], start: i64, end: i64) -> None:
    """Sort a stretch of both by key, highest first. Equal keys keep their order."""
    for index in range(start + 1, end):
        moving = ids[index]
        key = keys[index]
        at = index
        while at > start and keys[at - 1] < key:
            ids[at] = ids[at - 1]
            keys[at] = keys[at - 1]
            at -= 1
        ids[at] = moving
        keys[at] = key


def roll_off(battle: Battle, ids: vec[i64], keys: vec[i64], start: i64, end: i64) -> None:
    """Sort the stretch, and roll again within each tie until only groups are left level."""
    sort_down(ids, keys, start, end)
    cx = battle.cx
    while start < end:
        stop = start + 1
        contested = False
        band = battle.units[ids[start]].band
        while stop < end and keys[stop] == keys[start]:
            contested = contested or band == NOBODY or battle.units[ids[stop]].band != band
            stop += 1
        if contested:
            for index in range(start, stop):
                unit = battle.units[ids[index]]
                if index > start and unit.band != NOBODY and battle.units[ids[index - 1]].band == unit.band:
                    keys[index] = keys[index - 1]
                    continue
                keys[index] = cx.roll_as(unit.group or unit.name, "initiative", unit, D20, 0)
                if cx.telling:
                    cx.tell("base", "", unit, secret=f"{unit.group or unit.name} rolls off a tie: {keys[index]}.")
            roll_off(battle, ids, keys, start, stop)
        start = stop


def inserted(ids: vec[i64], at: i64, unit: Unit) -> vec[i64]:
    """Orders are shared between copies of a battle, so each change makes a new one."""
    result = vec[i64](capacity=len(ids) + 1)
    for index in range(len(ids) + 1):
        result = append(result, unit.id if index == at else ids[index] if index < at else ids[index - 1])
    return result


def position(ids: vec[i64], unit: Unit) -> i64:
    for index in range(len(ids)):
        if ids[index] == unit.id:
            return index
    return -1


def without(ids: vec[i64], unit: Unit) -> vec[i64]:
    return vec[i64]([other for other in ids if other != unit.id])


def slot_for(battle: Battle, ids: vec[i64], unit: Unit) -> i64:
    for index in range(len(ids)):
        if rank(battle.units[ids[index]]) < rank(unit):
            return index
    return len(ids)


def rank_units(battle: Battle) -> None:
    """Bring `battle.ranking` up to date: everyone in the first round, and arrivals after that."""
    if len(battle.ranking) == len(battle.units):
        return
    first = len(battle.ranking) == 0
    ids = vec[i64](capacity=len(battle.units))
    keys = vec[i64](capacity=len(battle.units))
    for unit in battle.units:
        if unit.status != ACTIVE or not battle.rules.takes_turns(battle, unit):
            continue
        if first:
            roll_initiative(battle, unit)
            ids = append(ids, unit.id)
            keys = append(keys, rank(unit))
        elif unit.id not in battle.ranking:
            roll_initiative(battle, unit)
            battle.ranking = inserted(battle.ranking, slot_for(battle, battle.ranking, unit), unit)
    if first:
        roll_off(battle, ids, keys, 0, len(ids))
        battle.ranking = ids


def enter_order(battle: Battle, unit: Unit, at: i64) -> None:
    """Put a unit into this round's order. If that place has passed, it waits for the next round."""
    if at > battle.place:
        at = max(at, battle.last + 1)
    else:
        battle.place += 1
        battle.last += 1
    battle.order = inserted(battle.order, at, unit)


def join_by_initiative(battle: Battle, unit: Unit) -> None:
    if battle.rules.takes_turns(battle, unit):
        rank_units(battle)
        enter_order(battle, unit, slot_for(battle, battle.order, unit))


def succeed(battle: Battle, unit: Unit, heirs: vec[Unit]) -> None:
    """New units take up another's place in the order, and its turn in this round if it has not had it."""
    for heir in heirs:
        heir.rolled = unit.rolled
        heir.initiative_roll = unit.initiative_roll
        heir.initiative_tie = unit.initiative_tie
        heir.turned = unit.turned
    battle.ranking = followed(battle.ranking, position(battle.ranking, unit), heirs)
    at = position(battle.order, unit)
    if 0 <= at < battle.place:
        battle.place += len(heirs)
        battle.last += len(heirs)
    elif battle.place <= at < battle.last:
        at = battle.last
    battle.order = followed(battle.order, at, heirs)


def followed(ids: vec[i64], at: i64, heirs: vec[Unit]) -> vec[i64]:
    result = vec[i64](capacity=len(ids) + len(heirs))
    for index in range(len(ids)):
        result = append(result, ids[index])
        if index == at:
            for heir in heirs:
                result = append(result, heir.id)
    return result
