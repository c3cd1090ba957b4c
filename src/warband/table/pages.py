"""A page is an empty NiceGUI page, one script that draws it, and a viewer that keeps it up to date."""

import json
from collections.abc import Callable

from nicegui import events, ui
from starlette.requests import Request

from warband.table.guard import prefix_of, role_of
from warband.table.hub import Json, Table, Viewer
from warband.table.server import STATIC


def connect(table: Table, request: Request, script: str, draw: Callable[[Viewer], Json]) -> Viewer:
    """Call this inside a `ui.page`, set the viewer up, and then call its `refresh`."""
    client, static = ui.context.client, f"{prefix_of(request)}/static"
    sheets = "".join(f'<link rel="stylesheet" href="{static}/{path.name}">' for path in sorted(STATIC.glob("*.css")))
    ui.add_head_html(f'{sheets}<script type="module" src="{static}/{script}"></script>')

    def send(message: Json) -> None:
        # As a string to parse, so that no name is ever read as code.
        client.run_javascript(f"warband.receive({json.dumps(json.dumps(message, separators=(',', ':')))})")

    viewer = Viewer(table, role_of(request), draw, send)

    async def handle(event: events.GenericEventArguments) -> None:
        await table.handle(viewer, event.args)

    ui.on("request", handle)
    table.viewers.add(viewer)
    client.on_delete(lambda: table.viewers.discard(viewer))
    return viewer
