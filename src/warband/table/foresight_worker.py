"""The process that does one long job for the table: an order comes in on standard input, and reports go out."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

# Before the imports below, which take long enough to be felt at the table.
if __name__ == "__main__" and hasattr(os, "nice"):
    os.nice(19)

from warband.core.errors import Refused
from warband.forecast.report import LEAVES_OUT
from warband.game import foresight
from warband.game.foresight import Reports
from warband.game.game import Game

BETWEEN_REPORTS = 0.3  # seconds; each costs the page a repaint


def forecast(game: Game, battles: int) -> Reports:
    with closing(foresight.forecasts(game, battles)) as reports:
        for report in reports:
            # As pairs, because a script would put names that are numbers out of order.
            yield report | {name: list(report[name].items()) for name in ("wins", "units")} | {"leaves_out": LEAVES_OUT}


def typical(game: Game) -> Reports:
    from warband.table.foresight_replay import frames

    yield {"frames": frames(game)}


JOBS: dict[str, Callable[..., Reports]] = {"forecast": forecast, "balance": foresight.balances, "typical": typical}


def say(report: dict[str, Any]) -> None:
    print(json.dumps(report), flush=True)


def work(order: dict[str, Any]) -> None:
    game = foresight.numbered(Game(order["snapshot"], order["seed"]), order["figures"])
    due, unsaid = 0.0, None
    with closing(JOBS[order["job"]](game, **order["keys"])) as reports:
        for unsaid in reports:
            if time.monotonic() >= due:
                say(unsaid)
                due, unsaid = time.monotonic() + BETWEEN_REPORTS, None
    if unsaid:
        say(unsaid)


def main() -> None:
    """Being told to stop, or finding that nobody reads, unwinds the job, which ends its own workers."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        work(json.load(sys.stdin))
    except Refused as refusal:
        say({"error": str(refusal)})
    except (KeyboardInterrupt, BrokenPipeError):
        os._exit(1)


if __name__ == "__main__":
    main()
