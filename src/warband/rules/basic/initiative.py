"""Each side rolls a d6 every round, and a squad follows its leader (B15)."""

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.dice import D6
from warband.core.initiative import enter_order, sort_down
from warband.core.units import ACTIVE, NOBODY, Unit
from warband.rules.basic.state import Fight


def line_up(fight: Fight) -> None:
    """As listed, but with each group together and each squad straight after its leader."""
    first: dict[int, int] = {}
    places = [int(unit.id) if unit.band == NOBODY else first.setdefault(unit.band, unit.id) for unit in fight.units]
    ranked = [
        (places[unit.leader], 1, int(unit.id))
        if unit.shapeable and unit.leader != NOBODY
        else (places[unit.id], 0, int(unit.id))
        for unit in fight.units
    ]
    fight.lineup = vec[i64]([index for _, _, index in sorted(ranked)])
    fight.side_ids = vec[i64]([0] * len(fight.sides))
    fight.side_rolls = vec[i64]([0] * len(fight.sides))


def spokesman(fight: Fight, side: i64) -> Unit | None:
    """Who rolls for a side: one that the players can see, if any stands."""
    found: Unit | None = None
    for unit in fight.units:
        if unit.side == side and unit.status == ACTIVE:
            if not unit.hidden:
                return unit
            found = unit
    return found


def roll_for(fight: Fight, unit: Unit, openly: bool) -> i64:
    cx = fight.cx
    side = fight.sides[unit.side]
    total = cx.roll_as(side, "initiative", unit, D6, cx.effects(unit, "initiative"))
    if cx.telling:
        text = f"Initiative for {side}: {total}."
        cx.tell("base", text if openly else "", unit, secret="" if openly else text)
    return total


def first_roll(fight: Fight, speaker: Unit) -> i64:
    """A total that was typed in for one of the side stands, for one round."""
    total: i64 = 0
    typed = False
    for unit in fight.units:
        if unit.rolled and unit.side == speaker.side:
            unit.rolled = False
            total = unit.initiative_roll
            typed = True
    return total if typed else roll_for(fight, speaker, True)


def roll_again(fight: Fight, start: i64, end: i64) -> None:
    """A tie with a side that is wholly hidden is the GM's secret."""
    speakers = [one for one in [spokesman(fight, side) for side in fight.side_ids[start:end]] if one is not None]
    openly = not any(speaker.hidden for speaker in speakers)
    for index in range(start, end):
        fight.side_rolls[index] = roll_for(fight, speakers[index - start], openly)


def break_ties(fight: Fight, start: i64, end: i64) -> None:
    """Sort this stretch of sides. Those that are level roll again, among themselves."""
    rolls = fight.side_rolls
    sort_down(fight.side_ids, rolls, start, end)
    while start < end:
        stop = start + 1
        while stop < end and rolls[stop] == rolls[start]:
            stop += 1
        if stop > start + 1:
            roll_again(fight, start, stop)
            break_ties(fight, start, stop)
        start = stop


def order_round(fight: Fight) -> None:
    if len(fight.lineup) != len(fight.units) or len(fight.side_ids) != len(fight.sides):
        line_up(fight)
    count: i64 = 0
    for side in range(len(fight.side_ids)):
        speaker = spokesman(fight, side)
        if speaker is not None:
            fight.side_ids[count] = side
            fight.side_rolls[count] = first_roll(fight, speaker)
            count += 1
    break_ties(fight, 0, count)
    order = vec[i64](capacity=len(fight.units))
    for place in range(count):
        side = fight.side_ids[place]
        for index in fight.lineup:
            if fight.units[index].side == side and fight.units[index].status == ACTIVE:
                order = append(order, index)
    fight.order = order


def join_side(fight: Fight, unit: Unit) -> None:
    """A newcomer goes after its leader or its group, or else last of its side."""
    at = len(fight.order)
    closest: i64 = 1
    for place in range(len(fight.order)):
        other = fight.units[fight.order[place]]
        kin = (unit.shapeable and other.id == unit.leader) or (unit.band != NOBODY and other.band == unit.band)
        tie: i64 = 0 if other.side != unit.side else 2 if kin else 1
        if tie >= closest:
            closest = tie
            at = place + 1
    enter_order(fight, unit, at)
