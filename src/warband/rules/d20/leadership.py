"""Who is under whose command: the radius of C1 and O2, and the looser hold of T4 and T6."""

from typing import Final

from mypy_extensions import i64

from warband.core.measure import allowance, box_gap, gap, sees, wholly_within, within
from warband.core.paths import FAR, SURVEY
from warband.core.units import ACTIVE, NOBODY, REMOVED, Unit
from warband.rules.d20.state import MEASURED, Fight, Fighter

EARSHOT: Final = 13  # T4: six squares, in paces


def radius(commander: Fighter) -> i64:
    """C1, in feet."""
    return max(0, commander.command_value) * 10


def radius_known(commander: Fighter) -> bool:
    if not commander.name_only or "command_value" in commander.spec:
        return True
    return "bab" in commander.spec and "cha" in commander.spec.get("scores", {})


def in_radius(fight: Fight, commander: Fighter, unit: Unit) -> bool:
    """C3 to C5: by its nearest square."""
    if not fight.mapped or not radius_known(commander):
        return True
    return within(fight.grid, commander, unit, allowance(radius(commander)))


def wholly_in_radius(fight: Fight, commander: Fighter, squad: Unit) -> bool:
    """O2: by every square."""
    if not fight.mapped or not radius_known(commander):
        return True
    return wholly_within(fight.grid, squad, commander, allowance(radius(commander)))


def in_command(fight: Fight, squad: Fighter) -> bool:
    if not fight.command or squad.leader == NOBODY:
        return False
    leader = fight.fighter(squad.leader)
    if leader.status != ACTIVE or leader.routed:
        return False
    if squad.said_in_command != MEASURED:
        return squad.said_in_command == 1
    return wholly_in_radius(fight, leader, squad)


def chief(fight: Fight, unit: Fighter) -> i64:
    """The id of the unit's leader. T6: an NPC that names none follows its side's PC with the highest rating."""
    if unit.leader != NOBODY or not (fight.command_effects and fight.party) or unit.pc or unit.squad:
        return unit.leader
    best: i64 = NOBODY
    for other in fight.units:
        if other.pc and other.side == unit.side and other.status != REMOVED:
            if best == NOBODY or fight.fighter(other.id).rating > fight.fighter(best).rating:
                best = other.id
    return best


def leads(fight: Fight, unit: Fighter) -> bool:
    for other in fight.units:
        if other.leader == unit.id and other.status != REMOVED:
            return True
    return False


def commanded_by(fight: Fight, unit: Fighter) -> i64:
    """T4: the id of the leader whose command an NPC is under, which for a leader can be its own."""
    index = chief(fight, unit)
    if index != NOBODY and fight.units[index].status == ACTIVE and heeds(fight, unit, fight.units[index]):
        return index
    if unit.said_in_command == 0:
        return NOBODY
    return unit.id if unit.said_in_command == 1 or leads(fight, unit) else i64(NOBODY)


def heeds(fight: Fight, unit: Fighter, leader: Unit) -> bool:
    if unit.said_in_command != MEASURED:
        return unit.said_in_command == 1
    if not fight.grid.walled or sees(fight.grid, unit, leader, FAR):
        return True
    if box_gap(unit, leader) > EARSHOT:
        return False
    fight.paths.begin_from(leader, leader.squares, 1, EARSHOT, SURVEY)
    return any(fight.paths.cost(square) != FAR for square in unit.squares)


def astray(fight: Fight, unit: Fighter) -> bool:
    """T4: an NPC out of command may only move two squares, or rush its closest enemy."""
    return fight.command_effects and not unit.pc and not unit.squad and commanded_by(fight, unit) == NOBODY


def closest_enemies(fight: Fight, unit: Fighter) -> list[Unit]:
    closest: list[Unit] = []
    least: i64 = FAR
    for other in fight.units:
        if unit.opposes(other) and box_gap(unit, other) >> 1 <= least:
            squares = gap(fight.grid, unit, other) >> 1
            if squares < least:
                closest = []
                least = squares
            if squares == least:
                closest.append(other)
    return closest
