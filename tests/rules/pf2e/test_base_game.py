import pytest
from pf2e_cast import PIKES, REEVE, TROLL, ac_met, at, facts, field, fight, picture, refused, rolls

import warband
from warband.core.scribe import Question


def armed(**attack):
    return REEVE | {"attacks": [{"name": "blade", "bonus": 12, "damage": "1d8+4", **attack}]}


def lost(game):
    return 300 - facts(game, "Troll")["hp"]


def test_initiative_is_perception():
    game = fight()
    result = game.do("start", dice={"initiative": {"Pikes": [5], "Troll": [13]}})
    assert [roll["total"] for roll in rolls(result, "initiative")] == [14, 13]
    assert game.to_dict()["order"] == ["Pikes", "Troll"]


@pytest.mark.parametrize(
    ("face", "modifier", "damage"),
    [(7, 0, 0), (8, 0, 7), (17, 0, 7), (18, 0, 14), (20, -13, 7), (20, -22, 0), (1, 17, 7)],
)
def test_degrees_of_success(face, modifier, damage):
    game = fight(REEVE, TROLL, turn="Reeve")
    game.do("attack", unit="Reeve", target="Troll", modifier=modifier, dice={"attack": [face], "damage": [3]})
    assert lost(game) == damage


@pytest.mark.parametrize(("agile", "totals"), [(False, [14, 9, 4]), (True, [14, 10, 6])])
def test_three_actions_and_the_multiple_attack_penalty(agile, totals):
    game = fight(armed(agile=agile), TROLL, turn="Reeve")
    results = [game.do("attack", unit="Reeve", target="Troll", dice={"attack": [2]}) for _ in range(3)]
    assert [rolls(result, "attack")[0]["total"] for result in results] == totals
    refused(game, "base", "attack", unit="Reeve", target="Troll")
    assert "overrules" in str(game.do("attack", unit="Reeve", target="Troll", force=True))


@pytest.mark.parametrize(("trait", "faces", "damage"), [("deadly", [3, 10], 24), ("fatal", [10, 9], 37)])
def test_deadly_and_fatal(trait, faces, damage):
    game = fight(armed(**{trait: "d10"}), TROLL, turn="Reeve")
    game.do("attack", unit="Reeve", target="Troll", dice={"attack": [20], "damage": faces})
    assert lost(game) == damage


def test_a_reaction_strikes_out_of_turn_once():
    game = fight(REEVE, TROLL, turn="Troll")
    keys = {"unit": "Reeve", "target": "Troll", "reaction": "Reactive Strike"}
    assert rolls(game.do("attack", **keys, dice={"attack": [2]}), "attack")[0]["total"] == 14
    refused(game, "base", "attack", **keys)
    game.do("turn", unit="Reeve")
    assert facts(game, "Reeve")["reactions"] == 1


@pytest.mark.parametrize(("amount", "face", "damage"), [(9, 20, 0), (9, 13, 4), (1, 13, 1), (9, 12, 9), (9, 3, 18)])
def test_basic_saves(amount, face, damage):
    game = fight()
    game.do("area", targets=["Troll"], amount=amount, save="ref", dc=20, dice={"save": [face]})
    assert lost(game) == damage


@pytest.mark.parametrize(
    ("defences", "amount", "damage"),
    [
        ({"immunities": ["fire"], "weaknesses": {"fire": 5}}, {"fire": 8}, 0),
        ({"weaknesses": {"fire": 5}, "resistances": {"fire": 10}}, {"fire": 8}, 3),
        ({"resistances": {"all": 2, "physical": 3}}, {"fire": 8, "slashing": 8}, 11),
        ({"weaknesses": {"fire": 6, "area": 4}}, {"fire": 8}, 14),
        ({"weaknesses": {"fire": 6, "area": 4}}, {"fire": 8, "cold": 2}, 20),
        ({"weaknesses": {"area": 4}, "immunities": ["fire"]}, {"fire": 8, "cold": 2}, 6),
    ],
)
def test_immunity_then_weakness_then_resistance(defences, amount, damage):
    game = fight(TROLL | defences)
    game.do("damage", target="Troll", amount=amount, area=True)
    assert lost(game) == damage


