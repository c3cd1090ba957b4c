"""Times the GM's page in real Chromium: from launch to a usable page, and from an input to its repaint.

    python benchmarks/table.py ENCOUNTER.yaml
    python benchmarks/table.py --large        # 200 units on a 100 x 100 map

It exits 1 if a target is missed. The browser draws in software, and shares the machine with the server.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

import warband
from warband.game.store import Store

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "table"))
from driving import GM, launch, serving

REPAINT_MS, LAUNCH_S, LONG_BATTLE = 100, 3, 2000
# From the browser's own stamp on the input, to the end of the frame that shows the server's answer.
STOPWATCH = """() => {
  let began;
  for (const type of ["keydown", "pointerup"]) addEventListener(type, (event) => (began = event.timeStamp), true);
  const { receive } = warband;
  warband.receive = (text) => {
    receive(text);
    if (!/^{"changes":{"/.test(text)) return;
    const [from, painted] = [began, new MessageChannel()];
    painted.port1.onmessage = () => window.lap?.(performance.now() - from);
    requestAnimationFrame(() => painted.port2.postMessage(0));
  };
}"""


def large():
    units = []
    for side, x, behind in (("west", 40, -4), ("east", 57, 6)):
        spear = {"side": side, "hp": 6, "ac": 14, "attacks": [{"name": "spear", "bonus": 2, "damage": "1d8"}]}
        for n in range(20):
            leader = {"name": f"{side} captain {n}", "hp": 40, "bab": 5, "scores": {"cha": 14}, "feats": ["command"]}
            led = spear | {"leader": leader["name"]}
            units += [
                spear | leader | {"at": [x + behind, n * 5]},
                led | {"name": f"{side} foot {n}", "squad": 15, "at": [x, n * 5]},
                led | {"name": f"{side} guard {n}", "count": 3, "at": [x + behind, n * 5 + 2]},
            ]
    return {"name": "Two hundred", "system": "d20", "map": {"size": [100, 100]}, "units": units}


def long_battle(encounter):
    """Turns, wounds, healing and effects, after which everyone still stands."""
    game = warband.load(encounter, seed=1)
    game.do("start")
    sturdy = [name for name, unit in game.to_dict()["units"].items() if (unit["hp"] or 0) > 1]
    while game.cursor < LONG_BATTLE:
        target = sturdy[game.cursor // 4 % len(sturdy)]
        game.do("damage", target=target, amount=1)
        game.do("heal", target=target, amount=1)
        game.do("effect", target=target, condition="blessed", rounds=1)
        game.do("next")
    return game


def laps(gm, turns):
    """Milliseconds, by kind of input."""
    page, times = gm.page, defaultdict(list)
    page.evaluate(STOPWATCH)

    def timed(kind, act):
        page.evaluate("() => { window.lapped = new Promise((resolve) => (window.lap = resolve)); }")
        act()
        times[kind].append(page.evaluate("lapped"))
        gm.settle()

    def key(kind, name):
        timed(kind, lambda: page.keyboard.press(name))

    for _ in range(turns):
        key("select", "j")
        page.keyboard.type("1")
        gm.settle()
        key("damage", "Enter")
        key("undo", "u")
        key("next turn", "n")
        key("undo", "u")
        key("autopilot", "a")
    return times


def percentile(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def report(title, times):
    every = [lap for kind in times.values() for lap in kind]
    print(f"{title}: median {statistics.median(every):.0f} ms, 95th percentile {percentile(every):.0f} ms")
    for kind, own in times.items():
        print(f"  {kind:10} {statistics.median(own):4.0f} {percentile(own):4.0f}  ({len(own)} inputs)")
    return percentile(every) <= REPAINT_MS


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("encounter", nargs="?")
    which.add_argument("--large", action="store_true")
    parser.add_argument("--turns", type=int, default=60, help="how many turns to time, at six inputs each")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        data, encounter = Path(folder), options.encounter
        if options.large:
            (encounter := data / "large.json").write_text(json.dumps(large()))
        browser = launch(playwright)
        launches = []
        for run in range(5):
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            began = time.perf_counter()
            with serving(data / f"launch {run}", encounter) as url:
                GM(page, url).press("n")
                launches.append(time.perf_counter() - began)
            page.close()
        print(f"Launch to initiative rolled: median {statistics.median(launches):.2f} s, worst {max(launches):.2f} s")
        met = statistics.median(launches) <= LAUNCH_S

        with Store(data) as store:
            fresh = warband.load(encounter, seed=1)
            fresh.do("start")
            battles = {"A new battle": fresh, f"After {LONG_BATTLE:,} steps": long_battle(encounter)}
            saved = {title: store.create(game).id for title, game in battles.items()}
        with serving(data) as url:
            for title, battle in saved.items():
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                met &= report(title, laps(GM(page, f"{url}?battle={battle}"), options.turns))
                page.close()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
