"""Which rolls and choices the table asks for."""

import pytest

import warband
from warband.game.store import Store

SWORD = [{"name": "sword", "bonus": 3, "damage": "1d8"}]
DUEL = {
    "system": "d20",
    "rules": ["seat-initiative"],
    "units": [
        {"name": "Ana", "pc": True, "hp": 90, "attacks": SWORD},
        {"name": "Bo", "pc": True, "hp": 90, "attacks": SWORD},
        {"name": "Thug", "count": 2, "hp": 90, "attacks": SWORD},
    ],
}


@pytest.fixture
def sitting(tmp_path):
    with Store(tmp_path) as store:
        yield store.create(warband.load(DUEL, seed=1))


def asked(sitting, step, **keys):
    """The questions that a step raises, when each is left to Warband."""
    questions = []
    sitting.attempt(step, keys, sitting.revision)
    while question := sitting.question:
        questions.append(f"{question['purpose']} {question['kind']}")
        sitting.answer("hit" if question["purpose"] == "attack" else "", sitting.revision)
    return questions


BOTH = ["attack check", "damage roll"]


@pytest.mark.parametrize(
    ("real_dice", "of_ana", "of_thug"),
    [
        ({}, [], []),
        ({"sides": ["*"]}, BOTH, BOTH),
        ({"sides": ["party"]}, BOTH, []),
        ({"units": ["Thug"]}, [], BOTH),
        ({"purposes": ["attack"]}, BOTH[:1], BOTH[:1]),
        ({"sides": ["*"], "except": ["damage"]}, BOTH[:1], BOTH[:1]),
    ],
)
def test_real_dice_go_by_side_unit_or_kind_of_roll(sitting, real_dice, of_ana, of_thug):
    sitting.prefer(real_dice=real_dice)
    assert asked(sitting, "attack", unit="Ana", target="Thug 1", force=True) == of_ana
    assert asked(sitting, "attack", unit="Thug 1", target="Ana", force=True) == of_thug


@pytest.mark.parametrize(
    ("preferences", "questions"),
    [
        ({}, ["first choice"]),
        ({"auto_choices": ["first"]}, []),
        ({"real_dice": {"sides": ["*"]}}, ["initiative choice", *["initiative roll"] * 3, "first choice"]),
    ],
)
def test_who_won_initiative_is_asked_only_in_place_of_real_dice(sitting, preferences, questions):
    sitting.prefer(**preferences)
    assert asked(sitting, "start") == questions


def test_a_whole_fight_on_autopilot_asks_nothing(sitting):
    sitting.prefer(real_dice={"sides": ["*"]})
    assert asked(sitting, "auto", whole=True) == []


def test_one_preference_changes_at_a_time_and_a_bad_one_changes_none(sitting):
    sitting.prefer(real_dice={"sides": ["party"]})
    sitting.prefer(auto_choices=["first"])
    with pytest.raises(warband.Refused, match="sids"):
        sitting.prefer(real_dice={"sids": ["foes"]})
    assert (sitting.preferences["real_dice"]["sides"], sitting.preferences["auto_choices"]) == (["party"], ["first"])
