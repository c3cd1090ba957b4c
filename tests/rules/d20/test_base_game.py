from d20_cast import PIKES, REEVE, TROLL, at, facts, field, fight, refused, rolls


def total(result):
    return rolls(result, "attack")[0]["total"]


def test_a_full_attack_has_a_blow_for_each_five_of_bab():
    game = fight(REEVE | {"bab": 11}, TROLL, turn="Reeve")
    result = game.do("attack", unit="Reeve", target="Troll", full=True, dice={"attack": [2, 2, 2]})
    assert [roll["total"] for roll in rolls(result, "attack")] == [7, 2, -3]


def test_a_hit_deals_one_before_damage_reduction_and_magic_ignores_it():
    weak = REEVE | {"attacks": [{"damage": "1d4 − 3", "bonus": 20}]}
    game = fight(weak, TROLL, TROLL | {"name": "Stone", "dr": 5}, turn="Reeve")
    game.do("attack", unit="Reeve", target="Troll", dice={"attack": [5], "damage": [1]})
    game.do("damage", target="Stone", amount=7)
    game.do("damage", target="Stone", amount=7, magic=True)
    assert (facts(game, "Troll")["hp"], facts(game, "Stone")["hp"]) == (299, 291)


def test_threat_range_and_multiplier():
    keen = REEVE | {"attacks": [{"damage": "1d6+1", "critical": "18–20/×3"}]}
    game = fight(keen, TROLL, turn="Reeve")
    game.do("attack", unit="Reeve", target="Troll", dice={"attack": [18], "confirm": [11], "damage": [1, 2, 3]})
    assert facts(game, "Troll")["hp"] == 291


def test_range_increments_and_walls():
    archer = at(REEVE, 0, 0, attacks=[{"damage": "1d6", "range": 20}])
    terrain = "..........\n#.........\n.........."
    game = fight(archer, at(TROLL, 9, 0), at(TROLL, 0, 2, name="Lurker"), map={"terrain": terrain}, turn="Reeve")
    assert "wall" in refused(game, "base", "attack", unit="Reeve", target="Lurker")
    assert total(game.do("attack", unit="Reeve", target="Troll", dice={"attack": [10]})) == 6


def test_f07_allies_on_opposite_sides_flank():
    game = fight(at(REEVE, 4, 5), at(PIKES, 7, 4), at(TROLL, 5, 4, size="large"), map=field(), turn="Reeve")
    assert total(game.do("attack", unit="Reeve", target="Troll", dice={"attack": [2]})) == 9


def test_reach_ten_covers_two_whole_diagonals():
    game = fight(at(REEVE, 0, 0, attacks=[{"damage": "1", "reach": 10}]), at(TROLL, 2, 2), map=field(), turn="Reeve")
    assert rolls(game.do("attack", unit="Reeve", target="Troll"), "attack")


def test_a_charge_is_straight_clear_and_ten_feet_long():
    terrain = "..~.....\n........"
    game = fight(at(REEVE, 0, 0), at(TROLL, 7, 0), at(TROLL, 1, 1, name="Near"), map={"terrain": terrain}, turn="Reeve")
    refused(game, "base", "charge", unit="Reeve", target="Troll", to=[6, 0])
    refused(game, "base", "charge", unit="Reeve", target="Near")


def test_f12_a_charge_costs_ac_until_its_next_turn():
    game = fight()
    game.do("start", dice={"initiative": {"Reeve": [19], "Pikes": [15], "Troll": [2]}})
    game.do("order", unit="Reeve", order="charge")
    game.do("next")
    game.do("charge", unit="Pikes", target="Troll")
    seen = []
    for _ in range(3):
        game.do("next")
        seen.append(facts(game, "Pikes")["ac"])
    assert seen == [10, 10, 12]


def test_f17_diagonals_count_on_through_a_path_in_pieces():
    game = fight(at(REEVE, 0, 0, speed=25), at(TROLL, 29, 13), map=field(), turn="Reeve")
    refused(game, "base", "move", unit="Reeve", to=[4, 4])
    refused(game, "base", "move", unit="Reeve", via=[[1, 1], [2, 2], [3, 3]], to=[2, 4])
    game.do("move", unit="Reeve", via=[[1, 1], [2, 2]], to=[3, 3])


def test_difficult_ground_costs_double_and_corners_are_not_cut():
    game = fight(at(REEVE, 0, 0, speed=15), map={"terrain": ".~~.\n#...\n...."}, turn="Reeve")
    refused(game, "base", "move", unit="Reeve", to=[2, 0])
    refused(game, "base", "step", unit="Reeve", to=[1, 1])
    game.do("move", unit="Reeve", to=[1, 1])


def test_a_group_attacks_in_one_step_and_spares_the_fallen():
    game = fight(REEVE | {"hp": 5}, TROLL | {"count": 3}, turn="Troll")
    result = game.do("attack", unit="Troll", target="Reeve", dice={"attack": [1, 15, 15], "damage": [6]})
    assert (len(rolls(result, "attack")), facts(game, "Reeve")["status"]) == (2, "down")


def test_a_group_that_delays_keeps_its_order():
    game = fight(REEVE, TROLL | {"count": 3})
    game.do("start", dice={"initiative": {"Troll": [20], "Reeve": [1]}})
    game.do("delay", unit="Troll", after="Reeve")
    assert game.to_dict()["order"] == ["Reeve", "Troll 1", "Troll 2", "Troll 3"]
