"""Damaged input is read or refused. A pattern that backtracked without end would hang these."""

import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from warband.core.dice import parse_dice
from warband.core.errors import InvalidFile
from warband.files.quickadd import read_quick_add
from warband.files.statblocks import read_statblocks

FILES = sorted(path for path in (Path(__file__).parent / "fixtures").iterdir() if path.is_file())
SCRAPS = [*"()[]{}<>|\t\n*-+/,;:.0²İ\x1b", "9" * 5000, "0d0", "1d", " or ", "AC ", "[one-action]", "@Damage[", "&#"]
VALUES = [None, True, -1, 1e300, "", "x", "\ud800", "{@as 9}", "²", [], [None], [[]], {}, {"value": {}}]


def check(text):
    with suppress(InvalidFile):
        for reading in read_statblocks(text, "fuzz"):
            assert reading.unit["name"].isprintable()
            assert reading.unit.get("hp", 1) > 0
            json.dumps([reading.unit, reading.warnings], ensure_ascii=False).encode()
            for attack in reading.unit.get("attacks", []):
                parse_dice(attack["damage"])


def damaged(text, rng):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 8)):
        at = rng.randrange(len(pieces) + 1)
        scrap = rng.choice([*SCRAPS, "", "", "".join(pieces[max(0, at - 4) : at])[:40]])
        pieces[at : at + rng.randint(0, 3)] = [scrap * rng.choice([1, 1, 1, 2, 300]) if len(scrap) < 99 else scrap]
    return "".join(pieces)


def retyped(value, rng):
    if rng.random() < 0.03:
        return rng.choice(VALUES)
    if isinstance(value, dict):
        return {key: retyped(item, rng) for key, item in value.items()}
    if isinstance(value, list):
        return [retyped(item, rng) for item in value]
    return damaged(value, rng) if isinstance(value, str) and rng.random() < 0.1 else value


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_damaged_stat_blocks(path):
    rng = random.Random(path.name)
    text = path.read_text(encoding="utf-8")
    for _ in range(60):
        check(damaged(text, rng))
        if path.suffix == ".json":
            check(json.dumps(retyped(json.loads(text), rng)))


@pytest.mark.parametrize("system", ["d20", "basic", "pf2e"])
def test_damaged_quick_add_lines(system):
    rng = random.Random(system)
    for _ in range(500):
        line = rng.choice(["7 goblins ac13 hp3 +2 d6+1 range60", 'squad of 12 "orcs" ac 7 [12] side:foe', "pc Mira"])
        with suppress(InvalidFile):
            assert read_quick_add(damaged(line, rng), system)["name"].strip()
