"""Between fights: rest, downtime that brings segments back (P5), and naming a quarry (P12)."""

from warband.core.errors import Refused
from warband.core.gm import require_peace
from warband.core.keys import UNIT, Key
from warband.core.muster import find_room, rallying_point
from warband.core.shapes import all_free
from warband.core.system import Offer, Step, objection
from warband.core.units import ACTIVE, DISBANDED, DOWN, FLED, omitting
from warband.rules.pf2e.actions import counted
from warband.rules.pf2e.conditions import drop_conditions
from warband.rules.pf2e.losses import pick_segments, remove_segments
from warband.rules.pf2e.segments import corners_of, filled_out
from warband.rules.pf2e.state import FEWEST_SEGMENTS, SEGMENTS, Creature, Fight


def set_segments(fight: Fight, troop: Creature, count: int) -> None:
    """Make it so many segments, with the max hp that goes with them, where it stands."""
    if count < troop.segments:
        gone = pick_segments(fight, None, troop, troop.segments - count) if len(troop.squares) > 0 else 15 << count
        remove_segments(fight, troop, gone, gone)
    elif count > troop.segments:
        corners = corners_of(troop) if len(troop.squares) > 0 else troop.squares
        drop_conditions(troop, 15 << troop.segments)
        troop.segments = count
        if len(corners) > 0:
            squares = filled_out(fight.paths, troop, corners, corners)
            if all_free(fight.grid, squares, troop):
                fight.put(troop, squares)
            else:
                find_room(fight, troop, corners[0])
    troop.max_hp = troop.ceiling(count)


def permit_replenish(fight: Fight, troop: Creature) -> None:
    if not troop.troop:
        raise Refused(f"{troop.name} is no troop, and has no segments to restore.")
    require_peace(fight, troop, "P5")


def replenish(fight: Fight, unit: Creature, segments: int = SEGMENTS) -> None:
    """A troop that dispersed is raised again from nothing."""
    permit_replenish(fight, unit)
    before = unit.headcount()
    set_segments(fight, unit, min(SEGMENTS, max(FEWEST_SEGMENTS, before + segments)))
    unit.hp = max(1, unit.max_hp)
    if unit.status in (FLED, DISBANDED, DOWN):
        if fight.mapped and len(unit.squares) == 0:
            find_room(fight, unit, rallying_point(fight, unit))
        fight.bring_in(unit)
    regained = counted(unit.segments - before, "segment")
    text = f"{unit.name} treats its wounded and recruits. It regains {regained}, and has {unit.segments}."
    fight.cx.tell("P5", text, unit, secret=f"{unit.hp} of {unit.max_hp} hp.")


def rest(fight: Fight, unit: list[Creature]) -> None:
    """Wounds heal as far as they can, and those who fled or were knocked out come back."""
    require_peace(fight, unit[0])
    for one in unit:
        if one.status == DISBANDED:
            fight.cx.tell("P5", f"{one.name} has dispersed, and needs downtime to replenish.", one)
            continue
        one.hp = one.max_hp
        if one.status in (DOWN, FLED):
            fight.bring_in(one)
        short = f" It still lacks {counted(SEGMENTS - one.segments, 'segment')}." if 0 < one.segments < SEGMENTS else ""
        fight.cx.tell("P5" if short else "base", f"{one.name} is rested.{short}", one)


def quarry(fight: Fight, unit: Creature, target: str = "") -> None:
    """It needs only a description, so the quarry need not be in the battle."""
    if fight.round > 0:
        fight.cx.forbid("P12", "Naming a quarry takes a minute, which a fight does not leave.", unit)
    unit.spec = omitting(unit.spec, ["quarry"])
    if target:
        unit.spec["quarry"] = target
    fight.cx.tell("P12", f"{unit.name} {f'takes {target} as its' if target else 'has no'} quarry.", unit)


def camp_offers(fight: Fight, unit: Creature) -> list[Offer]:
    who = {"unit": unit.name}
    found = []
    if unit.status != DISBANDED:
        rested = unit.status == ACTIVE and unit.hp == unit.max_hp
        found.append(Offer("Rest", "rest", who, why_not=f"{unit.name} has nothing to heal by resting." * rested))
    if unit.troop:
        why_not = f"{unit.name} has all its segments." * (unit.headcount() == SEGMENTS)
        found.append(Offer("Replenish", "replenish", who, why_not=why_not or objection(permit_replenish, fight, unit)))
        found.append(Offer("Name a quarry", "quarry", who, ask=("target",)))
    return found


CAMP_STEPS = (
    Step("rest", "camp", "Rest, and heal up to max hp.", (Key("unit", "units", "Who.", required=True),), rest),
    Step(
        "replenish",
        "camp",
        "Spend downtime on treatment and recruits, to bring back segments.",
        (UNIT, Key("segments", "int", "How many come back; all if not given.", low=1, high=SEGMENTS)),
        replenish,
    ),
    Step(
        "quarry",
        "camp",
        "Spend a minute to name a quarry.",
        (UNIT, Key("target", "name", "The creature, or none to drop it.")),
        quarry,
    ),
)
