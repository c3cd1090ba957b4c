"""A squad becoming individuals: too few (S12), panicked (M7), or one member leaving (S6)."""

from typing import cast

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.initiative import succeed
from warband.core.muster import unused_names
from warband.core.shapes import room_near
from warband.core.units import DISBANDED, FLED, Unit
from warband.rules.d20.state import PANICKED, Fight, Fighter


def spares(fight: Fight, squad: Fighter, count: i64) -> list[Fighter]:
    """Each individual, and after it a twin that keeps its starting state. Made once, as forecasts need them often."""
    if len(squad.spares) < 2 * count:
        squad.spares = []
        names = unused_names(fight, squad.name, max(count, squad.strength))
        for index in range(len(names)):
            hp = squad.hp_of(index + 1) - squad.hp_of(index)
            spec = {**squad.numbers, "name": names[index], "group": squad.name, "hp": int(hp), "trained": True}
            for _ in range(2):
                spare = cast(Fighter, fight.rules.new_unit(fight, spec))
                fight.label(spare)
                squad.spares.append(spare)
    return squad.spares


def step_out(fight: Fight, squad: Fighter, count: i64, hp: i64) -> vec[Unit]:
    """So many members, with this many hp between them, become units of their own. Only the last is wounded."""
    pool = spares(fight, squad, count)
    members = vec[Unit](capacity=count)
    for index in range(count):
        member = pool[2 * index]
        member.copy_from(pool[2 * index + 1])
        member.hp = min(hp, member.max_hp)
        hp -= member.hp
        member.leader = squad.leader
        member.effects = squad.effects
        member.fear = squad.fear
        member.routed = squad.fear == PANICKED
        member.said_in_command = squad.said_in_command
        fight.enlist(member)
        members = append(members, member)
        if fight.mapped:
            squares = room_near(fight.paths, member, squad.squares[index * member.area % len(squad.squares)])
            if len(squares) == 0:
                fight.take_out(member, FLED)
            else:
                fight.put(member, squares)
    succeed(fight, squad, members)
    fight.thinned = True
    return members


def break_up(fight: Fight, squad: Fighter, rule: str) -> None:
    count = squad.headcount()
    hp = squad.hp
    squad.hp = 0
    fight.take_out(squad, DISBANDED)
    members = step_out(fight, squad, count, hp)
    if not fight.mapped:
        for other in fight.units:
            if other.opposes(squad) or squad.opposes(other):
                for member in members:
                    if fight.adjacent(squad, other):
                        fight.engage(member, other)
    if fight.cx.telling:
        if squad.fear == PANICKED:
            text = f"{squad.name} breaks, and its {count} members flee."
        elif count == 0:
            text = f"{squad.name} is wiped out."
        else:
            text = f"{squad.name} is a squad no more. {count} of them fight{'s' if count == 1 else ''} on alone."
        fight.cx.tell(rule, text, squad)
