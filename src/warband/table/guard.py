"""Who may reach the table: one ASGI middleware in front of every page, file and websocket.

A link's first path segment is its secret, and the secret alone gives the role. There are no cookies, so the
GM's page and the players' page can be open in one browser without either borrowing the other's role.
"""

import re
import secrets
import tempfile
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warband.files.text import MOST_BYTES

# Players reach "/" and these. Any other route is the GM's, so a new one cannot leak by oversight.
PLAYERS_PATHS = ("/players/", "/static/", "/_nicegui/", "/_nicegui_ws/")

# NiceGUI needs inline scripts and eval. It needs no handler attributes, which are what injected markup would use.
POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; script-src-attr 'none'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
WRONG_LINK = "This link does not open the table. Use the one that Warband printed, or ask the GM for the QR code."


class Role(StrEnum):
    GM = "gm"
    PLAYERS = "players"


def role_of(request: Mapping[str, Any]) -> Role:
    """The role of a request, or an ASGI scope, that has passed the guard."""
    return Role(request["warband.role"])


def prefix_of(request: Mapping[str, Any]) -> str:
    """What this request's URLs start with, as in f"{prefix_of(request)}/static/board.js"."""
    return str(request["warband.prefix"])


def keep_secret(folder: Path, role: Role) -> str:
    """The role's secret, made on first use and kept so that links outlast a restart."""
    path = folder / f"{role}.secret"
    if path.exists() and re.fullmatch(rb"[\w-]{22}", kept := path.read_bytes()):
        return kept.decode()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    secret = secrets.token_urlsafe(16)
    # A temporary file is readable by its owner alone from the moment that it is made.
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        file.write(secret.encode())
    Path(file.name).replace(path)
    return secret


@dataclass(frozen=True)
class Guard:
    """Lets through only a request with a known secret, under one of `hosts`, from the table's own pages.

    The app sees the path without the secret. `owner` gives the role of a NiceGUI client id, if that client exists.
    """

    app: ASGIApp
    roles: Mapping[str, Role]
    hosts: Collection[str]
    owner: Callable[[str], Role | None]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        secret, slash, rest = scope["path"].removeprefix("/").partition("/")
        role = self._role(secret)
        path = f"/{rest}"
        send = _with_headers(send, host if host in self.hosts else "localhost")

        if host not in self.hosts or not _from_own_page(headers) or not role or not self._may(role, path, scope):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await PlainTextResponse(WRONG_LINK, 403)(scope, receive, send)
        if scope["type"] == "http" and (answer := _early_answer(headers, f"/{secret}/" if not slash else "")):
            return await answer(scope, receive, send)

        inner = {**scope, "path": path, "raw_path": None, "warband.role": role, "warband.prefix": f"/{secret}"}
        # NiceGUI puts this in front of every URL that it writes.
        MutableHeaders(scope=inner)["x-forwarded-prefix"] = f"/{secret}"
        return await self.app(inner, receive, send)

    def _role(self, offered: str) -> Role | None:
        given = offered.encode(errors="replace")
        return next((role for key, role in self.roles.items() if secrets.compare_digest(key.encode(), given)), None)

    def _may(self, role: Role, path: str, scope: Scope) -> bool:
        if role is Role.PLAYERS and path != "/" and not path.startswith(PLAYERS_PATHS):
            return False
        clients = re.findall(r"^/_nicegui/client/([^/]*)", path)
        if path.startswith("/_nicegui_ws"):
            query = QueryParams(scope["query_string"])
            clients = query.getlist("client_id")
            # A socket that names no client may later join any.
            if not (clients and all(clients)):
                return False
            # Polling, or upgrading by "sid", would let a request join a connection that another role opened.
            if scope["type"] != "websocket" or "sid" in query:
                return False
        # An unknown client is a page from before a restart. NiceGUI must hear from it, to make it reload.
        return all(self.owner(client) in (role, None) for client in clients)


def _from_own_page(headers: Headers) -> bool:
    own = f"http://{headers['host']}"
    return headers.get("origin", own) == own and headers.get("sec-fetch-site", "none") in ("none", "same-origin")


def _early_answer(headers: Headers, redirect: str) -> ASGIApp | None:
    if "transfer-encoding" in headers:
        return PlainTextResponse("An upload must state its size.", 411, {"Connection": "close"})
    if int(headers.get("content-length", "0")) > MOST_BYTES:
        message = f"The upload is larger than {MOST_BYTES // 1_000_000} MB."
        return PlainTextResponse(message, 413, {"Connection": "close"})
    return RedirectResponse(redirect) if redirect else None


def _with_headers(send: Send, host: str) -> Send:
    async def guarded(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(HEADERS)
            # Appended, so that a route can add a stricter policy of its own, such as "sandbox" for an upload.
            headers.append("Content-Security-Policy", POLICY.format(host=host))
            headers.setdefault("Cache-Control", "no-store")
        await send(message)

    return guarded
