"""Times saving: one step to disk, and opening, exporting and importing a campaign with a 2,000-step battle.

    python benchmarks/saves.py

It exits 1 if opening takes over a second.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from warband import Campaign, Store

STEPS, OPENING_S = 2000, 1.0


def timed(label, work):
    began, cpu = time.perf_counter(), time.process_time()
    result = work()
    wall = time.perf_counter() - began
    print(f"{label}: {wall * 1000:.0f} ms ({(time.process_time() - cpu) * 1000:.0f} ms of CPU)")
    return result, wall


def long_battle(store):
    def host(name, side):
        attacks = [{"name": "spear", "bonus": 3, "damage": "1d8"}]
        return {"name": name, "side": side, "count": 30, "hp": 100_000, "attacks": attacks}

    campaign = Campaign.begin(store, "Long", "d20", [host("Spear", "party")], seed=1)
    fight, laps = campaign.fight({"units": [host("Orc", "horde")]}), []
    fight.do("start")
    while len(laps) < STEPS:
        for unit in ("Spear 1", "Orc 1"):
            outcome = fight.game.rehearse("damage", {"target": unit, "amount": "2d6"})
            began = time.perf_counter()
            fight.sitting.keep(outcome)
            laps.append(1000 * (time.perf_counter() - began))
    print(f"saving a step of 60 units: {statistics.median(laps):.1f} ms, {sorted(laps)[STEPS * 95 // 100]:.1f} at p95")


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    with Store(folder) as store:
        long_battle(store)
    store, starting = timed("opening the data folder", lambda: Store(folder))
    with store, Store(folder / "elsewhere") as elsewhere:
        campaign = Campaign.open(store, "Long")
        _, opening = timed(f"opening a battle of {STEPS:,} steps", lambda: campaign.fights[0])
        timed("exporting", lambda: campaign.export(folder / "long.warband"))
        timed("importing", lambda: Campaign.load(elsewhere, folder / "long.warband"))
        timed("writing back", lambda: campaign.bring_home(campaign.fights[0]))
    print(f"the export: {(folder / 'long.warband').stat().st_size / 1000:.0f} kB")
sys.exit(starting + opening > OPENING_S)
