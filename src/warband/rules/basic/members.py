"""Words for a squad: the names on its hp grid, and what it carries."""

from string import ascii_uppercase
from typing import Final

from warband.rules.basic.state import Combatant

UNNAMED: Final = "Member "
ADJECTIVES: Final = ("improvised", "light", "heavy", "two-handed")


def letters(number: int) -> str:
    """A, B, ... Z, AA. Letters, as numbers would be taken for hit points."""
    return (letters(number // 26 - 1) if number >= 26 else "") + ascii_uppercase[number % 26]


def filled(names: list[str], rows: int) -> list[str]:
    """A name for each row: those given, and an unused letter for each that is empty or missing."""
    spare = [name for name in [UNNAMED + letters(n) for n in range(2 * rows)] if name not in names]
    spare.reverse()
    return [name or spare.pop() for name in (names + [""] * rows)[:rows]]


def member_names(squad: Combatant) -> list[str]:
    return filled(squad.spec.get("names", []), len(squad.member_hp))


def living(squad: Combatant) -> dict[int, str]:
    """The options of a choice among those who stand."""
    rows = zip(member_names(squad), list(squad.member_hp), strict=True)
    return {row: f"{name.removeprefix(UNNAMED)} ({hp} hp)" for row, (name, hp) in enumerate(rows) if hp > 0}


def loadout_text(squad: Combatant) -> str:
    """`heavy kit: armour 4, shield +2, spear`."""
    loadout = squad.kit()
    armour = [f"armour {loadout.armor}" if loadout.armor else "" if "ac" in squad.spec else "no armour"]
    shield = [f"shield +{loadout.shield}"] if loadout.shielded else []
    arms = [f"{arm.name} weapons" if arm.name in ADJECTIVES else arm.name for arm in squad.arms]
    own = "attacks" in squad.spec and "kit" not in squad.spec
    return f"{'its own' if own else loadout.name} kit: {', '.join([part for part in armour + shield + arms if part])}"
