import pytest
from pf2e_cast import (
    COLUMN,
    PIKES,
    REEVE,
    TROLL,
    ac_met,
    at,
    facts,
    field,
    fight,
    picture,
    refused,
    rolls,
    segments,
    strength,
    template,
)

import warband
from warband.core.scribe import Question


def in_column(*others, turn=None):
    return fight(PIKES | {"segments": COLUMN}, *(others or [at(TROLL, 1, 2)]), map=field(), turn=turn)


@pytest.mark.parametrize(
    ("places", "cause"),
    [
        ([[0, 0], [2, 0], [4, 0], [6, 2]], "A corner is not enough"),
        ([[0, 0], [1, 1], [3, 1], [5, 1]], "overlap"),
        ([[0, 0], [2, 0], [4, 0]], "4 segments, not 3"),
        ([[23, 0], [25, 0], [27, 0], [29, 0]], "off the 30 x 14 map"),
    ],
)
def test_p1_four_joined_segments(places, cause):
    with pytest.raises(warband.InvalidFile, match=cause):
        fight(PIKES | {"segments": places}, map=field())


def test_p1_five_feet_of_edge_is_enough_and_the_gm_can_overrule():
    stairs, apart = [[0, 0], [2, 1], [4, 2], [5, 4]], [[0, 0], [2, 0], [8, 0], [10, 0]]
    assert segments(fight(PIKES | {"segments": stairs}, map=field())) == stairs
    assert segments(fight(PIKES | {"segments": apart, "force": True}, map=field())) == apart


def test_p2_a_troop_flanks_from_a_segments_centre_as_far_as_its_melee_reaches():
    game = fight(at(PIKES, 0, 2), at(TROLL, 4, 3), at(REEVE, 4, 2), map=field())
    assert ac_met(game, "Reeve", "Troll") == 20
    game.do("set", unit="Reeve", at=[5, 3])
    assert ac_met(game, "Reeve", "Troll") == 18
    game.do("set", unit="Troll", at=[5, 4])
    game.do("set", unit="Reeve", at=[6, 4])
    assert ac_met(game, "Reeve", "Troll") == 20


def test_p2_one_segment_can_be_flanked():
    game = in_column(at(TROLL, 4, 1), at(TROLL, 4, 4, name="Ogre"))
    assert ac_met(game, "Troll", "Pikes") == 16
    assert ac_met(game, "Troll", "Pikes", segment=0) == 18
    refused(game, "P2", "attack", unit="Troll", target="Pikes", segment=3)


def test_p3_f03_below_a_threshold_and_both_at_once():
    game = fight()
    game.do("damage", target="Pikes", amount=25)
    assert strength(game) == (50, 75, 4)
    game.do("damage", target="Pikes", amount=1)
    assert strength(game) == (49, 50, 3)
    game = fight()
    game.do("damage", target="Pikes", amount=55)
    assert strength(game) == (20, 25, 2)
    game.do("damage", target="Pikes", amount=20)
    assert facts(game, "Pikes")["status"] == "disbanded"


def test_p3_segments_follow_the_hit_points_that_the_gm_sets():
    game = in_column()
    game.do("set", unit="Pikes", hp=10)
    assert (strength(game), len(segments(game))) == ((10, 25, 2), 2)
    game.do("set", unit="Pikes", hp=60)
    assert (strength(game), len(segments(game))) == ((60, 75, 4), 4)
    game.do("set", unit="Pikes", lost_segments=1)
    assert (strength(game), len(segments(game))) == ((50, 50, 3), 3)
    game.do("set", unit="Pikes", hp=0)
    assert facts(game, "Pikes")["status"] == "disbanded"


def test_p4_whoever_caused_the_loss_picks_from_those_that_may_go():
    game = in_column()
    keys = {"target": "Pikes", "amount": 30, "source": "Troll"}
    with pytest.raises(Question) as asked:
        game.rehearse("damage", keys, {}, lambda *_: True)
    question = asked.value.asked
    assert (question["unit"], question["about"], [part for part, _ in question["options"]]) == (
        "Troll",
        "Pikes",
        [0, 3],
    )
    refused(game, "P4", "damage", **keys, choose={"segment": [1]})
    assert len(segments(game.after("damage", **keys, choose={"segment": [1]}, force=True))) == 3
    assert segments(game.after("damage", **keys)) == COLUMN[:3]
    game.do("damage", target="Pikes", amount=55, choose={"segment": [0, 1]})
    assert segments(game) == COLUMN[2:]


def test_p5_f04_only_downtime_brings_segments_back():
    game = in_column(turn="Troll")
    game.do("damage", target="Pikes", amount=30)
    game.do("heal", target="Pikes", amount=20)
    assert strength(game) == (50, 50, 3)
    game.do("damage", target="Pikes", amount=40)
    refused(game, "P5", "replenish", unit="Pikes")
    game.do("end")
    game.do("rest", unit="Pikes")
    assert strength(game) == (25, 25, 2)
    game.do("replenish", unit="Pikes", segments=1)
    assert strength(game) == (50, 50, 3)
    game.do("damage", target="Pikes", amount=50)
    game.do("replenish", unit="Pikes")
    assert (strength(game), len(facts(game, "Pikes")["squares"])) == ((75, 75, 4), 16)


