"""Laying conditions and effects, which reach a troop segment by segment (P6 to P8)."""

from typing import Any

from warband.core import gm
from warband.core.checks import PASS
from warband.core.editing import set_condition
from warband.core.errors import Refused
from warband.core.measure import allowance, block_gap
from warband.core.units import NOBODY
from warband.rules.pf2e.actions import counted
from warband.rules.pf2e.arms import SAVES
from warband.rules.pf2e.conditions import EVERY, FRIGHTENED, frighten, lay_on
from warband.rules.pf2e.degrees import SAVE
from warband.rules.pf2e.losses import default_segment, disable_segments, note_leader, segment_label
from warband.rules.pf2e.numbers import SAVE_NAMES, WHOLE, save_bonus
from warband.rules.pf2e.rout import take_stock
from warband.rules.pf2e.state import Creature, Fight

EVERY_CHECK = ("ac", "attack", "dc", "saves", "skills", "perception")
# Conditions that bring their own modifiers: the type, and what each point of value adds.
KNOWN: dict[str, tuple[str, dict[str, int]]] = {
    "off-guard": ("circumstance", {"ac": -2}),
    "flat-footed": ("circumstance", {"ac": -2}),
    "prone": ("circumstance", {"ac": -2, "attack": -2}),
    "fatigued": ("status", {"ac": -1, "saves": -1}),
    "clumsy": ("status", {"ac": -1, "ref": -1}),
    "sickened": ("status", dict.fromkeys(EVERY_CHECK, -1)),
}
DISABLING = ("paralyzed", "petrified", "unconscious", "fleeing")


def record_of(name: str, value: int, modifiers: dict[str, int], bonus_type: str, disabling: bool) -> dict[str, Any]:
    kind, each = ("", {}) if modifiers else KNOWN.get(name.replace(" ", "-"), ("", {}))
    own = {number: amount * (value if kind == "status" else 1) for number, amount in each.items()}
    record = {"name": name, "value": value, "modifiers": modifiers or own, "bonus_type": bonus_type or kind}
    return record | ({"disabling": True} if disabling else {})


def set_exactly(fight: Fight, unit: Creature, name: str, value: int) -> None:
    """The GM's word on a condition, for the whole unit."""
    set_condition(fight, unit, name, 0)
    if name == FRIGHTENED:
        unit.fear = 0
        frighten(unit, EVERY, value)
    elif value:
        lay_on(fight, unit, record_of(name, value, {}, "", name in DISABLING), EVERY, 0)


def inside(fight: Fight, source: Creature, troop: Creature, feet: int) -> list[int]:
    """P7: the segments that are wholly in range."""
    return [
        part
        for part in range(troop.segments)
        if not fight.mapped
        or all(block_gap(fight.grid, at, 1, source) <= allowance(feet) for at in troop.squares[4 * part : 4 * part + 4])
    ]


def targeted(fight: Fight, source: Creature | None, troop: Creature, parts: list[int], creatures: int) -> list[int]:
    """P6: those of the segments that an effect on so many creatures picks."""
    count = 0 if creatures < 5 else 1 if creatures < 10 else 2 if creatures < 20 else len(parts)
    if count >= len(parts):
        return parts
    picked: list[int] = []
    for _ in range(count):
        options = {part: segment_label(fight, troop, part) for part in parts if part not in picked}
        passed = sum(1 << part for part in picked)
        default = default_segment(fight, source, troop, passed)
        default = default if default in options else next(iter(options))
        prompt = f"Which segment of {troop.name} does it reach?"
        picked.append(fight.cx.listener().choose_about(troop, "segment", source or troop, prompt, options, default, {}))
    return picked


