"""A GM who tries things at random, with no browser: each request is done or refused, and the view can be drawn."""

import asyncio
import json
import random

import pytest

import warband
from warband import library
from warband.game.store import Store
from warband.table import commands, playing  # noqa: F401 - they register their requests
from warband.table.guard import Role
from warband.table.hub import Table, Viewer
from warband.table.view import gm_view

LINES = ("3", "25 crit", "heal 4", "is prone 1 round", "down", "up", "fled", "hide", "hp 2", "2 goblins hp3 d6", "auto")


async def wander(viewer, rng, moves):
    taken = 0

    async def ask(name, **arguments):
        nonlocal taken
        if name in ("do", "answer", "command", "undo"):
            arguments["revision"] = viewer.sitting.revision
        reply = await viewer.table.answer(viewer, name, json.loads(json.dumps(arguments)))
        assert "went wrong" not in reply.get("error", ""), (name, arguments)
        taken += name == "do" and "error" not in reply
        viewer.refresh()
        return reply.get("result")

    await ask("do", step="start", keys={})
    for _ in range(moves):
        view = viewer.sent
        unit, terrain = rng.choice(view["units"]), view["setup"].get("terrain")
        x, y = rng.choice(unit["squares"] or [[0, 0]])
        square = [max(0, x + rng.randint(-4, 4)), max(0, y + rng.randint(-4, 4))]
        offers = view["focus"]["offers"] if view["focus"] else []
        luck = rng.random()
        if view["question"]:
            await (ask("answer", answer=rng.choice(["", "", "2", "hit"])) if luck < 0.9 else ask("cancel"))
        elif luck < 0.5 and offers:
            offer = rng.choice(offers)
            name = rng.choice(offer["targets"] or [[unit["name"]]])[0]
            picks = {"target": name, "targets": [name], "to": square, "origin": square}
            keys = offer["keys"] | ({offer["pick"]: picks[offer["pick"]]} if offer["pick"] else {})
            if terrain:
                await ask("template", keys=keys)
            if offer["pick"] == "to":
                await ask("reach", unit=view["focus"]["name"], step=offer["step"], keys=offer["keys"])
            await ask("do", step=offer["step"], keys=keys | {"force": luck < 0.15})
        elif luck < 0.6 and terrain:
            await ask("reach", unit=unit["name"])
            if landing := await ask("landing", unit=unit["name"], at=square, freely=luck < 0.53):
                await ask("do", **landing)
        elif luck < 0.75:
            await ask("command", line=rng.choice(LINES), picked=[unit["name"]])
        elif luck < 0.8:
            await ask("select", unit=unit["name"])
            await ask("facts", unit=unit["name"])
        elif luck < 0.83:
            await ask("undo")
        else:
            await ask("do", step="next" if view["round"] else "start", keys={})
    return taken


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("example", library.examples())
def test_no_request_goes_wrong(example, seed, tmp_path):
    with Store(tmp_path) as store:
        sitting = store.create(warband.load(example, seed=seed))
        sitting.prefer(real_dice={"sides": ["*"] * (seed % 2)})
        viewer = Viewer(Table(store, None), Role.GM, gm_view, json.dumps, sitting)
        assert asyncio.run(wander(viewer, random.Random(seed), 150)) > 10