@pytest.mark.parametrize(("reaches", "count"), [(4, 0), (5, 1), (9, 1), (10, 2), (19, 2), (20, 4)])
def test_p6_targets_to_segments(reaches, count):
    game = fight()
    game.do("effect", target="Pikes", condition="dazzled", reaches=reaches)
    pikes = facts(game, "Pikes")
    assert pikes["segment_conditions"].count({"dazzled": 1}) == count
    assert pikes["conditions"] == ({"dazzled": 1} if count == 4 else {})


def test_p7_each_segment_wholly_in_range_saves_and_keeps_its_own_condition():
    game = in_column()
    keys = {"target": "Pikes", "condition": "frightened", "value": 2, "source": "Troll", "save": "will", "dc": 20}
    assert len(rolls(game.do("effect", **keys, range=25, dice={"save": [2, 19]}), "save")) == 2
    assert facts(game, "Pikes")["segment_conditions"] == [{"frightened": 2}, {}, {}, {}]
    assert (facts(game, "Pikes")["ac"], facts(game, "Pikes")["saves"]["will"]) == (18, 10)
    assert ac_met(game, "Troll", "Pikes") == 16
    game.do("set", unit="Troll", at=[10, 2])
    assert ac_met(game, "Troll", "Pikes") == 18


def test_p7_a_lost_segment_takes_its_conditions_with_it():
    game = in_column()
    game.do("effect", target="Pikes", condition="sickened", reaches=10, choose={"segment": [0, 2]})
    game.do("effect", target="Pikes", condition="frightened", reaches=5, choose={"segment": [3]})
    game.do("damage", target="Pikes", amount=30, choose={"segment": [0]})
    assert facts(game, "Pikes")["segment_conditions"] == [{}, {"sickened": 1}, {"frightened": 1}]


def test_p7_f01_its_own_abilities_affect_all_of_it_and_do_not_stack():
    game = in_column(turn="Pikes")
    for _ in range(2):
        game.do("effect", target="Pikes", source="Pikes", reaches=1, condition="braced", modifiers={"ac": 2}, rounds=1)
    assert ac_met(game, "Troll", "Pikes") == 20
    game.do("turn", unit="Pikes")
    assert facts(game, "Pikes")["ac"] == 18


def test_p8_a_disabled_segment_is_lost_and_the_rest_close_ranks():
    game = in_column()
    keys = {"target": "Pikes", "condition": "asleep", "disabling": True, "reaches": 5}
    game.do("damage", target="Pikes", amount=25)
    game.do("effect", **keys, choose={"segment": [1]})
    assert (strength(game), segments(game)) == ((50, 50, 3), COLUMN[:3])
    game.do("effect", **keys)
    assert strength(game) == (25, 25, 2)
    game.do("effect", **keys)
    assert facts(game, "Pikes")["status"] == "disbanded"


def test_p9_f05_an_area_hits_once_and_its_weakness_counts_once():
    game = fight()
    result = game.do(
        "area", targets="Pikes", amount={"cold": 6, "bludgeoning": 4}, save="ref", dc=20, dice={"save": [5]}
    )
    assert "Damage 15 = cold 6 + bludgeoning 4 + weakness to area 5" in str(result)
    assert (len(rolls(result, "save")), strength(game)) == (1, (60, 75, 4))
    game.do("damage", target="Pikes", amount=1, splash=True)
    assert strength(game)[0] == 56


def test_p10_no_segment_goes_farther_than_its_speed_unless_one_stays():
    game = fight(at(PIKES, 0, 0), map=field(), turn="Pikes")
    refused(game, "P10", "move", unit="Pikes", to=[[3, 0], [5, 0], [7, 0], [9, 0]])
    game.do("move", unit="Pikes", to=[[2, 0], [4, 0], [6, 0], [8, 0]])
    assert facts(game, "Pikes")["actions"] == 2
    refused(game, "P1", "move", unit="Pikes", to=[[2, 0], [4, 0], [6, 0], [8, 2]])
    refused(game, "P10", "step", unit="Pikes", to=[[2, 0], [4, 0], [6, 0], [2, 2]])


def test_p10_given_a_destination_it_finds_a_shape():
    lane = picture("....######..", "............", "............", "....######..")
    game = fight(at(PIKES, 0, 0), map=lane, turn="Pikes")
    game.do("move", unit="Pikes", to=[6, 1])
    assert [6, 1] in segments(game)
    game.do("move", unit="Pikes", to=[9, 0], fit=True)
    assert max(x for x, _ in segments(game)) >= 9


