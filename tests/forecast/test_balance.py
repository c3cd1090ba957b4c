"""Balance, where the number of a unit is not as simple as it looks."""

import pytest

import warband
from warband.forecast.balance import search
from warband.forecast.report import chance

CLUB = [{"name": "club", "bonus": 2, "damage": "1d6"}]
HERO = {"name": "Hero", "side": "town", "hp": 30, "ac": 14, "attacks": CLUB}


def test_a_few_sizes_are_all_tried_in_case_fewer_is_stronger():
    shares = {5: 0.48, 6: 0.55, 7: 0.7, 8: 0.82, 9: 0.9, 10: 0.86, 11: 0.8}
    *_, found = search(lambda count, battles: iter([{"share": shares[count]}]), list(shares), False, 0.7)
    assert (found["count"], found["reached"]) == (7, True)


@pytest.mark.parametrize("system", ["d20", "basic"])
def test_a_squad_with_losses_is_given_the_number_that_was_found(system):
    mob = {"name": "Mob", "side": "wild", "squad": 8, "hp": 4, "attacks": CLUB, "fearless": True}
    game = warband.load({"system": system, "units": [{**HERO, "hp": 70}, mob]}, seed=1)
    game.do("set", unit="Mob", members=6)
    found = game.balance("Mob", "wild", 0.999, jobs=1)
    step, keys = found["change"]
    game.do(step, **keys)
    assert game.to_dict()["units"]["Mob"]["members"] == found["count"] > 6


def test_those_added_to_a_lone_creature_count_as_more_of_it():
    rat = {"name": "Rat", "side": "wild", "hp": 3, "attacks": CLUB}
    game = warband.load({"system": "d20", "units": [HERO, rat]}, seed=1)
    found = game.balance("Rat", "town", 0.5, jobs=1)
    game.do(found["change"][0], **found["change"][1])
    again = game.balance("Rat", "town", 0.5, jobs=1)
    assert (again["count"], again["change"]) == (found["count"], None)
    assert len(game.to_dict()["units"]) == 1 + found["count"] > 2


def test_a_thing_never_seen_is_only_as_rare_as_the_runs_can_show():
    assert [chance(0, tries)["text"] for tries in (20, 100, 10_000)] == ["under 20%", "under 4%", "under 1%"]
    assert chance(20, 20)["text"] == "over 80%"
