"""A saved game as it is played: each change is on disk before the game in memory shows it."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from warband.core.errors import Refused
from warband.core.muster import find
from warband.core.scribe import Question
from warband.core.units import Unit
from warband.game import preferences, records
from warband.game.answers import read_answer
from warband.game.database import Database, StoreError
from warband.game.game import Game, Outcome
from warband.game.history import Entry, applied
from warband.game.holding import THE_GM, Holding
from warband.game.permission import NOT_NOW, has_turn, may_cancel, players_answer, players_step
from warband.game.records import Record
from warband.game.result import Result
from warband.game.showing import whole_view
from warband.game.stepping import understand
from warband.game.stumbling import obstacle, rehearsed, stopped_short, stumble
from warband.game.veil import Veil

STALE = "The game changed just before that, so it was not done. Look again, and repeat it if it still holds."


class Sitting:
    """Each step names the revision that it was made on, so that a double tap or a stale screen cannot apply twice."""

    def __init__(self, database: Database, record: Record, game: Game) -> None:
        self.database = database
        self.record = record
        self.game = game
        self.id = record.id
        self.deleted = False
        self.drawn: Veil | None = None  # for this revision, once a player has needed it

    @property
    def revision(self) -> int:
        return self.record.revision

    @property
    def pending(self) -> dict[str, Any] | None:
        """The step that waits on the open question, with the answers so far."""
        return self.record.desk.get("pending")

    @property
    def question(self) -> dict[str, Any] | None:
        return self.pending["question"] if self.pending else None

    @property
    def preferences(self) -> dict[str, Any]:
        return preferences.changed(self.record.desk.get("preferences", {}), {})

    def prefer(self, **changes: Any) -> None:
        with self.database.lock:
            self.save({"preferences": preferences.changed(self.preferences, changes)})

    # Players

    @property
    def holding(self) -> Holding:
        return Holding(**self.record.desk.get("holding", {}))

    @property
    def veil(self) -> Veil:
        with self.database.lock:
            self.drawn = self.drawn or Veil(self.game, self.holding)
            return self.drawn

    @property
    def holders(self) -> dict[str, str]:
        """The player who holds each unit, by its name. For the GM."""
        return {self.game.battle.units[index].name: player for index, player in self.veil.holders.items()}

    def claim(self, player: str, unit: str) -> None:
        """A player takes a PC, or a PC's follower, and with it those that it leads."""
        with self.database.lock:
            units = [self.game.battle.units[one.id] for one in find(self.veil.game.battle, unit)]
            wanted = [one for one in units if not self.veil.holds(player, one)]
            if taken := [one.name for one in wanted if not self.holding.free(self.game.battle, one)]:
                raise Refused(f"{taken[0]} is not free to take. Ask the GM for it.")
            self.hand(wanted, player)

    def release(self, player: str) -> None:
        """All that the player holds is free again."""
        with self.database.lock:
            claims = {index: holder for index, holder in self.holding.claims.items() if holder != player}
            self.hold(claims=claims, rolling=[one for one in self.holding.rolling if one != player])

    def give(self, unit: str, player: str | None) -> None:
        """The GM hands any unit to a player, or with None leaves it free to be claimed."""
        with self.database.lock:
            self.hand(find(self.game.battle, unit), player)

    def take_back(self, unit: str) -> None:
        """The GM plays it from now on, and no player can claim it until it is given."""
        self.give(unit, THE_GM)

    def hand(self, units: list[Unit], player: str | None) -> None:
        holding, ids = self.holding, [str(unit.id) for unit in units]
        claims = {index: holder for index, holder in holding.claims.items() if index not in ids}
        if player is not None:
            claims |= dict.fromkeys(ids, player)
        side = self.veil.party or (units[0].spec["side"] if player and units else "")
        self.hold(claims=claims, side=side)

    def hold(self, **changes: Any) -> None:
        if (holding := replace(self.holding, **changes)) != self.holding:
            self.save({"holding": asdict(holding)})

    def roll_own(self, player: str, real_dice: bool) -> None:
        """Whether this player is asked for their units' dice."""
        with self.database.lock:
            if player not in self.veil.holders.values():
                raise Refused("Take a unit first.")
            self.hold(rolling=[one for one in self.holding.rolling if one != player] + [player] * real_dice)

    # Steps

    def attempt(
        self, step: str, keys: Mapping[str, Any], revision: int | str, player: str | None = None
    ) -> Result | None:
        """Do a step. None means that it waits on `question`.

        A player's `revision` is that of their view, and only their view tells them what came of the step.
        """
        with self.database.lock:
            self.require_current(revision, player)
            if player is not None:
                self.for_player(self.players_plan(player, step, keys))
                return None
            if self.question:
                raise Refused("A question is open. Answer it, or cancel it, first.")
            return self.play({"step": understand(self.game.system, step, keys, None).to_dict(), "answers": {}})

    def answer(self, answer: Mapping[str, Any] | str, revision: int | str, player: str | None = None) -> Result | None:
        """Answer the open question. If the answer is refused, the question stays open."""
        with self.database.lock:
            self.require_current(revision, player)
            if player is not None:
                answer = players_answer(self.veil.question(self.pending, player), answer)
            if not (pending := self.pending):
                raise Refused("No question is open.")
            given = {pending["question"]["key"]: read_answer(pending["question"], answer)}
            plan = {**pending, "answers": pending["answers"] | given}
            if player is None:
                return self.play(plan)
            self.for_player(plan, answering=True)
            return None

    def players_plan(self, player: str, name: str, keys: Mapping[str, Any]) -> dict[str, Any]:
        step, actors = players_step(self.veil, player, name, keys)
        battle = self.game.battle
        mover = battle.units[actors[0].id]
        hidden = obstacle(self.veil, step, mover)
        if self.question or not has_turn(battle, mover):
            raise Refused(NOT_NOW)
        plan = {"step": step, "answers": {}, "by": player}
        if hidden is None:
            return plan
        return plan | {"step": stopped_short(self.veil, step, mover, hidden), "found": [mover.id, hidden.id]}

    def for_player(self, plan: dict[str, Any], answering: bool = False) -> None:
        """The step was legal as the player sees things, so a refusal now comes of a secret, or of their answer."""
        try:
            self.play(plan)
        except Refused as refusal:
            if answering and not refusal.rule and not self.veil.tells(refusal.reason):
                raise
            raise Refused(NOT_NOW) from None

    def cancel(self, player: str | None = None) -> None:
        """Drop the step that waits on the open question. A player can drop their own, until a die is cast."""
        with self.database.lock:
            if player is not None and not may_cancel(self.veil, self.pending, player):
                raise Refused("Only the GM can take that back.")
            if self.pending:
                self.save({"pending": None})

    def undo(self, revision: int | str) -> Result | None:
        """Take back the last step. With a question open, that is the step which waits on it."""
        with self.database.lock:
            self.require_current(revision)
            if self.pending:
                self.cancel()
                return None
            if self.game.cursor > 0:
                self.save_travel(self.game.cursor - 1, False)
            return self.game.undo()

    def redo(self, revision: int | str) -> Result:
        with self.database.lock:
            self.require_current(revision)
            if self.game.cursor < len(self.game.entries):
                self.save_travel(self.game.cursor, True)
            return self.game.redo()

    def require_current(self, revision: int | str, player: str | None = None) -> None:
        current = self.revision if player is None else whole_view(self.veil, self.pending, player)["revision"]
        if revision != current:
            raise Refused(STALE)

    def play(self, plan: dict[str, Any]) -> Result | None:
        """`plan` holds the `step`, the `answers` so far, the player that it is `by`, and what their move `found`."""
        step, answers = plan["step"], plan["answers"]
        asks = preferences.asking(self.preferences, self.game.battle, self.holding, step or {})
        try:
            if "found" in plan:
                outcome = stumble(self.game, plan["found"], step, answers, asks)
            else:
                outcome = rehearsed(self.game, step, answers, asks)
        except Question as question:
            self.save({"pending": {**plan, "question": question.asked}})
            return None
        if "by" in plan and step and "what" in step:
            for line in outcome.entry.result.log:
                line["players_words"] = step["what"] in line["text"] and line["units"] == [step["unit"]]
        return self.keep(outcome)

    def keep(self, outcome: Outcome) -> Result:
        # An undone unit's id goes to the next that joins, who must not inherit its player.
        claims = {
            index: player for index, player in self.holding.claims.items() if int(index) < len(self.game.battle.units)
        }
        desk = {"pending": None, "holding": asdict(replace(self.holding, claims=claims))}
        self.save(desk, outcome.entry, snapshot=outcome.snapshot, cursor=self.game.cursor + 1)
        self.game.keep(outcome)
        return outcome.entry.result

    def save_travel(self, index: int, forward: bool) -> None:
        snapshot = applied(self.game.snapshot, self.game.entries[index].change, forward)
        self.save({"pending": None}, snapshot=snapshot, cursor=index + forward)

    def save(self, desk: dict[str, Any], entry: Entry | None = None, **changes: Any) -> None:
        if self.deleted:
            raise StoreError("This game has been deleted.")
        old = self.record
        record = replace(old, desk=old.desk | desk, revision=old.revision + 1, updated=records.now(), **changes)
        with self.database.transaction() as sql:
            records.write(sql, record, [entry] if entry else [], old.cursor)
        self.record = record
        self.drawn = None
