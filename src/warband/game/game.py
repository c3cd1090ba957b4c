"""A battle with its history: the library's main object."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from warband.core import facts
from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.muster import find, muster
from warband.core.scribe import Asks, Scribe
from warband.core.snapshot import Snapshot, dump, restore
from warband.core.system import Card, Offer
from warband.core.turns import join_turn, may_join
from warband.files.encounter import Encounter, read_encounter
from warband.forecast.seeds import mixed
from warband.game import foresight
from warband.game.history import Entry, applied, difference
from warband.game.result import Result
from warband.game.stepping import bound, perform, understand
from warband.rules import system_named


@dataclass(frozen=True)
class Outcome:
    """A step that has been played on a copy of the battle, and not yet kept."""

    entry: Entry
    snapshot: Snapshot
    battle: Battle


class Game:
    """`entries[:cursor]` are the steps done so far, and the rest have been undone.

    `folder` is where a step's `from` may read stat blocks. With None it reads no file.
    """

    def __init__(self, snapshot: Snapshot, seed: int, folder: Path | None = None) -> None:
        self.system = system_named(snapshot["setup"]["system"])
        self.snapshot = snapshot
        self.seed = seed
        self.folder = folder
        self.battle = restore(self.system, snapshot)  # for reading only: steps run on a copy
        self.entries: list[Entry] = []
        self.cursor = 0
        self.rulings: list[dict[str, Any]] = []  # log lines for what the file's `force` overruled

    def do(self, step: str, /, **keys: Any) -> Result:
        """Do a step, or raise Refused and change nothing."""
        outcome = self.rehearse(step, keys)
        self.keep(outcome)
        return outcome.entry.result

    def rehearse(
        self,
        step: str,
        keys: Mapping[str, Any],
        answers: dict[str, dict[str, Any]] | None = None,
        asks: Asks | None = None,
    ) -> Outcome:
        """Play a step on a copy. With `asks` it may raise Question: play it again with the answer under its key."""
        order = understand(self.system, step, keys, self.folder)
        battle = restore(self.system, self.snapshot)
        before = facts.winner(battle)
        cx = battle.cx
        cx.rng.seed(mixed(self.seed, self.cursor))
        scribe = Scribe(cx.rng, order.given, answers, asks)
        cx.listen(scribe)
        battle = perform(battle, order, bound(battle, order))
        self.system.settle(battle)
        if (winner := facts.winner(battle)) and winner != before:
            # For the GM alone: whether this is said would tell players whether anyone still hides.
            cx.tell("round", "", secret=f"The field is held by {winner}.")
        if scribe.sums:
            cx.tell("base", "", secret="Rolled:")
        cx.listen(None)
        snapshot = dump(battle)
        log = [line for line in scribe.log if line["text"] or line["secret"]]
        entry = Entry(Result(order.to_dict(), scribe.rolled, log), difference(self.snapshot, snapshot))
        return Outcome(entry, snapshot, restore(self.system, snapshot))

    def keep(self, outcome: Outcome) -> None:
        self.entries[self.cursor :] = [outcome.entry]
        self.cursor += 1
        self.snapshot, self.battle = outcome.snapshot, outcome.battle

    def undo(self) -> Result:
        """Take back the last step, and return what it had been."""
        if self.cursor == 0:
            raise Refused("There is nothing to undo.")
        return self.travel(self.cursor - 1, False)

    def redo(self) -> Result:
        if self.cursor == len(self.entries):
            raise Refused("There is nothing to redo.")
        return self.travel(self.cursor, True)

    def travel(self, index: int, forward: bool) -> Result:
        self.snapshot = applied(self.snapshot, self.entries[index].change, forward)
        self.battle = restore(self.system, self.snapshot)
        self.cursor = index + forward
        return self.entries[index].result

    def to_dict(self) -> dict[str, Any]:
        return facts.state(self.system, self.battle)

    @property
    def log(self) -> list[dict[str, Any]]:
        return [*self.rulings, *(line for entry in self.entries[: self.cursor] for line in entry.result.log)]

    def forecast(self, battles: int = 10_000, jobs: int | None = None) -> dict[str, Any]:
        """Play the rest of the fight many times on autopilot."""
        return foresight.final(foresight.forecasts(self, battles, jobs))

    def odds(self, unit: str, action: str, target: str, runs: int = 20_000) -> dict[str, Any]:
        """The chances of one action: a step, or an attack or ability by name."""
        return foresight.odds(self, *foresight.aimed_step(self, unit, action, target), runs)

    def balance(self, vary: str, side: str, target: float = 0.5, jobs: int | None = None) -> dict[str, Any]:
        """How many of a unit, or how large a squad, gives the side this chance."""
        return foresight.final(foresight.balances(self, vary, side, target, jobs))

    def after(self, step: str, /, **keys: Any) -> "Game":
        """A copy with no history, on which this step has been done."""
        return Game(self.rehearse(step, keys).snapshot, self.seed, self.folder)

    def card(self, unit: str) -> Card:
        """The unit's numbers, each with its sum."""
        named = [one for one in self.battle.listed() if one.name == unit]
        return self.system.card(self.battle, (named or find(self.battle, unit))[0])

    def offers(self, unit: str) -> list[Offer]:
        """What the unit might do now, likeliest first, the illegal ones with their reason."""
        battle, actor = self.battle, find(self.battle, unit)[0]
        if may_join(battle, actor):
            # By acting it would join its group's turn.
            battle = restore(self.system, self.snapshot)
            join_turn(battle, actor := battle.units[actor.id])
        return self.system.offers(battle, actor)


def begin(encounter: Encounter, seed: int | None = None, folder: Path | None = None) -> Game:
    battle = encounter.system.new_battle(encounter.setup)
    scribe = Scribe(battle.cx.rng)
    battle.cx.listen(scribe)
    try:
        muster(encounter.system, battle, encounter.units)
    except Refused as refusal:
        raise encounter.fault(refusal) from None
    encounter.system.settle(battle)
    game = Game(dump(battle), secrets.randbits(32) if seed is None else seed, folder)
    game.rulings = scribe.log
    return game


def load(source: str | Path | Mapping[str, Any], seed: int | None = None) -> Game:
    """Open an encounter: a YAML or JSON file, a bundled example's name, or a mapping of the same shape."""
    return begin(read_encounter(source), seed, Path() if isinstance(source, Mapping) else Path(source).parent)
