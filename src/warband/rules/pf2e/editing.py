"""Tying a Pathfinder unit to others and setting it down, and the facts that `set` takes."""

from collections.abc import Callable
from typing import Any

from warband.core.errors import Refused
from warband.core.muster import stand
from warband.core.placing import require_free
from warband.core.system import System
from warband.core.units import DISBANDED, NOBODY, Unit, omitting
from warband.rules.pf2e.camp_steps import set_segments
from warband.rules.pf2e.effect_steps import set_exactly
from warband.rules.pf2e.losses import segments_at
from warband.rules.pf2e.movement import break_off
from warband.rules.pf2e.placing import named_segments
from warband.rules.pf2e.sharing import knit
from warband.rules.pf2e.state import SEGMENTS, Creature, Fight
from warband.rules.pf2e.vetting import MASTERS

PLACES = ("segments", "squares", "at")


def set_free(minion: Creature) -> None:
    minion.spec = omitting(minion.spec, MASTERS)
    minion.master = NOBODY


def link(fight: Fight, unit: Creature, named: Callable[[Unit, str], Unit | None]) -> None:
    key = "mount_of" if unit.is_mount else "minion_of"
    if unit.spec.get(key, "").casefold() in ("none", "nobody"):
        set_free(unit)
    master = named(unit, key)
    if master and master.id != unit.master and master.side != unit.side:
        raise Refused(f"{unit.name} and its master {master.name} must be on one side.", "", unit.name, key)
    unit.master = master.id if master else NOBODY
    head = master or (fight.units[unit.leader] if unit.troop and unit.leader != NOBODY else None)
    if head is None:
        return
    if head.shapeable or any(one in head.spec for one in MASTERS):
        reason = f"{unit.name} cannot follow {head.name}, which is itself a troop, a minion or a mount."
        raise Refused(reason, "", unit.name, key if master else "leader")
    knit(fight)


def set_down(system: System, fight: Fight, unit: Creature, keys: dict[str, Any]) -> bool:
    key = next((key for key in PLACES if key in keys), "")
    if unit.carrier != NOBODY:
        body = fight.body(unit)
        if key and len(body.squares) == 0:
            stand(system, fight, body, keys, False)
        return False
    if not key:
        return unit.carries  # it may stand where one who shares its space says
    if not unit.troop:
        if key == "segments":
            raise Refused(f"{unit.name} is no troop, and has no segments. Use `at`.", "", unit.name, key)
        return False
    squares = named_segments(fight, unit, keys[key], key)
    require_free(fight, unit, squares, key)
    if (count := len(squares) // 4) != unit.segments:
        fight.cx.forbid("P1", f"{unit.name} has {unit.segments} segments, not {count}.", unit, key)
        fight.put(unit, squares[:0])
        set_segments(fight, unit, count)
        unit.hp = unit.max_hp
    fight.put(unit, squares)
    return True


def overwrite(fight: Fight, unit: Creature, facts: dict[str, Any]) -> None:
    for name, value in facts.pop("conditions", {}).items():
        set_exactly(fight, unit, name, value)
    unit.reactions = facts.pop("reactions", unit.reactions)
    if "segments" in facts:
        facts["lost_segments"] = SEGMENTS - facts.pop("segments")
    if "engaged" in facts:
        break_off(fight, fight.body(unit))
    if unit.troop:
        overwrite_troop(fight, unit, facts)
    elif "lost_segments" in facts:
        raise Refused(f"{unit.name} is no troop, and has no segments.")


def overwrite_troop(fight: Fight, unit: Creature, facts: dict[str, Any]) -> None:
    if (count := SEGMENTS - facts.pop("lost_segments", SEGMENTS - unit.segments)) != unit.segments:
        set_segments(fight, unit, count)
        if segments_at(unit, hp := facts.get("hp", unit.hp)) < count or hp > unit.max_hp:
            facts["hp"] = unit.max_hp
    if facts.get("max_hp") == unit.max_hp:
        del facts["max_hp"]
    if "max_hp" in facts and "thresholds" not in facts:
        unit.spec = omitting(unit.spec, ["thresholds"])
    elif facts.get("hp"):
        # Segments follow the hp, but are not won back by a number that healing could give.
        hp = min(facts["hp"], unit.full_hp)
        wanted = segments_at(unit, hp - 1) if hp > unit.max_hp else min(unit.segments, segments_at(unit, hp))
        set_segments(fight, unit, wanted)
        if unit.status == DISBANDED:
            facts.setdefault("status", "active")
