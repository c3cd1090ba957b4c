"""The inner loop: many battles from one starting state, counted as they go."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.autoplay import MOST_ROUNDS, Clock, play_out
from warband.core.battle import Battle
from warband.core.units import DISBANDED, DOWN, FLED, NOBODY, Unit
from warband.forecast.seeds import stream

# What is summed for each unit.
HP_LOST: Final = 0
MEMBERS_LOST: Final = 1
FELL: Final = 2
ROUTED: Final = 3
COLUMNS: Final = 4
COMPILED: Final = not __file__.endswith(".py")


@final
class Tally:
    """Whole numbers only, so that batches add up to the same in any order."""

    def __init__(self, start: Battle) -> None:
        self.wins = vec[i64]([0] * (len(start.sides) + 1))  # the last counts draws
        self.rounds = vec[i64]([0] * (MOST_ROUNDS + 3))
        self.units = vec[i64]([0] * (COLUMNS * len(start.units)))
        self.turns: i64 = 0

    def totals(self) -> list[list[int]]:
        return [[int(value) for value in row] for row in (self.wins, self.rounds, self.units, vec[i64]([self.turns]))]


def replay(live: Battle, start: Battle, seed: i64) -> None:
    """Put the live battle back to the start, ready to be played with this seed."""
    live.copy_from(start)
    live.cx.rng.seed(seed)
    live.cx.piloting = True


def play_batch(live: Battle, start: Battle, seed: int, first: i64, count: i64) -> Tally:
    tally = Tally(start)
    clock = Clock()
    base = stream(seed)
    for index in range(first, first + count):
        replay(live, start, base + index)
        play_out(live, clock)
        tally.wins[live.victor if live.over() and live.victor != NOBODY else i64(-1)] += 1
        tally.rounds[live.round - max(start.round, 1) + 1] += 1
        tally.turns += clock.turns
        for before in start.units:
            count_losses(tally.units, live, before, len(start.units))
    return tally


def losses(live: Battle, start: Battle, ids: list[int]) -> tuple[int, int, int]:
    """The hp and members that these units have lost, and how many of them have fallen."""
    sums = vec[i64]([0] * (COLUMNS * len(start.units)))
    hp: i64 = 0
    members: i64 = 0
    fell: i64 = 0
    for index in ids:
        count_losses(sums, live, start.units[index], len(start.units))
        hp += sums[index * COLUMNS + HP_LOST]
        members += sums[index * COLUMNS + MEMBERS_LOST]
        fell += sums[index * COLUMNS + FELL] + sums[index * COLUMNS + ROUTED]
    return hp, members, fell


def count_losses(sums: vec[i64], live: Battle, before: Unit, enlisted: i64) -> None:
    """A squad that broke up is counted with its survivors."""
    unit = live.units[before.id]
    hp = unit.hp
    members = unit.headcount()
    routed = unit.status == FLED or (unit.routed and unit.status != DOWN)
    if unit.status == DISBANDED:
        for index in range(enlisted, len(live.units)):
            heir = live.units[index]
            if heir.group == unit.name:
                hp += heir.hp
                members += heir.headcount()
    at = before.id * COLUMNS
    sums[at + HP_LOST] += max(0, before.hp - hp)
    sums[at + MEMBERS_LOST] += max(0, before.headcount() - members)
    if routed:
        sums[at + ROUTED] += 1
    elif unit.status == DOWN or unit.status == DISBANDED:
        sums[at + FELL] += 1
