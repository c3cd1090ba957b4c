"""The players' pages, and all that they may ask. Every answer is worked out behind the veil."""

import asyncio
import re

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from warband.core.errors import Refused
from warband.game.permission import own_units
from warband.game.sitting import Sitting
from warband.game.stepping import steps_of
from warband.game.veil import Veil
from warband.game.view import player_destinations, player_focus, player_odds, player_template
from warband.table.guard import Role, role_of
from warband.table.hub import Json, Table, Viewer, request
from warband.table.pictures import picture_response
from warband.table.players_room import room_of
from warband.table.players_view import phone_view, screen_view

TOKEN = re.compile(r"[0-9a-f]{32}")
LONGEST_NAME = 30
MOST_PLAYERS = 200


def add_routes(table: Table) -> None:
    from nicegui import app, ui

    @ui.page("/players/screen")
    async def screen(request: Request) -> Response | None:
        if role_of(request) is not Role.PLAYERS:
            return PlainTextResponse("Open the shared screen from the Players panel.", 404)
        open_page(table, request, True)
        return None

    @app.get("/players/picture/{picture}")
    async def shown_picture(picture: str) -> Response:
        shown = room_of(table).shown
        if shown is None or shown.game.battle.setup.get("picture", {}).get("image") != picture:
            return PlainTextResponse("There is no such picture.", 404)
        return picture_response(table.store, picture)


def open_page(table: Table, request: Request, shared: bool = False) -> None:
    """A phone's page, or the shared screen."""
    from nicegui import ui

    from warband.table.pages import connect

    script, draw = ("players-screen.js", screen_view) if shared else ("players-phone.js", phone_view)
    viewer = connect(table, request, script, draw)
    if shared:
        viewer.notes["screen"] = True
    # The GM's page says who is here.
    ui.context.client.on_delete(lambda: table.push())
    table.push()


def seat(viewer: Viewer) -> tuple[Sitting, str]:
    shown = room_of(viewer.table).shown
    if shown is None or "player" not in viewer.notes:
        raise Refused("This page has no seat at a battle.")
    return shown, viewer.notes["player"]


def veiled(viewer: Viewer) -> tuple[Veil, str]:
    sitting, player = seat(viewer)
    return sitting.veil, player


@request("hello", Role.PLAYERS)
def hello(viewer: Viewer, player: str, name: str = "") -> None:
    """`player` is a token that the phone made up and keeps. It is never sent to another player."""
    room = room_of(viewer.table)
    if not TOKEN.fullmatch(player):
        raise Refused("This page's token is damaged. Clear its site data, and open it again.")
    if player not in room.names and len(room.names) >= MOST_PLAYERS:
        raise Refused("The table is full.")
    room.greet(player, " ".join(name.split())[:LONGEST_NAME])
    viewer.notes["player"] = player


@request("take", Role.PLAYERS)
def take(viewer: Viewer, unit: str) -> None:
    sitting, player = seat(viewer)
    sitting.claim(player, unit)


@request("leave", Role.PLAYERS)
def leave(viewer: Viewer) -> None:
    sitting, player = seat(viewer)
    sitting.release(player)


@request("roll", Role.PLAYERS)
def roll(viewer: Viewer, real_dice: bool) -> None:
    sitting, player = seat(viewer)
    sitting.roll_own(player, bool(real_dice))


@request("do", Role.PLAYERS)
def do(viewer: Viewer, step: str, keys: Json, revision: str) -> None:
    sitting, player = seat(viewer)
    sitting.attempt(step, keys, revision, player)


@request("answer", Role.PLAYERS)
def answer(viewer: Viewer, answer: Json | str, revision: str) -> None:
    sitting, player = seat(viewer)
    sitting.answer(answer, revision, player)


@request("cancel", Role.PLAYERS)
def cancel(viewer: Viewer) -> None:
    sitting, player = seat(viewer)
    sitting.cancel(player)


@request("select", Role.PLAYERS)
def select(viewer: Viewer, unit: str | None) -> None:
    viewer.selected = unit if isinstance(unit, str) else None


def way_to_move(viewer: Viewer, unit: str) -> Json:
    """The offer that a drag means. Where several share the space, it is that of the one on the card."""
    veil, player = veiled(viewer)
    riders: list[str] = next((one["riders"] for one in viewer.sent["units"] if one["name"] == unit), [])
    on_card = (viewer.sent["focus"] or {}).get("name")
    names = sorted((name for name in (unit, *riders) if name in viewer.sent["yours"]), key=lambda name: name != on_card)
    own_units(veil, player, names[0] if names else unit)
    moves = [one for name in names for one in player_focus(veil, player, name)["offers"] if one["pick"] == "to"]
    if not moves:
        raise Refused(f"{unit} cannot move now.")
    offer: Json = min(moves, key=lambda one: bool(one["why_not"]))
    return offer


@request("reach", Role.PLAYERS)
def reach(viewer: Viewer, unit: str, step: str = "", keys: Json | None = None) -> Json:
    offer: Json = {"step": step, "keys": keys or {}} if step else way_to_move(viewer, unit)
    return {"squares": player_destinations(*veiled(viewer), offer["step"], {"unit": unit, **offer["keys"]})}


@request("landing", Role.PLAYERS)
def landing(viewer: Viewer, unit: str, at: list[int], freely: bool) -> Json:
    """Only the GM sets a unit down `freely`."""
    offer = way_to_move(viewer, unit)
    keys = steps_of(seat(viewer)[0].game.system)[offer["step"]].keys
    return {
        "step": offer["step"],
        "keys": offer["keys"] | {"to": at} | {key.name: True for key in keys if key.name == "fit"},
    }


@request("template", Role.PLAYERS)
def template(viewer: Viewer, keys: Json) -> Json:
    squares, units = player_template(*veiled(viewer), keys)
    return {"squares": squares, "units": units}


@request("own-odds", Role.PLAYERS)
async def odds(viewer: Viewer, step: str, keys: Json) -> Json:
    """In a thread, so that no other page waits for it."""
    return await asyncio.to_thread(player_odds(*veiled(viewer), step, keys))
