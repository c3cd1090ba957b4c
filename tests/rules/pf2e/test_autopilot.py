import random
from pathlib import Path

import pytest
from pf2e_cast import HORSE, HOUND, LED, PIKES, REEVE, SPEARS, STONES, TROLL, at, facts, field, fight, picture, rolls
from random_battles import random_play, terrain
from test_contract import assert_sound

import warband

FIXTURES = Path(__file__).parents[2] / "files" / "fixtures"


def played(game):
    return [line["text"] for line in game.do("auto").log]


def test_it_aims_a_burst_at_the_most_enemies_and_no_friend():
    pair = [at(TROLL, 14, 4), at(TROLL, 17, 5, name="Ogre")]
    game = fight(at(PIKES, 0, 2, abilities=[STONES]), at(REEVE, 14, 3), *pair, map=field(), turn="Pikes")
    assert [roll["unit"] for roll in rolls(game.do("auto"), "save")] == ["Troll", "Ogre"]


def test_it_holds_a_volley_that_would_hurt_more_friends_than_foes():
    ring = [at(REEVE, 10 + x, 4 + y, name=f"Friend {x} {y}") for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    game = fight(at(PIKES, 0, 2, abilities=[STONES]), at(TROLL, 10, 4), *ring, map=field(), turn="Pikes")
    assert not rolls(game.do("auto"), "save")


@pytest.mark.parametrize(("damage", "strikes"), [("1d4", 2), ("9d12", 3)])
def test_it_gives_the_third_action_to_whoever_does_more_with_it(damage, strikes):
    leader = REEVE | {"attacks": [{"bonus": 14, "damage": damage}]}
    game = fight(leader, LED | {"abilities": [SPEARS]}, TROLL | {"hp": 5000}, turn="Reeve")
    told = " ".join(played(game))
    assert told.count("Reeve strikes") == strikes
    assert f"Pikes spends {5 - strikes} actions" in told


def test_it_closes_on_the_actions_of_whoever_can_spare_them():
    leader = REEVE | {"attacks": [{"bonus": 20, "damage": "9d12"}]}
    game = fight(leader, at(LED, 0, 0, abilities=[SPEARS]), at(TROLL, 8, 1, hp=5000), map=field(), turn="Reeve")
    told = " ".join(played(game))
    assert (told.count("Pikes strides"), told.count("Reeve strikes")) == (1, 3)


def test_it_commands_a_minion_and_rides_a_mount():
    assert "Hound strikes" in " ".join(played(fight(REEVE, HOUND, TROLL, turn="Reeve")))
    told = " ".join(played(fight(at(REEVE, 0, 0), HORSE, at(TROLL, 17, 0), map=field(), turn="Reeve")))
    assert (told.count("Horse strides"), told.count("Reeve strikes")) == (2, 2)


def test_it_walks_nearer_before_a_long_shot():
    archer = at(REEVE, 0, 0, attacks=[{"bonus": 12, "damage": "1d6", "range": 30}])
    told = " ".join(played(fight(archer, at(TROLL, 29, 0), map=field(), turn="Reeve")))
    assert (told.count("strides"), told.count("shoots")) == (2, 1)


def test_a_troop_threads_a_lane_with_a_bend():
    lane = picture(*["....#######....."] * 2, *["........###....."] * 2, *["....##..###....."] * 2,
                   *["....##.........."] * 2)  # fmt: skip
    game = fight(at(PIKES, 0, 0, abilities=[SPEARS]), at(TROLL, 15, 0, hp=30, speed=0, attacks=[]), map=lane)
    game.do("auto", whole=True)
    assert game.to_dict()["winner"] == "town"


def test_a_leader_known_only_by_damage_a_round_still_leads():
    leader = {"name": "Reeve", "side": "town", "pc": True, "hp": 40, "damage_per_round": 50}
    game = fight(leader, at(LED, 0, 0), at(TROLL, 8, 1), map=field(), turn="Reeve")
    assert "Pikes spends" in " ".join(played(game))
    assert facts(game, "Troll")["hp"] <= 250


@pytest.mark.parametrize("mapped", [False, True])
def test_it_beats_going_headlong(mapped):
    units = []
    for side, x, tactics in (("red", 1, "sensible"), ("blue", 19, "headlong")):
        own = {"side": side, "tactics": tactics}
        units += [
            {"from": "Fen Reavers", "name": f"{side} reavers", "at": [x, 0], **own},
            {"from": "City Guard Squadron", "name": side, "at": [x, 4], **own},
            {"from": "Cutthroat", "name": f"{side} knife", "count": 2, "at": [x + 1, 8], **own},
        ]
    report = fight(*units, **({"map": field(24, 12)} if mapped else {})).forecast(300, jobs=1)
    assert report["wins"]["red"]["low"] > 0.5


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize(
    "file", ["kiln-crew.json", "reed-cutters.json", "lamplighters.txt#Lamplighter Mob", "ox-drive.txt"]
)
def test_an_imported_troop_fights_the_city_guard_to_an_end(file, mapped):
    guards = {"from": "City Guard Squadron", "side": "city", "at": [1, 4]}
    game = fight(guards, {"from": str(FIXTURES / file), "at": [18, 4]}, **({"map": field()} if mapped else {}))
    game.do("auto", whole=True)
    assert game.to_dict()["winner"]


def test_an_ability_that_no_rule_plays_is_listed_as_ignored():
    game = fight(PIKES, TROLL | {"abilities": [{"name": "Bellow", "actions": 2}]}, turn="Troll")
    assert game.forecast(5, jobs=1)["ignored"] == ["Troll: Bellow"]
    game.do("use", unit="Troll", ability="Bellow")
    assert facts(game, "Troll")["actions"] == 1


def test_odds_count_a_lost_segment():
    game = fight(PIKES | {"thresholds": [74, 1]}, TROLL)
    odds = game.odds("Troll", "claw", "Pikes", runs=2000)
    assert odds["morale_failure"] == odds["members_lost"]["mean"] == pytest.approx(0.75, abs=0.04)


def test_odds_of_a_melee_that_needs_no_aiming():
    game = fight(at(PIKES, 0, 0), at(TROLL, 4, 0), map=field())
    # 2d6+5: none on a 20, half on 11 to 19, double on a 1.
    assert game.odds("Pikes", "Spears", "Troll", runs=3000)["damage"]["mean"] == pytest.approx(9.2, abs=0.4)


def retinues(seed):
    rng = random.Random(seed)
    game = warband.load({"system": "pf2e"} | ({"map": {"terrain": terrain(rng)}} if seed % 4 else {}), seed=seed)
    for side in ("red", "blue"):
        head = f"{side} head"
        game.do("add", unit={"from": rng.choice(["Watch Captain", "Reaver Chief"]), "name": head, "side": side})
        troop = rng.choice(["Fen Reavers", "Barrow Host", "City Guard Squadron"])
        for bundled, tie in rng.sample([(troop, "leader"), ("War Hound", "minion_of"), ("Charger", "mount_of")], 3):
            if rng.random() < 0.8:
                game.do("add", unit={"from": bundled, "name": f"{side} {bundled}", "side": side, tie: head})
    return warband.Game(game.snapshot, seed)


@pytest.mark.parametrize("seed", range(16))
def test_retinues_stay_together_whatever_happens(seed):
    game = retinues(seed)
    for _ in random_play(game, seed, 40):
        assert_sound(game)
        units = game.to_dict()["units"]
        for unit in units.values():
            if unit["status"] == "active" and unit["carrier"]:
                assert unit["squares"] == units[unit["carrier"]]["squares"]
            if unit["kind"] == "troop" and unit["squares"]:
                assert len(unit["squares"]) == 4 * unit["segments"]
    game.do("auto", whole=True)
    assert_sound(game)


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize(("hp", "mark"), [(60, "Reeve"), (5000, "Pikes")])
def test_it_strikes_at_a_leader_who_can_be_felled(hp, mark, mapped):
    units = at(LED, 0, 0), REEVE | {"hp": hp}, at(TROLL, 4, 1)
    assert f"strikes at {mark}" in played(fight(*units, turn="Troll", **({"map": field()} if mapped else {})))[0]
