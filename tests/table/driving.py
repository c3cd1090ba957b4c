"""A table in a process of its own, and a GM at it whose inputs are counted."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    "--no-proxy-server",
]
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
LINK = "(await import(new URL('static/link.js', location.href)))"
PATIENCE = "new Promise((_, reject) => setTimeout(reject, 60_000, new Error('The server did not answer.')))"
ACT = f"async ([step, keys]) => {LINK}.act(step, keys)"


def launch(playwright):
    """With no Chromium on the path, it is Playwright's own copy."""
    on_path = map(shutil.which, ["chromium", "chromium-browser", "google-chrome", "chrome"])
    path = os.environ.get("WARBAND_CHROMIUM") or next(filter(None, on_path), None)
    return playwright.chromium.launch(executable_path=path, args=QUIET)


expect.set_options(timeout=20_000)


def serve_command(data, *arguments, port=0):
    options = ["--data", data, "--port", port, "--no-open", *arguments]
    return [sys.executable, "-m", "warband", "serve", *map(str, options)]


@contextmanager
def serving(data, *arguments):
    """Runs `warband serve` on a free loopback port, and yields the GM's link."""
    with subprocess.Popen(serve_command(data, *arguments), stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


class GM:
    """An input is a click, a drag, a key, or a typed entry with Enter."""

    def __init__(self, page, url):
        self.page, self.inputs = page, 0
        page.goto(url)
        page.locator("main.wb:visible").wait_for()

    @property
    def view(self):
        self.settle()
        return self.page.evaluate(f"async () => {LINK}.view")

    def unit(self, name):
        return next(unit for unit in self.view["units"] if unit["name"] == name)

    @contextmanager
    def within(self, most):
        before = self.inputs
        yield
        assert 0 < self.inputs - before <= most

    def settle(self):
        """Waits until the page has had every answer."""
        self.page.evaluate(f"async () => Promise.race([{LINK}.settled(), {PATIENCE}])")

    def _counted(self):
        self.inputs += 1
        self.settle()

    def click(self, name, inside=None):
        scope = self.page.locator(inside) if inside else self.page
        scope.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()
        self._counted()

    def press(self, key):
        self.page.keyboard.press(key)
        self._counted()

    def type(self, text):
        """Into whatever has the keyboard."""
        self.page.keyboard.type(text)
        self.press("Enter")

    def tick(self, label):
        self.page.get_by_label(label).first.click()
        self._counted()

    def fill(self, label, text, enter=False):
        """A typed entry in a form."""
        field = self.page.get_by_label(label, exact=True).filter(visible=True).first
        field.fill(text)
        if enter:
            field.press("Enter")
        self._counted()

    def command(self, text):
        """Reaching the line costs a key, unless it has the keyboard or the text begins with a digit."""
        if not text[0].isdigit() and not self.page.evaluate("document.activeElement.ariaLabel === 'Command'"):
            self.press("/")
        self.type(text)

    def _pixel(self, point):
        return self.page.evaluate("point => warband.board.locate(point)", point)

    def point(self, square, within=0.5):
        self.page.mouse.move(*self._pixel([square[0] + within, square[1] + within]))
        self.settle()

    def tap(self, square, within=0.5):
        self.page.mouse.click(*self._pixel([square[0] + within, square[1] + within]))
        self._counted()

    def drag(self, start, end):
        self.point(start)
        self.page.mouse.down()
        self.page.mouse.move(*self._pixel([end[0] + 0.5, end[1] + 0.5]), steps=3)
        self.page.mouse.up()
        self._counted()

    def drop(self, name, text):
        with self.page.expect_response("**/read?*"):
            self.page.evaluate(DROP, [name, text])
        self._counted()

    def open(self, encounter):
        """Drops an encounter on the page, as YAML text or a mapping."""
        text = encounter if isinstance(encounter, str) else json.dumps(encounter)
        before = self.view.get("battle")
        self.drop("encounter.yaml", text)
        self.page.wait_for_url(lambda url: url.partition("battle=")[2] not in ("", before))

    def do(self, step, **keys):
        """Sets a scene through the page's own line to the server. It is no input."""
        assert self.page.evaluate(ACT, [step, keys]), self.page.get_by_role("alert").inner_text()

    def sees(self, text, inside="main.battle"):
        expect(self.page.locator(inside)).to_contain_text(text)
