import pytest
from d20_cast import BILLS, PIKES, REEVE, STAUNCH, TROLL, at, dcs, facts, field, fight, refused, rolls

import warband


@pytest.mark.parametrize("change", [{"squad": 4}, {"squad": 16}, {"pc": True}])
def test_s1_five_to_fifteen_npcs(change):
    with pytest.raises(warband.InvalidFile, match=r"Pikes.*S1"):
        fight(REEVE, PIKES | change)


def test_s2_sums_averages_and_the_commonest_weapon():
    sword = {"hp": 9, "ac": 17, "speed": 20, "attacks": [{"name": "sword", "bonus": 6, "damage": "1d8+5"}]}
    squad = facts(fight(REEVE, PIKES | {"squad": 5, "members": [sword, {"saves": {"will": 4}}]}), "Pikes")
    assert (squad["hp"], squad["ac"], squad["speed"], squad["saves"]["will"]) == (29, 13, 20, 0)
    assert squad["attacks"] == [{"name": "pike", "bonus": 2, "damage": "1d6+1"}]


def test_s3_initiative_is_four_less():
    assert facts(fight(REEVE, PIKES | {"initiative": 1}), "Pikes")["initiative"] == -3


@pytest.mark.parametrize(("size", "squares"), [("small", 4), ("medium", 9), ("large", 16)])
def test_s4_it_covers_two_sizes_more_whatever_it_loses(size, squares):
    game = fight(at(REEVE, 0, 0), at(STAUNCH, 2, 2, size=size), map=field())
    game.do("damage", target="Pikes", amount=30)
    assert len(facts(game, "Pikes")["squares"]) == squares


def test_s4_it_finds_a_shape_in_a_corridor():
    rows = ["....########", "............", "............", "....########"]
    game = fight(at(REEVE, 0, 3), at(PIKES, 1, 0), at(TROLL, 11, 1), map={"terrain": "\n".join(rows)}, turn="Pikes")
    game.do("move", unit="Pikes", to=[6, 1])
    assert len(facts(game, "Pikes")["squares"]) == 9
    assert {y for _, y in facts(game, "Pikes")["squares"]} == {1, 2}


def test_s5_it_flanks_by_itself():
    round_it = [[4, 5], [4, 4], [5, 4], [6, 4], [6, 5], [4, 3], [5, 3], [6, 3], [5, 2]]
    game = fight(at(REEVE, 0, 0), PIKES | {"squares": round_it}, at(TROLL, 5, 5, ac=9), map=field(), turn="Pikes")
    assert len(rolls(game.do("attack", unit="Pikes", target="Troll"), "damage")) == 3


def test_s6_one_action_and_a_member_who_leaves_acts_alone():
    game = fight(turn="Pikes")
    game.do("move", unit="Pikes")
    refused(game, "S6", "attack", unit="Pikes", target="Troll")
    game.do("detach", unit="Pikes")
    game.do("detach", unit="Pikes")
    assert [facts(game, name)["hp"] for name in ("Pikes", "Pikes 1", "Pikes 2")] == [50, 5, 5]
    game.do("turn", unit="Pikes 1")
    game.do("charge", unit="Pikes 1", target="Troll")


def test_s7_attack_value():
    assert facts(fight(), "Pikes")["attack_value"] == 11


@pytest.mark.parametrize(("members", "ac", "hits"), [(12, 3, 4), (12, 8, 2), (12, 14, 2), (12, 15, 1), (9, 11, 1)])
def test_s8_hits(members, ac, hits):
    game = fight(REEVE, PIKES | {"squad": members}, TROLL | {"ac": ac}, turn="Pikes")
    result = game.do("attack", unit="Pikes", target="Troll")
    assert (len(rolls(result, "damage")), rolls(result, "attack")) == (hits, [])


def test_s9_with_no_hits_it_rolls_once():
    game = fight(REEVE, PIKES, TROLL | {"ac": 19}, turn="Pikes")
    result = game.do("attack", unit="Pikes", target="Troll", dice={"attack": [18], "damage": [4]})
    assert (rolls(result, "attack")[0]["total"], facts(game, "Troll")["hp"]) == (19, 296)


def test_s10_an_area_hits_once_or_each_member():
    game = fight(REEVE, STAUNCH, TROLL)
    assert "hits the squad once" in str(game.do("area", targets=["Pikes"], amount=7))
    assert facts(game, "Pikes")["members"] == 11
    game = fight(REEVE, STAUNCH, TROLL, settings={"area": "per-member"})
    game.do("area", targets=["Pikes"], amount=7, save="ref", dc=10, caught=3, dice={"save": [15, 2, 2]})
    assert facts(game, "Pikes")["hp"] == 60 - 3 - 5 - 5


