"""A saved game as it is played: each change is on disk before the game in memory shows it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from warband.core.errors import Refused
from warband.core.scribe import Question
from warband.game import preferences, records
from warband.game.answers import read_answer
from warband.game.database import Database, StoreError
from warband.game.game import Game, Outcome
from warband.game.history import Entry, applied
from warband.game.records import Record
from warband.game.result import Result
from warband.game.stepping import understand

STALE = "The game changed just before that, so it was not done. Look again, and repeat it if it still holds."


class Sitting:
    """Each step names the revision that it was made on, so that a double tap or a stale screen cannot apply twice."""

    def __init__(self, database: Database, record: Record, game: Game) -> None:
        self.database = database
        self.record = record
        self.game = game
        self.id = record.id
        self.deleted = False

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

    def attempt(
        self, step: str, keys: Mapping[str, Any], revision: int | str, player: str | None = None
    ) -> Result | None:
        """Do a step. None means that it waits on `question`."""
        with self.database.lock:
            self.require_current(revision)
            if self.question:
                raise Refused("A question is open. Answer it, or cancel it, first.")
            return self.play(understand(self.game.system, step, keys, None).to_dict(), {})

    def answer(self, answer: Mapping[str, Any] | str, revision: int | str, player: str | None = None) -> Result | None:
        """Answer the open question. If the answer is refused, the question stays open."""
        with self.database.lock:
            self.require_current(revision)
            if not (pending := self.pending):
                raise Refused("No question is open.")
            given = {pending["question"]["key"]: read_answer(pending["question"], answer)}
            return self.play(pending["step"], pending["answers"] | given)

    def cancel(self) -> None:
        """Drop the step that waits on the open question."""
        with self.database.lock:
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

    def require_current(self, revision: int | str) -> None:
        if revision != self.revision:
            raise Refused(STALE)

    def play(self, step: dict[str, Any], answers: dict[str, Any]) -> Result | None:
        keys = {key: value for key, value in step.items() if key != "do"}
        asks = preferences.asking(self.preferences, self.game.battle, set(), step)
        try:
            outcome = self.game.rehearse(step["do"], keys, answers, asks)
        except Question as question:
            self.save({"pending": {"step": step, "answers": answers, "question": question.asked}})
            return None
        return self.keep(outcome)

    def keep(self, outcome: Outcome) -> Result:
        self.save({"pending": None}, outcome.entry, snapshot=outcome.snapshot, cursor=self.game.cursor + 1)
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
