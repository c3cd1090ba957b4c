"""Seeded random battles and random play for any system, drawn only from what the system says of itself."""

import contextlib
import random

import warband
from warband.core.system import objection
from warband.files.encounter import bundled_units
from warband.rules import system_named

SIDES = ("red", "blue")


def creature(rng):
    attack = {"name": "blow", "bonus": rng.randint(0, 9), "damage": rng.choice(["1d4", "1d8+1", "2d6+3"])}
    attack |= rng.choice([{}, {}, {"reach": 10}, {"range": 40}])
    return {
        "hp": rng.randint(3, 30),
        "ac": rng.randint(10, 17),
        "speed": rng.choice([20, 30, 40]),
        "size": rng.choice(["small", "medium", "medium", "large", "huge"]),
        "attacks": [attack],
    }


def terrain(rng):
    columns, rows = rng.randint(16, 26), rng.randint(12, 18)
    ground = "." * rng.choice([10, 30, 200]) + "#~"
    return "\n".join("".join(rng.choices(ground, k=columns)) for _ in range(rows))


def random_battle(system, seed):
    rng, rules = random.Random(seed), system_named(system)
    document = {"system": system}
    if rules.modules and seed % 3 == 0:
        document["rules"] = [module for module in rules.modules if rng.random() < 0.7]
    if seed % 2:
        document["map"] = {"terrain": terrain(rng)}
    game, bundled = warband.load(document, seed=seed), list(bundled_units(rules))
    for side in SIDES:
        game.do("add", unit={"name": f"{side} champion", "side": side, **creature(rng), "size": "medium"})
        for number in range(rng.randint(1, 5)):
            unit = {"name": f"{side} {'abcde'[number]}", "side": side}
            unit |= {"from": rng.choice(bundled)} if rng.random() < 0.7 else creature(rng)
            unit |= rng.choice([{}, {}, {"count": rng.randint(2, 4)}, {"squad": rng.randint(3, 12)}, {"arrives": 3}])
            friends = [name for name, facts in game.to_dict()["units"].items() if facts["side"] == side]
            for extra in ({"leader": rng.choice(friends)}, {"leader": friends[-1]}, {})[rng.randint(0, 2) :]:
                if not objection(lambda written: game.do("add", unit=written), unit | extra):
                    break
    return warband.Game(game.snapshot, seed)


def offered_step(game, rng, unit):
    """One of the unit's legal offers, with whatever it needs pointed at. None if it has none."""
    offers = [offer for offer in game.offers(unit) if not offer.why_not]
    if not offers:
        return None
    offer = rng.choice(offers)
    keys, legal = dict(offer.keys), [name for name, why_not in offer.targets.items() if not why_not]
    if offer.pick == "target":
        keys["target"] = rng.choice(legal)
    elif offer.pick == "targets":
        keys["targets"] = rng.sample(legal, rng.randint(1, len(legal)))
    elif offer.pick == "to":
        actor = next(one for one in game.battle.listed() if one.name == unit)
        squares = game.system.destinations(game.battle, actor, offer.step, keys)
        keys |= {"to": rng.choice(squares), "fit": True} if squares else {}
    elif offer.pick == "origin":
        keys["origin"] = [rng.randrange(game.battle.grid.columns), rng.randrange(game.battle.grid.rows)]
    return offer.step, keys


def meddling(game, rng):
    """Something that a GM might do at any time."""
    names = list(game.to_dict()["units"])
    anyone = rng.choice(names)
    return rng.choice(
        [
            ("damage", {"target": anyone, "amount": rng.randint(0, 40), "critical": rng.random() < 0.2}),
            ("heal", {"target": anyone, "amount": "2d8"}),
            ("area", {"targets": rng.choices(names, k=3), "amount": "3d6"}),
            ("effect", {"target": anyone, "condition": "blessed", "modifiers": {"ac": 2}, "rounds": 2}),
            ("effect", {"target": anyone, "condition": "frightened", "rounds": 1}),
            ("set", {"unit": anyone, "hp": rng.randint(0, 12)}),
            ("set", {"unit": anyone, "status": rng.choice(["active", "down", "fled"])}),
            ("set", {"unit": anyone, "at": [rng.randrange(16), rng.randrange(12)]}),
            ("set", {"unit": anyone, "side": rng.choice(SIDES)}),
            ("add", {"unit": {"name": f"late {game.cursor}", "side": rng.choice(SIDES), **creature(rng)}}),
            ("remove", {"unit": anyone} if len(names) > 3 else {}),
            ("turn", {"unit": anyone}),
            ("map", {"size": rng.choice([[0, 0], [20, 14], [30, 20]])}),
            ("paint", {"squares": [[rng.randrange(16), rng.randrange(12)]], "terrain": "wall"}),
            ("end", {}),
        ]
    )


def random_play(game, seed, steps):
    """Yields after each attempt at a step. Any of them may be refused."""
    rng = random.Random(seed)
    for _ in range(steps):
        active, luck = game.to_dict()["active"], rng.random()
        if game.battle.round == 0:
            step = "start", {}
        elif luck < 0.3 or active is None:
            step = meddling(game, rng)
        else:
            step = (luck < 0.75 and offered_step(game, rng, active)) or (rng.choice(["auto", "auto", "next"]), {})
        before = game.snapshot
        with contextlib.suppress(warband.Refused):
            game.do(step[0], **step[1])
        yield step, before
