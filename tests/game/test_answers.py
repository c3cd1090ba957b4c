"""What may be typed in answer to a question."""

import pytest

from warband import Refused
from warband.core.checks import CRITICAL, FAIL, FUMBLE, PASS
from warband.game.answers import answer_hint, read_answer

ATTACK = {"kind": "check", "dice": "1d20", "sides": [20], "count": 1, "bonus": 4}
ATTACK["outcomes"] = [[FAIL, "miss"], [PASS, "hit"]]
VOLLEY = ATTACK | {"count": 3}
SAVE = ATTACK | {
    "outcomes": [[FUMBLE, "critical failure"], [FAIL, "failure"], [PASS, "success"], [CRITICAL, "critical success"]]
}
LOYALTY = ATTACK | {"dice": "2d6", "sides": [6, 6], "bonus": 0, "under": True}
DAMAGE = {"kind": "roll", "dice": "2d6+1", "sides": [6, 6], "count": 1, "bonus": 1}
HITS = {"kind": "roll", "dice": "1d6", "sides": [6], "count": 3, "bonus": 0}
SEGMENT = {"kind": "choice", "defaults": [0], "options": [[0, "Segment 1 at [3, 2]"], [2, "Segment 3 at [1, 1]"]]}
MEMBERS = {"kind": "choice", "defaults": [0, 0], "options": [[0, "Ann (4 hp)"], [1, "Bo (1 hp)"], [2, "Bob (2 hp)"]]}
REROLL = {"kind": "choice", "defaults": [False], "options": [[True, "Reroll"], [False, "Keep it"]]}
NUMBER = {"kind": "number"}


@pytest.mark.parametrize(
    ("question", "typed", "answer"),
    [
        (ATTACK, " ", {}),
        (ATTACK, "12", {"faces": [12]}),
        (ATTACK, "=12", {"totals": [12]}),
        (ATTACK, "23", {"totals": [23]}),
        (ATTACK, "HIT", {"outcomes": [PASS]}),
        (ATTACK, "failed", {"outcomes": [FAIL]}),
        (ATTACK, "12 −2", {"faces": [12], "modifier": -2}),
        (ATTACK, "=12 +2", {"totals": [14], "modifier": 2}),
        (ATTACK, "+2", {"modifier": 2}),
        (ATTACK, "1d20 please hold", {}),
        (ATTACK, "d20+6", {"modifier": 2}),
        (VOLLEY, "2", {"passed": 2}),
        (VOLLEY, "2 miss", {"passed": 1}),
        (VOLLEY, "none", {"passed": 0}),
        (VOLLEY, "3, 19, 20", {"faces": [3, 19, 20]}),
        (VOLLEY, "h m h", {"outcomes": [PASS, FAIL, PASS]}),
        (SAVE, "critical s", {"outcomes": [CRITICAL]}),
        (LOYALTY, "8", {"totals": [8]}),
        (LOYALTY, "8 +1", {"totals": [8], "modifier": 1}),
        (DAMAGE, "3 4", {"faces": [3, 4]}),
        (DAMAGE, "8", {"totals": [8]}),
        (DAMAGE, "2d6+1 damage", {}),
        (HITS, "11", {"sum": 11}),
        (SEGMENT, "3", {"choices": [2]}),
        (SEGMENT, "1", {"choices": [0]}),
        (MEMBERS, "a, bo", {"choices": [0, 1]}),
        (MEMBERS, "bob", {"choices": [2, 2]}),
        (REROLL, "y", {"choices": [True]}),
        (NUMBER, "+3", {"number": 3}),
    ],
)
def test_what_is_typed_is_read(question, typed, answer):
    assert read_answer(question, typed) == answer


@pytest.mark.parametrize(
    ("question", "typed", "cause"),
    [
        (ATTACK, "12 please hold", "'please hold'"),
        (ATTACK, "12 13", "does not fit 1 die"),
        (ATTACK, "hit +2", "no modifier"),
        (ATTACK, "2d6", "This roll is 1d20"),
        (ATTACK, "1" * 5000, "too long"),
        (VOLLEY, "4", "does not fit 3 dice"),
        (SAVE, "critical", "Cannot read"),
        (DAMAGE, "3 9", "not all faces"),
        (DAMAGE, "hit", "Cannot read 'hit'"),
        (SEGMENT, "2", "none of"),
        (MEMBERS, "b", "more than one"),
        (MEMBERS, "4", "none of"),
        (MEMBERS, "a a a", "3 choices"),
        (NUMBER, "high", "'high'"),
        (ATTACK, {"face": [3]}, "face"),
        (MEMBERS, {"choices": {"a": 1}}, "a list"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_cause(question, typed, cause):
    with pytest.raises(Refused, match=cause):
        read_answer(question, typed)


def test_the_hint_leads_with_the_quickest_form():
    assert answer_hint(VOLLEY).startswith("Type how many hit")
    assert "the total (with its +1)" in answer_hint(DAMAGE)
