"""What must hold in every system. A new system is tested here as soon as it is registered."""

import json

import pytest
from random_battles import random_battle, random_play

import warband
from warband import library
from warband.core.autoplay import Clock, play_out
from warband.core.snapshot import dump, restore
from warband.core.units import ACTIVE, NOBODY
from warband.files.encounter import bundled_units
from warband.forecast.loop import play_batch, replay
from warband.forecast.typical import typical_battle
from warband.rules import SYSTEMS, system_named

each_system = pytest.mark.parametrize("system", SYSTEMS)


def joined(squares):
    left, edge = set(squares[1:]), [squares[0]]
    for x, y in edge:
        touching = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        left -= touching
        edge += touching
    return not left


def assert_sound(game):
    state, terrain = game.to_dict(), game.snapshot["setup"].get("terrain")
    assert json.loads(json.dumps(game.snapshot)) == game.snapshot
    assert len(set(state["order"])) == len(state["order"])
    taken = set()
    for unit in game.battle.listed():
        facts = state["units"][unit.name]
        assert 0 <= facts["hp"] <= facts["max_hp"], unit.name
        assert 0 <= facts.get("members", 0) <= facts["hp"], unit.name
        if unit.status == ACTIVE:
            assert facts["hp"] > 0, unit.name
        if terrain and unit.status == ACTIVE and unit.carrier == NOBODY:
            squares = [(x, y) for x, y in facts["squares"]]
            assert joined(squares), unit.name
            assert all(terrain[y][x] != "#" for x, y in squares), unit.name
            assert len(set(squares) - taken) == len(squares), unit.name
            taken.update(squares)


@each_system
@pytest.mark.parametrize("seed", range(12))
def test_random_play_stays_sound_and_undoes_exactly(system, seed):
    game = random_battle(system, seed)
    states = {0: game.snapshot}
    for _, before in random_play(game, seed, 60):
        if game.cursor in states:
            assert game.snapshot == before, "a refused step changed something"
        states[game.cursor] = game.snapshot
        assert_sound(game)
        for name in game.to_dict()["units"]:
            assert game.card(name).lines
    assert len(states) > 20
    for cursor in reversed(range(game.cursor)):
        game.undo()
        assert game.snapshot == states[cursor]
    for cursor in range(1, len(states)):
        game.redo()
        assert game.snapshot == states[cursor]


@each_system
@pytest.mark.parametrize("seed", range(30))
def test_the_autopilot_plays_legally_to_an_end(system, seed):
    game = random_battle(system, seed)
    # A told battle checks each of the autopilot's steps against the rules, and would be refused.
    log = game.do("auto", whole=True).log
    assert_sound(game)
    assert game.battle.over() or "draw" in log[-1]["text"]
    assert {line["rule"] for line in log if line["rule"][:1].isupper()} <= set(game.system.rule_names)


@each_system
@pytest.mark.parametrize("seed", range(12))
def test_a_forecast_plays_the_battle_that_the_table_would(system, seed):
    game = random_battle(system, seed)
    for _ in random_play(game, seed, seed % 12 * 2):
        pass
    told = typical_battle(game.system, game.snapshot, seed)[-1][0]
    quiet = []
    live, start = (restore(game.system, game.snapshot) for _ in range(2))
    for index in range(41):
        play_batch(live, start, seed, index, 1)
        quiet.append(dump(live))
    assert told in quiet


@each_system
@pytest.mark.parametrize("seed", range(12))
def test_one_battle_leaves_nothing_behind_for_the_next(system, seed):
    game = random_battle(system, seed)
    used, fresh, start = (restore(game.system, game.snapshot) for _ in range(3))
    play_batch(used, start, seed, 0, 5)
    for battle in (used, fresh):
        replay(battle, start, 99)
        assert dump(battle) == dump(start)
        play_out(battle, Clock())
    assert dump(used) == dump(fresh)


@each_system
def test_jobs_never_change_a_result(system):
    game = random_battle(system, 5)
    assert game.forecast(90, jobs=1) == game.forecast(90, jobs=3)


@each_system
@pytest.mark.parametrize("mapped", [False, True])
def test_mirrored_sides_win_equally_often(system, mapped):
    soldier = {"hp": 12, "ac": 13, "attacks": [{"bonus": 4, "damage": "1d8"}]}
    units = [
        {"name": f"{side} {row}", "side": side, "at": [x, row * 2], **soldier}
        for side, x in (("red", 2), ("blue", 11))
        for row in range(3)
    ]
    document = {"system": system, "units": units} | ({"map": {"size": [14, 5]}} if mapped else {})
    wins = warband.load(document, seed=1).forecast(1500, jobs=1)["wins"]
    assert abs(wins["red"]["share"] - wins["blue"]["share"]) < 0.08


@pytest.mark.parametrize("example", library.examples())
def test_each_example_is_a_contest(example):
    report = warband.load(example, seed=1).forecast(200, jobs=1)
    assert report["draws"] < 10
    assert all(0.02 < side["share"] < 0.98 for side in report["wins"].values())


@pytest.mark.parametrize("example", library.examples())
def test_each_example_plays_legally(example):
    start = warband.load(example).snapshot
    for seed in range(40, 50):
        game = warband.Game(start, seed)
        game.do("auto", whole=True)
        assert_sound(game)


@each_system
def test_each_bundled_unit_loads(system):
    names = list(bundled_units(system_named(system)))
    game = warband.load({"system": system, "units": [{"from": name} for name in names]})
    assert list(game.to_dict()["units"]) == names


@each_system
def test_a_reinforcement_that_is_set_to_no_hp_never_arrives(system):
    game = warband.load({"system": system, "units": [{"name": "Ox", "hp": 9}, {"name": "Late", "hp": 9, "arrives": 2}]})
    game.do("set", unit="Late", hp=0)
    game.do("start")
    game.do("next")
    assert (game.to_dict()["round"], game.to_dict()["units"]["Late"]["status"]) == (2, "down")
