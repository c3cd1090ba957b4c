"""Actions and reactions: three each, five for a leader and troop (K10), and two for those left alone (K12)."""

from typing import Final

from mypy_extensions import i64

from warband.core.turns import permit_standing, permit_turn
from warband.core.units import ACTIVE, NOBODY
from warband.rules.pf2e.conditions import disabled, ease_fear
from warband.rules.pf2e.state import Creature, Fight

ACTIONS: Final = 3
FEWER_ACTIONS: Final = 2
MOST_MOVES: Final = 3


def counted(count: i64, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"


def able(fight: Fight, index: i64) -> bool:
    return fight.stands(index) and not disabled(fight.creature(index))


def partner_of(fight: Fight, unit: Creature) -> Creature | None:
    """The other of a leader and their troop, while both stand."""
    other = unit.acts_with if unit.troop else unit.leads
    return fight.creature(other) if fight.stands(other) else None


def allowed(fight: Fight, unit: Creature) -> i64:
    """The actions that it begins a turn with."""
    if disabled(unit):
        return 0
    if unit.master != NOBODY:
        return i64(0) if able(fight, unit.acts_with) else i64(FEWER_ACTIONS)
    if unit.troop and unit.leader != NOBODY and not able(fight, unit.acts_with):
        return FEWER_ACTIONS
    return ACTIONS


def refresh(fight: Fight, unit: Creature) -> None:
    unit.actions = allowed(fight, unit)
    unit.spent = unit.attacks = unit.used = unit.moves = unit.odd_diagonal = 0
    unit.reactions = 1
    unit.commanded = False
    unit.turned = fight.round


def begin_turn(fight: Fight, unit: Creature) -> None:
    refresh(fight, unit)
    if unit.troop and unit.acts_with != NOBODY:
        fight.units[unit.acts_with].turned = fight.round  # K12: a leader who gets up brings it no second turn
    for index in unit.followers:
        refresh(fight, fight.creature(index))


def end_turn(fight: Fight, unit: Creature) -> None:
    unit.actions = fight.body(unit).odd_diagonal = 0
    ease_fear(unit)
    for index in unit.followers:
        follower = fight.creature(index)
        follower.actions = 0
        ease_fear(follower)


def in_turn(fight: Fight, unit: Creature) -> bool:
    return fight.acting(fight.rules.turn_owner(fight, unit))


def permit_able(fight: Fight, unit: Creature) -> None:
    if disabled(unit):
        fight.cx.forbid("base", f"{unit.name} is unable to act.", unit)


def permit_actions(fight: Fight, unit: Creature, cost: i64) -> None:
    permit_turn(fight, unit)
    permit_able(fight, unit)
    if cost <= unit.actions or not in_turn(fight, unit) or disabled(unit):
        return
    partner = partner_of(fight, unit)
    left = f"{unit.name} has {counted(unit.actions, 'action')} left{f', and that takes {cost}' if cost > 1 else ''}."
    if unit.master != NOBODY and able(fight, unit.acts_with) and not unit.commanded:
        fight.cx.forbid("K5", f"{unit.name} acts only when {fight.units[unit.master].name} commands it.", unit)
    elif unit.troop and allowed(fight, unit) == FEWER_ACTIONS:
        fight.cx.forbid("K12", f"{left} Without its leader it has {FEWER_ACTIONS} a turn.", unit)
    elif partner is not None and partner.spent > 0 and unit.spent + cost <= ACTIONS:
        share = "have 5 between them" if unit.spent + cost + partner.spent > 5 else "act one after the other"
        fight.cx.forbid("K10", f"{left} {unit.name} and {partner.name} {share}.", unit)
    else:
        fight.cx.forbid("base" if partner is None else "K10", left, unit)


def permit_moving(fight: Fight, unit: Creature, cost: i64) -> None:
    permit_actions(fight, unit, cost)
    body = fight.body(unit)
    if body.carries and body.moves + cost > MOST_MOVES and in_turn(fight, unit):
        reason = f"{body.name} and those with it have moved for {body.moves} of at most {MOST_MOVES} actions this turn."
        fight.cx.forbid("K8", reason, unit)


def use_actions(fight: Fight, unit: Creature, cost: i64) -> None:
    unit.actions = max(0, unit.actions - cost)
    unit.spent += cost
    partner = partner_of(fight, unit)
    if partner is not None and cost > 0:
        if partner.spent > 0:
            partner.actions = 0
        elif unit.spent >= ACTIONS:
            partner.actions = min(partner.actions, FEWER_ACTIONS)


def permit_reaction(fight: Fight, unit: Creature) -> None:
    permit_standing(fight, unit)
    permit_able(fight, unit)
    if unit.reactions == 0:
        fight.cx.forbid("base", f"{unit.name} has used its reaction.", unit)


def permit_command(fight: Fight, unit: Creature, minion: Creature) -> None:
    permit_actions(fight, unit, 1)
    permit_standing(fight, minion)
    if minion.troop or minion.acts_with != unit.id:
        fight.cx.forbid("K5", f"{minion.name} is not {unit.name}'s minion or mount.", unit)
    if minion.commanded:
        fight.cx.forbid("K5", f"{minion.name} has already been commanded this turn.", unit)


def command(fight: Fight, unit: Creature, minion: Creature) -> None:
    """K5."""
    if fight.cx.telling:
        permit_command(fight, unit, minion)
        fight.cx.tell("K5", f"{unit.name} commands {minion.name}, which gains 2 actions.", unit, minion)
    use_actions(fight, unit, 1)
    minion.commanded = True
    minion.actions = i64(FEWER_ACTIONS) if minion.status == ACTIVE and not disabled(minion) else i64(0)
