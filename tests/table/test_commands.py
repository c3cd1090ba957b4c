"""What a typed line means."""

import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from table.encounters import BARROW, QUAY, WEIR

import warband
from warband.table.commands import read_command


def load(text, turn):
    game = warband.load(yaml.safe_load(text), seed=1)
    game.do("turn", unit=turn)
    return game


@pytest.fixture
def game():
    game = load(WEIR, "Reeve")
    game.do("add", unit={"name": "Rat", "side": "river", "count": 3, "hp": 9})
    return game


def run(game, line, picked=()):
    for name, keys in read_command(game, line, list(picked))["steps"]:
        game.do(name, **keys)
    return game.to_dict()["units"]


HIT = {"source": "Reeve"}


@pytest.mark.parametrize(
    ("line", "step", "keys"),
    [
        ("troll 14", "damage", {"target": "Troll", "amount": "14", **HIT}),
        ("14 damage, critical to TROLL", "damage", {"target": "Troll", "amount": "14", "critical": True, **HIT}),
        ("tro 2d6 − 1 fire", "damage", {"target": "Troll", "amount": "2d6 - 1", "type": "fire", **HIT}),
        ("6 tro", "damage", {"target": "Troll", "amount": "6", **HIT}),
        ("rat 2 5", "damage", {"target": "Rat 2", "amount": "5", **HIT}),
        ("5 rat 2", "damage", {"target": "Rat 2", "amount": "5", **HIT}),
        ("rats 7", "damage", {"target": "Rat 1", "amount": "7", **HIT}),
        ("levy 3", "damage", {"target": "Levy", "amount": "3"}),
        ("levy heal 5", "heal", {"target": "Levy", "amount": "5"}),
        ("levy +5", "heal", {"target": "Levy", "amount": "5"}),
        (
            "troll and reavers 21 reflex dc15",
            "area",
            {"targets": ["Troll", "Reavers"], "amount": "21", "save": "ref", "dc": "15", **HIT},
        ),
        (
            "troll is sickened 2 for 3 rounds",
            "effect",
            {"targets": ["Troll"], "condition": "sickened", "value": "2", "rounds": "3"},
        ),
        ("troll not prone", "effect", {"targets": ["Troll"], "condition": "prone", "value": 0, "rounds": None}),
        ("troll hp 12 ac17", "set", {"unit": ["Troll"], "hp": "12", "ac": "17"}),
        ("troll init 17", "set", {"unit": ["Troll"], "initiative_roll": "17"}),
        ("troll is down", "set", {"unit": ["Troll"], "status": "down"}),
        ("troll hide", "set", {"unit": ["Troll"], "hidden": True}),
        ("n", "next", {"group": True}),
        ("attack troll", "attack", {"unit": "Reeve", "target": "Troll"}),
        ("levy morale -2", "morale", {"unit": "Levy", "modifier": "-2"}),
        ("order char troll", "order", {"unit": "Reeve", "order": "charge", "target": "Troll"}),
        ("inspire", "command", {"unit": "Reeve", "benefit": "inspire"}),
    ],
)
def test_a_line_is_a_step(game, line, step, keys):
    before = game.to_dict()
    assert read_command(game, line, [])["steps"] == [[step, keys]]
    assert game.to_dict() == before
    game.do(step, **keys, force=True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("14", "Say who"),
        ("troll 14 please", "Cannot read 'please'"),
        ("troll 14 15", "Cannot read '15'"),
        ("troll fire", "Say how much"),
        ("troll, levy heal 3", "one unit at a time"),
        ("re 5", "Cannot read 're'"),
        ("roll 2d", "2d"),
        ("x" * 301, "at most 300"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_the_cause(game, line, cause):
    with pytest.raises(warband.Refused, match=cause):
        read_command(game, line, [])


def test_a_line_that_names_nobody_is_about_the_selected(game):
    assert run(game, "7", ["Troll"])["Troll"]["hp"] == 53
    assert run(game, "7 levy", ["Troll"])["Troll"]["hp"] == 53


def test_a_bare_number_hits_whom_the_active_unit_hit_last(game):
    run(game, "rat 2 4")
    assert run(game, "5")["Rat 2"]["status"] == "down"
    with pytest.raises(warband.Refused, match="Say who"):
        run(game, "5")


def test_a_name_alone_selects_and_a_step_that_needs_more_opens_its_form(game):
    assert read_command(game, "rat 2, troll", [])["select"] == ["Rat 2", "Troll"]
    assert read_command(game, "troll check", []).items() >= {"form": "check", "about": ["Troll"]}.items()
    assert read_command(game, "undo", [])["request"] == "undo"


def test_new_units_join_the_likeliest_side(game):
    run(game, "pc Mira, Old Tam")
    run(game, "2 goblins")
    units = run(game, "add page hp3 leader:Reeve")
    sides = [units[name]["side"] for name in ("Mira", "Old Tam", "Goblin 2", "Page")]
    assert sides == ["mill", "mill", "river", "mill"]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("2 orcs, ogre", ["Orc 1", "Orc 2", "Ogre"]),
        ("an ogre and 2 imps, hp3, d4 fire; ogre", ["Ogre", "Imp 1", "Imp 2", "Ogre B"]),
        ("a squad of 6 orcs and an ogre", ["Orcs", "Ogre"]),
        ("add Salt and Iron hp9", ["Salt and Iron"]),
        ('add "Grak, the Bold" hp9', ["Grak, the Bold"]),
        ("add pc Oswin, pc Tam", ["Oswin", "Tam"]),
        ("pc Mira, Oswin and Tam", ["Mira", "Oswin", "Tam"]),
    ],
)
def test_one_line_adds_several_lots(game, line, names):
    before = game.to_dict()["units"]
    assert sorted(run(game, line).keys() - before.keys()) == sorted(names)


