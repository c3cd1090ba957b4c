"""Carrying units between a roster and a battle, as the records of a snapshot."""

from collections.abc import Mapping
from typing import Any

from warband.core.battle import Battle
from warband.core.scribe import Scribe
from warband.core.snapshot import Snapshot, dump, restore
from warband.core.system import System
from warband.core.units import NOBODY
from warband.game.campaign_roster import on_side
from warband.game.game import Game, Outcome
from warband.game.history import Entry, difference
from warband.game.result import Result
from warband.game.sitting import Sitting

Record = dict[str, Any]
OUT_OF_TURN: Record = {"rolled": False, "initiative_roll": 0, "initiative_tie": 0, "turned": 0, "foes": [],
                       "prey": NOBODY, "hunters": 0}  # fmt: skip


def carried(system: System, record: Record, side: str, ids: Mapping[int, int]) -> Record:
    """The unit as it arrives. `ids` gives the new id of each unit that is there, and its ties to others are cut."""
    spec = on_side(record["spec"], side)
    ties = {tie: ids.get(record[tie], NOBODY) for tie in system.ties if tie in record}
    effects = [effect for effect in record["effects"] if not effect.get("ends")]
    return {**record, **OUT_OF_TURN, **ties, "spec": spec, "squares": [], "effects": effects}


def on_loan(fight: Game, lent: Mapping[str, int]) -> dict[int, int]:
    """From the id in the fight to the id in the roster, for each unit of `lent` whose ticket the fight holds."""
    tickets = fight.battle.setup.get("tickets", {})
    return {tickets[ticket]: index for ticket, index in lent.items() if ticket in tickets}


def hand_over(source: Sitting, target: Sitting, ids: Mapping[int, int]) -> None:
    """A unit stays its player's, from one fight to the next."""
    theirs, own = source.holding, target.holding
    claims = {str(new): theirs.claims[str(old)] for old, new in ids.items() if str(old) in theirs.claims}
    others = {index: player for index, player in own.claims.items() if int(index) not in ids.values()}
    rolling = [player for player in own.rolling if player not in claims.values()]
    rolling += [player for player in theirs.rolling if player in claims.values()]
    side = own.side or next((target.game.battle.units[int(index)].spec["side"] for index in claims), "")
    target.hold(claims=others | claims, rolling=rolling, side=side)


def assembled(system: System, snapshot: Snapshot, setup: dict[str, Any], records: Mapping[int, Record]) -> Battle:
    """The battle with these units put in by id, in the place of others or after them. It keeps a log."""
    units = dict(enumerate(snapshot["units"])) | dict(records)
    battle = restore(system, {**snapshot, "setup": setup, "units": [units[index] for index in sorted(units)]})
    battle.cx.listen(Scribe(battle.cx.rng))
    return battle


def outcome_of(game: Game, battle: Battle, step: dict[str, Any]) -> Outcome:
    """An assembled battle as the game's next step."""
    game.system.settle(battle)
    scribe, snapshot = battle.cx.scribe, dump(battle)
    assert isinstance(scribe, Scribe)
    entry = Entry(Result(step, scribe.rolled, scribe.log), difference(game.snapshot, snapshot))
    return Outcome(entry, snapshot, restore(game.system, snapshot))
