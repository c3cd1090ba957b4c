import pytest
from pf2e_cast import (
    COLUMN,
    HORSE,
    HOUND,
    LED,
    PIKES,
    REEVE,
    TROLL,
    ac_met,
    at,
    facts,
    field,
    fight,
    refused,
    rolls,
    segments,
    template,
)

import warband

DANCER = REEVE | {"abilities": [{"name": "Quick Feet", "actions": 1, "steps": 2}]}
ARCHER = {"attacks": [{"name": "bow", "bonus": 10, "damage": "1d6", "range": 100}]}


def skirmish(*others, turn="Reeve", **top):
    return fight(REEVE, LED, TROLL, *others, turn=turn, **top)


def column(*others, leader=REEVE, turn="Reeve"):
    return fight(leader, LED | {"segments": COLUMN}, *others, map=field(40), turn=turn)


def spend(game, *turns):
    for name, actions in turns:
        game.do("spend", unit=name, actions=actions)


def test_k1_the_leader_strikes_from_either_end():
    game = column(at(TROLL, 1, 2), at(TROLL, 10, 3, name="Ogre"), at(TROLL, 11, 3, name="Far"))
    assert (facts(game, "Reeve")["squares"], facts(game, "Reeve")["carrier"]) == (
        facts(game, "Pikes")["squares"],
        "Pikes",
    )
    game.do("attack", unit="Reeve", target="Troll")
    game.do("attack", unit="Reeve", target="Ogre")
    refused(game, "base", "attack", unit="Reeve", target="Far")


def test_k1_one_troop_to_a_leader():
    with pytest.raises(warband.InvalidFile, match="already leads Pikes"):
        skirmish(LED | {"name": "Bills"})


def test_k1_a_troop_that_is_added_takes_in_its_leader():
    game = fight(at(REEVE, 5, 5), at(TROLL, 20, 5), map=field(), turn="Troll")
    game.do("add", unit=LED)
    assert [5, 5] in facts(game, "Pikes")["squares"]
    assert sorted(game.to_dict()["order"]) == ["Reeve", "Troll"]
    game.do("set", unit="Pikes", leader="none")
    (square,) = facts(game, "Reeve")["squares"]
    assert square not in facts(game, "Pikes")["squares"]
    assert "Pikes" in game.to_dict()["order"]


def test_k2_a_strike_picks_one_and_an_area_catches_both():
    game = column(at(TROLL, 10, 2), at(PIKES, 14, 2, name="Mob", side="wild"), turn="Troll")
    game.do("attack", unit="Troll", target="Reeve", dice={"attack": [10], "damage": [1]})
    assert (facts(game, "Reeve")["hp"], facts(game, "Pikes")["hp"]) == (54, 75)
    assert template(game, "Mob", "Stones", [11, 5])[1] == []
    assert template(game, "Mob", "Stones", [10, 5])[1] == ["Reeve", "Pikes"]


def test_k3_no_cover_from_each_other():
    game = column(at(TROLL | ARCHER, 20, 2), leader=REEVE | ARCHER)
    assert (ac_met(game, "Reeve", "Troll"), ac_met(game, "Troll", "Reeve")) == (20, 21)


def test_k4_f07_never_with_their_own_troop_but_with_it_and_another():
    wrapped = LED | {"segments": [[3, 4], [3, 2], [5, 2], [6, 4]]}
    assert ac_met(fight(REEVE, wrapped, at(TROLL, 5, 4), map=field()), "Reeve", "Troll") == 20
    game = fight(REEVE, at(LED, 0, 2), at(TROLL, 4, 3), at(PIKES, 5, 2, name="Bills"), map=field())
    assert ac_met(game, "Reeve", "Troll") == 18


def test_k4_a_segment_of_an_enemy_troop():
    mob = PIKES | {"name": "Mob", "side": "wild", "segments": [[4, 2], [4, 4], [4, 6], [4, 8]]}
    assert ac_met(fight(REEVE, at(LED, 0, 0), mob, at(PIKES, 6, 0, name="Bills"), map=field()), "Reeve", "Mob") == 16


