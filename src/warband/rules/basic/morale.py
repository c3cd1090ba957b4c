"""The 2d6 check of nerve, and a monster group's morale."""

from typing import Final

from mypy_extensions import i64

from warband.core.checks import Check
from warband.core.dice import TWO_D6
from warband.core.units import ACTIVE, DOWN, FLED, NOBODY
from warband.rules.basic import numbers
from warband.rules.basic.state import CALLED, FIRST_DEATH, HALF_STRENGTH, LEADER_LOST, UNSET, Combatant, Fight

CAUSES: Final = {
    FIRST_DEATH: " at the first death",
    HALF_STRENGTH: " at half strength",
    LEADER_LOST: " at the loss of its leader",
    CALLED: "",
}


def nerve_check(purpose: str) -> Check:
    check = Check(purpose, "failed", "passed", TWO_D6)
    check.roll_under = True
    check.against = purpose
    return check


MORALE: Final = nerve_check("morale")


def fellows(unit: Combatant, other: Combatant) -> bool:
    return other is unit or (unit.band != NOBODY and other.band == unit.band and other.side == unit.side)


def check_morale(fight: Fight, unit: Combatant, cause: i64) -> None:
    """One roll for the unit's whole group, which flees if it is over the score."""
    cx = fight.cx
    held = cx.passes(MORALE, unit, 0, cx.explain("Morale", numbers.morale(cx, unit)))
    if cx.telling:
        verdict = "fights on" if held else "flees"
        who = f"The {unit.group} group" if unit.group else unit.name
        cx.tell("base", f"{who} checks morale{CAUSES[cause]}, and {verdict}.", unit)
    if held:
        return
    cx.broken += 1
    for each in fight.units:
        other = fight.combatant(each.id)
        if other.status == ACTIVE and fellows(unit, other) and not (other.pc or other.fearless):
            fight.take_out(other, FLED)


def look_to_group(fight: Fight, dead: Combatant) -> None:
    began: i64 = 0
    standing: i64 = 0
    checked: i64 = 0
    speaker: Combatant | None = None
    for each in fight.units:
        if each.band == dead.band:
            other = fight.combatant(each.id)
            checked |= other.checked
            if other.began > 0 and (other.status == ACTIVE or other.mourned or other.status == FLED):
                began += 1
            if other.status == ACTIVE:
                standing += 1
                if speaker is None and other.morale != UNSET and not (other.pc or other.fearless or other.squad):
                    speaker = other
            elif other.status == DOWN and other.began > 0 and not other.mourned:
                other.mourned = True
                began += 1
    if speaker is None:
        return
    due = (FIRST_DEATH | HALF_STRENGTH if 2 * standing <= began else i64(FIRST_DEATH)) & ~checked
    speaker.checked |= due
    if due & FIRST_DEATH:
        check_morale(fight, speaker, FIRST_DEATH)
    if due & HALF_STRENGTH and speaker.status == ACTIVE:
        check_morale(fight, speaker, HALF_STRENGTH)
