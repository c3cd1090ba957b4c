"""The print button's request."""

import asyncio
import base64

from warband.game.game import Game
from warband.table.hub import Json, Viewer, request


@request("sheets")
async def print_sheets(viewer: Viewer, units: list[str], paper: str, blank: bool) -> Json:
    # A copy, because play goes on while it is drawn.
    game = Game(viewer.sitting.game.snapshot, 0)

    def draw() -> bytes:
        from warband.sheets import sheets

        return sheets(game, units, paper, blank)

    return {"pdf": base64.b64encode(await asyncio.to_thread(draw)).decode()}
