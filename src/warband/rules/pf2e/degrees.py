"""The four degrees of success, and the DC for a level."""

from typing import Final, final

from mypy_extensions import i64

from warband.core.checks import CRITICAL, FAIL, FUMBLE, PASS, Check

LEVEL_DCS: Final = (13, 14, 15, 16, 18, 19, 20, 22, 23, 24, 26, 27, 28, 30, 31, 32, 34, 35, 36, 38, 39, 40, 42, 44, 46,
                    48, 50)  # fmt: skip
# Damage is scaled in halves.
NONE: Final = 0
HALF: Final = 1
FULL: Final = 2
DOUBLE: Final = 4


@final
class Degrees(Check):
    def __init__(self, purpose: str, failed: str = "failure", passed: str = "success", against: str = "DC") -> None:
        super().__init__(purpose, failed, passed)
        self.against = against
        self.outcomes[FUMBLE] = f"critical {failed}"
        self.outcomes[CRITICAL] = f"critical {passed}"

    def grade(self, face: i64, bonus: i64, dc: i64) -> i64:
        margin = face + bonus - dc
        degree: i64 = CRITICAL if margin >= 10 else PASS if margin >= 0 else FAIL if margin > -10 else FUMBLE
        if face == 20 and degree < CRITICAL:
            return degree + 1
        return degree - 1 if face == 1 and degree > FUMBLE else degree


STRIKE: Final = Degrees("attack", "miss", "hit", "AC")
SAVE: Final = Degrees("save")
SKILL: Final = Degrees("check")
ROUT: Final = Degrees("rout")


def level_dc(level: i64) -> i64:
    return LEVEL_DCS[min(max(level, -1), 25) + 1]


def after_basic_save(degree: i64) -> i64:
    return NONE if degree == CRITICAL else HALF if degree == PASS else FULL if degree == FAIL else DOUBLE


def after_strike(degree: i64) -> i64:
    return DOUBLE if degree == CRITICAL else FULL if degree == PASS else NONE
