"""One action's chances, from running its real rule many times."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from warband.core.battle import Battle
from warband.forecast.loop import losses, replay
from warband.forecast.report import chance
from warband.forecast.seeds import stream


def sample(
    live: Battle, start: Battle, act: Callable[[], object], targets: list[int], seed: int, runs: int, seconds: float
) -> dict[str, Any]:
    """`act` does the action on `live`. Damage is the hp that the targets lose, so none is counted past 0."""
    damage: Counter[int] = Counter()
    members = thinned = fallen = broken = 0
    base, stop, cx = stream(seed), time.perf_counter() + seconds, live.cx
    cx.overruling = True
    for run in range(runs):
        if run % 20 == 0 and run and time.perf_counter() > stop:
            break
        replay(live, start, base + run)
        cx.piloting, cx.broken = False, 0
        act()
        hp, lost, fell = losses(live, start, targets)
        damage[hp] += 1
        members, thinned, fallen, broken = (
            members + lost,
            thinned + (lost > 0),
            fallen + (fell > 0),
            broken + (cx.broken > 0),
        )
    runs = damage.total()
    return {
        "runs": runs,
        "damage": {
            "mean": sum(hp * count for hp, count in damage.items()) / runs,
            "distribution": {hp: count / runs for hp, count in sorted(damage.items())},
        },
        "members_lost": {"mean": members / runs},
        "morale_failure": broken / runs,
        "chances": {
            "hurt": chance(runs - damage[0], runs),
            "thinned": chance(thinned, runs),  # loses a member, or a segment
            "falls": chance(fallen, runs),
            "morale_failure": chance(broken, runs),
        },
    }
