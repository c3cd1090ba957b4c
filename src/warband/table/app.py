"""The table's pages and routes, and the function that serves them."""

import contextlib
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from warband.core.errors import InvalidFile, Refused
from warband.game.game import load
from warband.game.store import Store, StoreError
from warband.table import server
from warband.table.campaign_view import campaign_view
from warband.table.guard import Role, role_of
from warband.table.hub import Json, Table
from warband.table.pictures import picture_response
from warband.table.players import open_page
from warband.table.players_gm import audience_view
from warband.table.reading import read_dropped
from warband.table.view import gm_view

# Importing one of these registers its requests. If it has `add_routes(table)`, that is called too.
FEATURES = (
    "battles",
    "playing",
    "commands",
    "reading",
    "foresight",
    "foresight_odds",
    "printing",
    "players",
    "campaign",
    "campaign_file",
)


def serve(file: str | None, data: Path, port: int, open_browser: bool, share: bool) -> None:
    """Serve until Ctrl+C. With `file`, the table opens on a new battle made from that encounter."""
    game = load(file) if file else None
    with contextlib.closing(Store(data)) as store:

        def add_pages(running: server.Server) -> None:
            table = Table(store, running)
            if game:
                table.current = store.create(game)
            add_routes(table, table.current.id if table.current else "")

        server.run(add_pages, data=data, port=port, open_browser=open_browser, share=share)


def add_routes(table: Table, first: str) -> None:
    from nicegui import app, ui

    from warband.table.pages import connect

    for feature in FEATURES:
        getattr(import_module(f"warband.table.{feature}"), "add_routes", lambda _: None)(table)

    @ui.page("/")
    async def home(request: Request, battle: str = first) -> Response | None:
        if role_of(request) is not Role.GM:
            open_page(table, request)
            return None
        viewer = connect(
            table, request, "gm.js", lambda viewer: gm_view(viewer) | audience_view(viewer) | campaign_view(viewer)
        )
        try:
            if battle:
                table.show(viewer, table.store.open(battle))
        except (Refused, StoreError) as error:
            viewer.send({"notice": str(error)})
        table.push()
        return None

    # Files come by HTTP, since they may be larger than a socket's message.
    @app.post("/read")
    async def read(request: Request, name: str, system: str = "") -> Response:
        return _answered(partial(read_dropped, await request.body(), name, system))

    @app.post("/picture")
    async def put_picture(request: Request) -> Response:
        picture = await request.body()
        return _answered(lambda: {"id": table.store.put_picture(picture)})

    @app.get("/picture/{picture}")
    async def get_picture(picture: str) -> Response:
        return picture_response(table.store, picture)


def _answered(work: Callable[[], Json]) -> Response:
    try:
        return JSONResponse({"result": work()})
    except (InvalidFile, Refused, StoreError) as error:
        return JSONResponse({"error": str(error)})
