import pytest
from d20_cast import BILLS, PIKES, RAIDERS, REEVE, STAUNCH, TROLL, at, dcs, facts, field, fight, ordered, refused, rolls

import warband


def test_c1_value_and_radius_need_the_feats_prerequisites():
    assert (facts(fight(), "Reeve")["command_value"], facts(fight(), "Reeve")["command_radius"]) == (5, 50)
    with pytest.raises(warband.InvalidFile, match="BAB"):
        fight(REEVE | {"bab": 0})
    assert "overrules" in fight(REEVE | {"bab": 0, "force": True}).log[0]["secret"]


def test_c2_a_failed_check_costs_the_action_and_not_the_use():
    game = fight(turn="Reeve")
    game.do("command", unit="Reeve", benefit="inspire", dice={"command": [9]})
    refused(game, "base", "attack", unit="Reeve", target="Troll")
    game.do("turn", unit="Reeve")
    game.do("command", unit="Reeve", benefit="inspire", dice={"command": [10]})
    game.do("turn", unit="Reeve")
    refused(game, "C2", "command", unit="Reeve", benefit="inspire")


def test_c3_the_reroll_is_held_until_used_and_keeps_the_better():
    game = fight(turn="Reeve")
    game.do("command", unit="Reeve", benefit="seize", target="Pikes", dice={"command": [15]})
    game.do("morale", unit="Pikes", dice={"morale": [19]})
    assert facts(game, "Pikes")["reroll"]
    result = game.do("morale", unit="Pikes", dice={"morale": [19, 1]}, choose={"reroll": True})
    assert len(rolls(result, "morale")) == 2
    assert (facts(game, "Pikes")["reroll"], facts(game, "Pikes")["conditions"]) == (False, {})


def test_c3_the_reroll_may_be_spent_on_damage():
    game = fight(REEVE, TROLL | {"name": "Ally", "side": "town"}, TROLL, turn="Reeve")
    game.do("command", unit="Reeve", benefit="seize", target="Ally", dice={"command": [15]})
    game.do("turn", unit="Ally")
    dice = {"attack": [15], "damage": [1, 6]}
    game.do("attack", unit="Ally", target="Troll", dice=dice, choose={"reroll": [False, True]})
    assert facts(game, "Troll")["hp"] == 294


def test_c4_only_an_ally_who_has_not_acted_and_only_for_this_round():
    game = fight()
    game.do("start", dice={"initiative": {"Reeve": [15], "Troll": [10], "Pikes": [5]}})
    game.do("command", unit="Reeve", benefit="initiative", target="Pikes", dice={"command": [15]})
    assert game.to_dict()["order"] == ["Reeve", "Pikes", "Troll"]
    for _ in range(3):
        game.do("next")
    assert game.to_dict()["order"] == ["Reeve", "Troll", "Pikes"]
    game = fight(turn="Pikes")
    game.do("turn", unit="Reeve")
    refused(game, "C4", "command", unit="Reeve", benefit="initiative", target="Pikes")


def test_c5_inspiring_reaches_only_the_radius():
    game = fight(at(REEVE, 0, 0), at(STAUNCH, 2, 0), at(BILLS, 20, 0), at(TROLL, 29, 13), map=field(), turn="Reeve")
    game.do("effect", targets=["Pikes", "Bills"], condition="frightened")
    game.do("command", unit="Reeve", benefit="inspire", dice={"command": [15]})
    assert (facts(game, "Pikes")["conditions"], facts(game, "Bills")["conditions"]) == (
        {"shaken": 1},
        {"frightened": 1},
    )


def test_c6_each_module_works_without_the_other():
    assert facts(fight(rules=["command"]), "Pikes 12")["kind"] == "character"
    game = fight(rules=["squads"], turn="Reeve")
    refused(game, "C6", "order", unit="Reeve", order="charge")
    assert dcs(game.do("morale", unit="Pikes")) == [10]
    game.do("turn", unit="Pikes")
    refused(game, "C6", "charge", unit="Pikes", target="Troll")


def test_o1_one_order_goes_to_every_squad_with_no_check_unless_set():
    game = fight(REEVE, PIKES, BILLS, TROLL, turn="Reeve")
    assert not rolls(game.do("order", unit="Reeve", order="attack", target="Troll"), "command")
    assert facts(game, "Pikes")["order"] == facts(game, "Bills")["order"] == "attack"
    game = fight(settings={"order_check": True}, turn="Reeve")
    game.do("order", unit="Reeve", order="run", dice={"command": [9]})
    assert facts(game, "Pikes")["order"] is None


