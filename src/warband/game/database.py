"""The save file: one SQLite database that one Warband holds, and its faults in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock

from warband.game.migrations import MIGRATIONS

APPLICATION_ID = int.from_bytes(b"WrBd")
LONGEST_ROW = 32_000_000
DAMAGED = "{path} is damaged, or is no Warband save. It is left as it is: move it away, or put a backup in its place."
UNWRITABLE = "Warband cannot write to {path}. Make it and its folder writable, or choose another data folder."
NOT_MADE = "so that change was not made. Earlier ones are safe in {path}. Free some space and try again."
FAULTS = {
    sqlite3.SQLITE_BUSY: "Another Warband is using {path}. Close that one, or choose another data folder.",
    sqlite3.SQLITE_FULL: f"The disk is full, {NOT_MADE}",
    sqlite3.SQLITE_IOERR: f"The disk is full, failing or unplugged, {NOT_MADE}",
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
    sqlite3.SQLITE_PERM: UNWRITABLE,
}


class StoreError(Exception):
    """Something could not be saved or opened. Nothing has changed, on disk or in memory."""


def layout(sql: sqlite3.Connection) -> list[list[str]]:
    query = "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name"
    return [str(statement).split() for (statement,) in sql.execute(query)]


def layout_of_format(version: int) -> list[list[str]]:
    with closing(sqlite3.connect(":memory:")) as empty:
        for migrate in MIGRATIONS[:version]:
            migrate(empty)
        return layout(empty)


class Database:
    """`shown` is what messages call the file, if not its path."""

    def __init__(self, path: Path, shown: str = "") -> None:
        self.path = shown or str(path)
        self.lock = RLock()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError:
            raise StoreError(UNWRITABLE.format(path=path)) from None
        with self.explained():
            self.connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        self.connection.row_factory = sqlite3.Row
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_ROW)
        try:
            self.take()
        except BaseException:
            self.close()
            raise

    def take(self) -> None:
        """Hold the file until it is closed, and bring its format up to date."""
        with self.explained():
            for pragma in ("locking_mode = EXCLUSIVE", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
                self.connection.execute(f"PRAGMA {pragma}")
        with self.transaction() as sql:
            version, owner = (
                sql.execute(f"PRAGMA {name}").fetchone()[0] for name in ("user_version", "application_id")
            )
            if owner == APPLICATION_ID and version > len(MIGRATIONS):
                raise StoreError(
                    f"{self.path} was saved by a newer Warband (format {version}; this one reads up to "
                    f"{len(MIGRATIONS)}). It is left as it is: upgrade Warband to open it."
                )
            # The layout first: a stranger's file could hold views and triggers that never end.
            if (
                owner != (APPLICATION_ID if version else 0)
                or layout(sql) != layout_of_format(version)
                or sql.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok"
            ):
                raise StoreError(DAMAGED.format(path=self.path))
            for migrate in MIGRATIONS[version:]:
                migrate(sql)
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
        """All of it is on disk when the outermost block ends, or none of it."""
        with self.lock, self.explained():
            if self.connection.in_transaction:
                yield self.connection
                return
            with self.connection:
                self.connection.execute("BEGIN EXCLUSIVE")
                yield self.connection

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.lock, self.explained():
            return self.connection.execute(query, values).fetchall()

    def close(self) -> None:
        with self.lock:
            self.connection.close()
