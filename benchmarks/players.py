"""Times a GM and six phones in real Chromium: from anyone's input until the last screen has repainted.

    python benchmarks/players.py ENCOUNTER.yaml

The first side's units are dealt among the players. It exits 1 if the target is missed. All seven pages draw in
software on the server's machine, where at a table each phone draws its own.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.pop(0)  # this folder, whose table.py would be in the way
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from table.driving import GM, launch
from table.phones import PHONE, Player, send, share, sharing

TARGET_MS, PLAYERS, QUIET_S = 200, 6, 0.4
STILL = "Promise.allSettled(document.getAnimations().map((one) => one.finished)).then(() => 0)"
# Each page notes, on the machine's clock, its last input and the end of the last frame that showed a change.
STOPWATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  window.stamps = { input: 0, received: 0, painted: 0 };
  for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, (event) => (stamps.input = performance.timeOrigin + event.timeStamp), true);
  }
  const { receive } = warband;
  warband.receive = (text) => {
    if (!/^{"changes":{"/.test(text)) return receive(text);
    stamps.received = now();
    receive(text);
    const painted = new MessageChannel();
    painted.port1.onmessage = () => (stamps.painted = now());
    requestAnimationFrame(() => painted.port2.postMessage(0));
  };
}"""


def seat(gm, phones):
    """Deals out the first side's units, and starts the fight."""
    tokens = [phone.page.evaluate("localStorage.player") for phone in phones]
    own = [unit["name"] for unit in gm.view["units"] if unit["side_index"] == 0]
    for index, unit in enumerate(own):
        send(gm, "give", unit=unit, player=tokens[index % len(tokens)])
    gm.do("start")
    return {unit: phones[index % len(phones)] for index, unit in enumerate(own)}, own


def laps(gm, phones, turns):
    """Milliseconds until the last page had the change, and had painted it, by kind of input."""
    holders, own = seat(gm, phones)
    everyone, times = [gm, *phones], defaultdict(list)
    for person in everyone:
        person.page.evaluate(STOPWATCH)

    def timed(kind, act):
        for person in everyone:
            person.page.evaluate(STILL)
        time.sleep(QUIET_S / 4)
        act()
        # Asking the pages sooner would slow them.
        time.sleep(QUIET_S)
        for person in everyone:
            send(person, "nothing")
            person.page.wait_for_function("stamps.painted >= stamps.received")
        stamps = [person.page.evaluate("stamps") for person in everyone]
        began = max(one["input"] for one in stamps)
        if all(one["received"] > began for one in stamps):
            times[kind].append([max(one[end] for one in stamps) - began for end in ("received", "painted")])

    def key(kind, name):
        timed(kind, lambda: gm.page.keyboard.press(name))

    for turn in range(turns):
        gm.press("/")
        gm.page.keyboard.type(f"{own[turn % len(own)]} 1")
        gm.settle()
        key("damage", "Enter")
        gm.press("Escape")
        key("undo", "u")
        if phone := holders.get(gm.view["active"]):
            box = phone.page.get_by_role("button", name="End turn").bounding_box()
            timed("a player ends a turn", partial(phone.page.touchscreen.tap, box["x"] + 9, box["y"] + 9))
            key("undo", "u")
        key("autopilot", "a")
        while gm.view["question"]:
            gm.press("Enter")
    return times


def figures(times):
    return statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("encounter", type=Path)
    parser.add_argument("--turns", type=int, default=40, help="how many turns to time, at three to five inputs each")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, sharing(data) as url, sync_playwright() as playwright:
        browser = launch(playwright)
        gm = GM(browser.new_page(viewport={"width": 1366, "height": 768}), url)
        gm.open(options.encounter.read_text("utf-8"))
        link = share(gm)
        times = laps(gm, [Player(browser.new_page(**PHONE), link) for _ in range(PLAYERS)], options.turns)
    times["all"] = [lap for kind in times.values() for lap in kind]
    print(f"{'ms, median and 95th percentile':30} {'delivered':>11} {'painted':>11}  inputs")
    for kind, own in times.items():
        if len(own) > 1:
            columns = " ".join("{:5.0f} {:5.0f}".format(*figures(column)) for column in zip(*own, strict=True))
            print(f"{kind:30} {columns} {len(own):7}")
    return 0 if figures([painted for _, painted in times["all"]])[1] <= TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
