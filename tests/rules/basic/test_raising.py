"""Raising and keeping a squad: B1 to B9, B14, and what lasts from one adventure to the next."""

import json

import pytest
import yaml
from basic_cast import ABBESS, BLADES, BOWS, FAILS, HANDS, PASSES, RATS, SCOUT, TROLL, camp, fact, fight, some, thrown
from d20_cast import at, field, refused

import warband
from warband.game.export import encounter_text
from warband.game.game import Game

RICH = ABBESS | {"coin": 100}
PORTERS = RATS | {"name": "Porter", "side": "party", "leader": "Abbess", "count": 3}


def with_cha(cha):
    return ABBESS | {"scores": {"cha": cha}}


@pytest.mark.parametrize(("cha", "most"), [(3, 1), (5, 2), (6, 3), (8, 3), (9, 4), (12, 4), (13, 5), (16, 6), (18, 7)])
def test_b1_charisma_sets_the_cap(cha, most):
    assert fact(fight(with_cha(cha)), "max_retainers", "Abbess") == most


@pytest.mark.parametrize(
    "units",
    [[HANDS | {"squad": 7}], [HANDS | {"squad": 2}], [PORTERS, HANDS], [HANDS, HANDS | {"name": "More"}]],
)
def test_b1_is_refused_and_can_be_overruled(units):
    with pytest.raises(warband.InvalidFile, match="B1"):
        fight(ABBESS, *units)
    game = fight(ABBESS, *units[:-1], units[-1] | {"force": True})
    assert game.log[0]["rule"] == "B1"


def test_b1_a_ruling_is_not_asked_for_twice():
    game = camp()
    refused(game, "B1", "set", unit="Hands", members=8)
    game.do("set", unit="Hands", members=8, force=True)
    game.do("equip", unit="Hands", kit="light")
    game.do("set", unit="Hands", hidden=True)
    assert some(game, "members kit") == [8, "light"]


@pytest.mark.parametrize(
    ("cha", "faces", "modifier", "found"),
    [(10, [2, 3], 0, 0), (10, [2, 3], 1, 1), (10, [4, 4], 0, 1), (10, [4, 5], 0, 3), (17, [3, 4], 0, 5),
     (3, [6, 6], 0, 1)],
)  # fmt: skip
def test_b2_the_recruiting_roll(cha, faces, modifier, found):
    game = fight(with_cha(cha))
    game.do("recruit", unit="Abbess", modifier=modifier, dice={"recruit": faces})
    assert fact(game, "retainers", "Abbess") == found


def test_b2_once_a_visit_and_never_past_the_cap():
    game = camp(HANDS | {"squad": 4})
    game.do("recruit", unit="Abbess", dice={"recruit": [2, 2]})
    refused(game, "B2", "recruit", unit="Abbess")
    game.do("recruit", unit="Abbess", dice={"recruit": [6, 6]}, force=True)
    assert fact(game, "members") == 6
    game.do("new-visit")
    assert fact(game, "recruited", "Abbess") is False


def test_b3_recruits_fight_as_individuals_until_they_are_mustered():
    game = fight(at(ABBESS, 0, 0), at(TROLL, 2, 0), map=field())
    game.do("recruit", unit="Abbess", dice={"recruit": [2, 2]})
    refused(game, "B3", "muster", unit="Abbess")
    game.do("turn", unit="Abbess's retainer 1")
    assert thrown(game.do("charge", unit="Abbess's retainer 1", target="Troll"), "attack") == 1
    game.do("end")
    game.do("set", unit="Abbess's retainer 1", name="Hob", hp=2)
    game.do("set", unit="Abbess", retainers=3)
    game.do("muster", unit="Abbess", name="Hands")
    assert some(game, "member_hp names") == [[2, 4, 4], ["Hob", "Member A", "Member B"]]
    assert (fact(game, "retainers", "Abbess"), len(fact(game, "squares"))) == (0, 2)


def test_b3_joiners_take_the_places_of_the_dead_at_the_squads_level():
    game = camp(HANDS | {"level": 2, "names": ["Hob", "Col"]})
    game.do("damage", target="Hands", amount=10, member=1)
    assert game.do("recruit", unit="Abbess", dice={"recruit": [3, 3]}).rolls[0]["total"] == 6
    assert some(game, "member_hp xp") == [[10] * 6, 12_000]
    assert "Col" not in fact(game, "names")


