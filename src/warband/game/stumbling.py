"""A player's move into a hidden unit: it stops short, and the unit is revealed."""

from dataclasses import replace
from typing import Any

from warband.core.errors import Refused
from warband.core.measure import box_gap
from warband.core.scribe import Asks, Question
from warband.core.snapshot import Snapshot
from warband.core.units import ACTIVE, Unit
from warband.game.game import Game, Outcome
from warband.game.history import Entry, difference
from warband.game.result import Result
from warband.game.veil import Veil

Step = dict[str, Any]
MOST_STOPS = 20


def rehearsed(game: Game, step: Step, answers: dict[str, Any] | None = None, asks: Asks | None = None) -> Outcome:
    return game.rehearse(step["do"], {key: value for key, value in step.items() if key != "do"}, answers, asks)


def ending(game: Game, step: Step, mover: Unit) -> list[int] | None:
    """The mover's squares after the step, or None where that cannot be told. Raises what the step raises."""
    try:
        moved = rehearsed(game, step, None, lambda *_: False).battle.units[mover.id]
    except Question:
        return None
    return list(moved.squares) if moved.status == ACTIVE else None


def goes_as_seen(game: Game, step: Step, mover: Unit, expected: list[int] | None) -> bool:
    try:
        squares = ending(game, step, mover)
    except Refused:
        return False
    return squares is None or expected is None or squares == expected


def obstacle(veil: Veil, step: Step, mover: Unit) -> Unit | None:
    """The hidden unit that the step runs into. Raises Refused if the step is illegal even as the player sees things."""
    expected, battle = ending(veil.game, step, mover), veil.true.battle
    hidden = [unit for unit in battle.units if unit.hidden and unit.status == ACTIVE and battle.on_board(unit)]
    if (
        not hidden
        or expected in (None, list(mover.squares))
        or not battle.acting(battle.rules.turn_owner(battle, mover))
    ):
        return None
    if goes_as_seen(veil.true, step, mover, expected):
        return None
    hidden.sort(key=lambda unit: box_gap(mover, unit))
    for count, unit in enumerate(hidden, 1):
        if not goes_as_seen(veil.lifted([one.id for one in hidden[:count]]), step, mover, expected):
            return unit
    return None


def with_revealed(game: Game, index: int) -> Game:
    units = list(game.snapshot["units"])
    units[index] = {**units[index], "spec": {**units[index]["spec"], "hidden": False}}
    snapshot: Snapshot = {**game.snapshot, "units": units}
    revealed = Game(snapshot, game.seed)
    revealed.cursor = game.cursor
    return revealed


def stopped_short(veil: Veil, step: Step, mover: Unit, hidden: Unit) -> Step | None:
    """The move that ends beside the hidden unit, on the near side. None if the mover is already as close as it gets."""
    game, known = with_revealed(veil.true, hidden.id), veil.lifted([hidden.id]).battle
    name = "move" if "target" in step else step["do"]
    kept = {} if "target" in step else {key: value for key, value in step.items() if key not in ("to", "via", "do")}
    keys = {**kept, "unit": mover.name}
    theirs, own = known.grid.points(hidden.squares), known.grid.points(mover.squares)

    def steps_from(squares: list[list[int]], to: list[int]) -> int:
        return min(max(abs(x - to[0]), abs(y - to[1])) for x, y in squares)

    def straightness(to: list[int]) -> int:
        return sum(min((x - to[0]) ** 2 + (y - to[1]) ** 2 for x, y in squares) for squares in (own, theirs))

    squares = game.system.destinations(known, known.units[mover.id], name, keys)
    squares.sort(key=lambda to: (steps_from(theirs, to), steps_from(own, to), straightness(to)))
    if min(steps_from(theirs, square) for square in own) <= 1:
        return None
    for to in squares[:MOST_STOPS]:
        stop = {"do": name, **keys, "to": to} | ({"fit": True} if name == "move" or step.get("fit") else {})
        if goes_as_seen(game, stop, mover, None):
            return stop
    return None


def stumble(game: Game, found: list[int], step: Step | None, answers: dict[str, Any], asks: Asks) -> Outcome:
    """One step, to undo as one: the move as far as it got, and the discovery. `found` is [mover, hidden unit]."""
    mover, hidden = (game.battle.units[index].name for index in found)
    revealed = with_revealed(game, found[1])
    if step:
        outcome = rehearsed(revealed, step, answers, asks)
    else:
        result = Result({"do": "set", "unit": [hidden], "hidden": False}, [], [])
        outcome = Outcome(Entry(result, {}), revealed.snapshot, revealed.battle)
    text = f"{mover} runs into {hidden}, and stops."
    line = {"rule": "base", "text": text, "secret": "", "units": [mover, hidden], "hidden": False, "sums": []}
    result = replace(outcome.entry.result, log=[*outcome.entry.result.log, line])
    return replace(outcome, entry=Entry(result, difference(game.snapshot, outcome.snapshot)))
