"""A few d20 units, and shorthand for the scenarios."""

import pytest

import warband

REEVE = {"name": "Reeve", "side": "town", "pc": True, "hp": 25, "ac": 16, "bab": 3, "scores": {"cha": 14},
         "feats": ["command"], "attacks": [{"name": "mace", "bonus": 5, "damage": "1d8+2"}]}  # fmt: skip
PIKES = {"name": "Pikes", "side": "town", "squad": 12, "leader": "Reeve", "hp": 5, "ac": 12,
         "attacks": [{"name": "pike", "bonus": 1, "damage": "1d6"}]}  # fmt: skip
BILLS = PIKES | {"name": "Bills"}
STAUNCH = PIKES | {"fearless": True}
TROLL = {
    "name": "Troll",
    "side": "wild",
    "hp": 300,
    "ac": 11,
    "attacks": [{"name": "claw", "bonus": 6, "damage": "1d6"}],
}
RAIDERS = {"name": "Raiders", "side": "wild", "squad": 10, "hp": 5, "ac": 12, "fearless": True,
           "attacks": [{"name": "axe", "bonus": 2, "damage": "1d6"}]}  # fmt: skip


def fight(*units, turn=None, **top):
    game = warband.load({"system": "d20", "units": list(units or (REEVE, PIKES, TROLL)), **top}, seed=3)
    if turn:
        game.do("turn", unit=turn)
    return game


def at(unit, x, y, **more):
    return unit | {"at": [x, y]} | more


def field(columns=30, rows=14):
    return {"size": [columns, rows]}


def facts(game, name):
    return game.to_dict()["units"][name]


def rolls(result, purpose):
    return [roll for roll in result.to_dict()["rolls"] if roll["purpose"] == purpose]


def dcs(result):
    return [roll["dc"] for roll in rolls(result, "morale")]


def refused(game, rule, step, **keys):
    before = game.to_dict()
    with pytest.raises(warband.Refused) as caught:
        game.do(step, **keys)
    assert caught.value.rule == rule, caught.value
    assert game.to_dict() == before
    return str(caught.value)


def ordered(game, order, squad="Pikes", **keys):
    """Give the order, and then the squad its turn."""
    game.do("turn", unit="Reeve")
    game.do("order", unit="Reeve", order=order, squads=[squad], **keys)
    game.do("turn", unit=squad)
