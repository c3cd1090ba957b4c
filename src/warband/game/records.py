"""A game as rows of the save file, and back."""

import json
import secrets
import sqlite3
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from warband.core.grid import MOST_SQUARES
from warband.core.snapshot import Snapshot
from warband.core.units import MOST_UNITS
from warband.game.game import Game
from warband.game.history import Entry
from warband.game.result import Result


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Record:
    """All that is saved of a game besides its steps.

    `desk` is what undo leaves alone: the open question, preferences, and who holds which unit.
    `tag` is what its campaign knows it by. Unlike `id`, it stays the same when the campaign is imported.
    """

    id: str
    snapshot: Snapshot
    seed: int
    rulings: list[dict[str, Any]]
    cursor: int = 0
    revision: int = 0
    kind: str = "battle"  # or "roster"
    campaign: str | None = None
    desk: dict[str, Any] = field(default_factory=dict)
    updated: str = field(default_factory=now)
    tag: str = field(default_factory=new_id)


def packed(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def entry_data(entry: Entry) -> dict[str, Any]:
    return {**vars(entry.result), "change": entry.change}


def entry_from(data: dict[str, Any]) -> Entry:
    return Entry(Result(data["step"], data["rolls"], data["log"]), data["change"])


def write(sql: sqlite3.Connection, record: Record, entries: list[Entry], first: int) -> None:
    """Save the record, with any `entries` in place of its steps from number `first` on."""
    setup = record.snapshot["setup"]
    row = {
        **vars(record),
        **{name: packed(getattr(record, name)) for name in ("snapshot", "seed", "rulings", "desk")},
        "name": setup.get("name", ""),
        "system": setup["system"],
        "round": record.snapshot["state"]["round"],
    }
    sql.execute(
        f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join(f':{name}' for name in row)}) "
        f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = :{name}' for name in row if name != 'id')}",
        row,
    )
    if entries:
        sql.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (record.id, first))
        rows = [(record.id, number, packed(entry_data(entry))) for number, entry in enumerate(entries, first)]
        sql.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)


def record_from(row: sqlite3.Row) -> Record:
    return Record(
        **{name: row[name] for name in ("id", "tag", "cursor", "revision", "kind", "campaign", "updated")},
        **{name: json.loads(row[name]) for name in ("snapshot", "seed", "rulings", "desk")},
    )


def require_within_limits(snapshot: Snapshot) -> None:
    terrain = snapshot["setup"].get("terrain", [])
    if len(snapshot["units"]) > 20 * MOST_UNITS or max([len(terrain), *map(len, terrain)]) > MOST_SQUARES:
        raise ValueError("it is larger than any battle")


def game_from(record: Record, entries: list[Entry], kind: type[Game]) -> Game:
    """It reads no file, whatever a step's `from` names."""
    if not 0 <= record.cursor <= len(entries):
        raise ValueError("some steps are missing")
    require_within_limits(record.snapshot)
    game = kind(record.snapshot, record.seed)
    game.entries, game.cursor, game.rulings = entries, record.cursor, record.rulings
    return game
