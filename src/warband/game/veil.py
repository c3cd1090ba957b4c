"""The battle as the players know it. All that they are offered, told or refused is worked out from this."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from warband.core.muster import find
from warband.core.units import NOBODY, REMOVED, Unit
from warband.game.game import Game
from warband.game.holding import Holding, unseen
from warband.game.seeming import past_hidden_turn, with_stand_ins

PRIVATE_KEYS = ("ac", "saves", "notes")
QUESTION_KEYS = ("key", "kind", "purpose", "unit", "prompt", "dice", "sides", "count", "bonus", "sum", "under",
                 "options", "defaults", "rows", "about")  # fmt: skip
# Shown only when the roll is against the unit's own score, or is one of BLOWS between units whose numbers are known.
TARGET_KEYS = ("dc", "need", "against", "outcomes")
BLOWS = ("attack", "confirm", "defend")
# The choices that are a player's. Others, such as who won initiative, are the GM's whichever unit they name.
PLAYERS_CHOICES = ("member", "segment", "square", "reroll", "first")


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
        self.focused: dict[tuple[int, str | None], dict[str, Any]] = {}  # by unit and player: its card and offers

    def is_ours(self, unit: Unit) -> bool:
        return unit.pc or unit.id in self.holders or unit.spec["side"] == self.party

    def holds(self, player: str | None, unit: Unit) -> bool:
        return bool(player) and self.holders.get(unit.id) == player and not unseen(unit)

    def tells(self, text: str) -> bool:
        """Whether the text names a unit that the players do not know of."""
        return any(name in text for name in self.secrets) and not self.secrets.isdisjoint(self.named.findall(text))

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
        state = with_stand_ins(self.true.battle, true["state"], kept)
        return past_hidden_turn(Game({"setup": setup, "state": state, "units": units}, 0))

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

    def shows(self, line: dict[str, Any]) -> bool:
        """Whose turn it is shows in the order. In the log, the late start of one would show a hidden turn."""
        if not line["text"] or line["hidden"] or line["rule"] == "turn":
            return False
        # Were a player's own words checked, they could try names until a line went missing.
        return line.get("players_words", False) or not self.tells(line["text"])

    def line(self, line: dict[str, Any]) -> dict[str, Any]:
        own = [one["roll"] for one in line["sums"] if "roll" in one and one["unit"] in self.rollers]
        return {"rule": line["rule"], "text": line["text"], "sums": [roll for roll in own if not self.tells(roll)]}

    def lines(self, log: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [self.line(line) for line in log if self.shows(line)]

    def question(self, pending: dict[str, Any] | None, player: str | None) -> dict[str, Any] | None:
        """The open question, if it is this player's. One that touches a secret is left to the GM."""
        if not pending:
            return None
        asked = pending["question"]
        if not any(unit.name == asked["unit"] and self.holds(player, unit) for unit in self.seen):
            return None
        if asked["kind"] == "choice" and asked["purpose"] not in PLAYERS_CHOICES:
            return None
        open_target = asked.get("under") or (asked["purpose"] in BLOWS and self.between_known(pending["step"] or {}))
        shown = {key: asked[key] for key in (*QUESTION_KEYS, *(TARGET_KEYS if open_target else ())) if key in asked}
        labels = [*shown.get("rows", []), *(str(part) for option in shown.get("options", []) for part in option)]
        if any(self.tells(text) for text in (shown["prompt"], shown.get("sum", ""), shown.get("about", ""), *labels)):
            return None
        return {**shown, "log": self.lines(asked["log"])}

    def between_known(self, step: dict[str, Any]) -> bool:
        """Whether the players know the numbers of both the step's actor and its target."""
        if "unit" not in step or "target" not in step:
            return False
        named = [*listed(step["unit"]), *listed(step["target"])]
        return all(unit.id in self.exact for name in named for unit in find(self.true.battle, name))


def listed(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


def names(units: Iterable[Unit]) -> set[str]:
    return {name for unit in units for name in (unit.name, unit.group) if name}
