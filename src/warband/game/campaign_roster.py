"""A campaign's roster: a saved game with one side, no map and no turns, whose units can be away in fights."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from warband.core.errors import Refused
from warband.core.scribe import Asks
from warband.core.snapshot import Snapshot, dump
from warband.game.game import Game, Outcome
from warband.game.result import Result
from warband.game.sitting import Sitting

MARCH, HOMECOMING, RECALL = "march", "homecoming", "recall"


def title(name: str | None) -> str:
    return name or "A new battle"


def digest(snapshot: Snapshot) -> str:
    """Tells whether a fight's units have changed."""
    return hashlib.sha256(json.dumps(snapshot["units"], sort_keys=True).encode()).hexdigest()[:16]


class Camp(Game):
    """The game that a roster is."""

    def rehearse(
        self,
        step: str,
        keys: Mapping[str, Any],
        answers: dict[str, dict[str, Any]] | None = None,
        asks: Asks | None = None,
    ) -> Outcome:
        if step == "add" and isinstance(keys.get("unit"), Mapping):
            keys = {**keys, "unit": {**keys["unit"], "side": self.battle.setup["side"]}}
        outcome = super().rehearse(step, keys, answers, asks)
        if outcome.battle.round > 0 or outcome.battle.mapped:
            raise Refused("A roster has no map and no turns. Take its units into a fight.")
        return outcome


class Roster(Sitting):
    """Its set-up's `fights` holds, by the battle's tag, each fight that has not been written back.

    That is part of the snapshot, so undoing a write-back opens its fight again. An entry has the `side` that the
    roster fights on, how many units the battle had once it was there (`since`), and each unit `lent`, by its ticket.
    """

    def battles(self) -> dict[str, dict[str, Any]]:
        """By tag, the latest first."""
        query = "SELECT tag, id, name, round, updated FROM games WHERE campaign = ? ORDER BY updated DESC"
        return {row["tag"]: {**row, "name": title(row["name"])} for row in self.database.rows(query, self.id)}

    def fights(self) -> dict[str, dict[str, Any]]:
        """Deleting a battle ends its hold on the roster's units."""
        battles = self.battles()
        return {tag: fight for tag, fight in self.game.battle.setup.get("fights", {}).items() if tag in battles}

    def away(self) -> dict[int, dict[str, Any]]:
        """The battle that each absent unit is in, by the unit's id."""
        battles = self.battles()
        return {index: battles[tag] for tag, fight in self.fights().items() for index in fight["lent"].values()}

    def keep(self, outcome: Outcome) -> Result:
        if outcome.entry.result.step["do"] not in (MARCH, HOMECOMING, RECALL):
            # Not the saved snapshot, which lacks any field that is newer than the save.
            before = dump(self.game.battle)["units"]
            for index, battle in self.away().items():
                if outcome.snapshot["units"][index] != before[index]:
                    name = self.game.battle.units[index].name
                    raise Refused(f"{name} is away in {battle['name']}. Do it there, or bring them home first.")
        return super().keep(outcome)

    def save_travel(self, index: int, forward: bool) -> None:
        """Neither undo nor redo may drop what has happened in a fight."""
        step = self.game.entries[index].result.step
        if step["do"] == (HOMECOMING if forward else MARCH):
            query = "SELECT name, snapshot FROM games WHERE campaign = ? AND tag = ?"
            for name, snapshot in self.database.rows(query, self.id, step["fight"]):
                if digest(json.loads(snapshot)) != step["digest"]:
                    advice = "Bring them home afresh." if forward else "Undo its steps first, or call them back."
                    raise Refused(f"{title(name)} has been played since then. {advice}")
        super().save_travel(index, forward)