def test_b4_b26_a_new_squad_is_rabble():
    assert some(camp(), "level member_hp ac damage kit speed") == [0, [4] * 6, 10, "1d4", "rabble", 40]


def test_b4_creatures_keep_their_own_numbers_and_gain_with_levels():
    game = fight(ABBESS, PORTERS | {"level": 1, "to_hit": 2, "saves": {"death": 11}})
    game.do("muster", unit="Abbess", name="Hands")
    assert some(game, "member_hp ac damage to_hit loyalty") == [[4] * 3, 12, "1d6", 2, 9]
    game.do("award", unit="Hands", xp=3 * 8000)
    assert some(game, "level member_hp to_hit loyalty") == [4, [13] * 3, 3, 12]
    assert (fact(game, "saves")["death"], fact(game, "attacks")[0]["bonus"]) == (10, 3)
    game.do("equip", unit="Hands", kit="heavy")
    assert some(game, "ac damage to_hit loyalty speed") == [13, "1d8", 3, 12, 20]


def test_b5_one_or_two_go_on_under_strength():
    game = fight(ABBESS, HANDS | {"squad": 3}, TROLL)
    game.do("damage", target="Hands", amount=4)
    game.do("rest")
    game.do("equip", unit="Hands", kit="light")
    assert some(game, "member_hp conditions") == [[4, 4], {"under-strength": 1}]
    game.do("turn", unit="Hands")
    assert thrown(game.do("attack", unit="Hands", target="Troll"), "attack") == 2


@pytest.mark.parametrize(("level", "hp", "to_hit"), [(0, 4, 0), (1, 7, 1), (2, 10, 1), (3, 13, 2), (6, 22, 3)])
def test_b6_levels(level, hp, to_hit):
    assert some(camp(HANDS | {"level": level}), "member_max_hp to_hit loyalty") == [hp, to_hit, 9 + level]


def test_b6_mistreatment_stops_later_gains_and_keeps_earlier_ones():
    game = camp(HANDS | {"level": 1})
    game.do("damage", target="Hands", amount=2)
    game.do("set", unit="Hands", mistreated=True)
    game.do("award", unit="Hands", xp=12_000)
    assert some(game, "level loyalty member_hp") == [2, 10, [8, 10, 10, 10, 10, 10]]


@pytest.mark.parametrize(
    ("reading", "level", "death", "spells"),
    [("fighter", 0, 14, 18), ("fighter", 3, 12, 16), ("fighter", 7, 8, 12), ("fighter", 20, 4, 8),
     ("even-levels", 3, 13, 17), ("every-level", 3, 11, 15)],
)  # fmt: skip
def test_b7_saves(reading, level, death, spells):
    saves = fact(camp(HANDS | {"level": level}, saves=reading), "saves")
    assert (saves["death"], saves["spells"]) == (death, spells)


@pytest.mark.parametrize(("xp", "level"), [(1, 1), (11_999, 1), (12_000, 2), (48_000, 4), (6 * 360_000, 10)])
def test_b8_one_award_brings_every_level_it_pays_for(xp, level):
    game = camp()
    game.do("award", unit="Hands", xp=xp)
    assert some(game, "level xp") == [level, xp]
    assert fact(camp(HANDS | {"xp": xp}), "level") == level


def test_b8_losses_never_buy_a_level():
    game = camp(HANDS | {"xp": 11_000})
    game.do("set", unit="Hands", members=3)
    game.do("award", unit="Hands", xp=499)
    assert some(game, "level xp xp_next") == [1, 5999, 6000]
    game.do("rest")
    game.do("award", unit="Hands", xp=1)
    assert some(game, "level xp") == [2, 6000]


def test_b9_wages_come_from_the_leaders_coin():
    game = camp(leader=RICH, wage=5)
    game.do("pay", unit="Hands", periods=3)
    assert (fact(game, "coin", "Abbess"), fact(game, "coin")) == (10, 90)
    refused(game, "B9", "pay", unit="Hands")
    game.do("pay", unit="Hands", force=True)
    assert fact(game, "coin", "Abbess") == -20
    assert "wage" in refused(camp(), "", "pay", unit="Hands")


