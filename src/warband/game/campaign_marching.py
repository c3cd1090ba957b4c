"""A roster's units going into a fight."""

import secrets
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.battle import Battle
from warband.core.errors import Refused, suggest
from warband.core.muster import find, find_room, rallying_point
from warband.core.scribe import listing
from warband.core.shapes import all_free
from warband.core.snapshot import dump
from warband.core.system import System
from warband.core.units import ACTIVE, MOST_UNITS, NOBODY, REMOVED, STATUSES, Unit
from warband.game.campaign_carrying import OUT_OF_TURN, assembled, carried, on_loan, outcome_of
from warband.game.campaign_roster import MARCH, Roster, title
from warband.game.game import Game, Outcome


def absent(roster: Roster, fight: Game, tag: str) -> dict[int, str]:
    """Who cannot go, and where they are. Those whose arrival in this very fight was undone can go again."""
    lent = roster.fights().get(tag, {}).get("lent", {})
    undone = {index for ticket, index in lent.items() if ticket not in fight.battle.setup.get("tickets", {})}
    return {index: battle["name"] for index, battle in roster.away().items() if index not in undone}


def company(system: System, camp: Battle, names: list[str] | None, away: dict[int, str]) -> list[Unit]:
    """Those named, or everyone who can go. A unit brings its leader, and all who share its space."""
    free = [unit for unit in camp.units if unit.status == ACTIVE and unit.id not in away]
    going = free if names is None else [unit for name in names for unit in find(camp, name)]
    for unit in going:
        if unit.id in away:
            raise Refused(f"{unit.name} is away in {away[unit.id]}. Bring them home first.")
        if unit.status != ACTIVE:
            raise Refused(f"{unit.name} is {STATUSES[unit.status]}, and cannot go.")
    ids = {unit.id for unit in going}
    while going:
        needed = {getattr(unit, tie) for unit in going for tie in system.ties}
        going = [unit for unit in free if unit.id not in ids and (unit.id in needed or unit.carrier in ids)]
        ids |= {unit.id for unit in going}
    if not ids:
        raise Refused("Nobody on the roster can go. Add units, rest those who are down, or bring the others home.")
    return [unit for unit in camp.units if unit.id in ids]


def friendly_side(battle: Battle, own: str) -> str:
    """The PCs' side, else the roster's own, else the first of two that face each other."""
    units = battle.listed()
    sides = list(dict.fromkeys(unit.spec["side"] for unit in units))
    players = [unit.spec["side"] for unit in units if unit.pc]
    return str(players[0] if players else own if own in sides or len(sides) < 2 else sides[0])


def places(battle: Battle, going: list[Unit], side: str) -> dict[int, int]:
    """Each unit's id in the battle. One of the same name there is its stand-in, and gives up its place."""
    namesakes = {unit.name: unit for unit in battle.listed()}
    ids, count = {}, len(battle.units)
    for unit in going:
        other = namesakes.get(unit.name)
        if other and other.spec["side"] != side:
            raise Refused(f"The fight has its own {unit.name}, on side '{other.spec['side']}'. Rename one of them.")
        ids[unit.id] = other.id if other else count
        count += other is None
    if count > MOST_UNITS:
        raise Refused(f"A battle holds at most {MOST_UNITS:,} units.")
    return ids


def house_rules(camp: Battle, battle: Battle, going: list[Unit]) -> dict[str, Any]:
    """The campaign's modules join the battle's, and its settings come first."""
    own, theirs = camp.setup, battle.setup
    seats = [seat for seat in own["seats"] if any(unit.name == seat for unit in going)]
    return {
        "rules": list(dict.fromkeys([*theirs["rules"], *own["rules"]])),
        "settings": theirs.get("settings", {}) | own.get("settings", {}),
        "seats": theirs["seats"] or seats,
    }


