"""Carrying units between a roster and a battle, as the records of a snapshot."""

from collections.abc import Iterable, Mapping
from typing import Any

from warband.core.battle import Battle
from warband.core.scribe import Scribe
from warband.core.snapshot import Snapshot, dump, restore
from warband.core.system import System
from warband.core.units import NOBODY
from warband.game.game import Game, Outcome
from warband.game.history import Entry, difference
from warband.game.result import Result

Record = dict[str, Any]
# What belongs to one battle, and never travels.
OF_THE_SCENE = ("hidden", "arrives")
OUT_OF_TURN: Record = {"rolled": False, "initiative_roll": 0, "initiative_tie": 0, "turned": 0, "foes": [],
                       "prey": NOBODY, "hunters": 0}  # fmt: skip


def carried(system: System, record: Record, side: str, ids: Mapping[int, int]) -> Record:
    """The unit as it arrives. `ids` gives the new id of each unit that is there, and its ties to others are cut."""
    spec = {key: value for key, value in record["spec"].items() if key not in OF_THE_SCENE}
    ties = {tie: ids.get(record[tie], NOBODY) for tie in system.ties if tie in record}
    effects = [effect for effect in record["effects"] if not effect.get("ends")]
    return {**record, **OUT_OF_TURN, **ties, "spec": {**spec, "side": side}, "squares": [], "effects": effects}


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


def listing(names: Iterable[str]) -> str:
    *first, last = list(names) or ["Nobody"]
    return f"{', '.join(first)} and {last}" if first else last
