"""B26 to B30, and what a campaign may change."""

import pytest
from basic_cast import ABBESS, BLADES, BOWS, HANDS, PIKES, camp, fact, some
from d20_cast import refused

import warband

PRICES = {"light-armor": 5, "heavy-armor": 10, "large-shield": 4, "spear": 1, "bow": 6, "knife": 1, "quiver": 3}


@pytest.mark.parametrize(
    ("gear", "numbers"),
    [
        ({}, [10, "1d4", 40, 2, True]),
        ({"kit": "light", "armor": 2, "shield": True}, [13, "1d6", 40, 5, True]),
        ({"kit": "light", "armor": 1, "weapon": "spear"}, [11, "1d6", 40, 4, True]),
        ({"kit": "heavy"}, [13, "1d8", 20, 5, False]),
        ({"kit": "heavy", "armor": 5, "weapon": "two-handed"}, [15, "1d10", 20, 8, False]),
        ({"kit": "heavy", "armor": 5, "shield": True, "weapon": "spear"}, [17, "1d6", 20, 10, False]),
        ({"kit": "archers"}, [10, "1d6", 30, 5, True]),
        ({"kit": "archers", "armor": 2, "weapon": "crossbow", "quivers": 3}, [12, "1d10", 30, 9, True]),
    ],
)
def test_b26_to_b30_each_kit(gear, numbers):
    game = camp(HANDS | gear)
    assert some(game, "ac damage speed slots quiet") == numbers
    assert fact(game, "portage") == 6 * (10 - numbers[3])


@pytest.mark.parametrize(
    ("rule", "gear"),
    [
        ("B26", {"armor": 1}),
        ("B26", {"weapon": "spear"}),
        ("B27", {"kit": "light", "armor": 3}),
        ("B27", {"kit": "light", "weapon": "spear", "shield": True}),
        ("B28", {"kit": "heavy", "armor": 2}),
        ("B28", {"kit": "heavy", "weapon": "two-handed", "shield": True}),
        ("B29", {"kit": "archers", "shield": True}),
        ("B30", {"kit": "archers", "quivers": 7}),
        ("B30", {"carried": 49}),
    ],
)
def test_an_illegal_kit_is_refused_and_can_be_overruled(rule, gear):
    with pytest.raises(warband.InvalidFile, match=rule):
        camp(HANDS | gear)
    game = camp()
    refused(game, rule, "equip", unit="Hands", **gear)
    refused(game, rule, "set", unit="Hands", **gear)
    assert game.do("equip", unit="Hands", force=True, **gear).log[0]["rule"] == rule
    assert {key: fact(game, key) for key in gear} == gear


def test_b27_losses_leave_the_rest_laden():
    game = camp(BLADES | {"carried": 18})
    assert fact(game, "speed") == 40
    game.do("damage", target="Hands", amount=4)
    assert some(game, "speed portage") == [30, 25]


def test_a_new_kit_keeps_what_it_allows():
    game = camp(BLADES)
    game.do("equip", unit="Hands", kit="archers")
    assert some(game, "armor shield weapon arrows") == [2, False, "bow", 10]
    game.do("equip", unit="Hands", kit="heavy")
    assert some(game, "armor weapon quivers arrows") == [3, "heavy", 0, 0]


def test_b30_only_what_is_new_is_paid_for():
    game = camp(leader=ABBESS | {"coin": 300}, prices=PRICES)
    game.do("equip", unit="Hands", kit="heavy", armor=4, weapon="spear")
    assert fact(game, "coin", "Abbess") == 300 - 6 * 41
    game.do("equip", unit="Hands", shield=True)
    assert fact(game, "coin", "Abbess") == 30
    refused(game, "B30", "equip", unit="Hands", armor=5)
    game.do("equip", unit="Hands", armor=5, cost=30)
    assert (fact(game, "ac"), fact(game, "coin", "Abbess")) == (17, 0)


def test_b30_arrows_are_bought_by_the_part_of_a_quiver():
    game = camp(BOWS | {"arrows": 13}, ABBESS | {"coin": 100}, prices=PRICES)
    game.do("equip", unit="Hands", restock=True)
    assert (fact(game, "arrows"), fact(game, "coin", "Abbess")) == (20, 87)
    refused(game, "B24", "equip", unit="Hands", arrows=21)
    game.do("equip", unit="Hands", quivers=3)
    assert (fact(game, "arrows"), fact(game, "coin", "Abbess")) == (30, 69)


def test_b30_a_purse_on_paper_is_only_told_the_price():
    game = camp(prices=PRICES)
    assert "costs 60" in str(game.do("equip", unit="Hands", kit="light", armor=2))
    assert fact(game, "coin", "Abbess") is None


def test_b30_a_campaign_changes_the_numbers():
    kits = {"heavy": {"most_armor": 6, "shield": 1, "speed": 30}}
    weapons = {"spear": {"damage": "1d8", "slots": 3}}
    game = camp(PIKES | {"armor": 6, "level": 1}, kits=kits, weapons=weapons, slots=12, member_hp=5, hp_per_level=4)
    assert some(game, "ac speed damage slots portage member_max_hp") == [17, 30, "1d8", 11, 6, 9]


def test_a_kit_takes_the_place_of_a_bundled_creatures_arms():
    game = camp(HANDS | {"from": "Goblin", "kit": "heavy"})
    assert some(game, "member_max_hp ac damage speed") == [3, 13, "1d8", 20]