def reached(fight: Fight, source: Creature | None, unit: Creature, reaches: int | None, feet: int | None) -> list[int]:
    """The segments that it reaches one by one; or WHOLE, for a creature or where nothing limits it."""
    cx = fight.cx
    if not unit.troop:
        if source and feet is not None and not fight.in_reach(source, unit, allowance(feet)):
            cx.tell("base", f"{unit.name} is out of range.", unit)
            return []
        return [WHOLE]
    if source is unit or (reaches is None and feet is None):
        return [WHOLE]
    parts = list(range(unit.segments)) if source is None or feet is None else inside(fight, source, unit, feet)
    if not parts:
        cx.tell("P7", f"No segment of {unit.name} is wholly in range.", unit)
    elif reaches is not None and not (parts := targeted(fight, source, unit, parts, reaches)):
        cx.tell("P6", f"An effect on {counted(reaches, 'creature')} does nothing to {unit.name}.", unit)
    return parts


def resists(fight: Fight, unit: Creature, part: int, save: str, dc: int | None) -> bool:
    if dc is None:
        return False
    degree = fight.cx.check(SAVE, unit, save_bonus(fight, unit, SAVES.index(save), part), dc)
    who = unit.name if part == WHOLE else f"Segment {part + 1} of {unit.name}"
    text = f"{who}, {SAVE_NAMES[SAVES.index(save)]} save: a {SAVE.outcomes[degree]}."
    fight.cx.tell("base" if part == WHOLE else "P7", text, unit)
    return degree >= PASS


def afflict(fight: Fight, unit: Creature, parts: list[int], record: dict[str, Any], rounds: int) -> None:
    name, value = record["name"], record["value"]
    bits = EVERY if parts == [WHOLE] else sum(1 << part for part in parts)
    if name == FRIGHTENED:
        frighten(unit, bits, value)
    if name != FRIGHTENED or rounds or record["modifiers"]:
        lay_on(fight, unit, record, bits, rounds)
    whole = parts == [WHOLE] or len(parts) == unit.segments
    where = "" if whole else f" in {counted(len(parts), 'segment')}"
    state = f"{name} {value}" if value > 1 or name == FRIGHTENED else name
    fight.cx.tell("base" if whole else "P7", f"{unit.name} is {state}{where}{gm.lasting(rounds)}.", unit)
    if record.get("disabling"):
        unit.actions = 0


def effect(
    fight: Fight,
    condition: str,
    target: list[Creature] | None = None,
    targets: list[Creature] | None = None,
    value: int = 1,
    modifiers: dict[str, int] | None = None,
    bonus_type: str = "",
    rounds: int = 0,
    save: str = "",
    dc: int | None = None,
    source: Creature | None = None,
    reaches: int | None = None,
    disabling: bool | None = None,
    **within: int,
) -> None:
    gm.require_save(save, dc)
    if "range" in within and source is None:
        raise Refused("A `range` is measured from a `source`. Name one.")
    name = condition.casefold()
    if disabling is None:
        disabling = name in DISABLING or (name == "stunned" and rounds > 0)
    for each in gm.effect_targets([*(target or [])], [*(targets or [])]):
        unit = fight.creature(each.id)
        if value == 0:
            set_exactly(fight, unit, name, 0)
            fight.cx.tell("base", f"{unit.name} is no longer {name}." if name == FRIGHTENED else "", unit)
            continue
        gm.require_present(unit)
        if name.replace(" ", "-") in unit.immunities or (name == FRIGHTENED and "fear" in unit.immunities):
            fight.cx.tell("base", f"{unit.name} is immune to being {name}.", unit)
            continue
        parts = reached(fight, source, unit, reaches, within.get("range"))
        failed = [part for part in parts if not resists(fight, unit, part, save, dc)]
        if failed and disabling and unit.troop:
            gone = range(unit.segments) if failed == [WHOLE] else failed
            fight.cx.tell("P8", f"{unit.name} is {name} in {counted(len(gone), 'segment')}.", unit)
            disable_segments(fight, source, unit, sum(1 << part for part in gone))
        elif failed:
            afflict(fight, unit, failed, record_of(name, value, modifiers or {}, bonus_type, disabling), rounds)
            if unit.leads != NOBODY:
                note_leader(fight, fight.creature(unit.leads))
    take_stock(fight, source)
