"""A few B/X units, and shorthand for the scenarios."""

import warband

ABBESS = {"name": "Abbess", "side": "party", "pc": True, "hp": 12, "ac": 16, "scores": {"cha": 17},
          "attacks": [{"name": "mace", "damage": "1d6"}]}  # fmt: skip
SCOUT = {"name": "Scout", "side": "party", "pc": True, "hp": 5, "ac": 12}
HANDS = {"name": "Hands", "side": "party", "squad": 6, "leader": "Abbess"}
BLADES = HANDS | {"kit": "light", "armor": 2, "shield": True, "weapon": "light"}
PIKES = HANDS | {"kit": "heavy", "armor": 4, "shield": True, "weapon": "spear"}
BOWS = HANDS | {"kit": "archers", "armor": 1, "weapon": "bow", "quivers": 2}
TROLL = {"name": "Troll", "side": "lair", "hp": 200, "ac": 15,
         "attacks": [{"name": "claw", "bonus": 5, "damage": "1d8"}]}  # fmt: skip
RATS = {"name": "Rat", "side": "lair", "count": 5, "hp": 4, "ac": 12, "attacks": [{"name": "bite", "damage": "1d6"}]}
PASSES, FAILS = [1, 1], [6, 6]


def fight(*units, turn=None, **top):
    game = warband.load({"system": "basic", "units": list(units or (ABBESS, HANDS, TROLL)), **top}, seed=3)
    if turn:
        game.do("turn", unit=turn)
    return game


def camp(squad=HANDS, leader=ABBESS, **settings):
    return fight(leader, squad, settings=settings)


def fact(game, key, name="Hands"):
    return game.to_dict()["units"][name][key]


def some(game, keys, name="Hands"):
    return [fact(game, key, name) for key in keys.split()]


def thrown(result, purpose):
    """How many rolls of this purpose a step made."""
    return sum(roll["purpose"] == purpose for roll in result.to_dict()["rolls"])
