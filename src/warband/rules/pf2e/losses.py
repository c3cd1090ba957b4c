"""Losing hit points and segments (P3, P4, P8), and leaving the fight."""

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.context import Barred
from warband.core.errors import Refused
from warband.core.measure import block_gap, box_gap
from warband.core.units import ACTIVE, DISBANDED, DOWN, NOBODY
from warband.rules.pf2e.actions import allowed, counted
from warband.rules.pf2e.conditions import awake, conditions_on, drop_conditions
from warband.rules.pf2e.segments import corners_of, joined, squares_of
from warband.rules.pf2e.sharing import knit, pass_turn_on
from warband.rules.pf2e.state import FEWEST_SEGMENTS, SEGMENTS, Creature, Fight


def hurt(fight: Fight, source: Creature | None, target: Creature, amount: i64) -> None:
    """The caller ends its action with `rout.take_stock`."""
    cx = fight.cx
    if not target.name_only:
        target.hp = max(0, target.hp - amount)
    fallen = target.hp == 0 and not target.name_only and target.status != DOWN
    if cx.telling:
        tell_hurt(fight, target, amount, fallen)
    if fallen:
        leave(fight, target, DISBANDED if target.troop else DOWN)
    elif target.troop and segments_at(target, target.hp) < target.segments:
        lost = target.segments - segments_at(target, target.hp)
        gone = pick_segments(fight, source, target, lost)
        lose_segments(fight, target, gone, gone, "P3")


def tell_hurt(fight: Fight, target: Creature, amount: i64, fallen: bool) -> None:
    end = "" if not fallen else " and disperses" if target.troop else " and is down"
    left = f"{target.hp} of {target.max_hp} hp left." if target.hp > 0 else ""
    rule = "P3" if fallen and target.troop else "base"
    fight.cx.tell(rule, f"{target.name} takes {amount or 'no'} damage{end}.", target, secret=left)


def segments_at(troop: Creature, hp: i64) -> i64:
    return SEGMENTS if hp >= troop.upper else 3 if hp >= troop.lower else FEWEST_SEGMENTS


def leave(fight: Fight, unit: Creature, status: i64) -> None:
    fight.take_out(unit, status)
    fight.shifts += 1
    if unit.troop and status == DISBANDED:
        fight.cx.broken += 1
    if unit.carries or unit.is_mount:
        knit(fight)
    pass_turn_on(fight, unit)
    if unit.leads != NOBODY:
        troop = fight.creature(unit.leads)
        troop.headed = True
        note_leader(fight, troop)


def note_leader(fight: Fight, troop: Creature) -> None:
    """K11: a troop whose leader has just been knocked out must check for rout."""
    headed = awake(fight, troop.acts_with)
    if (
        troop.headed
        and not headed
        and troop.acts_with != NOBODY
        and fight.units[troop.acts_with].status in (ACTIVE, DOWN)
    ):
        troop.jolted = fight.jolted = True
    troop.headed = headed
    troop.actions = min(troop.actions, max(0, allowed(fight, troop) - troop.spent))  # K12


def default_segment(fight: Fight, source: Creature | None, troop: Creature, gone: i64) -> i64:
    """One that leaves the rest joined. An attacker in melee keeps the troop in reach, and any other thins its front."""
    corners = corners_of(troop) if fight.mapped else vec[i64]()
    best: i64 = 0
    most: i64 = -(1 << 30)
    for part in range(troop.segments):
        if gone >> part & 1:
            continue
        rank: i64 = 0
        if fight.mapped:
            if source is not None:
                rank = block_gap(fight.grid, corners[part], 2, source)
                rank = rank if box_gap(source, troop) <= source.reach else -rank
            if not joined(fight.grid, corners, gone | 1 << part):
                rank -= 1 << 20
        if rank >= most:
            best = part
            most = rank
    return best


def pick_segments(fight: Fight, source: Creature | None, troop: Creature, count: i64) -> i64:
    """P4. Segments keep their numbers until all have been picked."""
    gone: i64 = 0
    for later in range(count - 1, -1, -1):
        part = default_segment(fight, source, troop, gone)
        gone |= 1 << (ask_segment(fight, source, troop, gone, part, later > 0) if fight.cx.telling else part)
    return gone


def segment_label(fight: Fight, troop: Creature, part: i64) -> str:
    where = f" at {fight.grid.point(troop.corner(part))}" if fight.mapped else ""
    states = [name if value == 1 else f"{name} {value}" for name, value in conditions_on(troop, part).items()]
    return f"Segment {part + 1}{where}" + (f" ({', '.join(states)})" if states else "")


def alike(troop: Creature) -> bool:
    return all(conditions_on(troop, part) == conditions_on(troop, 0) for part in range(troop.segments))


def ask_segment(fight: Fight, source: Creature | None, troop: Creature, gone: i64, default: i64, more: bool) -> i64:
    """With `more` to pick, only what is left after that must be joined."""
    if not fight.mapped and alike(troop):
        return default
    options: dict[int, str] = {}
    barred: Barred = {}
    for part in range(int(troop.segments)):
        if gone >> part & 1:
            continue
        losses = [gone | 1 << part | 1 << other for other in range(int(troop.segments)) if more or other == part]
        if part == default or not fight.mapped or any(joined(fight.grid, corners_of(troop), one) for one in losses):
            options[part] = segment_label(fight, troop, part)
        else:
            barred[part] = Refused(f"Losing that segment would split {troop.name} in two.", "P4", troop.name)
    prompt = f"Which segment does {troop.name} lose?"
    picked: i64 = fight.cx.listener().choose_about(troop, "segment", source or troop, prompt, options, default, barred)
    return picked


def lose_segments(fight: Fight, troop: Creature, gone: i64, vacated: i64, rule: str) -> None:
    """`gone` are the segments that are lost, and `vacated` the places that are left empty."""
    before = troop.segments
    remove_segments(fight, troop, gone, vacated)
    fight.cx.broken += 1
    troop.jolted = fight.jolted = True
    if fight.cx.telling:
        text = f"{troop.name} loses {counted(before - troop.segments, 'segment')}, leaving {troop.segments}."
        fight.cx.tell(rule, text, troop, secret=f"It has {troop.hp} hp, and its max hp is now {troop.max_hp}.")


def remove_segments(fight: Fight, troop: Creature, gone: i64, vacated: i64) -> None:
    kept = vec[i64](capacity=3)
    for part in range(troop.segments):
        if not vacated >> part & 1:
            kept = append(kept, troop.corner(part) if len(troop.squares) > 0 else part)
    drop_conditions(troop, gone)
    troop.segments = len(kept)
    troop.max_hp = troop.ceiling(troop.segments)
    troop.hp = min(troop.hp, troop.max_hp)
    fight.shifts += 1
    if len(troop.squares) > 0:
        fight.put(troop, squares_of(fight.grid, kept))


def disable_segments(fight: Fight, source: Creature | None, troop: Creature, gone: i64) -> None:
    """P8. Where the loss would split the troop, the rest close ranks."""
    count = int(gone).bit_count()
    if troop.segments - count < FEWEST_SEGMENTS or troop.ceiling(troop.segments - count) == 0:
        troop.hp = 0
        fight.cx.tell("P8", f"{troop.name} has too few left in action, and disperses.", troop)
        leave(fight, troop, DISBANDED)
        return
    vacated = gone
    if fight.mapped and not joined(fight.grid, corners_of(troop), gone):
        vacated = 0
        for _ in range(count):
            vacated |= 1 << default_segment(fight, source, troop, vacated)
    lose_segments(fight, troop, gone, vacated, "P8")
