"""B10 to B13."""

import pytest
from basic_cast import ABBESS, FAILS, HANDS, PASSES, SCOUT, TROLL, fact, fight, some, thrown
from d20_cast import at, field, refused

from warband.core.scribe import Question


def kill(game, target="Hands", dice=PASSES * 3):
    return thrown(game.do("damage", target=target, amount=50, dice={"loyalty": dice}), "loyalty")


def retreating(game):
    return "retreating" in fact(game, "conditions")


@pytest.mark.parametrize(("faces", "modifier", "holds"), [([4, 5], 0, True), ([5, 5], 0, False), ([5, 5], 1, True),
                                                          ([4, 5], -1, False)])  # fmt: skip
def test_b10_at_or_under_and_plus_helps(faces, modifier, holds):
    game = fight(turn="Troll")
    game.do("loyalty", unit="Hands", modifier=modifier, dice={"loyalty": faces})
    assert retreating(game) is not holds


def test_b10_with_no_leader_it_starts_from_morale():
    game = fight(ABBESS, TROLL | {"name": "Hands", "squad": 12, "morale": 10, "level": 4})
    assert fact(game, "loyalty") == 10


def test_b11_first_death_and_then_half_of_those_who_began():
    game = fight()
    game.do("set", unit="Hands", members=5)
    game.do("turn", unit="Troll")
    assert [kill(game) for _ in range(4)] == [1, 0, 1, 0]


def test_b11_the_first_death_is_a_pcs_or_a_members():
    game = fight(ABBESS, SCOUT, HANDS, TROLL, turn="Troll")
    assert (kill(game, "Scout"), kill(game)) == (1, 0)


def test_b11_one_blow_brings_a_check_for_each_cause():
    game = fight(turn="Troll")
    result = game.do("area", targets="Hands", amount=9, caught=3, dice={"loyalty": PASSES * 2})
    assert thrown(result, "loyalty") == 2
    assert kill(fight(turn="Troll"), "Abbess") == 2


def test_b11_a_leader_who_flees_counts():
    game = fight(turn="Abbess")
    assert thrown(game.do("move", unit="Abbess", away=True), "loyalty") == 1


def test_b11_those_who_died_in_an_earlier_fight_do_not_count():
    game = fight(ABBESS, SCOUT, HANDS, TROLL, turn="Troll")
    kill(game, "Scout")
    kill(game)
    game.do("end")
    assert thrown(game.do("start"), "loyalty") == 0
    assert kill(game) == 1


def test_b12_no_more_attacks_until_the_fight_ends():
    game = fight(turn="Troll")
    kill(game, dice=FAILS)
    game.do("turn", unit="Hands")
    refused(game, "B12", "attack", unit="Hands", target="Troll")
    assert kill(game, "Abbess") == 0
    assert game.to_dict()["winner"] == "lair"
    game.do("end")
    assert not retreating(game)


def test_b12_on_autopilot_it_leaves_the_map_and_comes_back_afterwards():
    game = fight(at(ABBESS, 9, 9), at(HANDS, 10, 5), at(TROLL, 14, 5), turn="Hands", map=field())
    game.do("loyalty", unit="Hands", dice={"loyalty": FAILS})
    game.do("auto")
    assert fact(game, "status") == "fled"
    game.do("end")
    assert some(game, "status conditions") == ["active", {}]


def test_b12_the_gm_can_end_a_retreat():
    game = fight(turn="Hands")
    game.do("effect", target="Hands", condition="retreating")
    assert retreating(game)
    game.do("set", unit="Hands", conditions={"retreating": 0})
    assert thrown(game.do("attack", unit="Hands", target="Troll"), "attack") == 3


def steadfast():
    game = fight(turn="Troll")
    for _ in range(2):
        game.do("loyalty", unit="Hands", dice={"loyalty": PASSES})
    game.do("end")
    return game


def test_b13_two_passes_last_the_day():
    game = steadfast()
    game.do("start")
    assert kill(game) == 0
    assert thrown(game.do("loyalty", unit="Hands"), "loyalty") == 0
    game.do("new-day")
    assert kill(game, "Abbess") == 1


def test_b13_a_new_day_is_offered_when_a_fight_starts():
    game = steadfast()
    with pytest.raises(Question, match="new day"):
        game.rehearse("start", {}, {}, lambda kind, *_: kind == "choice")
    game.do("start", choose={"day": [True]})
    assert kill(game) == 1
