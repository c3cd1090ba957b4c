"""Requests for forecasts, balance and a typical battle. Each runs in a process of its own, and reports as it goes."""

import asyncio
import contextlib
import json
import sys

from warband.core.errors import Refused
from warband.game.foresight import unnumbered
from warband.table.hub import Json, Viewer, request

JOBS = ("forecast", "balance", "typical")
LONGEST_REPORT = 1 << 28  # bytes
FAILED = "That stopped early. The GM's terminal has the details."


@request("unnumbered")
def missing_numbers(viewer: Viewer) -> Json:
    return {"units": list(unnumbered(viewer.sitting.game).items())}


@request("foresee")
def foresee(viewer: Viewer, job: str, ticket: int, figures: Json, keys: Json) -> None:
    """Reports reach the page under the job's name, each with the `ticket`. The last has `over`."""
    if job not in JOBS:
        raise Refused(f"There is no job called '{job}'.")
    game = viewer.sitting.game
    if "foreseeing" not in viewer.notes:
        from nicegui import ui

        viewer.notes["foreseeing"] = {}
        ui.context.client.on_disconnect(lambda: stop(viewer, list(JOBS)))
    stop(viewer, [job])
    order = {"job": job, "snapshot": game.snapshot, "seed": game.seed, "figures": figures, "keys": keys}
    viewer.notes["foreseeing"][job] = asyncio.create_task(relay(viewer, job, ticket, json.dumps(order)))


@request("stop-foreseeing")
def stop(viewer: Viewer, jobs: list[str]) -> None:
    for job in jobs:
        if task := viewer.notes.get("foreseeing", {}).pop(job, None):
            task.cancel()


async def relay(viewer: Viewer, job: str, ticket: int, order: str) -> None:
    """Being cancelled, as it also is when the server ends, ends the worker."""

    def tell(report: Json) -> None:
        # Past the viewer's own view, so that no report costs a redrawing of the battle.
        viewer.send({"changes": {job: {"ticket": ticket, **report}}})

    ending = {"error": FAILED}
    try:
        async with contextlib.AsyncExitStack() as stack:
            worker = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "warband.table.foresight_worker"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                limit=LONGEST_REPORT,
                process_group=0,  # Ctrl+C is the server's to handle
            )
            stack.push_async_callback(dismiss, worker)
            assert worker.stdin and worker.stdout
            worker.stdin.write(order.encode())
            worker.stdin.close()
            async for line in worker.stdout:
                tell(json.loads(line))
            if await worker.wait() == 0:
                ending = {}
    except asyncio.CancelledError:
        ending = {}
        raise
    finally:
        tell({"over": True, **ending})


async def dismiss(worker: asyncio.subprocess.Process) -> None:
    if worker.returncode is None:
        with contextlib.suppress(ProcessLookupError):
            worker.terminate()
        await worker.communicate()
