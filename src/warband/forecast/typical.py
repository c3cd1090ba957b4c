"""A typical battle of a forecast, told turn by turn, so that a GM can judge the autopilot."""

from statistics import median, mode
from typing import Any

from warband.core.autoplay import Clock, play_on
from warband.core.scribe import Scribe
from warband.core.snapshot import Snapshot, dump, restore
from warband.core.system import System
from warband.core.turns import start as begin
from warband.forecast.loop import COLUMNS, HP_LOST, play_batch, replay
from warband.forecast.seeds import stream

SAMPLE = 41


def typical_battle(system: System, snapshot: Snapshot, seed: int) -> list[tuple[Snapshot, list[dict[str, Any]]]]:
    """The state and the log after initiative and each turn.

    It has the commonest winner, and middling length and bloodshed.
    """
    live, start = restore(system, snapshot), restore(system, snapshot)
    battles = []
    for index in range(SAMPLE):
        wins, rounds, sums, _ = play_batch(live, start, seed, index, 1).totals()
        battles.append((index, wins.index(1), rounds.index(1), sum(sums[HP_LOST::COLUMNS])))
    usual = mode(winner for _, winner, _, _ in battles)
    battles = [battle for battle in battles if battle[1] == usual]
    length, blood = (median(battle[column] for battle in battles) for column in (2, 3))
    index = min(battles, key=lambda battle: (abs(battle[2] - length), abs(battle[3] - blood)))[0]

    replay(live, start, stream(seed) + index)
    clock, going = Clock(), True
    clock.wind(live)
    frames: list[tuple[Snapshot, list[dict[str, Any]]]] = [(snapshot, [])]
    while going:
        scribe = Scribe(live.cx.rng)
        live.cx.listen(scribe)
        if live.round == 0:
            begin(live)
        else:
            going = play_on(live, clock)
        frames.append((dump(live), scribe.log))
    return frames