def take_places(battle: Battle, before: Battle, arrivals: list[Unit]) -> None:
    """Where its stand-in stood, or beside its friends."""
    homeless = []
    for unit in arrivals:
        if unit.carrier == NOBODY:
            old = before.units[unit.id].squares if unit.id < len(before.units) else vec[i64]()
            if len(old) == unit.area and all_free(battle.grid, old, unit):
                battle.put(unit, old)
            else:
                homeless.append((unit, old))
    for unit, old in homeless:
        find_room(battle, unit, old[0] if len(old) else rallying_point(battle, unit))
    for unit in arrivals:
        if unit.carrier != NOBODY:
            unit.take_shape(battle.units[unit.carrier])


def arrival(roster: Roster, fight: Game, going: list[Unit], side: str, lent: dict[str, int]) -> Outcome:
    """The fight's step. `lent` has each unit's id in the roster by its ticket, for those already there too."""
    system, camp, before = fight.system, roster.game.battle, fight.battle
    ids, tickets = places(before, going, side), before.setup.get("tickets", {})
    there = {home: index for index, home in on_loan(fight, lent).items()}
    if clash := [unit.name for unit in going if ids[unit.id] in there.values()]:
        raise Refused(f"The fight already has a {clash[0]} from the roster. Rename one of them.")
    own, snapshot = dump(camp)["units"], dump(before)
    records = {ids[unit.id]: carried(system, own[unit.id], side, there | ids) for unit in going}
    for index in records.keys() & range(len(before.units)):
        records[index] |= {name: snapshot["units"][index][name] for name in OUT_OF_TURN}
    tickets = tickets | {ticket: ids[index] for ticket, index in lent.items() if index in ids}
    setup = before.setup | house_rules(camp, before, going) | {"tickets": tickets}
    battle = assembled(system, snapshot, setup, records)
    battle.cx.rng.seed(fight.seed)
    arrivals, names = [battle.units[index] for index in records], [unit.name for unit in going]
    for unit in battle.listed():
        if unit.group in names and unit.id not in records and unit.id not in there.values():
            battle.take_out(unit, REMOVED)  # what was left of a stand-in that had broken up
    system.retie(battle)
    if battle.mapped:
        take_places(battle, before, arrivals)
    battle.cx.tell("base", f"{listing(names)} join{'s' * (len(names) == 1)}, from {camp.setup['name']}.")
    for unit in arrivals:
        if battle.round > 0 and unit.id not in battle.order:
            battle.rules.join_round(battle, unit)
    return outcome_of(fight, battle, {"do": MARCH, "units": names})


def march(roster: Roster, fight: Game, tag: str, names: list[str] | None, side: str | None) -> tuple[Outcome, Outcome]:
    """The fight's step and the roster's, to be kept together."""
    game, camp = roster.game, roster.game.battle
    if fight.system is not game.system:
        raise Refused(f"That fight is {fight.system.name}, and {camp.setup['name']} is {game.system.name}.")
    going = company(game.system, camp, names, absent(roster, fight, tag))
    earlier = roster.fights().get(tag, {})
    sides = {name.casefold(): name for name in fight.battle.sides}
    if side and len(sides) > 1 and side.casefold() not in sides:
        raise Refused(f"The fight has no side '{side}'.{suggest(side, sides.values())}")
    side = side or earlier.get("side") or friendly_side(fight.battle, camp.setup["side"])
    side = sides.get(side.casefold(), side)
    ids = {unit.id for unit in going}
    lent = {ticket: index for ticket, index in earlier.get("lent", {}).items() if index not in ids}
    lent |= {secrets.token_hex(4): unit.id for unit in going}
    arrived = arrival(roster, fight, going, side, lent)

    entry = {"side": side, "since": len(arrived.battle.units), **earlier, "lent": lent}
    left = assembled(game.system, game.snapshot, camp.setup | {"fights": roster.fights() | {tag: entry}}, {})
    left.cx.tell("round", f"Off to {title(fight.battle.setup.get('name'))}")
    left.cx.tell("base", f"{listing([unit.name for unit in going])} march{'es' * (len(going) == 1)} out.")
    return arrived, outcome_of(game, left, {"do": MARCH, "fight": tag})
