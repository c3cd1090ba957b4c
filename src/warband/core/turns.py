"""Rounds and turns: whose turn it is, and what begins and ends with it."""

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.battle import Battle
from warband.core.effects import Effect
from warband.core.errors import Refused
from warband.core.initiative import inserted, position, without
from warband.core.units import ACTIVE, NOBODY, STATUSES, WAITING, Unit


def start(battle: Battle) -> None:
    open_fight(battle)
    advance(battle)


def open_fight(battle: Battle) -> None:
    battle.unsettled = True
    battle.rules.begin_fight(battle)
    begin_round(battle)


def begin_round(battle: Battle) -> None:
    cx = battle.cx
    if battle.timed:
        expire(battle, NOBODY)
    battle.round += 1
    battle.place = battle.last = -1
    if cx.telling:
        cx.tell("round", f"Round {battle.round}.")
    for unit in battle.units:
        if unit.status == WAITING:
            cx.eventful = True
            if unit.arrives <= battle.round:
                battle.bring_in(unit)
                if cx.telling:
                    cx.tell("base", f"{unit.name} arrives.", unit)
    battle.rules.order_round(battle)


def begin_turn(battle: Battle, unit: Unit) -> None:
    unit.turned = battle.round
    unit.odd_diagonal = 0
    if battle.cx.telling:
        battle.cx.tell("turn", f"{unit.name}'s turn." if unit.name[-1] != "s" else f"{unit.name}' turn.", unit)
    if battle.timed:
        expire(battle, unit.id)
    battle.rules.begin_turn(battle, unit)


def end_turn(battle: Battle) -> None:
    if 0 <= battle.place < len(battle.order):
        for index in range(battle.place, battle.last + 1):
            battle.rules.end_turn(battle, battle.units[battle.order[index]])


def advance(battle: Battle) -> None:
    """End this turn and begin the next. With nobody left to act or to wait for, nobody is active."""
    end_turn(battle)
    fresh = battle.place < 0
    while True:
        battle.place = battle.last = battle.last + 1
        if battle.place >= len(battle.order):
            if fresh and not anyone_waits(battle):
                return
            fresh = True
            begin_round(battle)
            continue
        unit = battle.units[battle.order[battle.place]]
        if unit.status == ACTIVE and unit.turned != battle.round and battle.rules.takes_turns(battle, unit):
            begin_turn(battle, unit)
            return
        if battle.timed:
            expire(battle, unit.id)


def anyone_waits(battle: Battle) -> bool:
    return any(unit.status == WAITING for unit in battle.units)


def act_next(battle: Battle, unit: Unit) -> None:
    """Move a unit to straight after those who are acting, for this round only."""
    at = position(battle.order, unit)
    if 0 <= at <= battle.last:
        battle.last -= 1
        if at < battle.place:
            battle.place -= 1
    order = without(battle.order, unit)
    battle.order = inserted(order, min(battle.last + 1, len(order)), unit)


def give_turn(battle: Battle, units: list[Unit]) -> None:
    """End this turn and give these units one together, in a new round if they have had theirs."""
    end_turn(battle)
    if battle.round == 0:
        open_fight(battle)
    elif any(unit.turned == battle.round for unit in units):
        begin_round(battle)
    battle.place = battle.last + 1
    for unit in units:
        join_turn(battle, unit)
    battle.rules.reordered(battle)


def join_turn(battle: Battle, unit: Unit) -> None:
    if battle.last + 1 >= len(battle.order) or battle.order[battle.last + 1] != unit.id:
        act_next(battle, unit)
    battle.last += 1
    begin_turn(battle, unit)


def is_fellow(battle: Battle, unit: Unit) -> bool:
    active = battle.active()
    return active is not None and unit.band != NOBODY and unit.band == active.band and unit.turned != battle.round


def may_join(battle: Battle, unit: Unit) -> bool:
    """Whether the unit is of the acting group, and comes next with only its fellows between."""
    if not is_fellow(battle, unit):
        return False
    for index in range(battle.last + 1, len(battle.order)):
        other = battle.units[battle.order[index]]
        if other is unit:
            return True
        if other.band != unit.band and other.status == ACTIVE:
            break
    return False


