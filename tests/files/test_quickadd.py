import pytest

from warband.core.errors import InvalidFile
from warband.files.quickadd import read_quick_add


def melee(damage, **more):
    return {"name": "Melee", "damage": damage, **more}


@pytest.mark.parametrize(
    ("system", "line", "unit"),
    [
        (
            "basic",
            "7 goblins ac13 hp3 d6 ml7",
            {"name": "Goblin", "count": 7, "ac": 13, "hp": 3, "morale": 7, "attacks": [melee("1d6")]},
        ),
        ("d20", "squad of 12 orcs", {"name": "Orcs", "squad": 12}),
        ("d20", "pc Mira", {"name": "Mira", "pc": True}),
        ("d20", "pc 007", {"name": "007", "pc": True}),
        ("d20", "pc Will", {"name": "Will", "pc": True}),
        ("d20", "Guard 2 hp5", {"name": "Guard 2", "hp": 5}),
        ("d20", "1 ogre large hidden side:foe", {"name": "Ogre", "size": "large", "hidden": True, "side": "foe"}),
        ("d20", "Large Marge", {"name": "Large Marge"}),
        ("d20", '3 "boss" side:"Red Hand"', {"name": "boss", "count": 3, "side": "Red Hand"}),
        ("d20", "wolves x4, HP: 13, speed 50 ft", {"name": "Wolf", "count": 4, "hp": 13, "speed": 50}),
        ("d20", "imp init+2 will−1 level 3", {"name": "Imp", "initiative": 2, "saves": {"will": -1}, "level": 3}),
        (
            "d20",
            "scout +3 1D8 + 1 19–20 reach10 +2 d6 piercing range60",
            {
                "name": "Scout",
                "attacks": [
                    melee("1d8+1", bonus=3, critical="19-20/x2", reach=10),
                    {"name": "Ranged", "bonus": 2, "damage": "1d6", "type": "piercing", "range": 60},
                ],
            },
        ),
        ("d20", "rat d4 +3", {"name": "Rat", "attacks": [melee("1d4", bonus=3)]}),
        ("basic", "ape ac 7 [12] thac0 18 hd2", {"name": "Ape", "ac": 12, "to_hit": 1, "level": 2}),
        ("basic", "ape ac6 +2", {"name": "Ape", "ac": 13, "to_hit": 2}),
        ("basic", "ape thac0 17 d8", {"name": "Ape", "to_hit": 2, "attacks": [melee("1d8", bonus=2)]}),
        ("pf2e", "troop of city guards init+12", {"name": "City Guards", "troop": True, "perception": 12}),
    ],
)
def test_only_what_was_typed(system, line, unit):
    assert read_quick_add(line, system) == unit


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        ("dire wolves", "Dire Wolf"),
        ("thieves", "Thief"),
        ("slaves", "Slave"),
        ("harpies", "Harpy"),
        ("zombies", "Zombie"),
        ("pixies", "Pixie"),
        ("liches", "Lich"),
        ("spearmen", "Spearman"),
        ("men-at-arms", "Man-at-arms"),
        ("knights of the vale", "Knight of the Vale"),
        ("horses", "Horse"),
        ("cyclops", "Cyclops"),
        ("lizardfolk", "Lizardfolk"),
    ],
)
def test_a_count_makes_the_name_singular(plural, singular):
    assert read_quick_add(f"2 {plural}", "d20")["name"] == singular


@pytest.mark.parametrize(
    ("system", "line", "cause"),
    [
        ("d20", "7 goblins ac13 sneaky", "Cannot read 'sneaky'"),
        ("d20", "7 goblins sped30", "'sped30'. Did you mean 'speed'"),
        ("d20", "goblins 7", "Cannot read '7'"),
        ("d20", "goblin hp", "'hp' needs a number"),
        ("d20", "goblin hp3 hp4", "'hp4' gives hp a second time"),
        ("d20", "goblin hp0", "'hp0' must be at least 1"),
        ("d20", "goblin ml7", "'ml7' belongs to basic"),
        ("d20", "goblin +3", "needs damage"),
        ("d20", "goblin 5000d6", "more than 1,000 dice"),
        ("d20", "5000 goblins", "from 1 to 2,000"),
        ("d20", "squad of orcs", "number of members"),
        ("d20", "3 squad of 4 orcs", "on its own line"),
        ("d20", "ac13 hp3", "needs a name"),
        ("d20", "x" * 301, "at most 300"),
        ("basic", "goblin ml13", "from 2 to 12"),
        ("basic", "goblin hd1+1", "does not set hit points"),
        ("pf2e", "squad of 4 orcs", "belongs to d20 and basic"),
    ],
)
def test_refusals_name_the_word(system, line, cause):
    with pytest.raises(InvalidFile, match=cause):
        read_quick_add(line, system)


def test_dice_before_the_name_are_not_taken_for_an_attack():
    with pytest.raises(InvalidFile, match="'2d4' before the name"):
        read_quick_add("2d4 goblins hp3 d6", "d20")


def test_a_number_with_leading_zeros_is_a_name():
    assert read_quick_add("007 hp3", "d20") == {"name": "007", "hp": 3}