def test_o2_every_square_inside_and_only_its_own_leader():
    rival = at(REEVE, 12, 5, name="Rival")
    game = fight(at(REEVE, 0, 0), at(PIKES, 9, 0), rival, at(TROLL, 29, 13), map=field(), turn="Reeve")
    refused(game, "O2", "order", unit="Reeve", order="move", squads=["Pikes"])
    game.do("turn", unit="Rival")
    refused(game, "O2", "order", unit="Rival", order="move", squads=["Pikes"])


def test_o3_an_order_lapses_if_the_squad_is_out_of_command_by_its_turn():
    game = fight(REEVE, STAUNCH, TROLL, turn="Reeve")
    game.do("order", unit="Reeve", order="charge")
    game.do("set", unit="Pikes", in_command=False)
    game.do("turn", unit="Pikes")
    refused(game, "S6", "charge", unit="Pikes", target="Troll")


def test_o3_left_to_itself_a_squad_keeps_to_its_last_order():
    game = fight(REEVE, PIKES, TROLL | {"name": "Runt", "hp": 50}, TROLL)
    ordered(game, "attack", target="Troll")
    game.do("turn", unit="Pikes")
    game.do("auto")
    assert facts(game, "Runt")["hp"] == 50 and facts(game, "Troll")["hp"] < 300


def test_o4_running_and_taking_action_need_their_own_order():
    game = fight(at(REEVE, 0, 0), at(STAUNCH, 1, 1), at(TROLL, 29, 13), map=field())
    ordered(game, "run")
    refused(game, "S6", "spend", unit="Pikes", actions=2)
    refused(game, "S4", "run", unit="Pikes", to=[26, 1])
    game.do("run", unit="Pikes", to=[25, 1])
    assert [25, 1] in facts(game, "Pikes")["squares"]


def test_o5_a_full_tie_is_rolled_again_and_failure_costs_the_squad_nothing():
    game = fight(REEVE, REEVE | {"name": "Rival"}, PIKES, TROLL, turn="Rival")
    dice = {"command": {"Rival": [8, 3], "Reeve": [8, 4]}}
    game.do("order", unit="Rival", order="change-commander", squads=["Pikes"], contested=True, outranks=True, dice=dice)
    game.do("turn", unit="Pikes")
    game.do("attack", unit="Pikes", target="Troll")
    assert facts(game, "Pikes")["leader"] == "Reeve"


def test_o6_a_charge_finds_the_nearest_square_and_costs_ac():
    game = fight(at(REEVE, 4, 0), at(STAUNCH, 0, 4), at(TROLL, 13, 5, ac=9), map=field())
    ordered(game, "charge")
    assert len(rolls(game.do("charge", unit="Pikes", target="Troll"), "damage")) == 3
    assert facts(game, "Pikes")["ac"] == 10


def test_o7_any_move_away_from_an_enemy_squad_draws_its_attacks():
    game = fight(at(REEVE, 0, 0), at(STAUNCH, 5, 5), at(RAIDERS, 8, 5), map=field(), turn="Pikes")
    assert not rolls(game.do("move", unit="Pikes", to=[5, 6]), "damage")
    game.do("turn", unit="Pikes")
    game.do("move", unit="Pikes", to=[2, 6], dice={"damage": [2, 3]})
    assert facts(game, "Pikes")["hp"] == 55


def test_o8_a_rally_is_rolled_for_each_squad_and_takes_its_turn():
    game = fight(REEVE, PIKES, BILLS, TROLL, turn="Reeve")
    game.do("effect", targets=["Pikes", "Bills"], condition="shaken")
    game.do("order", unit="Reeve", order="rally", dice={"command": [10, 9]})
    assert (facts(game, "Pikes")["conditions"], facts(game, "Bills")["conditions"]) == ({}, {"shaken": 1})
    game.do("turn", unit="Pikes")
    refused(game, "S6", "move", unit="Pikes")


def test_o9_the_joined_squad_may_pass_fifteen_and_counts_losses_anew():
    game = fight(REEVE, PIKES, BILLS | {"squad": 8}, TROLL, turn="Reeve")
    game.do("order", unit="Reeve", order="reform")
    game.do("turn", unit="Bills")
    game.do("reform", unit="Bills", target="Pikes", dice={"morale": [20]})
    assert (facts(game, "Pikes")["members"], facts(game, "Pikes")["hp"]) == (20, 100)
    assert dcs(game.do("damage", target="Pikes", amount=9)) == []
    game.do("turn", unit="Pikes")
    refused(game, "S6", "attack", unit="Pikes", target="Troll")


