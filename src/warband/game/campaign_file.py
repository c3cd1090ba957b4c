"""A whole campaign as one file: a ZIP archive of a save file that holds nothing else.

So an old export is brought up to date by the same migrations as an old save.
"""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import BaseModel

from warband.core.errors import InvalidFile
from warband.core.snapshot import restore
from warband.forecast.seeds import mixed
from warband.game import records
from warband.game.database import StoreError
from warband.game.game import Game
from warband.game.history import applied
from warband.game.preferences import asking
from warband.game.sitting import Sitting
from warband.game.store import FILE_NAME, MALFORMED, Store, media_type

MOST_PACKED = 200_000_000
MOST_UNPACKED = 500_000_000
MOST_BATTLES = 5000
PICTURE = "SELECT data FROM pictures WHERE id = ?"


class Line(BaseModel):
    """What screens read of a line in the log."""

    text: str
    secret: str
    rule: str
    hidden: bool
    units: list[str]
    sums: list[dict[str, Any]]


@contextmanager
def scratch(path: str | Path, verb: str, within: Path | None = None) -> Iterator[Path]:
    try:
        with TemporaryDirectory(dir=within) as folder:
            yield Path(folder)
    except OSError as error:
        raise InvalidFile(f"{path}: cannot be {verb}: {error.strerror or error}.") from None


def pictures(game: Game) -> set[str]:
    """Those that undo or redo would show, too."""
    setups = [game.snapshot["setup"], *(side for entry in game.entries for side in entry.change.get("setup", []))]
    return {picture["image"] for setup in setups if "image" in (picture := setup.get("picture") or {})}


def copy(source: Store, campaign: str, target: Store, ids: dict[str, str]) -> None:
    """A game at a time, so that a long campaign is never all in memory."""
    with target.database.transaction() as sql:
        for old in ids:
            sitting = source.read(old)
            owner = None if old == campaign else ids[campaign]
            records.write(sql, replace(sitting.record, id=ids[old], campaign=owner), sitting.game.entries, 0)
            for picture in pictures(sitting.game):
                for (data,) in source.database.rows(PICTURE, picture):
                    target.put_picture(data)


def pack(store: Store, campaign: str, path: Path) -> None:
    """An earlier file of that name stays whole until the new one is."""
    with scratch(path, "written", path.parent) as folder:
        with store.database.lock, Store(folder, str(path)) as alone:
            ids = [campaign, *(row["id"] for row in store.battles() if row["campaign"] == campaign)]
            copy(store, campaign, alone, {id: id for id in ids})
        with ZipFile(folder / "packed", "w", ZIP_DEFLATED) as archive:
            archive.write(folder / FILE_NAME, FILE_NAME)
        require_small(str(path), (folder / "packed").stat().st_size, (folder / FILE_NAME).stat().st_size, len(ids) - 1)
        (folder / "packed").replace(path)


def require_small(name: str, packed: int, unpacked: int = 0, battles: int = 0) -> None:
    if packed > MOST_PACKED or unpacked > MOST_UNPACKED or battles > MOST_BATTLES:
        raise InvalidFile(
            f"{name}: a campaign file holds at most {MOST_BATTLES:,} battles and {MOST_PACKED // 10**6} MB, "
            f"or {MOST_UNPACKED // 10**6} MB unpacked."
        )


def extract(path: Path, name: str, target: Path) -> None:
    require_small(name, path.stat().st_size)
    try:
        with ZipFile(path) as archive:
            member = archive.getinfo(FILE_NAME)
            # Reading stops at the stated size, but other methods can swell without bound in one read.
            require_small(name, 0, member.file_size)
            if member.compress_type not in (ZIP_DEFLATED, ZIP_STORED):
                raise BadZipFile
            with archive.open(member) as packed, target.open("wb") as file:
                shutil.copyfileobj(packed, file)
    except (BadZipFile, KeyError, UnicodeError, EOFError, RuntimeError, zlib.error):
        raise InvalidFile(f"{name}: this is no campaign file, or it is damaged. Export the campaign again.") from None


def require_whole(sitting: Sitting) -> None:
    """Raises one of MALFORMED unless the game can be played, shown, and undone and redone to both ends."""
    game = sitting.game
    mixed(game.seed, game.cursor)
    asking(sitting.preferences, game.battle, sitting.holding, {})
    for unit in game.to_dict()["units"]:
        game.card(unit)
    for line in [*game.rulings, *(line for entry in game.entries for line in entry.result.log)]:
        Line.model_validate(line, strict=True)
    for forward, entries in ((False, game.entries[: game.cursor][::-1]), (True, game.entries[game.cursor :])):
        snapshot = game.snapshot
        for entry in entries:
            snapshot = applied(snapshot, entry.change, forward)
        restore(game.system, snapshot)


def unpack(store: Store, path: Path, name: str) -> str:
    """Returns the campaign's new id. `name` is what messages call the file."""
    with scratch(name, "read") as folder:
        extract(path, name, folder / FILE_NAME)
        try:
            alone = Store(folder, name)
        except StoreError as error:
            raise InvalidFile(str(error)) from None
        with alone:
            ids = contents(alone, name)
            renamed = {id: records.new_id() for id in ids}
            copy(alone, ids[0], store, renamed)
    return renamed[ids[0]]


def contents(alone: Store, name: str) -> list[str]:
    """The ids of the roster and then its battles, each checked."""
    require_small(name, 0, 0, alone.database.rows("SELECT count(*) - 1 FROM games")[0][0])
    rosters = alone.campaigns()
    if len(rosters) != 1:
        raise InvalidFile(f"{name}: a campaign file holds one campaign, and this holds {len(rosters)}.")
    rows = [*rosters, *alone.battles()]
    for row in rows:
        try:
            sitting = alone.read(row["id"])
            require_whole(sitting)
            for picture in pictures(sitting.game):
                for (data,) in alone.database.rows(PICTURE, picture):
                    media_type(data)
        except (*MALFORMED, StoreError):
            raise InvalidFile(f"{name}: '{row['name']}' in it is damaged. Export the campaign again.") from None
    return [row["id"] for row in rows]
