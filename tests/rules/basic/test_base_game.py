"""B/X as far as a fight needs it."""

import pytest
from basic_cast import ABBESS, FAILS, HANDS, PASSES, RATS, SCOUT, TROLL, fact, fight, some, thrown
from d20_cast import at, field, refused

import warband
from warband.core.scribe import Question
from warband.files.quickadd import read_quick_add

SHY = RATS | {"count": 6, "morale": 7}
MIRA = {"name": "Mira", "pc": True}


def test_each_side_rolls_every_round_and_ties_roll_again():
    game = fight(ABBESS, TROLL)
    result = game.do("start", dice={"initiative": {"party": [4, 2], "lair": [4, 3]}})
    assert thrown(result, "initiative") == 4
    assert game.to_dict()["order"] == ["Troll", "Abbess"]
    game.do("next")
    game.do("next", dice={"initiative": {"party": [6], "lair": [1]}})
    assert game.to_dict()["order"] == ["Abbess", "Troll"]


def test_only_the_tied_sides_roll_again():
    game = fight(ABBESS, TROLL, TROLL | {"name": "Bear", "side": "wild"})
    game.do("start", dice={"initiative": {"party": [2, 6], "lair": [3], "wild": [2, 5]}})
    assert game.to_dict()["order"] == ["Troll", "Abbess", "Bear"]


def test_f10_a_typed_initiative_stands():
    game = fight(ABBESS, TROLL)
    game.do("set", unit="Troll", initiative_roll=7)
    assert thrown(game.do("start"), "initiative") == 1
    assert game.to_dict()["order"] == ["Troll", "Abbess"]


def test_f11_one_who_joins_a_side_that_has_acted_waits_for_the_next_round():
    game = fight(ABBESS, SCOUT, TROLL)
    game.do("start", dice={"initiative": {"party": [1], "lair": [6]}})
    game.do("next")
    game.do("add", unit=TROLL | {"name": "Cub"})
    assert [game.to_dict()[key] for key in ("order", "active")] == [["Troll", "Cub", "Abbess", "Scout"], "Abbess"]
    game.do("next")
    assert game.to_dict()["active"] == "Scout"


def test_f18_undo_brings_back_the_round_and_an_effect():
    game = fight(ABBESS, TROLL)
    game.do("turn", unit="Abbess")
    game.do("effect", target="Abbess", condition="blessed", modifiers={"ac": 2}, rounds=1)
    game.do("turn", unit="Abbess")
    assert fact(game, "ac", "Abbess") == 16
    game.undo()
    assert (game.to_dict()["round"], fact(game, "ac", "Abbess")) == (1, 18)


def test_f19_removing_the_acting_unit_skips_nobody():
    game = fight(ABBESS, SCOUT, TROLL)
    game.do("start", dice={"initiative": {"party": [6], "lair": [1]}})
    game.do("remove", unit="Abbess")
    assert [game.to_dict()[key] for key in ("round", "active")] == [1, "Scout"]


@pytest.mark.parametrize(("face", "ac", "hp"), [(15, 15, 197), (14, 15, 200), (20, 40, 197), (1, -5, 200)])
def test_an_attack_meets_ac_and_naturals_decide(face, ac, hp):
    game = fight(ABBESS, TROLL | {"ac": ac}, turn="Abbess")
    game.do("attack", unit="Abbess", target="Troll", dice={"attack": [face], "damage": [3]})
    assert fact(game, "hp", "Troll") == hp


def test_a_move_and_one_action():
    game = fight(at(ABBESS, 0, 0), at(TROLL, 7, 0), turn="Abbess", map=field())
    refused(game, "base", "attack", unit="Abbess", target="Troll")
    refused(game, "base", "move", unit="Abbess", to=[0, 7])
    game.do("move", unit="Abbess", to=[6, 0])
    refused(game, "base", "move", unit="Abbess", to=[6, 1])
    game.do("attack", unit="Abbess", target="Troll")
    refused(game, "base", "spend", unit="Abbess")


def test_running_withdrawing_and_charging():
    game = fight(at(ABBESS, 0, 0), at(TROLL, 25, 0), turn="Abbess", map=field())
    refused(game, "base", "charge", unit="Abbess", target="Troll")
    game.do("run", unit="Abbess", to=[18, 0])
    refused(game, "base", "spend", unit="Abbess")
    game.do("turn", unit="Abbess")
    assert thrown(game.do("charge", unit="Abbess", target="Troll"), "attack") == 1
    game.do("turn", unit="Abbess")
    refused(game, "base", "disengage", unit="Abbess", to=[20, 0])
    game.do("disengage", unit="Abbess", to=[21, 0])


def test_f17_diagonals_alternate():
    game = fight(at(ABBESS, 0, 0, speed=25), at(TROLL, 20, 0), turn="Abbess", map=field())
    refused(game, "base", "move", unit="Abbess", to=[4, 4])
    game.do("move", unit="Abbess", to=[3, 3])


def test_a_routine_is_one_action():
    routine = [{"name": "claw", "damage": "1d3", "count": 2}, {"name": "bite", "damage": "1d8"}]
    game = fight(ABBESS, TROLL | {"to_hit": 4, "full_attack": routine}, turn="Troll")
    game.do("attack", unit="Troll", target="Abbess", dice={"attack": [12, 11, 12], "damage": [2, 7]})
    assert fact(game, "hp", "Abbess") == 3


def test_the_dead_are_not_healed_without_a_ruling():
    game = fight(ABBESS, SCOUT, TROLL)
    game.do("damage", target="Scout", amount=5)
    refused(game, "base", "heal", target="Scout", amount=2)
    game.do("heal", target="Scout", amount=2, force=True)
    assert some(game, "status hp", "Scout") == ["active", 2]


