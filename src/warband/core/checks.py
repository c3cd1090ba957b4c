"""Kinds of roll that pass or fail. A system subclasses `Check` to say how its own are graded."""

from typing import Final

from mypy_extensions import i64

from warband.core.dice import D20, Dice

FUMBLE: Final = 0
FAIL: Final = 1
PASS: Final = 2
CRITICAL: Final = 3


class Check:
    """Dice plus a bonus, passing at or above the DC."""

    def __init__(self, purpose: str, failed: str = "failed", passed: str = "passed", dice: Dice = D20) -> None:
        self.purpose = purpose
        self.dice = dice
        self.against = "DC"
        self.roll_under = False
        # What a person may answer in place of the dice, by grade.
        self.outcomes: dict[int, str] = {FAIL: failed, PASS: passed}

    def grade(self, face: i64, bonus: i64, dc: i64) -> i64:
        if self.roll_under:
            return PASS if face + bonus <= dc else FAIL
        return PASS if face + bonus >= dc else FAIL


class Natural(Check):
    """A d20 on which a natural 1 always fails and a natural 20 always passes."""

    def grade(self, face: i64, bonus: i64, dc: i64) -> i64:
        return PASS if face == 20 or (face != 1 and face + bonus >= dc) else FAIL
