"""Routes that export and import a campaign. A file comes in pieces, since it may be larger than one upload."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from warband.core.errors import InvalidFile, Refused
from warband.game.campaign import Campaign
from warband.game.campaign_file import require_small, scratch
from warband.game.store import StoreError
from warband.table.hub import Table


def add_routes(table: Table) -> None:
    from nicegui import app

    arriving: dict[str, TemporaryDirectory[str]] = {}

    def exported(campaign: str) -> bytes:
        with scratch("The campaign", "exported") as folder:
            Campaign(table.store, campaign).export(folder / "campaign")
            return (folder / "campaign").read_bytes()

    def received(piece: bytes, name: str, at: int, size: int) -> str | None:
        """The campaign's id, once the last piece is in."""
        require_small(name, max(size, at + len(piece)))
        if at == 0:
            for earlier in list(arriving):
                arriving.pop(earlier).cleanup()
            arriving[name] = TemporaryDirectory()
        path = Path(arriving[name].name, "campaign") if name in arriving else None
        if path is None or at != (path.stat().st_size if at else 0):
            raise InvalidFile(f"{name}: the upload was interrupted. Import it again.")
        with path.open("ab") as file:
            file.write(piece)
        if at + len(piece) < size:
            return None
        with arriving.pop(name):
            return Campaign.load(table.store, path, name).roster.id

    @app.get("/campaign/{campaign}")
    async def export(campaign: str) -> Response:
        try:
            return Response(await asyncio.to_thread(exported, campaign), media_type="application/zip")
        except (InvalidFile, Refused, StoreError) as error:
            return JSONResponse({"error": str(error)}, 409)

    @app.post("/campaign")
    async def receive(request: Request, name: str, at: int, size: int) -> Response:
        try:
            id = await asyncio.to_thread(received, await request.body(), name, at, size)
        except (InvalidFile, Refused, StoreError, OSError) as error:
            return JSONResponse({"error": str(error)})
        table.push()
        return JSONResponse({"result": {"id": id}})
