"""Nerve: a squad's loyalty (B10 to B13), and a monster group's morale."""

from typing import Final

from mypy_extensions import i64

from warband.core.checks import Check
from warband.core.dice import TWO_D6
from warband.core.units import ACTIVE, DOWN, FLED, NOBODY
from warband.rules.basic import numbers
from warband.rules.basic.state import CALLED, FIRST_DEATH, HALF_STRENGTH, LEADER_LOST, UNSET, Combatant, Fight

MOST_PASSES: Final = 2
CAUSES: Final = {
    FIRST_DEATH: " at the first death",
    HALF_STRENGTH: " at half strength",
    LEADER_LOST: " at the loss of its leader",
    CALLED: "",
}


def nerve(purpose: str) -> Check:
    check = Check(purpose, "failed", "passed", TWO_D6)
    check.roll_under = True
    check.against = purpose
    return check


LOYALTY: Final = nerve("loyalty")
MORALE: Final = nerve("morale")


def stays_loyal(fight: Fight, squad: Combatant) -> bool:
    """B10."""
    return fight.cx.passes(LOYALTY, squad, 0, fight.cx.explain("Loyalty", numbers.loyalty(fight, squad)))


def check_loyalty(fight: Fight, squad: Combatant, cause: i64) -> None:
    cx = fight.cx
    if stays_loyal(fight, squad):
        squad.passes += 1
        if cx.telling:
            done = " It makes no more checks today." if squad.passes == MOST_PASSES else ""
            holds = "passes, but is still retreating" if squad.routed else "stands firm"
            rule = "B13" if done else "B10" if cause == CALLED else "B11"
            cx.tell(rule, f"{squad.name} checks loyalty{CAUSES[cause]}, and {holds}.{done}", squad)
        return
    cx.broken += 1
    squad.routed = fight.unsettled = True
    if cx.telling:
        cx.tell("B12", f"{squad.name} checks loyalty{CAUSES[cause]}, and retreats: it will not attack.", squad)


def note_cause(fight: Fight, squad: Combatant, cause: i64) -> None:
    """B11: once for each cause, in each fight."""
    if squad.checked & cause == 0:
        squad.checked |= cause
        if not (squad.routed or squad.fearless or squad.passes >= MOST_PASSES):
            check_loyalty(fight, squad, cause)


def look_to_squad(fight: Fight, squad: Combatant) -> None:
    if squad.bereaved or squad.members < squad.began:
        note_cause(fight, squad, FIRST_DEATH)
    if 2 * squad.members <= squad.began:
        note_cause(fight, squad, HALF_STRENGTH)
    if squad.leader != NOBODY:
        leader = fight.combatant(squad.leader)
        if leader.began > 0 and (leader.status == DOWN or leader.status == FLED):
            note_cause(fight, squad, LEADER_LOST)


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


def mourn(fight: Fight, dead: Combatant) -> None:
    dead.mourned = True
    if dead.pc:
        for other in fight.units:
            if other.shapeable and other.side == dead.side and other.status == ACTIVE:
                fight.combatant(other.id).bereaved = True
    if dead.band != NOBODY:
        look_to_group(fight, dead)


def take_stock(fight: Fight) -> None:
    """At the end of an action: make every check that its deaths call for. Between fights there are none."""
    if not fight.bloodied:
        return
    fight.bloodied = False
    if fight.round == 0:
        return
    for each in fight.units:
        if each.status == DOWN:
            dead = fight.combatant(each.id)
            if dead.began > 0 and not dead.mourned:
                mourn(fight, dead)
    for each in fight.units:
        if each.shapeable and each.status == ACTIVE:
            look_to_squad(fight, fight.combatant(each.id))
