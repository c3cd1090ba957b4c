"""B15 to B25."""

import pytest
from basic_cast import ABBESS, BLADES, BOWS, HANDS, PIKES, RATS, SCOUT, TROLL, fact, fight, some, thrown
from d20_cast import at, field, refused

import warband
from warband.core.scribe import Question
from warband.core.shapes import joined

STEADY = BLADES | {"fearless": True}
GIANT = TROLL | {"size": "large"}


def attackers(game, target="Troll", **keys):
    return thrown(game.do("attack", unit="Hands", target=target, **keys), "attack")


def rat_hp(game):
    return [fact(game, "hp", f"Rat {number}") for number in range(1, 6)]


def on_map(squad, squares, *others):
    return fight(at(ABBESS, 0, 13), squad | {"squares": squares}, *others, turn="Hands", map=field())


def questions(game, step, keys, *answers):
    """What a table with real dice is asked, given these answers in turn. The step is then kept."""
    asked, given = [], {}
    while True:
        try:
            game.keep(game.rehearse(step, keys, given, lambda *_: True))
            return asked
        except Question as question:
            given[question.asked["key"]] = answers[len(asked)]
            asked.append(question.asked)


def test_b15_it_acts_straight_after_its_leader():
    game = fight(HANDS, TROLL, ABBESS, SCOUT)
    game.do("start", dice={"initiative": {"party": [6], "lair": [1]}})
    assert game.to_dict()["order"] == ["Abbess", "Hands", "Scout", "Troll"]


@pytest.mark.parametrize(("members", "squares"), [(3, 2), (4, 3), (5, 4), (6, 4)])
def test_b15_three_members_cover_two_squares(members, squares):
    game = fight(at(ABBESS, 0, 0), at(HANDS, 3, 3, squad=members), map=field())
    assert len(fact(game, "squares")) == squares


def test_b15_any_joined_shape_measured_from_the_front():
    game = on_map(PIKES, [[0, 0], [1, 0], [2, 0], [3, 0]], at(TROLL, 20, 0))
    refused(game, "B15", "move", unit="Hands", to=[[5, 0], [6, 0], [7, 0], [8, 0]])
    refused(game, "base", "move", unit="Hands", to=[[4, 0], [5, 0], [6, 1], [7, 1]])
    game.do("move", unit="Hands", to=[[6, 0], [7, 0], [6, 1], [7, 1]])
    refused(game, "B15", "move", unit="Hands", to=[5, 0])


def test_b15_losses_come_off_the_rear():
    game = on_map(STEADY, [[1, 0], [2, 0], [3, 0], [4, 0]], at(TROLL, 5, 0))
    game.do("area", targets="Hands", amount=9, caught=3)
    assert fact(game, "squares") == [[3, 0], [4, 0]]
    game.do("heal", target="Hands", amount=1, member=0, force=True)
    assert len(fact(game, "squares")) == 3
    assert joined(game.battle.grid, game.battle.units[1].squares)


@pytest.mark.parametrize(
    ("squad", "feet", "count"),
    [(BLADES, None, 3), (BLADES, 0, 1), (BLADES, 5, 1), (BLADES, 15, 4), (BLADES, 90, 6), (PIKES, 5, 2),
     (PIKES, None, 6), (BOWS, None, 6), (BOWS, 5, 2), (BLADES | {"frontage": 15}, None, 4)],
)  # fmt: skip
def test_b16_frontage_without_a_map(squad, feet, count):
    assert attackers(fight(ABBESS, squad, TROLL, turn="Hands"), frontage=feet) == count


@pytest.mark.parametrize(
    ("squares", "count"),
    [([[1, 4], [2, 4], [3, 4], [4, 4]], 1), ([[1, 5], [2, 5], [3, 5], [4, 5]], 1),
     ([[3, 5], [3, 6], [4, 5], [4, 6]], 3), ([[4, 6], [4, 5], [4, 4], [5, 4]], 4)],
)  # fmt: skip
def test_b16_contact_is_shared_edge(squares, count):
    assert attackers(on_map(BLADES, squares, at(GIANT, 5, 5))) == count


def test_b16_contact_is_with_the_whole_group():
    rats = RATS | {"squares": [[5, y] for y in (0, 1, 2, 3, 9)]}
    game = on_map(BLADES, [[4, y] for y in range(4)], rats)
    assert attackers(game, "Rat", dice={"attack": [20] * 6, "damage": [6] * 6}) == 6
    assert rat_hp(game) == [0, 0, 0, 0, 4]


