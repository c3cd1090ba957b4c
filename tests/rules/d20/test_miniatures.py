import itertools

import pytest
from d20_cast import PIKES, RAIDERS, REEVE, TROLL, at, dcs, facts, field, fight, refused, rolls

from warband.rules.d20.keys import MODULES

SEATS = list("ABCDE")
PARTY = [{"name": name, "side": "party", "pc": True} for name in SEATS]
RATS = {"name": "Rat", "side": "wild", "count": 4, "hp": 8, "attacks": [{"name": "bite", "damage": "1d4"}]}


def won_by(name):
    return {"initiative": {seat: [20 if seat == name else 2] for seat in SEATS} | {"wild": [5]}}


def test_t1_f09_each_round_the_winner_names_who_starts():
    game = fight(*PARTY, RATS, rules=["seat-initiative", "phases"], seats=SEATS)
    game.do("start", dice=won_by("D"), choose={"first": "B"})
    assert game.to_dict()["order"] == ["B", "C", "Rat 1", "Rat 2", "D", "E", "Rat 3", "Rat 4", "A"]
    for _ in range(9):
        game.do("next", dice=won_by("E"))
    assert game.to_dict()["order"] == ["E", "A", "Rat 1", "Rat 2", "B", "C", "Rat 3", "Rat 4", "D"]


def test_t2_hirelings_follow_the_gm_picks_and_the_fallen_give_up_their_place():
    porter = RATS | {"name": "Porter", "count": None, "side": "party", "leader": "B"}
    game = fight(*PARTY, porter, RATS, rules=["seat-initiative", "phases"], seats=SEATS)
    game.do("start", dice=won_by("B"))
    game.do("next")
    game.do("next")
    game.do("phase", unit=["Rat 4", "Rat 3"])
    assert [unit.name for unit in game.battle.units if game.battle.acting(unit)] == ["Rat 3", "Rat 4"]
    game.undo()
    game.undo()
    game.do("phase", unit=["Rat 4", "Rat 3"])
    game.do("next")
    assert game.to_dict()["active"] == "Rat 4"
    game.do("damage", target="Rat 3", amount=9)
    assert game.to_dict()["order"] == ["B", "Porter", "Rat 4", "Rat 1", "C", "D", "Rat 2", "E", "A"]


def test_t2_alone_each_side_goes_in_initiative_order():
    game = fight(*PARTY[:3], RATS, rules=["phases"])
    game.do("start", dice={"initiative": {"A": [3], "B": [19], "C": [18], "Rat": [1]}})
    assert game.to_dict()["order"] == ["B", "C", "Rat 1", "Rat 2", "A", "Rat 3", "Rat 4"]


def test_t3_once_at_half_with_naturals_and_the_gms_modifier():
    game = fight(PARTY[0], RATS, rules=["morale-saves"], turn="A")
    game.do("damage", target="Rat 1", amount=4, modifier=-9, dice={"morale": [20]})
    game.do("damage", target="Rat 2", amount=4, modifier=2, dice={"morale": [17]})
    game.do("damage", target="Rat 3", amount=4, dice={"morale": [18]})
    assert [facts(game, f"Rat {n}")["status"] for n in (1, 2, 3)] == ["active", "active", "fled"]
    assert dcs(game.do("damage", target="Rat 1", amount=1)) == []


@pytest.mark.parametrize(("place", "commanded"), [([2, 2], True), ([8, 2], False), ([13, 0], True)])
def test_t4_within_six_squares_round_walls_or_in_sight(place, commanded):
    rat = RATS | {"count": None, "leader": "Troll", "at": place}
    terrain = "..............\n.#############\n.............."
    game = fight(at(TROLL, 1, 0), rat, rules=["command-effects"], map={"terrain": terrain})
    assert facts(game, "Rat")["in_command"] is commanded


def test_t4_with_no_map_the_limit_is_only_a_reminder():
    game = fight(PARTY[0], TROLL, rules=["command-effects"])
    assert "out of command" in str(game.do("turn", unit="Troll"))
    game.do("run", unit="Troll")


def test_t5_rating():
    lord = TROLL | {"level": 6, "class": "Fighter", "alignment": "Lawful Evil", "scores": {"int": 7, "wis": 13}}
    assert facts(fight(lord), "Troll")["command_rating"] == 4


def test_t6_the_best_rated_pc_leads():
    best = PARTY[1] | {"class": "paladin"}
    game = fight(PARTY[0], best, RATS | {"side": "party"}, rules=["command-effects"])
    assert facts(game, "Rat 1")["leader"] == "B"


@pytest.mark.parametrize("mapped", [False, True])
def test_all_64_mixes_of_modules_play_to_an_end(mapped):
    units = [at(REEVE, 1, 5), at(PIKES, 3, 4, squad=6), at(RAIDERS, 10, 1, fearless=False, squad=6), at(RATS, 11, 7)]
    for switches in itertools.product((False, True), repeat=len(MODULES)):
        game = fight(*units, rules=list(itertools.compress(MODULES, switches)), map=field(15, 10) if mapped else None)
        game.do("auto", whole=True)
        assert game.to_dict()["winner"], switches


IDA = {"name": "Ida", "side": "party", "pc": True, "hp": 20}
STRAY = {"name": "Stray", "side": "wild", "hp": 9, "attacks": [{"damage": "1d6", "range": 60}]}


def test_t2_a_turn_that_the_gm_gives_counts_in_its_phase():
    units = IDA, IDA | {"name": "Bo"}, IDA | {"name": "Cy"}, STRAY | {"count": 4}
    game = fight(*units, rules=["seat-initiative", "phases"])
    game.do("start", dice={"initiative": {"Ida": [20], "Bo": [1], "Cy": [1], "wild": [2]}})
    game.do("next")
    game.do("turn", unit="Stray 4")
    assert game.to_dict()["order"] == ["Ida", "Bo", "Stray 4", "Stray 1", "Cy", "Stray 2", "Stray 3"]


def test_t4_out_of_command_an_archer_must_rush_too():
    game = fight(at(IDA, 5, 0), at(STRAY, 0, 0), rules=["command-effects"], map={"size": [9, 3]}, turn="Stray")
    refused(game, "T4", "attack", unit="Stray", target="Ida")
    assert rolls(game.do("auto"), "attack")
    assert facts(game, "Stray")["squares"][0][0] == 4


def test_t4_two_squares_are_counted_round_walls():
    lane = {"terrain": ".#.......\n.#.......\n........."}
    game = fight(at(IDA, 8, 0), at(STRAY, 2, 0), rules=["command-effects"], map=lane, turn="Stray")
    refused(game, "T4", "move", unit="Stray", to=[0, 0])


def test_t4_a_name_only_leader_has_no_default_rating():
    units = {"name": "Ida", "pc": True}, STRAY | {"name": "Porter", "side": "party"}, STRAY
    game = fight(*units, rules=["morale-saves", "command-effects"])
    assert facts(game, "Ida")["command_rating"] is None
    assert "command rating" in refused(game, "", "damage", target="Porter", amount=5)
    game.do("set", unit="Ida", command_rating=3)
    assert rolls(game.do("damage", target="Porter", amount=5, dice={"morale": [10]}), "morale")[0]["total"] == 14