@pytest.mark.parametrize(("text", "turn"), [(WEIR, "Reeve"), (BARROW, "Abbess"), (QUAY, "Provost")])
def test_a_pc_and_her_follower_join_in_the_middle_of_a_round(text, turn):
    game = load(text, turn)
    run(game, "pc Mira")
    units = run(game, "page hp3 led by mira")
    assert (units["Page"]["side"], units["Page"]["leader"]) == (units["Mira"]["side"], "Mira")


def test_a_lot_with_no_numbers_refuses_the_whole_line(game):
    with pytest.raises(warband.Refused, match=r"called Ogree.*ogree ac13 hp5 d6.*Did you mean 'Ogre'"):
        read_command(game, "2 orcs, ogree", [])


def test_one_word_of_a_name_will_do_if_no_other_has_it(game):
    run(game, "add bog lurker hp20")
    assert run(game, "lurker 5")["Bog Lurker"]["hp"] == 15
    run(game, "add fen lurker hp20")
    with pytest.raises(warband.Refused, match="Cannot read 'lurker'"):
        run(game, "lurker 5")


def test_a_second_lot_of_one_name_is_a_group_of_its_own(game):
    units = run(game, "2 rats hp1")
    assert (units["Rat B 2"]["group"], units["Rat B 2"]["hp"]) == ("Rat B", 1)


def test_f16_words_after_a_roll_change_nothing(game):
    faces = re.fullmatch(r"2d6 \((\d), (\d)\) \+ 1 = (\d+)", read_command(game, "roll 2d6+1 damage", [])["notice"])
    assert int(faces[1]) + int(faces[2]) + 1 == int(faces[3])


def test_each_system_has_its_own_saves():
    keys = read_command(load(BARROW, "Abbess"), "wight 9 breath", [])["steps"][0][1]
    assert (keys["targets"], keys["save"]) == (["Wight"], "breath")
    assert run(load(QUAY, "Provost"), "dockers 10 area")["Dockers"]["hp"] == 286


def manual_lines():
    manual = (Path(__file__).parents[2] / "docs" / "table.md").read_text("utf-8")
    rows = manual.partition("| Line | Does |")[2].partition("\n\n")[0].splitlines()[2:]
    return [line for row in rows for line in re.findall("`(.+?)`", row.split("|")[1])]


@pytest.mark.parametrize("line", manual_lines())
def test_the_manuals_lines_work_on_its_example(line):
    game = warband.load("bridge", seed=1).after("turn", unit="Sergeant")
    meant = read_command(game, line, ["Goblins"])
    assert meant.get("notice") or all(game.do(name, **keys, force=True) for name, keys in meant["steps"])


WORDS = "troll rat 2 levy , : is not hp ac 0 7 -3 +2 d6 2d dc ref crit heal roll add pc squad of attack order set ² ( *"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), min_size=1, max_size=6))
def test_any_line_is_done_or_refused(words):
    game = load(WEIR, "Reeve")
    before = game.to_dict()
    try:
        meant = read_command(game, " ".join(words), ["Troll"])
        for name, keys in meant.get("steps", [])[:1]:
            game.do(name, **keys)
        assert meant["says"]
    except (warband.Refused, warband.InvalidFile):
        assert game.to_dict() == before