@pytest.mark.parametrize(("squares", "count"), [([[x, 5] for x in range(4)], 2), ([[0, y] for y in range(4)], 6)])
def test_b16_archers_shoot_by_their_width(squares, count):
    assert attackers(on_map(BOWS, squares, at(TROLL, 20, 4))) == count


def test_b17_all_the_hits_and_then_all_the_damage():
    game = fight(ABBESS, PIKES | {"level": 1}, RATS, turn="Hands")
    hits, damage = questions(game, "attack", {"unit": "Hands", "target": "Rat"}, {"passed": 3}, {"sum": 10})
    assert (hits["prompt"], hits["need"], damage["count"]) == ("Hands: 6 attack", 11, 3)
    assert rat_hp(game) == [0, 0, 2, 4, 4]


def test_b17_one_enemy_or_group():
    refused(fight(ABBESS, HANDS, RATS, TROLL, turn="Hands"), "B17", "attack", unit="Hands", target=["Rat", "Troll"])


def test_b18_the_weakest_first_unless_the_gm_says():
    game = fight(ABBESS, BLADES, RATS, turn="Hands")
    game.do("damage", target="Rat 4", amount=1)
    dice = {"attack": [20, 20, 1], "damage": [3, 2]}
    attackers(game, "Rat", dice=dice)
    assert rat_hp(game) == [2, 4, 4, 0, 4]
    game.undo()
    attackers(game, "Rat", dice=dice, choose={"victim": ["Rat 5", "Rat 2"]})
    assert rat_hp(game) == [4, 3, 4, 3, 0]


def test_b18_the_setting_asks_the_gm():
    game = fight(ABBESS, BLADES, RATS, turn="Hands", settings={"assign": "ask"})
    asked = questions(game, "attack", {"unit": "Hands", "target": "Rat"}, {"passed": 1}, {"sum": 2}, {})
    assert (asked[2]["unit"], asked[2]["defaults"]) == ("Rat 1", ["Rat 1"])


def test_b18_hits_do_not_go_on_to_a_better_ac():
    game = fight(ABBESS, BLADES, RATS, turn="Hands")
    game.do("set", unit="Rat 2", ac=18)
    attackers(game, "Rat", dice={"attack": [12, 12, 1], "damage": [3, 3]})
    assert rat_hp(game) == [0, 4, 2, 4, 4]


def test_b19_b20_a_groups_attack_is_three_questions():
    game = fight(ABBESS, STEADY, RATS)
    game.do("start", dice={"initiative": {"party": [1], "lair": [6]}})
    answers = {"passed": 2}, {"faces": [3, 6]}, {"choices": [4, 4]}
    hits, _, who = questions(game, "attack", {"unit": "Rat", "target": "Hands"}, *answers)
    assert (hits["prompt"], who["rows"], who["defaults"]) == ("Rat: 5 attack", ["3 damage", "6 damage"], [0, 0])
    assert fact(game, "member_hp") == [4, 4, 4, 4, 0, 4]
    refused(game, "base", "attack", unit="Rat", target="Hands")


def test_b19_only_those_in_reach_or_counted_attack():
    rats = RATS | {"squares": [[5, y] for y in (0, 1, 7, 8, 9)]}
    game = on_map(STEADY, [[3, 0], [4, 0], [3, 1], [4, 1]], rats)
    game.do("turn", unit="Rat")
    assert thrown(game.do("attack", unit="Rat", target="Hands"), "attack") == 2
    game = fight(ABBESS, STEADY, RATS, turn="Rat")
    assert thrown(game.do("attack", unit="Rat", target="Hands", count=3), "attack") == 3
    assert thrown(game.do("attack", unit="Rat", target="Abbess"), "attack") == 2


@pytest.mark.parametrize("bonus", [-8, 0, 5, 15])
def test_b19_defending_gives_the_same_odds_face_for_face(bonus):
    def hits(defence, purpose):
        game = fight(ABBESS, STEADY | {"level": 9}, TROLL, turn="Troll", settings={"defence": defence})
        keys = {"unit": "Troll", "target": "Hands", "modifier": bonus}
        results = [game.rehearse("attack", keys | {"dice": {purpose: [face]}}).entry.result for face in range(1, 21)]
        assert all(thrown(result, purpose) == 1 for result in results)
        return sum(thrown(result, "damage") for result in results)

    assert hits("player", "defend") == hits("gm", "attack") == min(19, max(1, 13 + bonus))


