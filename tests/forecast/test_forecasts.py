import pytest

import warband
from warband.forecast.balance import search
from warband.forecast.report import chance


def duellist(name, bonus, **more):
    return {"name": name, "side": name, "hp": 1, "ac": 15, "attacks": [{"bonus": bonus, "damage": "1d4"}], **more}


def game(*units, seed=1, **top):
    return warband.load({"system": "d20", "units": list(units), **top}, seed=seed)


def test_intervals_cover_the_exact_answer_of_a_duel_95_times_in_100():
    # Red strikes first and hits 3 times in 10. Blue hits 5 times in 10.
    exact = 0.3 / (1 - 0.7 * 0.5)
    duel = game(duellist("red", 0, initiative=30), duellist("blue", 4))
    shares = [warband.Game(duel.snapshot, seed).forecast(100, jobs=1)["wins"]["red"] for seed in range(400)]
    assert 368 <= sum(share["low"] <= exact <= share["high"] for share in shares) <= 392


@pytest.mark.parametrize(
    ("hits", "tries", "text"),
    [
        (31, 50, "60%"),
        (6243, 10_000, "62%"),
        (624_310, 1_000_000, "62.4%"),
        (0, 10_000, "under 1%"),
        (20, 20, "over 80%"),
    ],
)
def test_a_chance_has_no_more_digits_than_its_interval_supports(hits, tries, text):
    assert chance(hits, tries)["text"] == text


def test_a_forecast_starts_from_the_fight_as_it_stands_and_leaves_it_alone():
    fight = game(duellist("red", 4, hp=30), duellist("blue", 4, hp=30))
    fight.do("start")
    fight.do("damage", target="blue", amount=28)
    before = fight.to_dict()
    assert fight.forecast(200)["wins"]["red"]["share"] > 0.95
    assert fight.to_dict() == before


def test_it_names_what_it_leaves_out():
    mage = duellist("red", 0, notes=[{"name": "Fireball", "text": "6d6"}])
    assert game(mage, duellist("blue", 0)).forecast(10)["ignored"] == ["red: Fireball"]


def test_a_pc_who_is_only_a_name_needs_numbers_first():
    fight = game({"name": "Ida", "pc": True}, duellist("blue", 0, hp=10))
    with pytest.raises(warband.Refused, match="Ida"):
        fight.forecast(10)
    fight.do("set", unit="Ida", ac=18, hp=30, damage_per_round=5)
    assert fight.forecast(100)["wins"]["party"]["share"] == 1


def test_reinforcements_keep_their_side_in_the_fight():
    late = duellist("late", 20, hp=200, arrives=5, side="blue")
    assert game(duellist("red", 20, hp=9), duellist("blue", 0), late).forecast(50)["wins"]["blue"]["share"] == 1


def test_sides_that_cannot_meet_draw():
    walled = game(duellist("red", 0, at=[0, 0]), duellist("blue", 0, at=[4, 0]), map={"terrain": "..#.."})
    assert walled.forecast(20)["draws"] == 20


def test_balance_finds_the_number_and_says_when_none_will_do():
    found = game(duellist("red", 0, count=3), duellist("blue", 0)).balance("blue", "red", 0.5, jobs=1)
    assert (found["count"], found["reached"]) == (3, True)
    none = game(duellist("red", 0, squad=5, hp=9), duellist("blue", 0)).balance("red", "red", 0.1, jobs=1)
    assert not none["reached"]
    assert none["verdict"].startswith("No number from 5 to 15")


def test_balance_stops_at_what_the_map_holds():
    corridor = game(duellist("red", 20, hp=900, at=[0, 0]), duellist("blue", 0, at=[1, 0]), map={"size": [5, 1]})
    assert corridor.balance("blue", "red", 0.5, jobs=1)["verdict"].startswith("No number from 1 to 4")


def test_balance_does_not_assume_that_a_larger_squad_is_better():
    shares = [0.4, 0.5, 0.7, 0.55, 0.3]
    *_, found = search(lambda count, _: [{"share": shares[count]}], list(range(5)), False, 0.7)
    assert (found["count"], found["reached"]) == (2, True)
