"""Times odds, a forecast and balance on the GM's page in real Chromium, and play while a forecast runs.

    python benchmarks/foresight.py ENCOUNTER.yaml

Each time runs from the input to the frame that shows the result. It exits 1 if a target is missed.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from table import REPAINT_MS, percentile

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "table"))
from driving import GM, launch, serving

ODDS_MS, FORECAST_MS, BALANCE_MS = 150, 2000, 5000
RUNS = 5
# Resolves with the time from the next input to the end of the first frame in which `ready()` holds.
STOPWATCH = """(ready) => {
  window.lapped = new Promise((resolve) => {
    const inputs = new AbortController();
    const begin = ({ timeStamp }) => {
      inputs.abort();
      const painted = new MessageChannel();
      painted.port1.onmessage = () => resolve(performance.now() - timeStamp);
      const look = () => (eval(ready) ? painted.port2.postMessage(0) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    };
    const options = { capture: true, signal: inputs.signal };
    for (const type of ["keydown", "pointerover"]) addEventListener(type, begin, options);
  });
}"""
SHOWN = "document.querySelector({!r})".format


def timed(gm, ready, act):
    gm.page.evaluate(STOPWATCH, ready)
    act()
    lap = gm.page.evaluate("lapped")
    gm.settle()
    return lap


def key(gm, name, ready):
    return timed(gm, ready, lambda: gm.page.keyboard.press(name))


def pointing(gm, wanted):
    """At each enemy in the turn order, turn after turn. No question is asked twice, so none is cached."""
    times = []
    for _ in range(wanted * 4):
        view = gm.view
        blows = [one for one in view["focus"]["offers"] if one["step"] in ("attack", "use")]
        targets = {name for offer in blows for name, _ in offer["targets"]}
        for row in gm.page.locator(".order li button").all():
            if row.get_attribute("aria-label") in targets:
                row.scroll_into_view_if_needed()
                box = row.bounding_box()
                gm.page.mouse.move(0, 0)
                times.append(
                    timed(
                        gm, SHOWN(".odds:not([hidden])"), lambda at=box: gm.page.mouse.move(at["x"] + 40, at["y"] + 9)
                    )
                )
        gm.page.mouse.move(0, 0)
        gm.press("n")
        if len(times) >= wanted:
            break
    return times


def turns(gm, count):
    times = []
    for _ in range(count):
        gm.page.evaluate("window.before = document.querySelector('.order ol').innerHTML")
        times.append(key(gm, "n", "before !== document.querySelector('.order ol').innerHTML"))
    return times


def report(title, times, target):
    high = percentile(times) if len(times) >= 20 else max(times)
    spread = "95th percentile" if len(times) >= 20 else "worst"
    middle = statistics.median(times)
    print(f"{title}: median {middle:,.0f} ms, {spread} {high:,.0f} ms of {len(times)}; target {target:,}")
    return high <= target


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("encounter")
    encounter = parser.parse_args().encounter
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright, serving(data, encounter) as url:
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        gm = GM(page, url)
        # The charts of the run before are gone once this one has begun.
        ended = "(window.begun ||= {0}) && !{0} && !(window.begun = false)".format(SHOWN(".foresight [aria-busy=true]"))
        forecasts = [key(gm, "Shift+R", ended) for _ in range(RUNS)]
        print(page.locator(".wins").inner_text().replace("\n", " "))
        balances = []
        for _ in range(RUNS):
            gm.press("Shift+B")
            balances.append(key(gm, "Enter", ended))
        print(page.locator(".answer p").inner_text())
        gm.press("Escape")
        gm.press("n")
        odds, alone = pointing(gm, 60), turns(gm, 60)

        gm.press("Shift+F")
        page.get_by_label("Battles", exact=True).select_option("1000000")
        page.locator(".foresight progress[max='1000000']").wait_for()
        beside = turns(gm, 60)
        assert page.locator(".foresight [aria-busy=true]").count(), "The forecast ended before the turns did."
        met = [
            report("Odds on screen", odds, ODDS_MS),
            report("A forecast of 10,000 battles", forecasts, FORECAST_MS),
            report("Balance", balances, BALANCE_MS),
            report("Next turn, with no forecast", alone, REPAINT_MS),
            report("Next turn, while a forecast runs", beside, REPAINT_MS),
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
