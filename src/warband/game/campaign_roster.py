"""A campaign's roster: a saved game with one side, no map and no turns, whose units can be away in fights."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from warband.core.errors import Refused
from warband.core.scribe import Asks, Scribe
from warband.core.snapshot import Snapshot, dump, restore
from warband.core.units import Spec
from warband.game.game import Game, Outcome
from warband.game.result import Result, sentence
from warband.game.sitting import Sitting

MARCH, HOMECOMING, RECALL = "march", "homecoming", "recall"
Fights = dict[str, dict[str, Any]]


def title(name: str | None) -> str:
    return name or "A new battle"


def on_side(spec: Mapping[str, Any], side: str) -> Spec:
    """Without what belongs to one battle, and never travels."""
    return {**{key: value for key, value in spec.items() if key not in ("hidden", "arrives")}, "side": side}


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
            keys = {**keys, "unit": on_side(keys["unit"], self.battle.setup["side"])}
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

    def fights(self) -> Fights:
        """Deleting a battle ends its hold on the roster's units."""
        battles = self.battles()
        return {tag: fight for tag, fight in self.game.battle.setup.get("fights", {}).items() if tag in battles}

    def away(self) -> dict[int, dict[str, Any]]:
        """The battle that each absent unit is in, by the unit's id."""
        battles = self.battles()
        return {index: battles[tag] for tag, fight in self.fights().items() for index in fight["lent"].values()}

    def played(self, tag: str) -> str:
        """A digest of what has happened in a battle. It is of the log, which a migration has no cause to rewrite."""
        query = (
            "SELECT entry FROM steps JOIN games ON game = id WHERE campaign = ? AND tag = ? AND number < cursor "
            "ORDER BY number"
        )
        told = [[*map(sentence, json.loads(entry)["log"])] for (entry,) in self.database.rows(query, self.id, tag)]
        return hashlib.sha256(json.dumps(told).encode()).hexdigest()[:16]

    def keep(self, outcome: Outcome) -> Result:
        step = outcome.entry.result.step
        if step["do"] in (MARCH, HOMECOMING, RECALL):
            step["played"] = self.played(step["fight"])
        else:
            self.require_untouched(outcome.snapshot)
        return super().keep(outcome)

    def require_untouched(self, after: Snapshot) -> None:
        """A write-back replaces those who are away, so a change made to them here would be lost."""
        away, system = self.away(), self.game.system
        if not away:
            return
        # As they were, but for what the rules work out from those at home.
        before = self.game.snapshot["units"]
        units = [before[index] if index in away else unit for index, unit in enumerate(after["units"])]
        untouched = restore(system, {**after, "units": units})
        untouched.cx.listen(Scribe(untouched.cx.rng))
        system.settle(untouched)
        expected = dump(untouched)["units"]
        for index, battle in away.items():
            if after["units"][index] != expected[index]:
                name = untouched.units[index].name
                raise Refused(f"{name} is away in {battle['name']}. Do it there, or bring them home first.")

    def save_travel(self, index: int, forward: bool) -> None:
        """Neither undo nor redo may drop what has happened in a fight."""
        step = self.game.entries[index].result.step
        battle = self.battles().get(step["fight"]) if step["do"] == (HOMECOMING if forward else MARCH) else None
        if battle and self.played(step["fight"]) != step["played"]:
            advice = "Bring them home afresh." if forward else "Undo its steps first."
            raise Refused(f"{battle['name']} has been played since then. {advice}")
        super().save_travel(index, forward)
