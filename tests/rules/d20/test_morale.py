import pytest
from d20_cast import BILLS, PIKES, RAIDERS, REEVE, TROLL, at, dcs, facts, field, fight, ordered, refused, rolls


def test_m1_the_bonus_and_its_sum():
    game = fight(REEVE, PIKES | {"bab": 1, "shield": True, "saves": {"will": 1}})
    game.do("effect", target="Pikes", condition="shaken")
    told = str(game.do("morale", unit="Pikes", dice={"morale": [9]}))
    assert "d20 9 + Will 1 + BAB 1 + shields 2 + command 5 - shaken 2 = 16 against DC 10" in told


def test_m2_one_action_is_one_check_whatever_it_does():
    game = fight(turn="Troll")
    result = game.do("area", targets=["Reeve", "Pikes"], amount=30, magic=True, dice={"morale": [20]})
    assert dcs(result) == [10 + 6 + 2 + 2 + 4]


def test_m2_leaving_the_radius_is_a_check():
    game = fight(at(REEVE, 0, 0), at(PIKES, 5, 0), at(TROLL, 29, 13), map=field(), turn="Pikes")
    assert dcs(game.do("move", unit="Pikes", to=[11, 0])) == [12]


@pytest.mark.parametrize(("amount", "found"), [(5, []), (6, [10]), (14, [10]), (15, [13]), (29, [13]), (30, [16])])
def test_m3_loss_bands(amount, found):
    assert dcs(fight(turn="Troll").do("damage", target="Pikes", amount=amount)) == found


def test_m3_infantry_next_to_cavalry():
    game = fight(at(REEVE, 0, 0), at(PIKES, 2, 2), at(TROLL, 5, 3, mounted=True), map=field())
    assert dcs(game.do("morale", unit="Pikes")) == [12]


def test_m4_a_failure_reaches_allies_within_fifty_feet():
    far = at(BILLS, 25, 0, name="Far")
    game = fight(at(REEVE, 3, 5), at(PIKES, 0, 0), at(BILLS, 5, 0), far, at(RAIDERS, 0, 8, fearless=False), map=field())
    result = game.do("morale", unit="Pikes", dice={"morale": [1, 1]})
    assert [roll["unit"] for roll in rolls(result, "morale")] == ["Pikes", "Bills"]


def test_m4_with_no_map_the_gm_says_who_is_near():
    game = fight(REEVE, PIKES, BILLS)
    assert dcs(game.do("morale", unit="Pikes", dice={"morale": [1]}, choose={"near": [False]})) == [10]


def test_m5_fear_stacks_a_grade_at_a_time_and_a_timed_one_ends():
    game = fight(turn="Troll")
    game.do("morale", unit="Pikes", dice={"morale": [1]})
    game.do("effect", target="Pikes", condition="Shaken", rounds=1)
    squad = facts(game, "Pikes")
    assert (squad["conditions"], squad["attack_value"], squad["saves"]["ref"]) == ({"frightened": 1}, 9, -2)
    game.do("turn", unit="Troll")
    assert facts(game, "Pikes")["conditions"] == {"shaken": 1}


def test_m6_ordered_forward_it_checks_and_out_of_command_it_runs():
    game = fight(at(REEVE, 8, 0), at(PIKES, 8, 4), at(TROLL, 20, 5), map=field())
    game.do("effect", target="Pikes", condition="frightened")
    ordered(game, "move")
    assert dcs(game.do("move", unit="Pikes", to=[6, 4])) == []
    ordered(game, "move")
    assert dcs(game.do("move", unit="Pikes", to=[8, 4], dice={"morale": [20]})) == [10]
    game.do("damage", target="Reeve", amount=99, dice={"morale": [20]})
    game.do("turn", unit="Pikes")
    game.do("auto")
    assert facts(game, "Pikes")["status"] == "fled"


def test_m7_a_panicked_squad_ends_and_holds_no_field():
    game = fight(PIKES | {"leader": None}, TROLL, turn="Troll")
    game.do("effect", target="Pikes", condition="panicked")
    assert (facts(game, "Pikes")["status"], game.to_dict()["winner"]) == ("disbanded", "wild")
    game.do("turn", unit="Pikes")
    refused(game, "M7", "attack", unit="Pikes 1", target="Troll")


def test_m8_constructs_take_no_checks_criticals_or_survival_saves():
    game = fight(REEVE, PIKES | {"type": "Construct"}, TROLL, turn="Troll")
    result = game.do("attack", unit="Troll", target="Pikes", dice={"attack": [20], "damage": [6]})
    assert (rolls(result, "confirm"), dcs(result), facts(game, "Pikes")["hp"]) == ([], [], 54)
    assert not rolls(game.do("end"), "survival")


def test_the_gms_modifier_stays_with_the_squad_that_was_called():
    result = fight(REEVE, PIKES, BILLS, TROLL).do("morale", unit="Pikes", modifier=-9, dice={"morale": [10, 10]})
    assert [roll["total"] for roll in rolls(result, "morale")] == [6, 15]


def test_m8_a_call_on_the_fearless_rolls_nothing_unless_forced():
    game = fight(REEVE, PIKES | {"fearless": True}, TROLL)
    assert dcs(game.do("morale", unit="Pikes")) == []
    assert dcs(game.do("morale", unit="Pikes", force=True)) == [10]
