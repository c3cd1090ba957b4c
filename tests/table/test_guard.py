"""The guard and the server, as a real process on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
from playwright.sync_api import expect

from warband.table.guard import Role, keep_secret
from warband.table.server import CannotServe, local_addresses, run

SHARE_ON = "127.0.0.2"
APP = f"""
import sys
from pathlib import Path
from starlette.requests import Request
from warband.table.guard import role_of
from warband.table.server import run

def add_pages(server):
    from nicegui import app, ui
    presses = []

    @ui.page("/")
    def home(request: Request):
        ui.label(role_of(request)).classes("role")
        ui.button("Press", on_click=lambda: presses.append(role_of(request)))
        ui.button("Count", on_click=lambda: ui.label(f"Pressed by {{[str(role) for role in presses]}}"))
        ui.upload()

    @ui.page("/broken")
    def broken():
        raise ValueError("the lich is in the cellar")

    @app.post("/share")
    async def share(on: bool):
        await (server.share() if on else server.unshare())
        return [server.players_url, server.players_qr()]

run(add_pages, data=Path(sys.argv[1]), port=int(sys.argv[2]), open_browser=False, share_on="{SHARE_ON}")
"""
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
SOCKET = "_nicegui_ws/socket.io/?EIO=4&transport=websocket&client_id="


@contextmanager
def serving(folder, port=0):
    work, data = folder / "work", folder / "data"
    work.mkdir(exist_ok=True)
    command = [sys.executable, "-c", APP, str(data), str(port)]
    with subprocess.Popen(command, cwd=work, stdout=subprocess.PIPE, text=True) as process:
        try:
            gm = process.stdout.readline().split()[-1]
            port = urlsplit(gm).port
            root = f"http://127.0.0.1:{port}/"
            players = f"{root}{keep_secret(data, Role.PLAYERS)}/"
            yield SimpleNamespace(gm=gm, players=players, root=root, port=port, work=work, data=data)
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table")) as running:
        yield running


def ask(url, headers=None, method="GET"):
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=30)) as connection:
        connection.request(method, f"{parts.path}?{parts.query}", headers=headers or {})
        response = connection.getresponse()
        return SimpleNamespace(status=response.status, headers=response.headers, text=response.read().decode())


def join(page, url):
    page.goto(url)
    page.wait_for_function("window.did_handshake")
    return page.evaluate("window.clientId")


@pytest.mark.parametrize("path", ["", "static/board.js", SOCKET + "x"])
def test_nothing_is_served_without_the_secret_or_to_another_site(table, path):
    base = UPGRADE if "socket" in path else {}
    assert ask(table.gm + path, base).status == (101 if base else 200)
    for start in [table.root, table.gm[:-2] + "/", table.gm[:-1] + "x/", table.root + "%C3%A9/"]:
        assert ask(start + path, base).status == 403
    for foreign in [
        {"Host": f"elsewhere.test:{table.port}"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ]:
        assert ask(table.gm + path, base | foreign).status == 403


def test_a_link_without_its_last_slash_still_works(table):
    assert ask(table.gm[:-1]).headers["Location"] == urlsplit(table.gm).path


def test_security_headers(table):
    headers = ask(table.gm).headers
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def test_a_large_body_is_refused_before_it_is_sent(table):
    assert ask(table.gm, {"Content-Length": "20000001"}, "POST").status == 413
    assert ask(table.gm, {"Transfer-Encoding": "chunked"}, "POST").status == 411


def test_errors_tell_nothing(table):
    broken, missing = ask(table.gm + "broken"), ask(table.gm + "nowhere")
    assert (broken.status, missing.status) == (500, 404)
    assert "lich" not in broken.text and "Error" not in broken.text + missing.text


def test_players_reach_only_their_own_routes(table):
    assert ask(table.players + "share?on=true", method="POST").status == 403
    assert ask(table.players + "static/board.js").status == 200
    assert urlsplit(table.gm).path.strip("/") not in ask(table.players).text


def test_a_page_asks_only_this_server_and_breaks_no_policy(table, page):
    asked, complaints = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    join(page, table.gm)
    assert page.evaluate("import('./static/board.js').then((module) => typeof module.createBoard)") == "function"
    with page.expect_response("**/upload/*") as upload:
        page.set_input_files("input[type=file]", {"name": "a.yaml", "mimeType": "text/plain", "buffer": b"a"})
        page.get_by_text("cloud_upload").click()
    assert upload.value.status == 200
    assert [url for url in asked if not url.startswith((table.gm, "data:"))] == complaints == []
    assert list(table.work.iterdir()) == []


def test_a_player_in_the_gms_browser_cannot_act_as_the_gm(table, page):
    gms_client = join(page, table.gm)
    player = page.context.new_page()
    join(player, table.players)
    assert (page.locator(".role").inner_text(), player.locator(".role").inner_text()) == ("gm", "players")

    player.evaluate("id => { window.ownId = window.clientId; window.clientId = id }", gms_client)
    player.get_by_text("Press", exact=True).click()
    player.evaluate("window.clientId = window.ownId")
    player.get_by_text("Press", exact=True).click()
    player.get_by_text("Count").click()
    expect(player.get_by_text("Pressed by")).to_have_text("Pressed by ['players']")

    for claimed in [gms_client, "", f"x&client_id={gms_client}"]:
        assert ask(table.players + SOCKET + claimed, UPGRADE).status == 403
    assert ask(table.players + SOCKET + "x&sid=" + page.evaluate("socket.io.engine.id"), UPGRADE).status == 403
    assert ask(table.players + SOCKET.replace("websocket", "polling") + "x").status == 403
    assert ask(f"{table.players}_nicegui/client/{gms_client}/upload/7", method="POST").status == 403


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_sharing_goes_on_and_off_and_is_for_players_only(table, phone):
    shared = table.players.replace("127.0.0.1", SHARE_ON)
    for _ in range(2):
        with pytest.raises(ConnectionRefusedError):
            ask(shared)
        links = ask(table.gm + "share?on=true", method="POST").text
        assert shared in links and "image/svg+xml" in links
        join(phone, shared)
        assert ask(table.gm.replace("127.0.0.1", SHARE_ON)).status == 403
        assert ask(table.gm + "share?on=false", method="POST").text == "[null,null]"
        phone.wait_for_function("!socket.connected")
        phone.goto("about:blank")


def test_links_outlast_a_restart_and_an_open_page_comes_back(tmp_path, page):
    with serving(tmp_path) as first:
        before = join(page, first.players)
    with serving(tmp_path, first.port) as second:
        page.wait_for_function("before => window.did_handshake && window.clientId !== before", arg=before)
    assert (second.gm, second.players) == (first.gm, first.players)


def test_secrets_are_private_and_a_damaged_one_is_replaced(tmp_path):
    (tmp_path / "gm.secret").write_text("")
    assert len(keep_secret(tmp_path, Role.GM)) == 22
    assert keep_secret(tmp_path, Role.GM) != keep_secret(tmp_path, Role.PLAYERS)
    if os.name == "posix":
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_a_busy_port_or_a_bad_folder_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(CannotServe, match=r"in use.*--port"):
        run(print, data=tmp_path, port=busy.getsockname()[1], open_browser=False)
    with pytest.raises(CannotServe, match="no port 70000"):
        run(print, data=tmp_path, port=70000, open_browser=False)
    with pytest.raises(CannotServe, match="data folder"):
        run(print, data=tmp_path / "gm.secret", open_browser=False)


def test_the_rooms_network_comes_first_and_a_public_address_never(monkeypatch):
    found = {"docker0": "172.17.0.1", "lo": "127.0.0.1", "wan": "1.2.3.4", "eth0": "169.254.1.1", "Wi-Fi": "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_addresses() == ["10.0.0.7", "172.17.0.1"]
