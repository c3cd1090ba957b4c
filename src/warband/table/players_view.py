"""What a phone and the shared screen show. It has the shape of the GM's view, so the same scripts draw it."""

from functools import cache

from warband.core.system import System
from warband.game.permission import PLAYERS_KEYS, open_to_players
from warband.game.showing import digest
from warband.game.sitting import Sitting
from warband.game.stepping import steps_of
from warband.game.view import player_focus, player_view
from warband.table.hub import Json, Viewer
from warband.table.players_room import room_of
from warband.table.view import key_view


@cache
def system_view(system: System) -> Json:
    """With no `rules`, so that no page offers to overrule one."""
    steps = {
        name: {
            "help": step.help,
            "modifies": [],
            "keys": [key_view(key) for key in step.keys if key.name in PLAYERS_KEYS],
        }
        for name, step in steps_of(system).items()
        if open_to_players(step)
    }
    return {"name": system.name, "title": system.title, "rule_names": system.rule_names, "steps": steps}


def battle_view(sitting: Sitting, player: str | None) -> Json:
    view = player_view(sitting, player)
    held = set(view["yours"])
    units = [
        unit | {"movable": unit["acting"] and not held.isdisjoint((unit["name"], *unit["riders"]))}
        for unit in view["units"]
    ]
    system = system_view(sitting.game.system)
    page = {"screen": "battle", "battle": digest(sitting.id), "pictures": "players/picture/"}
    return {**view, **page, "system": system, "units": units}


def screen_view(viewer: Viewer) -> Json:
    sitting, qr = room_of(viewer.table).look(), viewer.table.server.players_qr()
    if sitting is None:
        return {"screen": "waiting", "qr": qr}
    view = battle_view(sitting, None)
    return view | {"qr": qr, "focus": view["active"] and player_focus(sitting.veil, None, view["active"])}


def phone_view(viewer: Viewer) -> Json:
    if "player" not in viewer.notes:
        return {"screen": "greeting"}
    sitting, player = room_of(viewer.table).look(), viewer.notes["player"]
    if sitting is None:
        return {"screen": "waiting"}
    view = battle_view(sitting, player)
    name = in_focus(viewer, view)
    if name is None:
        return view | {"focus": None}
    focus = player_focus(sitting.veil, player, name) | {"selected": name == viewer.selected}
    if name not in view["yours"] and view["active"] in view["yours"]:
        focus["offers"] = aimed_at(player_focus(sitting.veil, player, view["active"])["offers"], name)
    return view | {"focus": focus}


def aimed_at(offers: list[Json], name: str) -> list[Json]:
    """What the player may do to the unit that they have tapped."""
    legal = [offer for offer in offers if offer["pick"] == "target" and not offer["why_not"]]
    return [offer | {"targets": [(name, "")]} for offer in legal if (name, "") in offer["targets"]]


def in_focus(viewer: Viewer, view: Json) -> str | None:
    """The unit that was tapped during this turn; or the player's own, the one that is acting first."""
    turn = [view["battle"], view["round"], view["active"]]
    if turn != viewer.notes.get("turn"):
        viewer.notes["turn"], viewer.selected = turn, None
    units = {unit["name"]: unit for unit in view["units"]}
    if viewer.selected in units:
        return viewer.selected
    own = [units[name] for name in view["yours"]]
    own.sort(key=lambda unit: (unit["name"] != view["active"], not unit["acting"], unit["status"] != "active"))
    name: str | None = own[0]["name"] if own else view["active"]
    return name