def test_bonuses_and_penalties_of_one_type_do_not_stack():
    game = fight(REEVE, TROLL)
    game.do("effect", target="Troll", condition="frightened", value=2)
    game.do("effect", target="Troll", condition="sickened")
    game.do("effect", target="Troll", condition="off-guard")
    game.do("effect", target="Troll", condition="shield", modifiers={"ac": 1}, bonus_type="circumstance")
    assert facts(game, "Troll")["ac"] == 20 - 2 - 2 + 1
    assert ac_met(game, "Reeve", "Troll", flanking=True, cover="greater") == 20 - 2 - 2 + 4


def test_frightened_is_on_every_check_and_dc_and_falls_at_the_end_of_its_turn():
    game = fight(turn="Troll")
    game.do("effect", targets=["Pikes", "Troll"], condition="frightened", value=2)
    game.do("effect", target="Pikes", condition="frightened", value=1)
    pikes = facts(game, "Pikes")
    assert (pikes["ac"], pikes["saves"]["will"], pikes["perception"], pikes["abilities"][0]["dc"]) == (16, 8, 7, 16)
    assert pikes["speed"] == 25
    game.do("next")
    assert facts(game, "Troll")["attacks"][0]["bonus"] == 11
    assert facts(game, "Pikes")["conditions"] == {"frightened": 2}


def test_flanking_needs_an_able_ally_on_the_other_side():
    squire = at(REEVE, 4, 3, name="Squire")
    game = fight(at(REEVE, 2, 3), at(TROLL, 3, 3), squire, map=field())
    assert ac_met(game, "Reeve", "Troll") == 18
    assert ac_met(game, "Reeve", "Troll", flanking=False) == 20
    game.do("effect", target="Squire", condition="paralyzed")
    assert ac_met(game, "Reeve", "Troll") == 20


def test_cover_and_range_on_a_map():
    ground = picture("..........", "..........", "....#.....", "..........")
    game = fight(at(armed(range=20), 0, 0), at(TROLL, 8, 0), at(TROLL, 5, 2, name="Lurker", size="large"), map=ground)
    assert ac_met(game, "Reeve", "Troll") == 20
    assert rolls(game.do("attack", unit="Reeve", target="Troll", dice={"attack": [2]}), "attack")[0]["total"] == 7
    assert ac_met(game, "Reeve", "Lurker") == 22
    game.do("set", unit="Lurker", at=[3, 0])
    assert ac_met(game, "Reeve", "Troll") == 21
    assert ac_met(game, "Reeve", "Troll", cover=True) == 22


def test_f17_diagonals_even_in_pieces():
    game = fight(at(TROLL, 0, 0), map=field(), turn="Troll")
    refused(game, "base", "move", unit="Troll", to=[4, 4])
    refused(game, "base", "move", unit="Troll", to=[4, 4], via=[[1, 1], [2, 2], [3, 3]])
    game.do("move", unit="Troll", to=[3, 3])
    # The next diagonal is a second one.
    refused(game, "base", "move", unit="Troll", to=[8, 4])


def test_difficult_terrain_costs_five_more_and_bars_a_step():
    game = fight(at(TROLL, 0, 0), map=picture(".~~~~", ".~~~~"), turn="Troll")
    refused(game, "base", "move", unit="Troll", to=[3, 0])
    refused(game, "base", "step", unit="Troll", to=[1, 0])
    game.do("step", unit="Troll", to=[0, 1])
    game.do("move", unit="Troll", to=[2, 0])


def test_real_dice_as_a_total_or_an_outcome():
    game = fight(REEVE, TROLL, turn="Reeve")
    game.do("attack", unit="Reeve", target="Troll", totals={"attack": [30], "damage": [6]})
    assert lost(game) == 12
    keys = {"unit": "Reeve", "target": "Troll"}
    with pytest.raises(Question) as asked:
        game.rehearse("attack", keys, {}, lambda *_: True)
    outcomes = {word: grade for grade, word in asked.value.asked["outcomes"]}
    answers = {asked.value.asked["key"]: {"outcomes": [outcomes["critical hit"]]}, "damage/Reeve/1": {"faces": [1]}}
    game.keep(game.rehearse("attack", keys, answers, lambda *_: True))
    assert lost(game) == 22