def test_s10_f08_damage_adds_up_and_the_hits_follow():
    game = fight(REEVE, STAUNCH | {"squad": 15, "hp": 4}, TROLL)
    for amount, hp, members, hits in ((23, 37, 10, 2), (1, 36, 9, 1)):
        game.do("damage", target="Pikes", amount=amount)
        game.do("turn", unit="Pikes")
        assert len(rolls(game.do("attack", unit="Pikes", target="Troll"), "damage")) == hits
        assert (facts(game, "Pikes")["hp"], facts(game, "Pikes")["members"]) == (hp, members)


@pytest.mark.parametrize("amount", range(1, 14))
def test_s11_a_critical_hit_takes_exactly_one_more(amount):
    left = []
    for critical in (False, True):
        game = fight(REEVE, STAUNCH | {"members": [{"hp": 12}]})
        game.do("damage", target="Pikes", amount=amount, critical=critical)
        left.append(facts(game, "Pikes")["members"])
    assert left[1] == left[0] - 1


def test_s12_survivors_keep_the_squads_fear_and_place():
    game = fight()
    game.do("start", dice={"initiative": {"Reeve": [19], "Pikes": [15], "Troll": [2]}})
    game.do("effect", target="Pikes", condition="shaken")
    assert dcs(game.do("damage", target="Pikes", amount=48)) == []
    assert game.to_dict()["order"] == ["Reeve", "Pikes 1", "Pikes 2", "Pikes 3", "Troll"]
    assert (facts(game, "Pikes 3")["hp"], facts(game, "Pikes 1")["conditions"]) == (2, {"shaken": 1})


def test_s13_healing_raises_nobody():
    game = fight(REEVE, STAUNCH)
    game.do("damage", target="Pikes", amount=13)
    game.do("heal", target="Pikes", amount=50)
    assert facts(game, "Pikes")["hp"] == 50


def test_s14_the_fallen_save_once_and_survivors_come_back():
    game = fight(REEVE, STAUNCH, TROLL, turn="Troll")
    game.do("damage", target="Pikes", amount=42)
    game.do("end", dice={"survival": [10, 10, 10, 9, 9, 9, 9, 9]})
    assert not rolls(game.do("end"), "survival")
    game.do("recover", unit="Pikes")
    assert (facts(game, "Pikes")["status"], facts(game, "Pikes")["members"]) == ("active", 7)
    assert "Pikes 1" not in game.to_dict()["units"]


def test_s15_skills():
    game = fight(REEVE, PIKES | {"skills": {"Move Silently": 3, "ride": 1}})
    skills = facts(game, "Pikes")["skills"]
    assert (skills["climb"], skills["move-silently"], skills["ride"]) == (2, -9, 1)
    assert rolls(game.do("check", unit="Pikes", skill="Spot", dice={"check": [7]}), "check")[0]["total"] == 9


def test_s16_training_takes_days_and_the_feat():
    game = fight(REEVE, TROLL | {"side": "town"}, {"name": "Farmer", "side": "town", "count": 6, "hp": 4, "bab": 1})
    refused(game, "S16", "train", unit="Troll", members="Farmer")
    assert "in 4 days" in str(game.do("train", unit="Reeve", members="Farmer", name="Levy"))
    refused(game, "S16", "set", unit="Levy", leader="Troll")
    assert facts(fight(REEVE | {"bab": 12}, PIKES), "Pikes")["training_days"] == 1


def test_s17_survivors_of_two_squads_form_a_new_one():
    game = fight(REEVE, PIKES, BILLS, TROLL, turn="Reeve")
    game.do("area", targets=["Pikes", "Bills"], amount=45)
    game.do("effect", target="Bills 1", condition="shaken")
    keys = {"unit": "Reeve", "order": "reform", "squads": ["Pikes", "Bills"], "name": "Remnant"}
    refused(game, "S17", "order", **keys)
    game.do("effect", target="Bills 1", condition="shaken", value=0)
    game.do("order", **keys)
    assert (facts(game, "Remnant")["members"], facts(game, "Remnant")["hp"]) == (6, 30)


@pytest.mark.parametrize("trained", [None, False])
def test_s17_individuals_are_trained_unless_the_file_says_not(trained):
    lads = {"name": "Lad", "side": "town", "count": 5, "hp": 4, "leader": "Reeve", "trained": trained}
    game = fight(REEVE, lads, TROLL, turn="Reeve")
    keys = {"unit": "Reeve", "order": "reform", "squads": ["Lad"], "name": "Levy"}
    if trained is None:
        game.do("order", **keys)
        assert facts(game, "Levy")["members"] == 5
    else:
        refused(game, "S17", "order", **keys)


def test_set_overwrites_a_squads_own_facts():
    game = fight(turn="Pikes")
    game.do("effect", target="Pikes", condition="shaken")
    game.do("effect", target="Pikes", condition="blessed")
    game.do("set", unit="Pikes", conditions={}, order="charge", attack_value=15)
    assert facts(game, "Pikes")["attack_value"] == 15
    assert (facts(game, "Pikes")["conditions"], facts(game, "Pikes")["order"]) == ({}, "charge")
    game.do("charge", unit="Pikes", target="Troll")
