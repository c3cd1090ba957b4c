"""Made-up encounters that strain the engine in different ways. Any system can play them."""

import random

SWORD = {"name": "sword", "bonus": 4, "damage": "1d8+1"}
BOW = {"name": "bow", "bonus": 4, "damage": "1d8", "range": 100}


def soldiers(side, count, x, y=0, **more):
    return {"name": f"{side} {x} {y}", "side": side, "count": count, "at": [x, y], "hp": 12, "ac": 14} | {
        "attacks": [SWORD],
        **more,
    }


def brawl(each):
    return {"units": [soldiers("red", each, 0), soldiers("blue", each, 1)]}


def lines(each, **more):
    """Two ranks a side, so that the same share of any army is in contact."""
    rows = each // 2
    ranks = (("red", 0), ("red", 1), ("blue", 14), ("blue", 15))
    units = [soldiers(side, 1, x, y, **more) for side, x in ranks for y in range(rows)]
    return {"map": {"size": [16, rows]}, "units": units}


def maze(cells=10):
    """Corridors two squares wide, with one way between any two places."""
    rng, size = random.Random(1), 3 * cells - 1
    rows = [["#" if x % 3 == 2 or y % 3 == 2 else "." for x in range(size)] for y in range(size)]
    seen, trail = {(0, 0)}, [(0, 0)]
    while trail:
        x, y = trail[-1]
        onward = [(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        onward = [cell for cell in onward if cell not in seen and 0 <= min(cell) <= max(cell) < cells]
        if not onward:
            trail.pop()
            continue
        u, v = rng.choice(onward)
        for row in range(3 * min(y, v), 3 * max(y, v) + 2):
            rows[row][3 * min(x, u) : 3 * max(x, u) + 2] = "." * (3 * abs(x - u) + 2)
        seen.add((u, v))
        trail.append((u, v))
    units = [soldiers("red", 4, 0), soldiers("blue", 4, size - 2, size - 2)]
    return {"map": {"terrain": "\n".join("".join(row) for row in rows)}, "units": units}


def archers():
    units = [soldiers("red", 10, 0, 8, attacks=[BOW, SWORD]), soldiers("blue", 20, 54, 8)]
    return {"map": {"size": [60, 20]}, "units": units}


def moor(size=300):
    """A large map, strewn with rocks and bog."""
    rng = random.Random(2)
    rows = [
        ["." if min(x, size - 1 - x) < 8 else rng.choice("." * 40 + "#~~") for x in range(size)] for _ in range(size)
    ]
    units = [soldiers("red", 10, 0, size // 2), soldiers("blue", 10, size - 5, size // 3)]
    return {"map": {"terrain": "\n".join("".join(row) for row in rows)}, "units": units}


def mixed_sizes():
    giants = [soldiers("red", 3, 0, 0, size="large", hp=30), soldiers("red", 2, 0, 8, size="huge", hp=60)]
    return {"map": {"size": [30, 16]}, "units": [*giants, soldiers("blue", 18, 24, 4, size="small")]}


STRAINS = {
    "4 a side, no map": brawl(4),
    "20 a side, no map": brawl(20),
    "4 a side, in lines": lines(4),
    "20 a side, in lines": lines(20),
    "maze, 29 x 29": maze(),
    "archers, 60 x 20": archers(),
    "mixed sizes": mixed_sizes(),
    "moor, 300 x 300": moor(),
}

# One side's units, each with its distance from its own edge of the map, its row and its width.
ARMIES = {
    "d20": [
        ({"from": "Sergeant", "name": "chief"}, 2, 7, 1),
        ({"from": "Spearman", "name": "spears", "squad": 12, "leader": "chief"}, 3, 4, 3),
        ({"from": "Watchman", "name": "watch", "squad": 12, "leader": "chief"}, 3, 9, 3),
        ({"from": "Archer", "name": "bows", "count": 4}, 0, 1, 2),
        ({"from": "Ogre", "name": "ogre"}, 3, 13, 2),
    ],
    "basic": [
        ({"from": "Fighter", "name": "chief", "max_retainers": 6}, 2, 7, 1),
        ({"name": "spears", "squad": 6, "leader": "chief", "kit": "light", "armor": 2, "weapon": "spear"}, 3, 4, 2),
        ({"from": "Thief", "name": "thief"}, 2, 9, 1),
        ({"from": "Orc", "name": "orc", "count": 4}, 3, 10, 2),
        ({"from": "Ogre", "name": "ogre"}, 3, 13, 2),
    ],
    "pf2e": [
        ({"from": "Watch Captain", "name": "chief"}, 0, 0, 0),
        ({"from": "City Guard Squadron", "name": "guards", "leader": "chief"}, 1, 2, 4),
        ({"from": "Fen Reavers", "name": "reavers"}, 1, 8, 4),
        ({"from": "Cutthroat", "name": "knife", "count": 2}, 3, 14, 2),
    ],
}


def mirrored(system, army, mapped, headlong_side, columns=30):
    units = []
    for side in ("red", "blue"):
        for unit, x, y, width in army:
            names = {key: f"{side} {unit[key]}" for key in ("name", "leader") if key in unit}
            place = {"at": [x if side == "red" else columns - x - width, y]} if width else {}
            units.append(
                unit | names | place | {"side": side, "tactics": "headlong" if side == headlong_side else None}
            )
    return {"system": system, "units": units} | ({"map": {"size": [columns, 16]}} if mapped else {})
