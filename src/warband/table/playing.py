"""Requests that play a battle: steps, answers, undo, and the previews that go before a step."""

from collections.abc import Callable
from typing import Any

from warband.core.errors import Refused
from warband.core.muster import find
from warband.core.snapshot import restore
from warband.core.system import Offer
from warband.core.units import NOBODY
from warband.game.game import Game
from warband.game.stepping import steps_of
from warband.table.hub import LOG_PAGE, Json, Viewer, request
from warband.table.view import in_turn


def following(viewer: Viewer, change: Callable[[], object]) -> None:
    """When the turn passes, the card goes back to whoever is active."""

    def turn() -> tuple[int, str]:
        battle = viewer.sitting.game.battle
        active = battle.active()
        return battle.round, active.name if active else ""

    before = turn()
    change()
    if turn() != before:
        viewer.selected = None


@request("do")
def do(viewer: Viewer, step: str, keys: Json, revision: int) -> None:
    following(viewer, lambda: viewer.sitting.attempt(step, keys, revision))


@request("answer")
def answer(viewer: Viewer, answer: Json | str, revision: int) -> None:
    following(viewer, lambda: viewer.sitting.answer(answer, revision))


@request("cancel")
def cancel(viewer: Viewer) -> None:
    viewer.sitting.cancel()


@request("undo")
def undo(viewer: Viewer, revision: int) -> None:
    following(viewer, lambda: viewer.sitting.undo(revision))


@request("redo")
def redo(viewer: Viewer, revision: int) -> None:
    following(viewer, lambda: viewer.sitting.redo(revision))


@request("prefer")
def prefer(viewer: Viewer, **changes: Any) -> None:
    viewer.sitting.prefer(**changes)


@request("select")
def select(viewer: Viewer, unit: str | None) -> None:
    viewer.selected = unit


@request("earlier")
def earlier(viewer: Viewer) -> None:
    viewer.log_depth += 4 * LOG_PAGE


@request("facts")
def facts(viewer: Viewer, unit: str) -> Json:
    """What `set` would overwrite: the unit as written, and its state."""
    game = viewer.sitting.game
    found = find(game.battle, unit)[0]
    now = game.to_dict()["units"][found.name]
    state = {name: now.get(name) for name in ("hp", "max_hp", "status", "leader", "members")}
    return {"speed": found.speed, **found.spec, **state}


def way_to_move(game: Game, name: str) -> Offer | None:
    """What a drag means in the unit's own turn. At any other time the GM is only setting it down."""
    unit = find(game.battle, name)[0]
    if not in_turn(game, unit):
        return None
    return next((offer for offer in game.offers(name) if offer.pick == "to"), None)


@request("reach")
def reach(viewer: Viewer, unit: str, step: str = "", keys: Json | None = None) -> Json:
    game = viewer.sitting.game
    if not step:
        offer = way_to_move(game, unit)
        if offer is None:
            return {"squares": None}
        step, keys = offer.step, offer.keys
    mover = find(game.battle, (keys or {}).get("unit", unit))[0]
    return {"squares": game.system.destinations(game.battle, mover, step, keys or {})}


@request("landing")
def landing(viewer: Viewer, unit: str, at: list[int], freely: bool) -> Json:
    """The step that a drag stands for."""
    game = viewer.sitting.game
    if not freely and (offer := way_to_move(game, unit)):
        fits = any(key.name == "fit" for key in steps_of(game.system)[offer.step].keys)
        return {"step": offer.step, "keys": {**offer.keys, "to": at, **({"fit": True} if fits else {})}}
    keys: Json = {"unit": unit, "at": at}
    try:
        game.rehearse("set", keys)
    except Refused:
        # Where its block does not fit, a squad or troop finds another shape.
        battle = restore(game.system, game.snapshot)
        body = find(battle, unit)[0]
        if body.shapeable and body.carrier == NOBODY:
            squares = battle.rules.room_for(battle, body, battle.grid.locate(at))
            if len(squares) > 0:
                battle.put(body, squares)
                keys = {"unit": unit, **game.system.whereabouts(battle, body)}
    return {"step": "set", "keys": keys}


@request("template")
def template(viewer: Viewer, keys: Json) -> Json:
    game = viewer.sitting.game
    squares, units = game.system.template(game.battle, find(game.battle, keys["unit"])[0], keys)
    return {"squares": squares, "units": units}
