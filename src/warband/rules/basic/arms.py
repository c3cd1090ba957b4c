"""What a unit attacks with: one weapon, or a monster's whole routine."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.measure import allowance, reach_paces
from warband.core.units import Spec, Weapon

RANGE_BANDS: Final = 3  # short, medium and long
MOST_NAMED: Final = 4
LONG_ARMS: Final = ("spear", "pike")


@final
class Arm:
    """One action's blows. The first of them says how far it goes."""

    def __init__(self, name: str, blows: list[Spec], to_hit: int) -> None:
        self.name = name
        self.blows = vec[Weapon]([Weapon({"bonus": to_hit, **blow}) for blow in blows])
        first = self.blows[0]
        called = first.name.casefold()
        self.range: i64 = first.range
        self.length: i64 = allowance(first.range * RANGE_BANDS) if first.range > 0 else reach_paces(first.reach)
        deep = first.range > 0 or first.reach > 1 or any(word in called for word in LONG_ARMS)
        self.ranks: i64 = first.spec.get("ranks", 2 if deep else 1)
        self.reloads: bool = first.spec.get("reload", first.range > 0 and "crossbow" in called)
        # Alike arms are rolled together.
        self.form = " ".join([f"{one.count}x{one.name}{one.bonus:+d} {one.damage} {one.type}" for one in self.blows])
        # Ten times its damage in a round, against AC 14.
        worth = 0
        for blow in self.blows:
            worth += int(blow.damage.mean * int(blow.count) * min(19, max(1, int(blow.bonus) + 7)) / 2)
        self.worth: i64 = worth


def arms_of(attacks: list[Spec], routine: list[Spec], to_hit: int) -> list[Arm]:
    """A routine comes first, as it is what the creature usually does."""
    arms = [Arm(attack.get("name", "attack"), [attack], to_hit) for attack in attacks]
    if not routine:
        return arms
    name = ", ".join([blow.get("name", "attack") for blow in routine[:MOST_NAMED]])
    return [Arm(name, routine, to_hit), *[arm for arm in arms if arm.name != name]]


def best_arm(arms: list[Arm], ranged: bool) -> Arm | None:
    suited = [arm for arm in arms if (arm.range > 0) == ranged]
    return max(suited, key=lambda arm: int(arm.worth)) if suited else None
