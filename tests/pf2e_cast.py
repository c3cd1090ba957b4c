"""A few Pathfinder units, and shorthand for the scenarios."""

from d20_cast import at, facts, field, refused, rolls

import warband

__all__ = ["at", "facts", "field", "refused", "rolls"]

SPEARS = {"name": "Spears", "save": "ref", "dc": 18, "shape": "emanation", "size": 5, "enemies_only": True,
          "once_per_round": True, "type": "piercing", "damage": {1: "1d6", 2: "1d6+5", 3: "2d6+5"}}  # fmt: skip
STONES = {"name": "Stones", "save": "ref", "dc": 18, "shape": "burst", "size": 10, "small_size": 5, "range": 60,
          "type": "bludgeoning", "damage": {2: "2d6"}}  # fmt: skip
PIKES = {"name": "Pikes", "side": "town", "troop": True, "level": 4, "hp": 75, "ac": 18, "perception": 9,
         "saves": {"fort": 11, "ref": 8, "will": 10}, "weaknesses": {"area": 5, "splash": 3},
         "abilities": [SPEARS, STONES]}  # fmt: skip
REEVE = {"name": "Reeve", "side": "town", "pc": True, "level": 4, "hp": 60, "ac": 21, "speed": 30,
         "saves": {"ref": 9}, "attacks": [{"name": "mace", "bonus": 12, "damage": "1d8+4"}]}  # fmt: skip
LED = PIKES | {"leader": "Reeve"}
TROLL = {"name": "Troll", "side": "wild", "level": 6, "hp": 300, "ac": 20, "saves": {"ref": 7},
         "attacks": [{"name": "claw", "bonus": 12, "damage": "1d10+5", "type": "slashing"}]}  # fmt: skip
HOUND = {"name": "Hound", "side": "town", "hp": 20, "speed": 35, "minion_of": "Reeve",
         "attacks": [{"name": "jaws", "bonus": 9, "damage": "1d8+2"}]}  # fmt: skip
HORSE = {"name": "Horse", "side": "town", "hp": 30, "size": "large", "speed": 40, "mount_of": "Reeve"}
COLUMN = [[2, 2], [4, 2], [6, 2], [8, 2]]


def fight(*units, turn=None, **top):
    game = warband.load({"system": "pf2e", "units": list(units or (PIKES, TROLL)), **top}, seed=3)
    if turn:
        game.do("turn", unit=turn)
    return game


def picture(*rows):
    return {"terrain": "\n".join(rows)}


def segments(game, name="Pikes"):
    return facts(game, name)["segment_squares"]


def strength(game, name="Pikes"):
    return tuple(facts(game, name)[fact] for fact in ("hp", "max_hp", "segments"))


def ac_met(game, unit, target, **keys):
    """The AC that a Strike meets, in a fresh turn."""
    game.do("turn", unit=unit)
    return rolls(game.do("attack", unit=unit, target=target, dice={"attack": [1]}, **keys), "attack")[0]["dc"]


def unit_named(game, name):
    return next(unit for unit in game.battle.units if unit.name == name)


def template(game, name, ability, origin=None):
    return game.system.template(game.battle, unit_named(game, name), {"ability": ability, "origin": origin})
