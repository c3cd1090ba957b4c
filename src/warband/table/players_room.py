"""Which battle the players are shown, and who is there to see it."""

import contextlib
from functools import cache

from warband.core.errors import Refused
from warband.game.sitting import Sitting
from warband.game.store import StoreError
from warband.table.guard import Role
from warband.table.hub import Table, Viewer


class Room:
    """The first battle that players see stays until the GM shows another, so the next can be prepared in private."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.file = table.store.folder / "shown"
        self.kept: Sitting | None = None
        self.names: dict[str, str] = {}  # what each player who has come is called, by their token
        # There may be no such file yet, and its battle may since have been deleted.
        with contextlib.suppress(OSError, ValueError, StoreError):
            self.kept = table.store.open(self.file.read_text("ascii"))

    @property
    def shown(self) -> Sitting | None:
        return self.kept if self.kept and not self.kept.deleted else None

    def show(self, sitting: Sitting) -> None:
        if sitting.record.kind != "battle":
            raise Refused("Players are shown a battle, not a roster.")
        self.kept = sitting
        # On a full disk the players still see it, until the table is restarted.
        with contextlib.suppress(OSError):
            self.file.write_text(sitting.id, "ascii")

    def look(self) -> Sitting | None:
        """The battle for a player's page to draw."""
        current = self.table.current
        if self.kept is None and current and current.record.kind == "battle":
            self.show(current)
        return self.shown

    def greet(self, player: str, name: str) -> None:
        number = [*self.names, player].index(player) + 1
        self.names[player] = name or f"Player {number}"

    def viewers(self) -> list[Viewer]:
        return [viewer for viewer in self.table.viewers if viewer.role is Role.PLAYERS and viewer.notes]


@cache
def room_of(table: Table) -> Room:
    return Room(table)
