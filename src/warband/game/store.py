"""Saved battles, campaigns and map pictures, in one file in the user's data folder."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

from warband.core.errors import Refused
from warband.game import records
from warband.game.campaign_roster import Camp, Roster
from warband.game.database import Database, StoreError
from warband.game.game import Game
from warband.game.records import Record, new_id
from warband.game.sitting import Sitting

__all__ = ["Store", "StoreError", "default_folder"]

FILE_NAME = "warband.sqlite"
LARGEST_PICTURE = 20 * 1024 * 1024
PICTURE_STARTS = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF....WEBP",
}
# What building a game raises when its saved data is not what Warband wrote.
MALFORMED = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    RecursionError,
    Refused,
)
KINDS = {"battle": (Sitting, Game), "roster": (Roster, Camp)}


def default_folder() -> Path:
    return user_data_path("warband", appauthor=False)


def media_type(data: bytes) -> str:
    if len(data) > LARGEST_PICTURE:
        raise StoreError(f"A picture is at most {LARGEST_PICTURE >> 20} MB.")
    for kind, start in PICTURE_STARTS.items():
        if re.match(start, data):
            return kind
    raise StoreError("That is no PNG, JPEG, WebP or GIF picture.")


def picture_row(data: bytes) -> tuple[str, bytes]:
    """A picture's id comes from its content, so it is stored once and keeps its id on another machine."""
    media_type(data)
    return hashlib.sha256(data).hexdigest()[:32], data


class Store:
    """By default it is the table's own data folder. `shown` is what messages call its file, if not its path."""

    def __init__(self, folder: str | Path | None = None, shown: str = "") -> None:
        self.folder = default_folder() if folder is None else Path(folder)
        self.database = Database(self.folder / FILE_NAME, shown)
        self.sittings: dict[str, Sitting] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def listing(self, kind: str) -> list[dict[str, Any]]:
        query = "SELECT id, name, system, round, updated, campaign FROM games WHERE kind = ? ORDER BY updated DESC"
        return [dict(row) for row in self.database.rows(query, kind)]

    def battles(self) -> list[dict[str, Any]]:
        """The latest first. `updated` is an ISO time in UTC, and `campaign` a campaign's id or None."""
        return self.listing("battle")

    def campaigns(self) -> list[dict[str, Any]]:
        return self.listing("roster")

    def create(self, game: Game, **fields: Any) -> Sitting:
        """Save a copy of the game, with its history. `fields` are those of its `Record`."""
        record = Record(new_id(), game.snapshot, game.seed, game.rulings, game.cursor, **fields)
        with self.database.transaction() as sql:
            records.write(sql, record, game.entries, 0)
        return self.open(record.id)

    def open(self, id: str) -> Sitting:
        with self.database.lock:
            if id not in self.sittings:
                self.sittings[id] = self.read(id)
            return self.sittings[id]

    def read(self, id: str) -> Sitting:
        rows = self.database.rows("SELECT * FROM games WHERE id = ?", id)
        if not rows:
            raise StoreError("There is no such saved battle or campaign. It may have been deleted.")
        steps = self.database.rows("SELECT entry FROM steps WHERE game = ? ORDER BY number", id)
        try:
            record = records.record_from(rows[0])
            sitting, kind = KINDS[record.kind]
            game = records.game_from(record, [records.entry_from(json.loads(step[0])) for step in steps], kind)
        except MALFORMED:
            where = f"'{rows[0]['name']}' in {self.database.path}"
            raise StoreError(f"{where} is damaged, and is left as it is. The other saves are not affected.") from None
        return sitting(self.database, record, game)

    @contextmanager
    def together(self, *sittings: Sitting) -> Iterator[None]:
        """What the block does to these games, and any that it creates, is saved whole or else taken back."""
        with self.database.lock:
            known, before = dict(self.sittings), [(one, one.record, copy(one.game)) for one in sittings]
            for _, _, game in before:
                game.entries = list(game.entries)
            try:
                with self.database.transaction():
                    yield
            except BaseException:
                self.sittings = known
                for one, record, game in before:
                    one.record, one.game, one.drawn = record, game, None
                raise

    def delete(self, id: str) -> None:
        """A campaign goes with its battles."""
        with self.database.lock:
            with self.database.transaction() as sql:
                gone = sql.execute("SELECT id FROM games WHERE :id IN (id, campaign)", {"id": id}).fetchall()
                sql.executemany("DELETE FROM games WHERE id = ?", gone)
            for (one,) in gone:
                if sitting := self.sittings.pop(one, None):
                    sitting.deleted = True

    def put_picture(self, data: bytes) -> str:
        row = picture_row(data)
        with self.database.transaction() as sql:
            sql.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", row)
        return row[0]

    def picture(self, id: str) -> tuple[bytes, str]:
        rows = self.database.rows("SELECT data FROM pictures WHERE id = ?", id)
        if not rows:
            raise StoreError("There is no such picture.")
        return rows[0][0], media_type(rows[0][0])