def test_k5_a_command_buys_a_minion_two_actions_once():
    game = column(HOUND, at(TROLL, 10, 2))
    assert game.to_dict()["order"] == ["Reeve", "Troll"]
    refused(game, "K5", "attack", unit="Hound", target="Troll")
    game.do("command", unit="Reeve", target="Hound")
    assert (facts(game, "Reeve")["actions"], facts(game, "Hound")["actions"]) == (2, 2)
    refused(game, "K5", "command", unit="Reeve", target="Hound")
    game.do("attack", unit="Hound", target="Troll")
    game.do("move", unit="Hound", to=[2, 9], fit=True)
    assert facts(game, "Reeve")["squares"] == facts(game, "Pikes")["squares"] == facts(game, "Hound")["squares"]
    refused(game, "base", "attack", unit="Hound", target="Troll")


def test_k6_mounted_reach_and_reflex_while_the_mount_stands():
    lancer = REEVE | {"attacks": [{"name": "lance", "damage": "1d8", "reach": 10}]}
    game = column(HORSE, at(TROLL, 11, 2), leader=lancer)
    assert facts(game, "Reeve")["saves"]["ref"] == 7
    refused(game, "base", "attack", unit="Reeve", target="Troll")
    game.do("damage", target="Horse", amount=30)
    assert facts(game, "Reeve")["saves"]["ref"] == 9
    game.do("attack", unit="Reeve", target="Troll")


def test_k6_with_no_troop_the_rider_is_in_the_mounts_space():
    game = fight(at(REEVE, 3, 3), HORSE, at(TROLL, 20, 3), map=field(), turn="Reeve")
    game.do("command", unit="Reeve", target="Horse")
    game.do("move", unit="Horse", to=[11, 3])
    assert facts(game, "Reeve")["squares"] == [[11, 3], [12, 3], [11, 4], [12, 4]]
    game.do("damage", target="Horse", amount=30)
    assert facts(game, "Reeve")["squares"] == [[11, 4]]


def test_k7_the_movers_speed_and_one_that_not_all_have():
    game = fight(REEVE | {"speeds": {"fly": 50}}, at(LED, 0, 0), map=field(40), turn="Reeve")
    refused(game, "P10", "move", unit="Pikes", to=[6, 0])
    game.do("move", unit="Reeve", to=[6, 0])
    refused(game, "K7", "move", unit="Reeve", to=[16, 0], speed="fly")
    game.do("move", unit="Reeve", to=[16, 0], speed="fly", force=True)
    assert segments(game)[0] == [16, 0]


def test_k8_three_actions_of_moving_however_many_moves():
    game = fight(DANCER, at(LED, 0, 0), map=field(), turn="Reeve")
    refused(game, "K7", "use", unit="Reeve", ability="Quick Feet", to=[3, 0])
    for x in (2, 4, 6):
        game.do("use", unit="Reeve", ability="Quick Feet", to=[x, 0])
    assert game.card("Reeve").turn == "2 actions (Reeve up to 0, Pikes 2), no moves left"
    refused(game, "K8", "step", unit="Pikes", to=[7, 0])
    refused(game, "K8", "spend", unit="Pikes", moving=True)
    game.do("spend", unit="Pikes", actions=2)


def test_k9_one_ability_moves_them_once_for_one_reaction():
    game = skirmish(turn="Troll")
    game.do("move", unit="Reeve", reaction="Fall Back")
    assert (facts(game, "Reeve")["reactions"], facts(game, "Pikes")["reactions"]) == (0, 1)
    refused(game, "K9", "move", unit="Pikes", reaction="fall back")
    game.do("move", unit="Pikes", reaction="Scatter")