def test_b19_defending_gives_the_same_hit_rate_when_warband_rolls():
    def rate(defence):
        game = fight(ABBESS, STEADY, TROLL, settings={"defence": defence})
        return 1 - game.odds("Troll", "attack", "Hands", runs=3000)["damage"]["distribution"][0]

    assert rate("gm") == pytest.approx(0.65, abs=0.035)
    assert rate("player") == pytest.approx(0.65, abs=0.035)


def test_b19_a_player_rolls_their_own_attacks():
    game = fight(ABBESS, TROLL | {"squad": 3}, turn="Abbess", settings={"defence": "player"})
    assert thrown(game.do("attack", unit="Abbess", target="Troll"), "attack") == 1


def test_b20_the_default_spares_lives():
    game = fight(ABBESS, HANDS | {"squad": 3}, TROLL)
    for amount, left in ((2, [2, 4, 4]), (3, [2, 1, 4]), (4, [2, 0, 4]), (1, [2, 0, 3])):
        game.do("damage", target="Hands", amount=amount)
        assert fact(game, "member_hp") == left
    refused(game, "", "damage", target="Hands", amount=1, choose={"member": [1]})


def test_b20_a_squads_hits_on_a_squad_are_not_pooled():
    game = fight(ABBESS, BLADES, TROLL | {"squad": 3, "hp": 2, "fearless": True}, turn="Hands")
    attackers(game, dice={"attack": [20, 20, 1], "damage": [6, 1]})
    assert fact(game, "member_hp", "Troll") == [0, 1, 2]


def test_b21_each_member_saves_and_half_rounds_down():
    game = fight(ABBESS, STEADY | {"squad": 3, "level": 1}, TROLL)
    game.do("area", targets="Hands", amount=5, save="breath", dice={"save": [15, 14, 20]})
    assert fact(game, "member_hp") == [5, 2, 5]
    game.do("area", targets="Hands", amount=2, caught=2, choose={"member": [1, 2]})
    assert fact(game, "member_hp") == [5, 0, 3]


def test_b22_f04_healing_goes_to_one_member():
    game = fight()
    game.do("set", unit="Hands", member_hp=[2, 1, 0, 4])
    game.do("heal", target="Hands", amount=6)
    assert fact(game, "member_hp") == [2, 4, 0, 4]
    refused(game, "B22", "heal", target="Hands", amount=1, member=2)


def test_b23_an_enemy_who_comes_up_makes_archers_drop_their_bows():
    game = on_map(BOWS, [[0, 0], [1, 0], [0, 1], [1, 1]], at(TROLL, 6, 0))
    game.do("turn", unit="Troll")
    game.do("move", unit="Troll", to=[2, 0])
    game.do("turn", unit="Hands")
    game.do("move", unit="Hands", to=[0, 4])
    refused(game, "B23", "attack", unit="Hands", target="Troll", using="bow")
    assert fact(game, "damage") == "1d4"
    game.do("end")
    game.do("turn", unit="Hands")
    assert (attackers(game), fact(game, "arrows")) == (6, 19)


def test_b23_a_blow_that_the_gm_enters_counts_and_can_be_ruled_away():
    game = fight(ABBESS, BOWS, TROLL, turn="Troll")
    game.do("damage", target="Hands", amount=1, source="Troll", magic=True)
    assert not fact(game, "bows_dropped")
    game.do("damage", target="Hands", amount=1, source="Troll")
    assert game.card("Hands").switches == {"bows_dropped": True, "engaged": True}
    game.do("set", unit="Hands", engaged=False, bows_dropped=False)
    assert fact(game, "damage") == "1d6"


def test_b23_nobody_shoots_in_melee():
    slinger = ABBESS | {"attacks": [{"name": "sling", "damage": "1d4", "range": 40}]}
    game = fight(slinger, TROLL, turn="Abbess")
    game.do("set", unit="Abbess", engaged="Troll")
    refused(game, "B23", "attack", unit="Abbess", target="Troll")
    game.do("move", unit="Abbess")
    assert thrown(game.do("attack", unit="Abbess", target="Troll"), "attack") == 1


