"""The save file: one SQLite database that one Warband holds, its format, and its faults in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

APPLICATION_ID = int.from_bytes(b"WrBd")
# MIGRATIONS[n] takes a file from format n to n + 1, in one transaction with the rest. See docs/saves.md.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, kind TEXT NOT NULL, campaign TEXT, name TEXT NOT NULL, system TEXT NOT NULL,
            round INTEGER NOT NULL, updated TEXT NOT NULL, revision INTEGER NOT NULL, cursor INTEGER NOT NULL,
            seed TEXT NOT NULL, rulings TEXT NOT NULL, desk TEXT NOT NULL, snapshot TEXT NOT NULL)""",
        """CREATE TABLE steps (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL, entry TEXT NOT NULL,
            PRIMARY KEY (game, number))""",
        "CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL)",
    ),
]
DAMAGED = "{path} is damaged, or is no Warband save. It is left as it is: move it away, or put a backup in its place."
UNWRITABLE = "Warband cannot write to {path}. Make it and its folder writable, or choose another data folder."
FAULTS = {
    sqlite3.SQLITE_BUSY: "Another Warband is using {path}. Close that one, or choose another data folder.",
    sqlite3.SQLITE_FULL: "The disk is full, so that change was not made. Earlier ones are safe in {path}. "
    "Free some space and try again.",
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
    sqlite3.SQLITE_PERM: UNWRITABLE,
}


class StoreError(Exception):
    """Something could not be saved or opened. Nothing has changed, on disk or in memory."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = RLock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError:
            raise StoreError(UNWRITABLE.format(path=path)) from None
        with self.explained():
            self.connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        self.connection.row_factory = sqlite3.Row
        try:
            self.take()
        except StoreError:
            self.close()
            raise

    def take(self) -> None:
        """Hold the file until it is closed, and bring its format up to date."""
        with self.explained():
            for pragma in ("locking_mode = EXCLUSIVE", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
                self.connection.execute(f"PRAGMA {pragma}")
        with self.transaction() as sql:
            version, owner, used = (
                sql.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("user_version", "application_id", "schema_version")
            )
            if (used and owner != APPLICATION_ID) or sql.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise StoreError(DAMAGED.format(path=self.path))
            if version > len(MIGRATIONS):
                raise StoreError(
                    f"{self.path} was saved by a newer Warband (format {version}; this one reads up to "
                    f"{len(MIGRATIONS)}). It is left as it is: upgrade Warband to open it."
                )
            for statements in MIGRATIONS[version:]:
                for statement in statements:
                    sql.execute(statement)
            # Always written, so that a read-only folder shows now and not in the middle of a fight.
            sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            sql.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            fault = FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "{path} cannot be used: {error}.")
            raise StoreError(fault.format(path=self.path, error=error)) from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of it is on disk when the block ends, or none of it."""
        with self.lock, self.explained(), self.connection:
            self.connection.execute("BEGIN EXCLUSIVE")
            yield self.connection

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.lock, self.explained():
            return self.connection.execute(query, values).fetchall()

    def close(self) -> None:
        with self.lock:
            self.connection.close()
