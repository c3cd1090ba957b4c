"""Which player holds which unit, and which side is the players' own."""

from collections import Counter
from dataclasses import dataclass, field

from warband.core.battle import Battle
from warband.core.units import NOBODY, REMOVED, WAITING, Unit

THE_GM = ""


def unseen(unit: Unit) -> bool:
    return unit.hidden or unit.status in (WAITING, REMOVED)


def superior(battle: Battle, unit: Unit) -> Unit | None:
    """Its leader; or the squad that it came from; or the unit whose space it shares."""
    if unit.leader != NOBODY:
        return battle.units[unit.leader]
    if unit.group and (squads := [one for one in battle.units if one.name == unit.group]):
        return squads[0]
    return battle.units[unit.carrier] if unit.carrier != NOBODY else None


def chain(battle: Battle, unit: Unit) -> list[Unit]:
    """The unit, and those above it on its side."""
    units = [unit]
    while (above := superior(battle, units[-1])) and above not in units and above.side == unit.side:
        units.append(above)
    return units


@dataclass(frozen=True)
class Holding:
    """`claims` gives a player by a unit's id, as text. A unit with no claim of its own goes with its leader.

    `side` is fixed by the first claim, so that a PC who is charmed does not show the players the enemy's numbers.
    """

    claims: dict[str, str] = field(default_factory=dict)
    side: str = ""
    rolling: list[str] = field(default_factory=list)  # the players who roll their own dice

    def holder(self, battle: Battle, unit: Unit) -> str:
        if not self.claims:
            return THE_GM
        return next((self.claims[str(one.id)] for one in chain(battle, unit) if str(one.id) in self.claims), THE_GM)

    def holders(self, battle: Battle) -> dict[int, str]:
        return {unit.id: player for unit in battle.listed() if (player := self.holder(battle, unit))}

    def party(self, battle: Battle) -> str:
        seen = [unit for unit in battle.units if not unseen(unit)]
        if any(unit.spec["side"] == self.side for unit in seen):
            return self.side
        sides = Counter(str(unit.spec["side"]) for unit in seen if unit.pc)
        return sides.most_common(1)[0][0] if sides else ""

    def free(self, battle: Battle, unit: Unit) -> bool:
        """Whether a player may take it: a PC or a PC's follower, that nobody holds and the GM has not taken back."""
        line = [one for one in chain(battle, unit) if not unseen(one)]
        taken = any(str(one.id) in self.claims for one in line)
        return not unseen(unit) and not taken and any(one.pc for one in line)
