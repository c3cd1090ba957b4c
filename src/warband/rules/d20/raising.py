"""Making and mending squads: training (S16), forming from individuals (S17), and recovery between fights."""

from librt.vecs import vec

from warband.core.errors import Refused
from warband.core.gm import require_peace
from warband.core.initiative import succeed
from warband.core.keys import UNIT, Key
from warband.core.muster import enlisted, find_room, unused_names
from warband.core.system import Step
from warband.core.turns import permit_standing
from warband.core.units import ACTIVE, DISBANDED, DOWN, FLED, REMOVED, Unit, omitting
from warband.rules.d20.breakup import break_up, step_out
from warband.rules.d20.keys import OF_A_MEMBER
from warband.rules.d20.numbers import command_value
from warband.rules.d20.orders import issue
from warband.rules.d20.state import FEARS, LARGEST_SQUAD, REFORM, SMALLEST_SQUAD, Fight, Fighter


def training_days(bab: int, trainer_value: int) -> int:
    return max(1, 10 - bab - trainer_value)


def permit_size(fight: Fight, unit: Fighter, count: int) -> None:
    if not SMALLEST_SQUAD <= count <= LARGEST_SQUAD:
        reason = f"{unit.name}: a squad has {SMALLEST_SQUAD} to {LARGEST_SQUAD} members, not {count}."
        fight.cx.forbid("S1", reason, unit, "squad")


def permit_recruits(fight: Fight, leader: Fighter, members: list[Fighter]) -> None:
    for member in members:
        if (
            member.squad
            or member.name_only
            or member is leader
            or member.status != ACTIVE
            or member.side != leader.side
        ):
            raise Refused(f"{member.name} is not a standing individual with hit points on {leader.name}'s side.")
        if member.pc:
            fight.cx.forbid("S1", f"{member.name} is a PC, and a squad is of NPCs.", member)
    permit_size(fight, leader, len(members))


def form(fight: Fight, leader: Fighter, members: list[Fighter], name: str) -> Fighter:
    name = name or unused_names(fight, "Squad", 1)[0]
    if any(unit.name == name for unit in fight.listed()):
        raise Refused(f"There is already a unit called '{name}'.")
    own = [{key: member.spec[key] for key in OF_A_MEMBER if key in member.spec} for member in members]
    shared = omitting(members[0].spec, (*OF_A_MEMBER, "group", "pc"))
    spec = {**shared, **own[0]} if all(one == own[0] for one in own) else {**shared, "members": own}
    squad = fight.fighter(enlisted(fight, {**spec, "name": name, "squad": len(members)}).id)
    squad.leader = leader.id
    # Wounds are pooled, but forming up costs nobody their place.
    squad.hp = squad.base_hp = max(sum(member.hp for member in members), squad.hp_of(len(members) - 1) + 1)
    for member in members:
        fight.take_out(member, DISBANDED)
    if fight.mapped:
        find_room(fight, squad, members[0].squares[0])
    succeed(fight, members[0], vec[Unit]([squad]))
    fight.thinned = True
    return squad


def form_by_order(fight: Fight, leader: Fighter, members: list[Fighter], name: str) -> None:
    permit_recruits(fight, leader, members)
    for member in members:
        if not member.spec.get("trained", True):
            fight.cx.forbid("S17", f"{member.name} has not been trained to fight in a squad.", member)
        if member.fear > 0:
            fight.cx.forbid("S17", f"{member.name} is {FEARS[member.fear]}, and cannot form up.", member)
    if issue(fight, leader, REFORM, members, None):
        squad = form(fight, leader, members, name)
        squad.order, squad.turn_taken = REFORM, True
        fight.cx.tell("S17", f"They form {squad.name}, a squad of {len(members)}.", squad)


def detach(fight: Fight, unit: Fighter) -> None:
    """S6: a member leaves, and acts as an individual."""
    if not unit.squad or unit.status != ACTIVE:
        raise Refused(f"{unit.name} is not a standing squad.")
    left = unit.headcount() - 1
    if left < SMALLEST_SQUAD:
        break_up(fight, unit, "S12")
        return
    share = max(unit.hp_of(1), unit.hp - unit.hp_of(left))
    unit.hp -= share
    unit.base_hp -= share
    unit.max_hp -= share
    member = step_out(fight, unit, 1, share)[0]
    fight.cx.tell("S6", f"{member.name} leaves {unit.name}, and acts alone.", unit)


def train(fight: Fight, unit: Fighter, members: list[Fighter], name: str = "", leader: Fighter | None = None) -> None:
    require_peace(fight, unit)
    permit_standing(fight, unit)
    for one in (unit, leader or unit):
        if not one.commands:
            fight.cx.forbid("S16", f"{one.name} needs the Command feat to train or lead a squad.", one)
    permit_recruits(fight, leader or unit, members)
    for old in fight.listed():
        if old.name == name and old.status == DISBANDED and fight.fighter(old.id).survived == 0:
            fight.take_out(old, REMOVED)  # a broken squad hands on its name
    squad = form(fight, leader or unit, members, name)
    value = command_value(fight.cx, unit)
    secret = f"10 - BAB {squad.bab} - command {value}, and at least 1."
    days = training_days(squad.bab, value)
    fight.cx.tell(
        "S16", f"{unit.name} trains {squad.name}, a squad of {len(members)}, in {days} days.", squad, secret=secret
    )


def recover(fight: Fight, unit: list[Fighter]) -> None:
    """Wounds heal, those who fled or survived come back, and a broken squad of five or more forms again."""
    require_peace(fight, unit[0])
    squads = {one.name: fight.fighter(one.id) for one in fight.listed() if one.shapeable}
    for one in {squads.get(one.group, one): None for one in unit}:
        if one.squad:
            regroup(fight, one)
        elif one.status in (ACTIVE, FLED):
            one.hp = one.max_hp
            fight.bring_in(one)
            fight.cx.tell("base", f"{one.name} is rested.", one)
        elif one.status == DOWN:
            fight.cx.tell("base", f"{one.name} is down, and needs healing first.", one)


def regroup(fight: Fight, squad: Fighter) -> None:
    apart = [unit for unit in fight.listed() if unit.group == squad.name and unit.status in (ACTIVE, FLED)]
    count = squad.headcount() + squad.survived + len(apart)
    for unit in apart:
        fight.take_out(unit, REMOVED)
    squad.fallen, squad.survived = squad.dying, 0
    squad.hp = squad.max_hp = squad.hp_of(count)
    squad.base_hp = max(1, squad.hp)
    if count >= SMALLEST_SQUAD:
        fight.bring_in(squad)
        fight.cx.tell("S17", f"{squad.name} musters {count}, rested.", squad)
    else:
        break_up(fight, squad, "S12")


TRAIN_KEYS = (
    UNIT,
    Key("members", "units", "The individuals to train.", required=True),
    Key("name", "name", "The new squad's name."),
    Key("leader", "unit", "Who will lead it, if not the trainer."),
)
CAMP_STEPS = (
    Step("train", "camp", "Train individuals into a squad.", TRAIN_KEYS, train),
    Step(
        "recover", "camp", "Rest, and re-form the survivors.", (Key("unit", "units", "Who.", required=True),), recover
    ),
)