def test_p10_a_drag_keeps_its_formation_and_a_shortfall_is_made_up_by_shape():
    game = in_column(turn="Pikes")
    game.do("move", unit="Pikes", to=[2, 6], fit=True)
    assert segments(game) == [[x, y + 4] for x, y in COLUMN]
    refused(game, "P10", "move", unit="Pikes", to=[12, 6])
    game.do("move", unit="Pikes", to=[12, 6], fit=True)
    assert max(x for x, _ in segments(game)) == 13


def test_p10_a_drag_a_little_too_far_goes_its_whole_speed():
    game = fight(at(PIKES, 1, 4), map=field(), turn="Pikes")
    game.do("move", unit="Pikes", to=[7, 4], fit=True)
    assert sorted(segments(game)) == [[6, 4], [6, 6], [8, 4], [8, 6]]


def test_p11_f02_damage_by_actions_to_each_enemy_once_a_round():
    game = in_column(at(TROLL, 1, 2), at(TROLL, 10, 4, name="Ogre"), at(REEVE, 4, 4), turn="Pikes")
    result = game.do("use", unit="Pikes", ability="Spears", actions=2, dice={"damage": [2], "save": [5, 15]})
    assert len(rolls(result, "damage")) == 1
    assert [facts(game, name)["hp"] for name in ("Troll", "Ogre", "Reeve")] == [293, 297, 60]
    assert "once a round" in refused(game, "P11", "use", unit="Pikes", ability="Spears", actions=1)
    game.do("turn", unit="Pikes")
    game.do("use", unit="Pikes", ability="Spears")
    assert facts(game, "Pikes")["actions"] == 0


def test_p11_a_burst_has_a_range_catches_friends_and_shrinks():
    game = in_column(at(TROLL, 15, 5), at(REEVE, 16, 5), turn="Pikes")
    refused(game, "P11", "use", unit="Pikes", ability="Stones", origin=[24, 3])
    assert template(game, "Pikes", "Stones", [15, 5])[1] == ["Troll", "Reeve"]
    game.do("damage", target="Pikes", amount=51)
    assert template(game, "Pikes", "Stones", [15, 5])[1] == ["Troll"]


def test_p11_with_no_map_an_area_hits_those_named_or_those_in_melee():
    game = fight(PIKES, TROLL, TROLL | {"name": "Ogre"}, turn="Troll")
    game.do("attack", unit="Troll", target="Pikes")
    game.do("turn", unit="Pikes")
    refused(game, "", "use", unit="Pikes", ability="Stones")
    assert len(rolls(game.do("use", unit="Pikes", ability="Stones", targets=["Troll", "Ogre"]), "save")) == 2
    assert [roll["unit"] for roll in rolls(game.do("use", unit="Pikes", ability="Spears"), "save")] == ["Troll"]


@pytest.mark.parametrize(("ground", "legal"), [("c", True), ("n", True), ("~", False)])
def test_p12_terrain_that_it_ignores(ground, legal):
    game = fight(at(PIKES, 0, 0, ignores=["crowd", "narrow"]), map=picture(*["...." + ground * 6] * 4), turn="Pikes")
    squares = game.system.destinations(game.battle, game.battle.units[0], "move", {})
    assert ([8, 0] in squares) == legal


def test_p12_one_quarry_named_outside_a_fight():
    def total(target):
        result = game.do("check", unit="Pikes", skill="perception", target=target, dice={"check": [10]})
        return rolls(result, "check")[0]["total"]

    game = fight(PIKES, TROLL, TROLL | {"name": "Ogre"})
    game.do("quarry", unit="Pikes", target="Troll")
    assert (total("Troll"), total("Ogre")) == (21, 19)
    game.do("quarry", unit="Pikes", target="Ogre")
    assert (total("Troll"), total("Ogre")) == (19, 21)
    game.do("start")
    refused(game, "P12", "quarry", unit="Pikes", target="Troll")


def test_p13_the_city_guard_squadron():
    guards = facts(fight({"from": "City Guard Squadron", "name": "Guards"}), "Guards")
    numbers = {"level": 5, "perception": 12, "ac": 22, "hp": 75, "thresholds": [50, 25], "speed": 25}
    assert {name: guards[name] for name in numbers} == numbers
    melee, volley = guards["abilities"]
    assert (melee["size"], melee["dc"], list(melee["damage"].values())) == (10, 19, ["1d10", "1d10+7", "1d10+10"])
    assert (volley["size"], volley["small_size"], volley["range"], volley["damage"]) == (10, 5, 120, {"2": "2d8"})
    assert guards["ignores"] == ["crowd", "narrow"]


def test_p4_two_lost_at_once_are_judged_by_what_is_left():
    game = fight(PIKES | {"segments": COLUMN}, map=field())
    refused(game, "P4", "damage", target="Pikes", amount=55, choose={"segment": [1, 2]})
    game.do("damage", target="Pikes", amount=55, choose={"segment": [1, 0]})
    assert segments(game) == COLUMN[2:]


def test_set_overwrites_segments_and_reactions_as_the_state_gives_them():
    game = fight()
    game.do("set", unit="Pikes", segments=3, reactions=0)
    assert (strength(game), facts(game, "Pikes")["reactions"]) == ((50, 50, 3), 0)