@pytest.mark.parametrize(
    ("done", "then"),
    [
        ([("Reeve", 3), ("Pikes", 2)], ("Pikes", 1)),
        ([("Pikes", 2), ("Reeve", 3)], ("Pikes", 1)),
        ([("Pikes", 3)], ("Reeve", 3)),
        ([("Reeve", 1), ("Pikes", 1)], ("Reeve", 1)),
    ],
)
def test_k10_five_actions_one_finishing_before_the_other(done, then):
    game = skirmish()
    assert game.to_dict()["order"] == ["Reeve", "Troll"]
    spend(game, *done)
    refused(game, "K10", "spend", unit=then[0], actions=then[1])


@pytest.mark.parametrize(
    ("face", "led", "alone"),
    [(20, 0, 0), (12, 0, 1), (11, 1, 2), (2, 2, None)],
)
def test_k11_rout_is_a_degree_better_with_the_leader(face, led, alone):
    game = skirmish(PIKES | {"name": "Bills"}, turn="Troll")
    for name, fear in (("Pikes", led), ("Bills", alone)):
        result = game.do("damage", target=name, amount=55, source="Troll", dice={"rout": [face]})
        assert [roll["dc"] for roll in rolls(result, "rout")] == [22]
        troop = facts(game, name)
        assert (None if troop["status"] == "fled" else troop["conditions"].get("frightened", 0)) == fear


def test_k11_one_check_for_the_blow_and_its_own_level_with_no_enemy():
    game = skirmish()
    result = game.do("area", targets=["Pikes", "Reeve"], amount=60, dice={"rout": [20]})
    assert [roll["dc"] for roll in rolls(result, "rout")] == [19]


def test_k11_a_disabled_segment_or_a_leader_who_is_said_to_be_down():
    game = fight({"name": "Reeve", "side": "town", "pc": True}, LED, TROLL, turn="Troll")
    assert rolls(game.do("effect", target="Pikes", condition="paralyzed", reaches=5, dice={"rout": [20]}), "rout")
    assert rolls(game.do("set", unit="Reeve", status="down", dice={"rout": [20]}), "rout")
    assert not rolls(game.do("next"), "rout")


@pytest.mark.parametrize(
    ("units", "setting", "checks"),
    [
        ([PIKES], "skirmish", 0),
        ([PIKES], "always", 1),
        ([REEVE, LED], "never", 0),
        ([REEVE, LED | {"fearless": True}], "skirmish", 0),
    ],
)
def test_k11_who_checks(units, setting, checks):
    game = fight(*units, settings={"rout": setting})
    assert len(rolls(game.do("damage", target="Pikes", amount=30), "rout")) == checks


def test_k12_without_its_leader_it_takes_their_place_with_two_actions():
    game = skirmish(turn=None)
    game.do("start", dice={"initiative": {"Reeve": [5], "Troll": [15]}})
    game.do("damage", target="Reeve", amount=60, dice={"rout": [20]})
    game.do("next")
    assert game.to_dict()["active"] == "Pikes"
    refused(game, "K12", "spend", unit="Pikes", actions=3)
    game.do("heal", target="Reeve", amount=5)
    game.do("spend", unit="Pikes", actions=2)
    game.do("next")
    game.do("next")
    assert (game.to_dict()["order"], facts(game, "Pikes")["actions"]) == (["Troll", "Reeve"], 3)


def test_k12_a_leader_who_cannot_act():
    game = skirmish(turn="Troll")
    game.do("effect", target="Reeve", condition="paralyzed")
    game.do("turn", unit="Reeve")
    refused(game, "base", "spend", unit="Reeve")
    refused(game, "K12", "spend", unit="Pikes", actions=3)


def test_k12_a_leader_without_their_troop_stays_in_one_of_its_squares():
    game = column(HOUND, at(TROLL, 1, 2))
    covered = facts(game, "Pikes")["squares"]
    chosen = game.after("damage", target="Pikes", amount=75, choose={"square": [0]})
    assert facts(chosen, "Reeve")["squares"] == [[2, 2]]
    game.do("damage", target="Pikes", amount=75)
    (reeve,), (hound,) = facts(game, "Reeve")["squares"], facts(game, "Hound")["squares"]
    assert reeve[0] == 9
    assert hound in covered
    assert hound != reeve