def test_b24_one_arrow_a_volley_and_then_knives():
    game = fight(ABBESS, BOWS | {"arrows": 1}, TROLL, turn="Hands")
    assert (attackers(game, frontage=5), fact(game, "arrows")) == (2, 0)
    game.do("turn", unit="Hands")
    refused(game, "B24", "attack", unit="Hands", target="Troll", using="bow")
    assert "knife" in str(game.do("attack", unit="Hands", target="Troll"))


def test_b24_a_crossbow_shoots_every_other_round_and_begins_each_fight_loaded():
    game = fight(ABBESS, BOWS | {"weapon": "crossbow"}, TROLL, turn="Hands")
    attackers(game)
    game.do("turn", unit="Hands")
    refused(game, "B24", "attack", unit="Hands", target="Troll")
    game.do("turn", unit="Hands")
    attackers(game)
    game.do("end")
    game.do("turn", unit="Hands")
    assert (attackers(game), some(game, "arrows damage")) == (6, [17, "1d10"])


def test_b25_the_card_is_the_sheet():
    game = fight(ABBESS, BOWS | {"level": 3, "names": ["Hob"]}, TROLL)
    game.do("damage", target="Hands", amount=5)
    card = game.card("Hands")
    lines = {label: value for label, value, _ in card.lines}
    assert {"Leader", "Level", "XP", "Loyalty", "Damage", "Movement", "Saves", "Loadout"} <= set(lines)
    assert (lines["Ammunition"], lines["Portage"]) == ("20 of 20 arrows", "0 of 18 slots")
    assert (card.grid[0], len(card.grid)) == (("Hob", 8, 13), 6)
    to_hit, to_defend = (dict(zip(heads, needs, strict=True)) for _, heads, needs in card.tables)
    assert (to_hit["15"], to_defend["15"], to_defend["23"]) == ("13", "14", "20")


def test_f01_an_effect_covers_the_whole_squad_once():
    game = fight(ABBESS, PIKES, TROLL, turn="Hands")
    for _ in range(2):
        game.do("effect", target="Hands", condition="shield wall", modifiers={"ac": 2, "saves": 1}, rounds=1)
    assert (fact(game, "ac"), fact(game, "saves")["death"]) == (18, 13)


def test_offers_give_the_rule_in_the_way():
    game = fight(ABBESS, BOWS, TROLL, turn="Hands")
    assert [offer.label for offer in game.offers("Hands")[:2]] == ["Shoot: bow × 6", "Attack: knife × 3"]
    game.do("set", unit="Hands", engaged="Troll")
    offers = game.offers("Hands")
    assert (offers[0].keys["using"], offers[-1].why_not[-5:]) == ("knife", "(B23)")


def test_the_log_keeps_an_enemys_numbers_secret():
    game = fight(ABBESS, BLADES, TROLL | {"squad": 3, "hp": 77, "ac": 19}, turn="Hands")
    result = game.do("attack", unit="Hands", target="Troll", dice={"attack": [20, 1, 1], "damage": [4]})
    public = " ".join(line["text"] for line in result.log)
    assert "73 of 77" in str(result)
    assert not any(number in public for number in ("73", "77", "19"))


def test_b19_real_dice_can_be_given_for_each_of_a_group():
    game = fight(ABBESS, HANDS, RATS | {"count": 2}, turn="Rat")
    dice = {"attack": {"Rat 1": [2], "Rat 2": [20]}, "damage": {"Rat 2": [3]}}
    result = game.do("attack", unit="Rat", target="Hands", dice=dice)
    assert [roll["faces"] for roll in result.to_dict()["rolls"]] == [[2], [20], [3]]


def test_with_no_map_a_charge_leaves_its_melee():
    game = fight(ABBESS, HANDS, TROLL, RATS, turn="Troll")
    game.do("attack", unit="Troll", target="Hands", dice={"attack": [1]})
    game.do("turn", unit="Hands")
    game.do("charge", unit="Hands", target="Rat", dice={"attack": [1, 1, 1]})
    assert not fact(game, "engaged", "Troll")


def test_b15_a_squad_that_shrinks_before_it_arrives_stays_joined():
    late = {"name": "Late", "squad": 4, "arrives": 2, "squares": [[1, 1], [0, 1], [2, 1]]}
    game = warband.load({"system": "basic", "map": {"size": [6, 3]}, "units": [late]})
    game.do("set", unit="Late", members=2)
    game.do("start")
    (left, _), (right, _) = sorted(game.to_dict()["units"]["Late"]["squares"])
    assert right - left == 1
