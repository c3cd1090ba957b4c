"""Sharing a forecast's battles among processes, and adding up what comes back."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from itertools import pairwise
from queue import SimpleQueue
from threading import Thread

from warband.core.snapshot import Snapshot
from warband.forecast.batches import Totals, batches

WORTH_A_PROCESS = 0.6  # seconds of work left


def added(totals: Totals | None, more: Totals) -> Totals:
    return [[a + b for a, b in zip(*rows, strict=True)] for rows in zip(totals, more, strict=True)] if totals else more


def played(totals: Totals | None) -> int:
    return sum(totals[0]) if totals else 0


def run(snapshot: Snapshot, battles: int, seed: int, jobs: int | None) -> Generator[Totals, None, None]:
    """The totals so far, again and again. Closing the generator ends its processes at once.

    With no `jobs` it uses every core once the work proves long enough.
    """
    totals: Totals | None = None
    if jobs is None:
        began = time.perf_counter()
        for more in batches(snapshot, seed, 0, battles):
            yield (totals := added(totals, more))
            spent = time.perf_counter() - began
            if spent > 0.05 and spent * (battles / played(totals) - 1) > WORTH_A_PROCESS:
                break
    first = played(totals)
    jobs = min(jobs or os.cpu_count() or 1, battles - first)
    shares = list(pairwise(first + (battles - first) * job // jobs for job in range(jobs + 1))) if jobs else []
    own = batches(snapshot, seed, *shares.pop()) if shares else iter(())
    arrived: SimpleQueue[Totals | None] = SimpleQueue()
    with ExitStack() as workers:
        for start, end in shares:
            job = {"snapshot": snapshot, "seed": seed, "first": start, "end": end}
            hire(workers, json.dumps(job), arrived)
        for more in merged(own, arrived, len(shares)):
            yield (totals := added(totals, more))
    if played(totals) != battles:
        raise RuntimeError("A forecast's worker process ended early.")


def hire(workers: ExitStack, job: str, arrived: "SimpleQueue[Totals | None]") -> None:
    # A plain subprocess, because multiprocessing would run the caller's main module again.
    command = [sys.executable, "-P", "-m", "warband.forecast.batches"]
    worker = workers.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))

    def listen() -> None:
        assert worker.stdin and worker.stdout
        try:
            with worker.stdin:
                worker.stdin.write(job)
            for line in worker.stdout:
                arrived.put(json.loads(line))
        except (OSError, ValueError):
            pass  # it was ended in mid-line; `run` notices any battles that are missing
        finally:
            arrived.put(None)

    listener = Thread(target=listen, daemon=True)
    listener.start()
    workers.callback(listener.join)
    workers.callback(worker.kill)


def merged(own: Iterator[Totals], arrived: "SimpleQueue[Totals | None]", working: int) -> Iterator[Totals]:
    while (more := next(own, None)) or working:
        if more:
            yield more
        while working and not (more and arrived.empty()):
            if theirs := arrived.get():
                yield theirs
            else:
                working -= 1
