import pytest
from d20_cast import TROLL, facts, fight, refused, rolls

import warband


def three():
    game = fight(*(TROLL | {"name": name, "side": name} for name in "ABC"))
    game.do("start", dice={"initiative": {"A": [18], "B": [12], "C": [6]}})
    return game


def now(game):
    return game.to_dict()["round"], game.to_dict()["active"]


def test_ties_go_to_the_higher_modifier_and_are_then_rolled_off():
    game = fight(TROLL | {"name": "A"}, TROLL | {"name": "B"}, TROLL | {"name": "C", "initiative": 2})
    game.do("start", dice={"initiative": {"A": [10, 4], "B": [10, 5], "C": [8]}})
    assert game.to_dict()["order"] == ["C", "B", "A"]


def test_f10_typed_totals_stand():
    game = fight(*(TROLL | {"name": name, "initiative": 3} for name in "ABC"))
    game.do("set", unit="A", initiative_roll=9)
    game.do("set", unit="B", initiative_roll=17)
    assert [roll["unit"] for roll in rolls(game.do("start", dice={"initiative": [10]}), "initiative")] == ["C"]
    assert game.to_dict()["order"] == ["B", "C", "A"]


def test_f11_a_newcomer_whose_place_has_passed_waits_a_round():
    game = three()
    game.do("next")
    game.do("add", unit=TROLL | {"name": "D"}, dice={"initiative": [15]})
    assert game.to_dict()["order"] == ["A", "D", "B", "C"]
    assert [(game.do("next"), now(game))[1] for _ in range(3)] == [(1, "C"), (2, "A"), (2, "D")]


def test_f18_undo_brings_an_expired_effect_back_and_stops_at_the_start():
    game = three()
    game.do("effect", target="B", condition="hasted", rounds=1)
    for _ in range(3):
        game.do("next")
    assert facts(game, "B")["conditions"] == {}
    game.undo()
    assert (now(game), facts(game, "B")["conditions"]) == ((1, "C"), {"hasted": 1})
    for _ in range(4):
        game.undo()
    with pytest.raises(warband.Refused):
        game.undo()
    assert now(game) == (0, None)


@pytest.mark.parametrize(("turns", "gone", "then"), [(2, "C", (2, "A")), (0, "A", (1, "B"))])
def test_f19_removing_the_active_unit_skips_nobody(turns, gone, then):
    game = three()
    for _ in range(turns):
        game.do("next")
    game.do("remove", unit=gone)
    assert now(game) == then


def test_an_effect_ends_on_time_though_its_maker_has_fallen():
    game = three()
    game.do("next")
    game.do("effect", target="C", condition="held", rounds=1)
    game.do("damage", target="B", amount=999)
    game.do("next")
    game.do("next")
    assert facts(game, "C")["conditions"] == {"held": 1}
    game.do("next")
    assert (now(game), facts(game, "C")["conditions"]) == ((2, "C"), {})


def test_a_delay_holds_for_later_rounds():
    game = three()
    game.do("delay", unit="A", after="B")
    assert [now(game), *((game.do("next"), now(game))[1] for _ in range(4))] == [
        (1, "B"), (1, "A"), (1, "C"), (2, "B"), (2, "A")]  # fmt: skip


def test_a_group_shares_one_roll_and_can_end_its_turn_at_once():
    game = fight(TROLL | {"count": 3}, TROLL | {"name": "Z", "side": "z"})
    assert len(rolls(game.do("start", dice={"initiative": {"Troll": [15], "Z": [3]}}), "initiative")) == 2
    game.do("next", group=True)
    assert now(game) == (1, "Z")


def test_a_healed_unit_gets_up_and_has_its_turn():
    game = three()
    game.do("damage", target="B", amount=999)
    game.do("heal", target="B", amount=5)
    game.do("next")
    assert now(game) == (1, "B")


def test_after_the_end_a_new_fight_starts_with_units_as_they_stand():
    game = three()
    game.do("damage", target="B", amount=10)
    game.do("end")
    refused(game, "", "next")
    assert len(rolls(game.do("start", dice={"initiative": [1, 2, 3]}), "initiative")) == 3
    assert facts(game, "B")["hp"] == 290


def test_a_pc_who_is_only_a_name_is_asked_once():
    game = fight({"name": "Mira", "pc": True}, TROLL, turn="Troll")
    keys = {"unit": "Troll", "target": "Mira"}
    with pytest.raises(warband.Question) as question:
        game.rehearse("attack", keys, {}, lambda *_: False)
    game.keep(game.rehearse("attack", keys, {question.value.asked["key"]: {"number": 17}}, lambda *_: False))
    assert (facts(game, "Mira")["ac"], facts(game, "Mira")["hp"], facts(game, "Mira")["status"]) == (17, None, "active")


def test_a_battle_that_cannot_end_is_a_draw():
    game = fight(TROLL | {"at": [0, 0]}, TROLL | {"name": "Z", "side": "z", "at": [4, 0]}, map={"terrain": "..#.."})
    assert "called a draw" in str(game.do("auto", whole=True))
    assert game.forecast(5, jobs=1)["draws"] == 5
