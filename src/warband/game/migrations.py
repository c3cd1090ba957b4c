"""The save file's format. MIGRATIONS[n] takes a file from format n to n + 1. See docs/saves.md."""

from collections.abc import Callable
from sqlite3 import Connection


def first_tables(sql: Connection) -> None:
    sql.execute(
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, tag TEXT NOT NULL, kind TEXT NOT NULL, campaign TEXT, name TEXT NOT NULL,
            system TEXT NOT NULL, round INTEGER NOT NULL, updated TEXT NOT NULL, revision INTEGER NOT NULL,
            cursor INTEGER NOT NULL, seed TEXT NOT NULL, rulings TEXT NOT NULL, desk TEXT NOT NULL,
            snapshot TEXT NOT NULL)"""
    )
    sql.execute(
        """CREATE TABLE steps (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL, entry TEXT NOT NULL,
            PRIMARY KEY (game, number))"""
    )
    sql.execute("CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL)")


MIGRATIONS: list[Callable[[Connection], None]] = [first_tables]