def test_c3_reaches_a_check_with_no_dc_and_the_commander():
    game = fight(turn="Reeve")
    game.do("command", unit="Reeve", benefit="seize", target="Reeve", dice={"command": [15]})
    result = game.do("check", unit="Reeve", skill="spot", choose={"reroll": True}, dice={"check": [4, 17]})
    assert "rolls spot: 17" in str(result)
    assert not facts(game, "Reeve")["reroll"]


def test_a_name_only_commander_has_no_default_cha():
    game = fight({"name": "Reeve", "side": "town", "pc": True, "bab": 3}, PIKES, TROLL, turn="Troll")
    assert facts(game, "Reeve")["command_value"] is None
    assert "cha score" in refused(game, "", "morale", unit="Pikes")
    game.do("set", unit="Reeve", scores={"cha": 14})
    assert facts(game, "Pikes")["morale"] == 5


def test_o7_with_no_map_a_charge_leaves_its_melee():
    game = fight(REEVE, STAUNCH, RAIDERS, TROLL, turn="Raiders")
    game.do("attack", unit="Raiders", target="Pikes", dice={"damage": [1, 1]})
    ordered(game, "charge")
    result = game.do("charge", unit="Pikes", target="Troll", modifier=8)
    assert [roll["unit"] for roll in rolls(result, "damage")] == ["Raiders"] * 2 + ["Pikes"] * 4
    assert not facts(game, "Raiders")["engaged"]


def test_o7_archers_also_strike_a_squad_that_leaves():
    archers = RAIDERS | {"attacks": [{"name": "bow", "bonus": 2, "damage": "1d6", "range": 60}]}
    game = fight(at(REEVE, 0, 0), at(STAUNCH, 4, 0), at(archers, 7, 0), map=field(), turn="Pikes")
    assert len(rolls(game.do("disengage", unit="Pikes", to=[1, 0]), "damage")) == 2


def test_o9_a_squad_that_has_acted_pays_with_its_next_turn():
    game = fight(REEVE, STAUNCH, STAUNCH | {"name": "Bills", "squad": 6}, TROLL, turn="Reeve")
    game.do("order", unit="Reeve", order="reform")
    game.do("turn", unit="Pikes")
    game.do("attack", unit="Pikes", target="Troll")
    game.do("turn", unit="Bills")
    game.do("reform", unit="Bills", target="Pikes")
    game.do("turn", unit="Pikes")
    refused(game, "S6", "attack", unit="Pikes", target="Troll")


def test_o9_of_equal_squads_the_first_listed_is_the_stronger():
    game = fight(REEVE, PIKES, BILLS, TROLL, turn="Reeve")
    game.do("order", unit="Reeve", order="reform")
    game.do("turn", unit="Bills")
    game.do("reform", unit="Bills", target="Pikes", dice={"morale": [20]})
    assert facts(game, "Pikes")["hp"] == 120


def test_c4_holds_when_the_phases_are_dealt_again():
    allies = [TROLL | {"name": name, "side": "town"} for name in ("Early", "Late")]
    game = fight(REEVE, *allies, TROLL | {"count": 2}, rules=["command", "phases"])
    game.do("start", dice={"initiative": {"Early": [20], "Reeve": [18], "Troll": [10], "Late": [2]}})
    game.do("next")
    game.do("command", unit="Reeve", benefit="initiative", target="Late", dice={"command": [15]})
    game.do("damage", target="Troll 1", amount=300)
    assert game.to_dict()["order"] == ["Early", "Reeve", "Late", "Troll 2"]


def test_o8_a_timed_fear_that_was_rallied_does_not_end_a_later_one():
    game = fight(turn="Troll")
    game.do("effect", target="Pikes", condition="shaken", rounds=1)
    ordered(game, "rally", dice={"command": [20]})
    game.do("morale", unit="Pikes", dice={"morale": [1]})
    game.do("turn", unit="Troll")
    assert facts(game, "Pikes")["conditions"] == {"shaken": 1}


def test_o2_a_name_only_commander_has_no_default_radius():
    reeve = {"name": "Reeve", "side": "town", "pc": True, "at": [0, 0]}
    game = fight(reeve, at(PIKES, 9, 0), at(TROLL, 20, 0), map=field(), turn="Reeve")
    assert "command value" in refused(game, "", "order", unit="Reeve", order="run")
    game.do("set", unit="Reeve", command_value=2)
    refused(game, "O2", "order", unit="Reeve", order="run")