def test_b9_the_squad_takes_one_share():
    game = fight(RICH, SCOUT, HANDS, TROLL)
    game.do("treasure", unit="Hands", treasure=1000)
    assert (fact(game, "coin"), fact(game, "coin", "Abbess")) == (333, 100)
    game.do("payday", unit="Hands", xp=50, treasure=1000, shares=5, leader_too=True, wage=40)
    assert (some(game, "coin level"), fact(game, "coin", "Abbess")) == ([773, 1], 60)


def test_b14_a_setback_is_checked_whatever_b13_says():
    game = camp(HANDS | {"names": ["Hob", "Col"]})
    for _ in range(2):
        game.do("loyalty", unit="Hands", dice={"loyalty": PASSES})
    game.do("setback", unit="Hands", dice={"loyalty": PASSES})
    assert fact(game, "members") == 6
    game.do("setback", unit="Hands", dice={"loyalty": FAILS}, choose={"member": [0]})
    assert (fact(game, "members"), fact(game, "names")[0], fact(game, "conditions")) == (5, "Col", {})


def test_b14_the_last_member_can_leave():
    game = camp()
    game.do("set", unit="Hands", members=1)
    game.do("setback", unit="Hands", dice={"loyalty": FAILS})
    assert some(game, "status members") == ["disbanded", 0]


def test_rest_heals_a_d3_a_day_and_is_for_between_fights():
    game = fight(ABBESS, HANDS | {"level": 2}, TROLL)
    game.do("set", unit="Hands", member_hp=[1, 0, 9, 10, 10, 10])
    game.do("rest", unit="Hands", days=2, dice={"healing": [1, 3, 2, 2]})
    assert fact(game, "member_hp") == [5, 10, 10, 10, 10]
    game.do("start")
    refused(game, "base", "rest")


def test_members_keep_their_names():
    game = camp()
    game.do("name", unit="Hands", names=["Hob", "Col"], member=1)
    assert "Col dies" in str(game.do("damage", target="Hands", amount=4, member=2))
    assert "same name" in refused(game, "", "name", unit="Hands", names=["hob"])


def test_an_exported_squad_keeps_its_level_xp_kit_and_coin():
    game = camp(BLADES, RICH, wage=1)
    game.do("payday", unit="Hands", xp=13_000, treasure=50)
    again = warband.load(yaml.safe_load(encounter_text(game)))
    assert again.to_dict()["units"] == game.to_dict()["units"]


def test_ten_adventures_add_up():
    game = camp(BOWS | {"fearless": True}, ABBESS | {"hp": 500, "coin": 5000}, wage=2, prices={"quiver": 10})
    coin, purse, deaths = 5000, 0, 0
    for number in range(10):
        game.do("add", unit=RATS | {"name": f"Rat{number}", "to_hit": number, "attacks": [{"damage": "3d6"}]})
        members, xp = some(game, "members xp")
        game.do("turn", unit="Hands")
        game.do("attack", unit="Hands", target=f"Rat{number}", using="bow")
        game.do("auto", whole=True)
        game.do("end")
        game.do("set", unit="Hands", members=max(1, fact(game, "members")))
        left, shot = fact(game, "members"), 20 - fact(game, "arrows")
        volleys = sum("Hands shoots" in line["text"] for line in game.log)
        assert shot == volleys > 0
        assert abs(fact(game, "xp") - xp * left / members) <= 1
        deaths += members - left
        xp = fact(game, "xp")
        game.do("payday", unit="Hands", xp=1001, treasure=90, shares=3)
        game.do("equip", unit="Hands", restock=True)
        coin, purse = coin - 2 * left - shot * left, purse + 30 + 2 * left
        assert (some(game, "xp coin arrows"), fact(game, "coin", "Abbess")) == ([xp + 1001, purse, 20], coin)
        game.do("rest")
        game.do("new-visit")
        game.do("recruit", unit="Abbess", dice={"recruit": [6, 6]})
        assert fact(game, "members") == 6
        game = Game(json.loads(json.dumps(game.snapshot)), number)
    assert deaths > 0
    assert fact(game, "level") > 1
