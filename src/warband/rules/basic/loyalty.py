"""A squad's loyalty (B10 to B13), and the deaths that put it to the test."""

from typing import Final

from mypy_extensions import i64

from warband.core.units import ACTIVE, DOWN, FLED, NOBODY
from warband.rules.basic import numbers
from warband.rules.basic.morale import CAUSES, look_to_group, nerve_check
from warband.rules.basic.state import CALLED, FIRST_DEATH, HALF_STRENGTH, LEADER_LOST, Combatant, Fight

MOST_PASSES: Final = 2


LOYALTY: Final = nerve_check("loyalty")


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
