"""The autopilot, over whole battles."""

import pytest
from basic_cast import ABBESS, BLADES, BOWS, PIKES, RATS, TROLL, fact, fight, thrown
from d20_cast import at, field

import warband
from warband.core.shapes import joined
from warband.files.encounter import bundled_units
from warband.rules.basic.system import SYSTEM


def army(side, mapped, **more):
    units = [
        (ABBESS | {"name": f"{side} chief", "pc": False}, 1, 9),
        (BLADES | {"name": f"{side} blades", "leader": f"{side} chief", "level": 1}, 3, 6),
        (RATS | {"name": f"{side} rat", "count": 4}, 3, 2),
        (TROLL | {"name": f"{side} troll", "hp": 14}, 3, 11),
    ]
    wide = [2 if "squad" in unit or "count" in unit else 1 for unit, _, _ in units]
    places = [[x if side == "west" else 26 - x - width, y] for (_, x, y), width in zip(units, wide, strict=True)]
    return [
        unit | {"side": side, **more} | ({"at": place} if mapped else {})
        for (unit, _, _), place in zip(units, places, strict=True)
    ]


def west_wins(mapped, **east):
    top = {"map": field(26)} if mapped else {}
    game = fight(*army("west", mapped), *army("east", mapped, **east), **top)
    return game.forecast(300, jobs=1)["wins"]["west"]["share"]


@pytest.mark.parametrize("mapped", [False, True])
def test_mirrored_sides_win_equally_often(mapped):
    assert west_wins(mapped) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("mapped", [False, True])
def test_it_beats_going_headlong(mapped):
    assert west_wins(mapped, tactics="headlong") > 0.6


@pytest.mark.parametrize("example", ["barrow", "warren"])
@pytest.mark.parametrize("seed", range(4))
def test_every_turn_is_legal_and_squads_keep_their_shape(example, seed):
    game = warband.load(example, seed=seed)
    game.do("start")
    while not game.to_dict()["winner"]:
        game.do("auto")
        for unit in game.battle.units:
            if unit.squad and game.battle.mapped and unit.status == 0:
                assert len(unit.squares) == -(-2 * unit.members // 3)
                assert joined(game.battle.grid, unit.squares)
    assert not any("overrules" in line["secret"] for line in game.log)


@pytest.mark.parametrize("name", bundled_units(SYSTEM))
def test_each_bundled_unit_fights_alone_and_as_a_squad(name):
    for more in ({}, {"squad": 5}):
        game = fight(ABBESS, PIKES, {"from": name, "name": "Foe"} | more)
        game.do("auto", whole=True)
        assert game.to_dict()["winner"] in ("party", "foes")


def test_a_squad_spreads_out_along_its_enemy():
    column = BLADES | {"squares": [[x, 5] for x in range(1, 5)]}
    game = fight(at(ABBESS, 0, 0), column, at(TROLL, 5, 5, size="large"), turn="Hands", map=field())
    assert thrown(game.do("auto"), "attack") >= 4


def test_archers_shoot_and_stay_where_they_are():
    game = fight(at(ABBESS, 0, 0), at(BOWS, 0, 5), at(TROLL, 20, 5), turn="Hands", map=field())
    before = fact(game, "squares")
    assert (thrown(game.do("auto"), "attack"), fact(game, "squares")) == (6, before)


def test_a_groups_attacks_on_a_squad_are_rolled_together():
    game = fight(at(BLADES | {"leader": None}, 4, 4), at(RATS, 7, 4), turn="Rat 1", map=field())
    assert "5 × Rat attack Hands" in str(game.do("auto"))
