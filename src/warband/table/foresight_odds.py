"""The odds of the action under the GM's pointer."""

import json
from functools import lru_cache
from math import sqrt

from warband.core.errors import Refused
from warband.core.muster import find
from warband.forecast.report import Z
from warband.game.foresight import numbered, odds
from warband.game.game import Game
from warband.game.sitting import Sitting
from warband.table.hub import Json, Viewer, request

# The table waits while these run, so the time is short and the runs are as many as fit.
MOST_RUNS, SECONDS = 10_000, 0.035
BARS = 24


@request("odds")
def pointed_odds(viewer: Viewer, step: str, keys: Json, figures: Json) -> Json:
    return worked_out(viewer.sitting, viewer.sitting.revision, step, json.dumps(keys), json.dumps(figures))


# The revision is there to key the cache.
@lru_cache(maxsize=256)
def worked_out(sitting: Sitting, revision: int, step: str, keys: str, figures: str) -> Json:
    return odds_view(sitting.game, step, json.loads(keys), json.loads(figures))


def odds_view(game: Game, step: str, keys: Json, figures: Json) -> Json:
    """`targets` is empty if the action reaches no enemy."""
    actor = find(game.battle, keys["unit"])[0]
    names = [keys["target"]] if "target" in keys else keys.get("targets")
    names = names or game.system.template(game.battle, actor, keys)[1]
    caught = [unit for name in names for unit in find(game.battle, name)]
    enemies = [unit for unit in caught if actor.opposes(unit)]
    if not enemies:
        return {"targets": []}
    if unknown := [unit.name for unit in caught if unit.name_only and unit.name not in figures]:
        raise Refused(f"{unknown[0]} is only a name. For odds, give them rough figures under Forecast.")
    game = numbered(game, {unit.name: figures[unit.name] for unit in caught if unit.name in figures})
    found = odds(game, step, keys, MOST_RUNS, SECONDS, [unit.name for unit in enemies])
    spread, runs = found["damage"]["distribution"], found["runs"]
    width = max(spread) // BARS + 1
    bars = [0.0] * (-(-max(spread) // width) + 1)
    for hp, share in spread.items():
        bars[-(-hp // width)] += share
    mean = found["damage"]["mean"]
    margin = Z * sqrt(sum(share * (hp - mean) ** 2 for hp, share in spread.items()) / runs)
    return {
        "targets": [name for name in names if actor.opposes(find(game.battle, name)[0])],
        "friends": [unit.name for unit in caught if unit.side == actor.side and unit is not actor],
        "kinds": sorted({unit.kind for unit in enemies}),
        "several": len(enemies) > 1,
        "runs": runs,
        "damage": f"{mean:.{int(margin < 0.15 or mean < 1)}f}",
        "most": max(spread),
        "bars": bars,
        "members_lost": f"{found['members_lost']['mean']:.1f}",
        "chances": found["chances"],
        "why_not": found["why_not"],
    }