def test_morale_is_checked_at_the_first_death_and_at_half():
    game = fight(ABBESS, SHY, turn="Abbess")
    assert thrown(game.do("damage", target="Rat 1", amount=4, dice={"morale": [3, 4]}), "morale") == 1
    assert thrown(game.do("damage", target="Rat 2", amount=4), "morale") == 0
    game.do("damage", target="Rat 3", amount=4, dice={"morale": [4, 4]})
    assert (fact(game, "status", "Rat 6"), game.to_dict()["winner"]) == ("fled", "party")


@pytest.mark.parametrize("rats", [RATS, SHY | {"fearless": True}])
def test_no_morale_score_means_no_check(rats):
    assert thrown(fight(ABBESS, rats, turn="Abbess").do("damage", target="Rat 1", amount=4), "morale") == 0


def test_the_gm_calls_one_morale_check_for_a_group():
    game = fight(ABBESS, SHY, turn="Abbess")
    assert thrown(game.do("morale", unit="Rat", modifier=2, dice={"morale": [4, 5]}), "morale") == 1
    assert fact(game, "status", "Rat 1") == "active"


def test_a_group_saves_together_or_by_name():
    game = fight(ABBESS, RATS | {"count": 2})
    game.do("area", targets="Rat", amount=3, save="breath", dice={"save": [15, 14]})
    assert [fact(game, "hp", f"Rat {n}") for n in (1, 2)] == [3, 1]
    game.undo()
    game.do("area", targets="Rat", amount=3, save="breath", dice={"save": {"Rat 1": [2], "Rat 2": [19]}})
    assert [fact(game, "hp", f"Rat {n}") for n in (1, 2)] == [1, 3]


def test_immunity_and_ability_checks():
    game = fight(ABBESS, TROLL | {"immunities": ["cold"]})
    game.do("damage", target="Troll", amount={"cold": 9, "fire": 2})
    assert fact(game, "hp", "Troll") == 198
    assert "passed" in str(game.do("check", unit="Abbess", skill="cha", dice={"check": [17]}))
    assert "failed" in str(game.do("check", unit="Abbess", skill="cha", dice={"check": [18]}))


def test_thac0_and_descending_ac_are_read_and_shown():
    old = {"name": "Troll", "hp": 9, "dac": 4, "thac0": 13, "attacks": [{"name": "claw", "damage": "1d6"}]}
    game = fight(ABBESS, HANDS, old, settings={"armor_class": "descending"})
    assert some(game, "ac to_hit dac thac0", "Troll") == [15, 6, 4, 13]
    lines = {label: value for label, value, _ in game.card("Troll").lines}
    assert (lines["AC"], lines["claw"]) == ("4 [15]", "THAC0 13 [+6], 1d6")
    _, heads, needs = game.card("Hands").tables[0]
    assert dict(zip(heads, needs, strict=True))["0"] == "19"
    game.do("set", unit="Abbess", dac=2, thac0=17)
    assert (fact(game, "ac", "Abbess"), fact(game, "attacks", "Abbess")[0]["bonus"]) == (17, 2)


def test_range_bands_are_a_setting():
    archer = ABBESS | {"attacks": [{"name": "sling", "damage": "1d4", "range": 20}]}
    for x, total in ((4, 11), (8, 10), (12, 9)):
        game = fight(at(archer, 0, 0), at(TROLL, x, 0), turn="Abbess", map=field(), settings={"range_bands": True})
        assert game.do("attack", unit="Abbess", target="Troll", dice={"attack": [10]}).rolls[0]["total"] == total
    refused(fight(at(archer, 0, 0), at(TROLL, 13, 0), turn="Abbess", map=field()), "base", "attack", unit="Abbess",
            target="Troll")  # fmt: skip


@pytest.mark.parametrize(("reading", "typed"), [("ascending", 14), ("descending", 5)])
def test_a_pc_who_is_only_a_name_is_asked_for_ac_once(reading, typed):
    game = fight(MIRA, TROLL, turn="Troll", settings={"armor_class": reading})
    keys = {"unit": "Troll", "target": "Mira"}
    with pytest.raises(Question) as asked:
        game.rehearse("attack", keys, {}, lambda *_: False)
    game.keep(game.rehearse("attack", keys, {asked.value.asked["key"]: {"number": typed}}, lambda *_: False))
    assert some(game, "ac hp", "Mira") == [14, None]


def test_a_leader_who_is_only_a_name_is_asked_for_cha_when_it_matters():
    game = fight(MIRA, HANDS | {"leader": "Mira"}, TROLL, turn="Troll")
    assert fact(game, "loyalty") is None
    assert "cha" in refused(game, "", "loyalty", unit="Hands")
    game.do("set", unit="Mira", scores={"cha": 18})
    result = game.do("set", unit="Mira", status="down", dice={"loyalty": PASSES + FAILS})
    assert (thrown(result, "loyalty"), fact(game, "conditions")) == (2, {"retreating": 1})


@pytest.mark.parametrize("line", ["7 goblins ac13 hp3 d6 ml7", "squad of 12 orcs", "squad of 4 elves hp5 ac5 +1 d8"])
def test_a_quick_add_line_fights_to_an_end(line):
    game = fight(ABBESS, HANDS)
    game.do("add", unit=read_quick_add(line, "basic"))
    game.do("auto", whole=True)
    assert game.to_dict()["winner"] in ("party", "foes")


def test_a_squads_key_on_an_individual_is_an_error():
    with pytest.raises(warband.InvalidFile, match="`kit`, which is for a squad"):
        fight(TROLL | {"kit": "heavy"})
