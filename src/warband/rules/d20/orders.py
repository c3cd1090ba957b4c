"""Orders to squads (O1 to O9)."""

from mypy_extensions import i64

from warband.core.errors import Refused
from warband.core.scribe import listing
from warband.core.units import ACTIVE, DISBANDED, NOBODY, STATUSES
from warband.rules.d20.actions import permit_full_round, unspent, use_round, use_standard
from warband.rules.d20.command import calm, command_check, permit_commander
from warband.rules.d20.leadership import in_command, radius, wholly_in_radius
from warband.rules.d20.morale import CALLED, alarm, take_stock
from warband.rules.d20.numbers import command_value, test_total
from warband.rules.d20.state import (
    ATTACK,
    CHANGE_COMMANDER,
    CHARGE_ORDER,
    FRIGHTENED,
    MEASURED,
    MOVE,
    ORDERS,
    RALLY,
    REFORM,
    RUN_ORDER,
    Fight,
    Fighter,
)


def permit_order_to(fight: Fight, commander: Fighter, order: i64, squad: Fighter) -> None:
    cx = fight.cx
    if squad.status != ACTIVE:
        raise Refused(f"{squad.name} is {STATUSES[squad.status]}.", "", squad.name)
    if not squad.squad and order != CHANGE_COMMANDER and order != REFORM:
        raise Refused(f"{squad.name} is no squad, and only squads take orders. Inspiring reaches individuals.")
    if squad.side != commander.side:
        raise Refused(f"{squad.name} is no ally of {commander.name}.", "", squad.name)
    own = squad.leader == commander.id
    if not own and order != CHANGE_COMMANDER:
        cx.forbid("O2", f"{commander.name} is not {squad.name}'s leader. Order a change of commander first.", squad)
    elif not (in_command(fight, squad) if own and fight.command else wholly_in_radius(fight, commander, squad)):
        cx.forbid(
            "O2", f"{squad.name} is not wholly inside {commander.name}'s radius of {radius(commander)} ft.", squad
        )
    if squad.fear >= FRIGHTENED and (order == ATTACK or order == CHARGE_ORDER):
        cx.forbid("M6", f"{squad.name} is frightened, and cannot be ordered to {ORDERS[order]}.", squad)


def issue(fight: Fight, commander: Fighter, order: i64, squads: list[Fighter], target: Fighter | None) -> bool:
    """O1: spend the action. False if the setting `order_check` is on and the check fails."""
    cx = fight.cx
    if cx.telling:
        permit_commander(fight, commander)
        for squad in squads:
            permit_order_to(fight, commander, order, squad)
    use_standard(commander)
    heard = not fight.order_check or command_check(fight, commander)
    if cx.telling:
        seen = [squad.name for squad in squads if not squad.hidden]
        unseen = [squad.name for squad in squads if squad.hidden]
        what = ORDERS[order].replace("-", " ") + (
            f" {target.name}" if target is not None and order <= CHARGE_ORDER else ""
        )
        text = f"{commander.name} orders {listing(seen or unseen)} to {what}{'' if heard else ', and is not heard'}."
        also = f"Also {listing(unseen)}." if seen and unseen else ""
        cx.tell("O1", text if seen else "", commander, target, also if seen else text)
    return heard


def give_order(fight: Fight, commander: Fighter, order: i64, squads: list[Fighter], target: Fighter | None) -> None:
    if not issue(fight, commander, order, squads, target):
        return
    for squad in squads:
        receive(squad, order, i64(NOBODY) if target is None else target.id)
        if order == RALLY:
            rally(fight, commander, squad)
        elif squad.fear >= FRIGHTENED and (order == MOVE or order == RUN_ORDER) and not fight.mapped:
            # With no map, a move has a direction only when it is ordered toward an enemy.
            if target is not None and squad.opposes(target):
                alarm(fight, squad, CALLED)
    take_stock(fight)


def receive(squad: Fighter, order: i64, target: i64) -> None:
    squad.order = order
    squad.order_target = target
    squad.order_due = True


def rally(fight: Fight, commander: Fighter, squad: Fighter) -> None:
    """O8."""
    squad.turn_taken = True
    if command_check(fight, commander):
        calm(fight, squad, "O8")
    elif fight.cx.telling:
        fight.cx.tell("O8", f"{squad.name} does not rally.", squad)


def change_commander(fight: Fight, commander: Fighter, squads: list[Fighter], contested: bool, outranks: bool) -> None:
    """O5."""
    if not issue(fight, commander, CHANGE_COMMANDER, squads, None):
        return
    cx = fight.cx
    for squad in squads:
        holder = fight.leader_of(squad)
        if contested and holder is not None and holder is not commander:
            if not wrests(fight, commander, fight.fighter(holder.id), outranks):
                cx.tell("O5", f"{holder.name} keeps command of {squad.name}.", holder, squad)
                continue
        squad.leader = commander.id
        squad.said_in_command = MEASURED
        if squad.squad:
            receive(squad, CHANGE_COMMANDER, NOBODY)
            squad.turn_taken = squad.commanded = True
        if cx.telling:
            cx.tell("O5", f"{commander.name} now leads {squad.name}.", commander, squad)


def wrests(fight: Fight, rival: Fighter, holder: Fighter, outranks: bool) -> bool:
    cx = fight.cx
    while True:
        rival_bonus = cx.part("command", command_value(cx, rival))
        rival_total = test_total(cx, "command", rival, rival_bonus)
        holder_bonus = cx.part("command", command_value(cx, holder)) + cx.part("in charge", 0 if outranks else 4)
        holder_total = test_total(cx, "command", holder, holder_bonus)
        if rival_total != holder_total:
            return rival_total > holder_total
        if rival_bonus != holder_bonus:
            return rival_bonus > holder_bonus


def permit_reform(fight: Fight, squad: Fighter, other: Fighter) -> None:
    if not (squad.squad and other.squad) or squad is other or other.side != squad.side or other.status != ACTIVE:
        raise Refused(f"{squad.name} and {other.name} are not two standing squads of one side.", "", squad.name)
    permit_full_round(fight, squad, REFORM)
    if other.order != REFORM:
        fight.cx.forbid("O9", f"{other.name} has no order to reform.", other)
    if fight.mapped and not fight.adjacent(squad, other):
        fight.cx.forbid("O9", f"{squad.name} and {other.name} are not adjacent.", squad)


def reform(fight: Fight, squad: Fighter, other: Fighter) -> None:
    """O9."""
    if fight.cx.telling:
        permit_reform(fight, squad, other)
    use_round(squad)
    other.turn_taken = other.order_due or not unspent(other)
    yields = squad.hp < other.hp or (squad.hp == other.hp and squad.id > other.id)
    stronger, weaker = (other, squad) if yields else (squad, other)
    stronger.hp += weaker.hp
    stronger.base_hp = stronger.hp
    stronger.max_hp = stronger.hp_of(stronger.headcount())
    stronger.band_checked = weaker.hp = 0
    fight.take_out(weaker, DISBANDED)
    fight.thinned = True
    if fight.cx.telling:
        text = f"{weaker.name} joins {stronger.name}, which has {stronger.headcount()} members now."
        fight.cx.tell("O9", text, stronger, weaker, f"{stronger.hp} hp.")
    alarm(fight, stronger, CALLED)
    take_stock(fight)
