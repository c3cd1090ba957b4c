"""Playing a range of battles in short batches. Run as a module, it is a worker process."""

import json
import os
import signal
import sys
import time
from collections.abc import Iterator

from warband.core.snapshot import Snapshot, restore
from warband.forecast.loop import play_batch
from warband.rules import system_named

# A compiled loop holds the interpreter and delays signals, so it must come up for air.
BATCH_SECONDS = 0.05
Totals = list[list[int]]


def batches(snapshot: Snapshot, seed: int, first: int, end: int) -> Iterator[Totals]:
    system = system_named(snapshot["setup"]["system"])
    live, start = restore(system, snapshot), restore(system, snapshot)
    size = 1
    while first < end:
        size, began = min(size, end - first), time.perf_counter()
        totals = play_batch(live, start, seed, first, size).totals()
        first += size
        size = max(1, min(size * 16, int(size * BATCH_SECONDS / max(time.perf_counter() - began, 1e-6))))
        yield totals


def work() -> None:
    """One job comes in on standard input, and a line goes out for each batch. It ends when nobody is reading."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    job = json.load(sys.stdin)
    try:
        for totals in batches(**job):
            print(json.dumps(totals), flush=True)
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    work()