def join_fellows(battle: Battle) -> None:
    """The rest of the acting group takes its turn now too."""
    order = battle.order[:]
    end = battle.last + 1
    # They close up over any who have fallen, all at once.
    for place in range(end, len(order)):
        unit = battle.units[order[place]]
        if unit.status == ACTIVE:
            if not is_fellow(battle, unit):
                break
            order[place] = order[end]
            order[end] = unit.id
            end += 1
    battle.order = order
    for place in range(battle.last + 1, end):
        join_turn(battle, battle.units[order[place]])


def permit_standing(battle: Battle, unit: Unit) -> None:
    if unit.status != ACTIVE:
        reason = f"{unit.name} is {STATUSES[unit.status]}."
        if battle.mapped and not battle.on_board(unit):
            raise Refused(reason, "", unit.name)
        battle.cx.forbid("base", reason, unit)


def require_target(unit: Unit, target: Unit) -> None:
    if target.status != ACTIVE or target is unit:
        why = f"{unit.name} cannot attack itself." if target is unit else f"{target.name} is {STATUSES[target.status]}."
        raise Refused(why, "", unit.name)


def permit_turn(battle: Battle, unit: Unit) -> None:
    permit_standing(battle, unit)
    if battle.round == 0:
        battle.cx.forbid("base", f"{unit.name} cannot act before the fight has started.", unit)
    elif not battle.acting(battle.rules.turn_owner(battle, unit)):
        battle.cx.forbid("base", f"It is not {unit.name}'s turn.", unit)


def delay(battle: Battle, unit: Unit, after: Unit) -> None:
    """The acting unit gives up its place, and from now on acts straight after another."""
    unit.turned = i64(0) if position(battle.order, after) > battle.last else battle.round
    unit.initiative_roll = after.initiative_roll
    unit.initiative_tie = after.initiative_tie
    if after.id in battle.ranking:
        ranking = without(battle.ranking, unit)
        battle.ranking = inserted(ranking, position(ranking, after) + 1, unit)
    order = without(battle.order, unit)
    battle.last -= 1
    at = position(order, after) + 1
    if at <= battle.place:
        battle.place += 1
        battle.last += 1
    battle.order = inserted(order, at, unit)
    if battle.last < battle.place:
        advance(battle)


def lay(battle: Battle, unit: Unit, record: dict[str, object], rounds: i64) -> None:
    """Lay an effect on a unit, in place of one of the same name. With `rounds` of 0 it has no end."""
    if rounds > 0:
        active = battle.active()
        battle.timed = True
        record = {**record, "ends": int(battle.round + rounds), "anchor": NOBODY if active is None else int(active.id)}
    effect = Effect(record)
    unit.effects = append(vec[Effect]([other for other in unit.effects if other.name != effect.name]), effect)


def lift(battle: Battle, unit: Unit, effect: Effect) -> None:
    unit.effects = vec[Effect]([other for other in unit.effects if other is not effect])
    battle.rules.effect_ended(battle, unit, effect)
    if battle.cx.telling:
        battle.cx.tell("base", f"{unit.name} is no longer {effect.name}.", unit)


def expire(battle: Battle, anchor: i64) -> None:
    """End the effects whose turn has come round. At the end of a round (NOBODY), any that were missed."""
    for unit in battle.units:
        for effect in unit.effects:
            if 0 < effect.ends <= battle.round and (anchor == NOBODY or effect.anchor == anchor):
                lift(battle, unit, effect)


def end_fight(battle: Battle) -> None:
    """Units stay as they stand. What was counted in rounds is over."""
    end_turn(battle)
    battle.over()
    battle.rules.end_fight(battle)
    for unit in battle.units:
        for effect in unit.effects:
            if effect.ends > 0:
                lift(battle, unit, effect)
        unit.rolled = unit.routed = False
        unit.turned = unit.hunters = 0
        unit.prey = NOBODY
        unit.foes = vec[i64]()
    battle.round = 0
    battle.place = battle.last = -1
    battle.timed = False
    battle.order = battle.ranking = vec[i64]()
