"""A forecast's totals as chances, each with its interval and no more digits than that supports."""

from math import ceil, floor, sqrt
from typing import Any

from warband.core.battle import Battle
from warband.core.units import WAITING
from warband.forecast.batches import Totals
from warband.forecast.loop import COLUMNS, COMPILED, FELL, HP_LOST, MEMBERS_LOST, ROUTED

Z = 1.959964  # 95%
LEAVES_OUT = "The autopilot casts no spells, and uses no ability that is kept only as text."


def chance(hits: int, tries: int) -> dict[str, Any]:
    """With Wilson's interval, which still holds near 0 and 1."""
    share, spread = hits / tries, Z * Z / tries
    middle = (share + spread / 2) / (1 + spread)
    margin = Z * sqrt(share * (1 - share) / tries + spread / (4 * tries)) / (1 + spread)
    low, high = 0.0 if hits == 0 else middle - margin, 1.0 if hits == tries else middle + margin
    # Tenths of a point only once the interval is narrower than half a point each way, and fives while it is wide.
    grain = 0.001 if margin < 0.0025 and tries >= 100_000 else 0.01 if margin < 0.05 else 0.05
    # Sampling never shows that a thing is certain, so near 0% and 100% the figure is the interval's far end.
    if share < grain / 2:
        text = f"under {percent(ceil(high / grain) * grain, grain)}"
    elif share > 1 - grain / 2:
        text = f"over {percent(floor(low / grain) * grain, grain)}"
    else:
        text = percent(min(max(share, grain), 1 - grain), grain)
    span = f"{percent(low, grain)} to {percent(high, grain)}"
    return {"share": share, "low": low, "high": high, "text": text, "interval": span}


def percent(share: float, grain: float) -> str:
    return f"{round(share / grain) * grain:.{int(grain < 0.01)}%}"


def ignored(battle: Battle) -> list[str]:
    """What the units can do, or suffer from, that no rule reads."""
    left_out = {}
    for unit in battle.listed():
        names = [note.get("name") or note.get("text", "")[:40] for note in unit.spec.get("notes", [])]
        if names and unit.status <= WAITING:
            left_out[unit.group or unit.name] = ", ".join(names)
    return [f"{name}: {what}" for name, what in left_out.items()]


def report(start: Battle, totals: Totals, asked: int, seed: int) -> dict[str, Any]:
    wins, rounds, sums, (turns,) = totals
    battles = sum(wins)
    fighting = [unit for unit in start.listed() if unit.status <= WAITING]
    units = {}
    for unit in fighting:
        own = sums[unit.id * COLUMNS : (unit.id + 1) * COLUMNS]
        units[unit.name] = {
            "side": start.sides[unit.side],
            "kind": unit.kind,
            "hp": unit.hp,
            "members": unit.headcount(),
            "hp_lost": {"mean": own[HP_LOST] / battles},
            "members_lost": {"mean": own[MEMBERS_LOST] / battles},
            "falls": chance(own[FELL], battles),
            "routs": chance(own[ROUTED], battles),
        }
    return {
        "battles": battles,
        "asked": asked,
        "seed": seed,
        "compiled": COMPILED,
        "wins": {start.sides[side]: chance(wins[side], battles) for side in sorted({unit.side for unit in fighting})},
        "draws": wins[-1],
        "rounds": {
            "mean": sum(length * count for length, count in enumerate(rounds)) / battles,
            "distribution": {length: count / battles for length, count in enumerate(rounds) if count},
        },
        "activations": {"mean": turns / battles},
        "units": units,
        "ignored": ignored(start),
    }