def test_a_pc_who_is_only_a_name_is_asked_for_what_a_rule_needs():
    game = fight({"name": "Wren", "pc": True}, TROLL, turn="Troll")
    assert facts(game, "Wren")["perception"] is None
    with pytest.raises(warband.Refused, match="needs their AC"):
        game.do("attack", unit="Troll", target="Wren")
    game.do("set", unit="Wren", ac=15)
    assert "Wren takes 8 damage" in str(
        game.do("attack", unit="Troll", target="Wren", dice={"attack": [5], "damage": [3]})
    )
    assert facts(game, "Wren")["status"] == "active"


def test_players_read_no_dc_or_hit_points():
    game = fight(PIKES, TROLL | {"saves": {"ref": 0}}, turn="Pikes")
    log = game.do("use", unit="Pikes", ability="Spears", targets=["Troll"], dice={"damage": [1, 1], "save": [9]}).log
    assert "293" in "".join(line["secret"] for line in log)
    assert not any(secret in line["text"] for line in log for secret in ("293", "300", "18"))


@pytest.mark.parametrize(
    ("unit", "cause"),
    [
        (PIKES | {"thresholds": [80, 25]}, "thresholds must be two numbers under its 75 hp"),
        (TROLL | {"thresholds": [50, 25]}, "only a troop has"),
        (TROLL | {"abilities": [{"name": "Roar", "dc": 20, "damage": {1: "1d6"}}]}, "needs both `save` and `dc`"),
        (TROLL | {"abilities": [{"name": "Hurl", "shape": "burst", "size": 5}]}, "needs the `range`"),
        (TROLL | {"minion_of": "Troll"}, "cannot follow Troll"),
        (TROLL | {"mount_of": "Nobody Known"}, "no unit called"),
    ],
)
def test_a_bad_unit_is_named_with_its_cause(unit, cause):
    with pytest.raises(warband.InvalidFile, match=cause):
        fight(unit)


def test_an_enemy_wins_a_tie_with_a_pc():
    game = fight(REEVE | {"perception": 9}, TROLL)
    game.do("start", dice={"initiative": {"Reeve": [3], "Troll": [12]}})
    assert game.to_dict()["order"] == ["Troll", "Reeve"]


def test_run_charge_disengage_and_a_full_attack_are_strides_steps_and_strikes():
    game = fight(at(REEVE, 0, 0), at(TROLL, 22, 0), map=field(), turn="Reeve")
    refused(game, "base", "run", unit="Reeve", to=[19, 0])
    refused(game, "base", "charge", unit="Reeve", target="Troll")
    game.do("run", unit="Reeve", to=[12, 0])
    assert facts(game, "Reeve")["actions"] == 1
    game.do("turn", unit="Reeve")
    assert len(rolls(game.do("charge", unit="Reeve", target="Troll"), "attack")) == 1
    assert (facts(game, "Reeve")["squares"], facts(game, "Reeve")["actions"]) == ([[21, 0]], 0)
    game.do("turn", unit="Reeve")
    result = game.do("attack", unit="Reeve", target="Troll", full=True, dice={"attack": [2, 2, 2]})
    assert [roll["total"] for roll in rolls(result, "attack")] == [14, 9, 4]
    game.do("turn", unit="Reeve")
    refused(game, "base", "disengage", unit="Reeve", to=[19, 0])
    game.do("disengage", unit="Reeve", to=[20, 0])


def test_diagonals_start_afresh_after_a_turn():
    game = fight(at(REEVE, 0, 0, speed=5), at(TROLL, 9, 9), map=field(), turn="Reeve")
    game.do("move", unit="Reeve", to=[1, 1])
    game.do("turn", unit="Troll")
    game.do("move", unit="Reeve", to=[2, 2], reaction="Fall Back")
    assert facts(game, "Reeve")["squares"] == [[2, 2]]
