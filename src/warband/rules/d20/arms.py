"""Weapons, and the rolls that they make."""

import re
from typing import Final, final

from mypy_extensions import i64

from warband.core.checks import CRITICAL, FAIL, PASS, Check, Natural
from warband.core.dice import MINUS
from warband.core.measure import allowance, reach_paces
from warband.core.units import Spec, Weapon

CRITICAL_FORM: Final = re.compile(r"(?:(\d{1,2})(?:-20)?)?/?(?:[x×*](\d))?")
MOST_INCREMENTS: Final = 10


def read_critical(text: str) -> tuple[int, int]:
    """The lowest roll that threatens, and the multiplier."""
    found = CRITICAL_FORM.fullmatch("".join(text.translate(MINUS).lower().split()))
    if found is None or not found[0] or not 2 <= int(found[1] or 20) <= 20 or int(found[2] or 2) < 1:
        raise ValueError(f"should be like 19-20/x2 or x3, not '{text[:40]}'")
    return int(found[1] or 20), int(found[2] or 2)


@final
class AttackRoll(Check):
    def __init__(self, threat: i64) -> None:
        super().__init__("attack", "miss", "hit")
        self.threat = threat
        self.against = "AC"
        self.outcomes[CRITICAL] = "threat"

    def grade(self, face: i64, bonus: i64, dc: i64) -> i64:
        if face != 20 and (face == 1 or face + bonus < dc):
            return FAIL
        return CRITICAL if face >= self.threat else PASS


ATTACK_ROLLS: Final = [AttackRoll(threat) for threat in range(21)]
CONFIRM: Final = Natural("confirm", "not confirmed", "confirmed")
CONFIRM.against = "AC"


@final
class Arm(Weapon):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        threat, multiplier = read_critical(spec["critical"]) if "critical" in spec else (20, 2)
        self.roll: AttackRoll = ATTACK_ROLLS[threat]
        self.multiplier: i64 = multiplier
        self.physical: bool = is_physical(spec.get("type", "")) and not spec.get("magic", False)
        increment: i64 = spec.get("range", 0)
        reach: i64 = max(1, spec.get("reach", 5) // 5)
        # How far it can strike, in paces.
        self.length: i64 = allowance(increment * MOST_INCREMENTS) if increment > 0 else reach_paces(reach)


def is_physical(kind: str) -> bool:
    """Damage reduction works against weapons, not energy."""
    return kind not in ("acid", "cold", "electricity", "fire", "force", "sonic", "positive", "negative")
