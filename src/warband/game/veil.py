"""The battle as the players know it. All that they are offered, told or refused is worked out from this."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from warband.core import turns
from warband.core.snapshot import Snapshot, dump, restore
from warband.core.units import ACTIVE, NOBODY, REMOVED, Unit
from warband.game.game import Game
from warband.game.holding import Holding, unseen

PRIVATE_KEYS = ("ac", "saves", "notes")
QUESTION_KEYS = ("key", "kind", "purpose", "unit", "prompt", "dice", "sides", "count", "bonus", "sum", "under",
                 "options", "defaults", "rows")  # fmt: skip
# Shown only when the roll is against the unit's own score.
TARGET_KEYS = ("dc", "need", "against", "outcomes")


class Veil:
    """Good for one revision of a game."""

    def __init__(self, game: Game, holding: Holding) -> None:
        self.true = game
        self.holding = holding
        battle = game.battle
        self.seen = [unit for unit in battle.units if not unseen(unit)]
        self.party = holding.party(battle)
        self.holders = holding.holders(battle)
        self.ours = {unit.id for unit in self.seen if self.is_ours(unit)}
        self.exact = self.ours | {unit.id for unit in self.seen if unit.spec.get("revealed")}
        self.rollers = {self.party, *names(unit for unit in self.seen if unit.id in self.ours)}
        self.rollers -= names(unit for unit in self.seen if unit.id not in self.ours)
        secret = (unit for unit in battle.units if unseen(unit) and (unit.hidden or unit.status != REMOVED))
        self.secrets = names(secret) - names(self.seen)
        # Longest first, so that a hidden `Ogre` is not found in `Ogre 2`.
        known = sorted(names(battle.units), key=len, reverse=True) if self.secrets else []
        self.named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, known))})(?!\w)")
        self.shared: dict[str, Any] = {}  # the part of the view that is the same for every player, once built

    def is_ours(self, unit: Unit) -> bool:
        return unit.pc or unit.id in self.holders or unit.spec["side"] == self.party

    def holds(self, player: str | None, unit: Unit) -> bool:
        return bool(player) and self.holders.get(unit.id) == player and not unseen(unit)

    def tells(self, text: str) -> bool:
        """Whether the text names a unit that the players do not know of."""
        return bool(self.secrets) and not self.secrets.isdisjoint(self.named.findall(text))

    @cached_property
    def game(self) -> Game:
        return self.lifted(())

    def lifted(self, also: Collection[int]) -> Game:
        """The game without its secrets, but for these hidden units. Its dice are not the true game's."""
        true = self.true.snapshot
        kept = {*(unit.id for unit in self.seen), *also}
        units = [
            self.record(unit, record, kept) for unit, record in zip(self.true.battle.units, true["units"], strict=True)
        ]
        names_seen = names(self.seen)
        setup = {**true["setup"], "seats": [seat for seat in true["setup"].get("seats", []) if seat in names_seen]}
        return Game(self.past_hidden_turn({**true, "setup": setup, "units": units}), 0)

    def record(self, unit: Unit, record: dict[str, Any], kept: set[int]) -> dict[str, Any]:
        if unit.id not in kept:
            return {**record, "status": REMOVED, "squares": [], "foes": [], "leader": NOBODY, "carrier": NOBODY}
        record = {**record, "foes": [foe for foe in record["foes"] if foe in kept]}
        if unit.leader not in kept:
            record["leader"] = NOBODY
        if unit.carrier != NOBODY and unit.carrier not in kept:
            record |= {"carrier": NOBODY, "squares": record["squares"][:1]}
        if unit.id not in self.exact:
            record["spec"] = {key: value for key, value in unit.spec.items() if key not in PRIVATE_KEYS}
            if unit.kind == "character":
                record |= {"hp": min(unit.hp, 1), "max_hp": 1}
        return record

    def past_hidden_turn(self, snapshot: Snapshot) -> Snapshot:
        """While a hidden unit acts, the next in the order seems to be up, so that the order shows no gap."""
        state, units = snapshot["state"], snapshot["units"]
        acting = state["order"][max(state["place"], 0) : state["last"] + 1]
        if not acting or any(units[index]["status"] != REMOVED for index in acting):
            return snapshot
        battle = restore(self.true.system, snapshot)
        later = [battle.units[index] for index in state["order"][state["last"] + 1 :]]
        if not any(
            unit.status == ACTIVE and unit.turned != battle.round and battle.rules.takes_turns(battle, unit)
            for unit in later
        ):
            return snapshot
        turns.advance(battle)
        return dump(battle)

    def shows(self, line: dict[str, Any]) -> bool:
        """Whose turn it is shows in the order. In the log, the late start of one would show a hidden turn."""
        return bool(line["text"]) and not line["hidden"] and line["rule"] != "turn" and not self.tells(line["text"])

    def line(self, line: dict[str, Any]) -> dict[str, Any]:
        own = [one["roll"] for one in line["sums"] if "roll" in one and one["unit"] in self.rollers]
        sums = [{"text": roll} for roll in own if not self.tells(roll)]
        return {"rule": line["rule"], "text": line["text"], "secret": "", "sums": sums}

    def lines(self, log: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [self.line(line) for line in log if self.shows(line)]

    def question(self, asked: dict[str, Any] | None, player: str | None) -> dict[str, Any] | None:
        """The open question, if it is this player's. One that touches a secret is left to the GM."""
        if not asked or not any(unit.name == asked["unit"] and self.holds(player, unit) for unit in self.seen):
            return None
        keys = (*QUESTION_KEYS, *(TARGET_KEYS if asked.get("under") else ()))
        shown = {key: asked[key] for key in keys if key in asked}
        labels = [*shown.get("rows", []), *(str(part) for option in shown.get("options", []) for part in option)]
        if any(self.tells(text) for text in (shown["prompt"], shown.get("sum", ""), *labels)):
            return None
        return {**shown, "log": self.lines(asked["log"])}


def names(units: Iterable[Unit]) -> set[str]:
    return {name for unit in units for name in (unit.name, unit.group) if name}
