"""An exported battle loads as the same set-up."""

import pytest

import warband
from warband import library
from warband.game.export import encounter_text


def reloaded(game, tmp_path):
    (path := tmp_path / "exported.yaml").write_text(encounter_text(game), "utf-8")
    return warband.load(path)


@pytest.mark.parametrize("example", library.examples())
def test_every_example_comes_back_the_same(example, tmp_path):
    game = warband.load(example)
    again = reloaded(game, tmp_path)
    assert again.to_dict() == game.to_dict()
    assert again.battle.setup == game.battle.setup


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("example", library.examples())
def test_in_a_fight_units_are_written_fresh_where_they_stand(example, seed, tmp_path):
    game = warband.load(example, seed=seed)
    fresh = game.to_dict()["units"]
    game.do("start")
    while (state := game.to_dict())["round"] < 2 + seed and not state["winner"]:
        game.do("auto")
    units = reloaded(game, tmp_path).to_dict()["units"]
    for name, unit in state["units"].items():
        if unit["status"] == "active" and name in fresh:
            assert units[name]["hp"] == units[name]["max_hp"] >= unit["hp"]
            if len(unit["squares"]) == len(units[name]["squares"]):
                assert sorted(units[name]["squares"]) == sorted(unit["squares"])


@pytest.mark.parametrize("system", ["d20", "basic", "pf2e"])
def test_the_gms_edits_and_odd_names_come_back(system, tmp_path):
    names = ["No", "007", "1e3", "a: b #c", "Żółć"]
    game = warband.load({"system": system, "units": [{"name": name, "hp": 5} for name in names]})
    game.do("map", size=[8, 4])
    game.do("paint", squares=[[4, 3]], terrain="wall")
    game.do("add", unit={"name": "Mira", "pc": True})
    game.do("add", unit={"name": "Late", "count": 2, "hp": 3, "arrives": 3})
    game.do("set", unit="No", name="Yes", hidden=True, ac=15)
    game.do("remove", unit="1e3")
    assert reloaded(game, tmp_path).to_dict() == game.to_dict()


def test_a_unit_that_stands_by_a_ruling_keeps_it(tmp_path):
    game = warband.load({"system": "d20", "rules": ["squads"], "units": []})
    game.do("add", unit={"name": "Horde", "squad": 30, "hp": 4}, force=True)
    assert reloaded(game, tmp_path).to_dict()["units"]["Horde"]["members"] == 30
