"""Serves the table to this machine and, while it is shared, to the players' devices."""

import asyncio
import contextlib
import errno
import ipaddress
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import ifaddr
import uvicorn
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp

from warband.table.guard import Guard, Role, keep_secret, role_of

PORT = 8520
LOOPBACK = "127.0.0.1"
STATIC = Path(__file__).parent / "static"
# Adapters of containers, virtual machines and VPNs, which a phone in the room is unlikely to reach.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "virtual", "vmnet", "vmware", "vbox", "tun", "tap", "wg", "vpn")


class CannotServe(Exception):
    """The table cannot start, or cannot be shared. The message is for the user."""


def local_addresses() -> list[str]:
    """This machine's private IPv4 addresses, the likeliest to be the room's network first."""
    found = [
        (any(word in adapter.nice_name.lower() for word in VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and (address := ipaddress.ip_address(ip.ip)).is_private
        and not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


class Server:
    """The running table's links, and the switch that shares it."""

    def __init__(self, data: Path, port: int, share_on: str | None) -> None:
        try:
            self._secrets = {role: keep_secret(data, role) for role in Role}
        except OSError as error:
            raise CannotServe(f"{data}: cannot be used as the data folder: {error.strerror}.") from None
        self._socket = _listen(LOOPBACK, port)
        self._share_on = share_on
        self._switch = asyncio.Lock()
        self._sharing: tuple[uvicorn.Server, asyncio.Task[None]] | None = None
        self._app: ASGIApp
        self.port: int = self._socket.getsockname()[1]
        self.shared_address: str | None = None

    @property
    def gm_url(self) -> str:
        """Works on this machine only, so a player who reads it off the GM's screen gains nothing."""
        return self._url(LOOPBACK, Role.GM)

    @property
    def screen_url(self) -> str:
        """The shared screen on this machine, for a TV that is plugged into it. Works without sharing."""
        return f"{self._url(LOOPBACK, Role.PLAYERS)}players/screen"

    @property
    def players_url(self) -> str | None:
        """The link for phones, while the table is shared."""
        return self._url(self.shared_address, Role.PLAYERS) if self.shared_address else None

    def players_qr(self) -> str | None:
        """`players_url` as a QR code, for an image's `src`."""
        return _qr(self.players_url) if self.players_url else None

    def addresses(self) -> list[str]:
        """Where the table can be shared, the likeliest first."""
        return [self._share_on] if self._share_on else local_addresses()

    async def share(self, address: str | None = None) -> None:
        """Also listen on `address`, by default the likeliest, for players only."""
        address = address or next(iter(self.addresses()), None)
        if address is None:
            raise CannotServe("This machine is on no local network. Join the players' Wi-Fi, then share again.")
        async with self._switch:
            if address == self.shared_address:
                return
            listening = _listen(address, self.port)
            await self._close_shared()
            server = _SharedServer(self._config([Role.PLAYERS], [address], lifespan="off"))
            self._sharing = server, asyncio.create_task(server.serve([listening]))
            self.shared_address = address

    async def unshare(self) -> None:
        """Stop listening on the network, and drop the devices that are connected through it."""
        async with self._switch:
            await self._close_shared()

    async def _close_shared(self) -> None:
        if self._sharing:
            server, serving = self._sharing
            self._sharing = self.shared_address = None
            server.should_exit = True
            await serving

    def _url(self, address: str, role: Role) -> str:
        return f"http://{address}:{self.port}/{self._secrets[role]}/"

    def _config(self, roles: Sequence[Role], names: Sequence[str], **more: Any) -> uvicorn.Config:
        hosts = {name if self.port == 80 else f"{name}:{self.port}" for name in names}
        return uvicorn.Config(
            Guard(self._app, {self._secrets[role]: role for role in roles}, hosts, _owner),
            ws="wsproto",
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
            **more,
        )

    async def _serve(self, app: ASGIApp, share: bool) -> None:
        self._app = app
        if share:
            await self.share()
            print(f"Players join at {self.players_url}", flush=True)
        await uvicorn.Server(self._config(list(Role), [LOOPBACK, "localhost"])).serve([self._socket])


@cache
def _qr(url: str) -> str:
    """Black on white in either theme."""
    import segno

    return segno.make_qr(url, error="m").svg_data_uri(omitsize=True, light="#fff")


class _SharedServer(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C belongs to the main server."""
        yield


def run(
    add_pages: Callable[[Server], None],
    *,
    data: Path,
    port: int = PORT,
    open_browser: bool = True,
    share: bool = False,
    share_on: str | None = None,
) -> None:
    """Serve until Ctrl+C. `add_pages` registers the NiceGUI pages and routes; port 0 takes any free port.

    Import NiceGUI inside `add_pages`. It takes a second, in which the browser can already be starting.
    """
    server = Server(data, port, share_on)
    # Being told to stop ends as tidily as Ctrl+C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with server._socket, contextlib.suppress(KeyboardInterrupt):
        print(f"The table is at {server.gm_url}\nKeep this link to yourself. Ctrl+C closes the table.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[server.gm_url], daemon=True).start()
        app = _make_app(server, data)
        add_pages(server)
        asyncio.run(server._serve(app, share))


def _listen(address: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server((address, port))
    except OverflowError:
        raise CannotServe(f"There is no port {port}. Choose one from 1024 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Warband may be running already. Close it, or choose another port with --port."
            raise CannotServe(f"Port {port} is in use on {address}. {advice}") from None
        raise CannotServe(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None
    # Connections inherit this. Without it, a small update can wait 40 ms for the one before to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def _make_app(server: Server, data: Path) -> ASGIApp:
    os.environ["NICEGUI_STORAGE_PATH"] = str(data / "browser")
    from fastapi import FastAPI
    from nicegui import app, core, ui
    from starlette.staticfiles import StaticFiles

    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_exception_handler(404, _not_found)
    app.add_exception_handler(Exception, _went_wrong)
    app.on_shutdown(server.unshare)
    app.config.socket_io_js_transports = ["websocket"]
    for event, handler in core.sio.handlers["/"].items():
        if event not in ("connect", "disconnect", "handshake"):
            core.sio.on(event, _own_client_only(handler))
    outer = FastAPI(openapi_url=None)
    ui.run_with(
        outer,
        title="Warband",
        favicon="🛡",
        dark=None,
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=10,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return outer


def _own_client_only(handler: Callable[[str, Any], Any]) -> Callable[[str, Any], Any]:
    """NiceGUI believes the client id in each message. A socket may speak only for the client that it joined."""
    from nicegui import core

    def checked(sid: str, message: Any) -> Any:
        own = isinstance(message, dict) and message.get("client_id") in core.sio.rooms(sid)
        return handler(sid, message) if own else None

    return checked


def _owner(client_id: str) -> Role | None:
    from nicegui import Client

    client = Client.instances.get(client_id)
    return role_of(client.request) if client else None


def _not_found(request: Request, error: Exception) -> PlainTextResponse:
    return PlainTextResponse("There is no such page.", 404)


def _went_wrong(request: Request, error: Exception) -> PlainTextResponse:
    return PlainTextResponse("Something went wrong. The GM's terminal has the details.", 500)