def test_ties_lapse_while_the_leader_is_on_another_side():
    game = column(HOUND, at(TROLL, 20, 2))
    game.do("set", unit="Reeve", side="wild")
    assert [facts(game, name)["carrier"] for name in ("Reeve", "Hound")] == [None, None]
    assert sorted(game.to_dict()["order"]) == ["Hound", "Pikes", "Reeve", "Troll"]
    game.do("set", unit="Reeve", side="town")
    assert [facts(game, name)["carrier"] for name in ("Reeve", "Hound")] == ["Pikes", "Pikes"]


def test_a_minion_whose_master_is_removed_stands_alone():
    game = column(HOUND, at(TROLL, 20, 2))
    game.do("remove", unit="Reeve")
    game.do("set", unit="Hound", ac=12)
    game.do("turn", unit="Hound")
    assert (facts(game, "Hound")["master"], facts(game, "Hound")["actions"]) == (None, 3)


def test_with_no_map_they_are_in_melee_together():
    game = skirmish()
    game.do("set", unit="Troll", engaged=["Reeve"])
    assert rolls(game.do("use", unit="Pikes", ability="Spears"), "save")
    game.do("set", unit="Reeve", engaged=False)
    assert [facts(game, name)["engaged"] for name in ("Reeve", "Pikes", "Troll")] == [False] * 3


def test_a_leader_arrives_with_their_troop():
    game = fight(REEVE, at(LED, 0, 0, arrives=2), at(TROLL, 20, 5), map=field(), turn="Troll")
    assert facts(game, "Reeve")["status"] == "waiting"
    game.do("next")
    assert len(facts(game, "Reeve")["squares"]) == 16
    assert sorted(game.to_dict()["order"]) == ["Reeve", "Troll"]


@pytest.mark.parametrize("blow", [{"do": "damage", "amount": 99}, {"do": "effect", "condition": "paralyzed"}])
def test_k12_a_leader_lost_in_their_own_turn_leaves_two_actions(blow):
    game = skirmish()
    game.do(blow["do"], target="Reeve", dice={"rout": [20]}, **{key: blow[key] for key in blow if key != "do"})
    assert facts(game, "Pikes")["actions"] == 2


def test_k10_a_troop_delays_with_its_leader():
    game = skirmish(turn=None)
    game.do("start", dice={"initiative": {"Reeve": [20], "Troll": [1]}})
    game.do("delay", unit="Pikes", after="Troll")
    assert game.to_dict()["order"] == ["Troll", "Reeve"]


def test_k7_a_leaders_charge_takes_the_troop_along():
    game = fight(REEVE, at(LED, 0, 0), at(TROLL, 9, 1), map=field(), turn="Reeve")
    assert len(rolls(game.do("charge", unit="Reeve", target="Troll"), "attack")) == 1
    assert (segments(game)[0], facts(game, "Reeve")["actions"]) == ([5, 0], 1)


def test_k11_an_unconscious_leader_is_knocked_out():
    game = skirmish(turn="Troll")
    result = game.do("effect", target="Reeve", condition="unconscious", source="Troll", dice={"rout": [12]})
    assert [roll["dc"] for roll in rolls(result, "rout")] == [22]
    assert facts(game, "Pikes")["conditions"] == {"frightened": 1}


def test_k12_a_leader_who_gets_up_brings_no_second_turn():
    game = skirmish(turn="Troll")
    game.do("damage", target="Reeve", amount=99, dice={"rout": [20]})
    game.do("turn", unit="Pikes")
    game.do("heal", target="Reeve", amount=5)
    game.do("next")
    assert game.to_dict()["round"] == 2
