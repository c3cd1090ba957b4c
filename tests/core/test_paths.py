"""The quick ways of moving, against a plain search."""

import heapq
import random

import pytest
from d20_cast import TROLL, fight

import warband
from warband.core.measure import clear
from warband.core.paths import WALK


def plain_search(rows, width, budget):
    def cells(x, y):
        inside = 0 <= x <= len(rows[0]) - width and 0 <= y <= len(rows) - width
        return "".join(row[x : x + width] for row in rows[y : y + width]) if inside else "#"

    best, frontier = {}, [(0, 0, 0)]
    while frontier:
        spent, x, y = heapq.heappop(frontier)
        if (x, y) not in best and spent <= budget:
            best[x, y] = spent
            for dx, dy in ((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                if "#" not in cells(x + dx, y + dy) + cells(x + dx, y) + cells(x, y + dy):
                    cost = (3 if dx and dy else 2) * (2 if "~" in cells(x + dx, y + dy) else 1)
                    heapq.heappush(frontier, (spent + cost, x + dx, y + dy))
    return set(best)


def scattered(seed, size):
    rng = random.Random(seed)
    rows = ["".join(rng.choices(".~#", (16, 2, 2), k=10)) for _ in range(9)]
    rows[:2] = [".." + row[2:] for row in rows[:2]]
    return rows, fight(TROLL | {"at": [0, 0], "size": size}, map={"terrain": "\n".join(rows)}).battle


@pytest.mark.parametrize("size", ["medium", "large"])
@pytest.mark.parametrize("seed", range(15))
def test_a_body_reaches_just_what_a_plain_search_does(seed, size):
    rows, battle = scattered(seed, size)
    reached = set()
    for x, y in ((x, y) for x in range(10) for y in range(9)):
        battle.paths.begin(battle.units[0], 17, WALK)
        if battle.paths.reaches(battle.grid.square(x, y)):
            reached.add((x, y))
    assert reached == plain_search(rows, battle.units[0].width, 17)


def test_sight_is_the_same_both_ways():
    rows, battle = scattered(3, "medium")
    squares = [battle.grid.square(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"]
    seen = {(a, b) for a in squares for b in squares if clear(battle.grid, a, b)}
    assert seen == {(b, a) for a, b in seen} and len(seen) < len(squares) ** 2


@pytest.mark.parametrize("size", ["medium", "large"])
def test_the_autopilot_finds_the_long_way_round_on_a_large_map(size):
    # Three long walls, open at opposite ends, between enemies who stand 18 squares apart.
    rows = ["." * 120] * 40
    rows[8] = rows[20] = "#" * 116 + "...."
    rows[14] = "...." + "#" * 116
    soldier = {"hp": 5, "size": size, "attacks": [{"damage": "1d6", "bonus": 9}]}
    units = [soldier | {"name": "A", "side": "a", "at": [3, 5]}, soldier | {"name": "B", "side": "b", "at": [3, 23]}]
    game = warband.load({"system": "d20", "map": {"terrain": "\n".join(rows)}, "units": units}, seed=1)
    assert game.forecast(2)["draws"] == 0
