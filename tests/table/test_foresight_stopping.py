"""However a forecast is stopped, none of its processes is left."""

import contextlib
import json
import signal
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect
from table.driving import GM, serve_command

pytestmark = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="It reads processes from /proc.")

# A million of these take hours, so a forecast cannot end by itself meanwhile.
SOLDIERS = {"count": 30, "hp": 200, "attacks": [{"name": "spear", "damage": "1d4"}]}
SLOG = {"system": "d20", "units": [{"name": side, "side": side, **SOLDIERS} for side in ("Red", "Blue")]}
STOPS = {
    "the stop button": lambda gm, server: gm.click("Stop"),
    "closing the panel": lambda gm, server: gm.press("Escape"),
    "leaving the battle": lambda gm, server: gm.click("All battles"),
    "closing the page": lambda gm, server: gm.page.close(),
    "Ctrl+C": lambda gm, server: server.send_signal(signal.SIGINT),
    "a killed server": lambda gm, server: server.kill(),
}


def parents():
    """Of each running process."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError, ValueError):
            state, parent, *_ = path.read_text().rpartition(")")[2].split()
            if state != "Z":
                found[int(path.parent.name)] = int(parent)
    return found


def descendants(pid, known):
    return {one for child in known if known[child] == pid for one in {child} | descendants(child, known)}


@pytest.mark.parametrize("how", STOPS)
def test_stopping_leaves_no_process(page, tmp_path, how):
    (file := tmp_path / "slog.json").write_text(json.dumps(SLOG))
    command = serve_command(tmp_path / "data", file)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            gm = GM(page, server.stdout.readline().split()[-1])
            servers_own = descendants(server.pid, parents())
            gm.press("Shift+F")
            page.get_by_label("Battles", exact=True).select_option("1000000")
            expect(page.locator(".foresight progress")).to_have_attribute("max", "1000000", timeout=60_000)
            expect(page.locator(".foresight .wins")).to_be_visible(timeout=60_000)
            gm.press("n")
            assert gm.view["round"] == 1
            workers = descendants(server.pid, parents()) - servers_own
            assert workers

            STOPS[how](gm, server)
            # Sooner than the ten seconds that a closed page is given to come back.
            deadline = time.monotonic() + 8
            while workers & set(parents()) and time.monotonic() < deadline:
                time.sleep(0.05)
            assert not workers & set(parents())
        finally:
            server.terminate()
        assert "Traceback" not in server.stderr.read()
