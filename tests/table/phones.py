"""A table that shares on loopback only, and a player at a phone whose inputs are counted."""

import subprocess
import sys
from contextlib import contextmanager

from table.driving import GM, LINK

SERVE = """
import secrets, sys
from functools import partial
from pathlib import Path
from warband.table import app, server
secrets.randbits = lambda _: 1  # every battle has the same seed
server.run = partial(server.run, share_on="127.0.0.2")
app.serve(None, Path(sys.argv[1]), int(sys.argv[2]), False, sys.argv[3] == "True")
"""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@contextmanager
def sharing(data, port=0, share=False):
    """Yields the GM's link."""
    command = [sys.executable, "-c", SERVE, str(data), str(port), str(share)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def share(gm):
    """Presses the GM's switch, and returns the players' link."""
    assert send(gm, "addresses")["result"]["addresses"] == ["127.0.0.2"]
    if not gm.page.locator(".audience").is_visible():
        gm.press("Shift+P")
    if gm.view["sharing"]["url"]:
        gm.click("Stop sharing")
    gm.click("Share the table")
    gm.page.get_by_alt_text("The players' link").wait_for()
    gm.press("Shift+P")
    return gm.view["sharing"]["url"]


def send(person, name, **arguments):
    """A request through the page's own line to the server, and its reply."""
    return person.page.evaluate(f"async ([name, arguments_]) => {LINK}.send(name, arguments_)", [name, arguments])


class Player(GM):
    """Opening the link, as a QR code does, is the first input. Every other is made with a finger."""

    def __init__(self, page, url):
        self.page, self.inputs = page, 1
        page.goto(url)
        page.locator("main.battle:visible, .lobby p").wait_for()

    def click(self, name, inside=None, role="button"):
        scope = self.page.locator(inside) if inside else self.page
        scope.get_by_role(role, name=name, exact=isinstance(name, str)).first.tap()
        self._counted()

    def enter(self, text):
        self.page.get_by_label("Answer").tap()
        self.type(text)

    def tap(self, square, within=0.5):
        self.page.touchscreen.tap(*self._pixel([square[0] + within, square[1] + within]))
        self._counted()

    def drag(self, start, end):
        chromium = self.page.context.new_cdp_session(self.page)
        (x, y), (to_x, to_y) = (self._pixel([square[0] + 0.5, square[1] + 0.5]) for square in (start, end))
        for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchMove", 1)):
            points = [{"x": x + (to_x - x) * part, "y": y + (to_y - y) * part}]
            chromium.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        chromium.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self._counted()
