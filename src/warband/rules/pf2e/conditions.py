"""Conditions, which on a troop stay on the segments that they reached (P7). A set of segments is a bit for each."""

from typing import Any, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.effects import Effect
from warband.core.turns import lay
from warband.rules.pf2e.state import Creature, Fight

EVERY: Final = 15
FRIGHTENED: Final = "frightened"
MOST_FEAR: Final = 100


def fear_of(unit: Creature, part: i64) -> i64:
    return unit.fear >> 8 * part & 255


def least_fear(unit: Creature) -> i64:
    least = unit.fear & 255
    for part in range(i64(1), unit.parts() if least > 0 else i64(1)):
        least = min(least, fear_of(unit, part))
    return least


def set_fear(unit: Creature, part: i64, value: i64) -> None:
    unit.fear += (min(value, MOST_FEAR) - fear_of(unit, part)) << 8 * part


def frighten(unit: Creature, parts: i64, value: i64) -> None:
    """Only the highest value counts."""
    for part in range(unit.parts()):
        if parts >> part & 1:
            set_fear(unit, part, max(value, fear_of(unit, part)))


def ease_fear(unit: Creature) -> None:
    for part in range(unit.parts() if unit.fear != 0 else i64(0)):
        set_fear(unit, part, max(0, fear_of(unit, part) - 1))


def parts_under(effect: Effect) -> i64:
    parts: i64 = effect.record.get("segments", EVERY)
    return parts


def disabled(unit: Creature) -> bool:
    for effect in unit.effects:
        if effect.record.get("disabling"):
            return True
    return False


def awake(fight: Fight, index: i64) -> bool:
    if not fight.stands(index):
        return False
    for effect in fight.units[index].effects:
        if effect.name == "unconscious":
            return False
    return True


def lay_on(fight: Fight, unit: Creature, record: dict[str, Any], parts: i64, rounds: i64) -> None:
    """It takes the place of an effect of the same name, on these segments only."""
    everywhere = parts | EVERY << unit.parts() & EVERY == EVERY
    elsewhere = [
        Effect({**old.record, "segments": int(parts_under(old) & ~parts)})
        for old in unit.effects
        if old.name == record["name"] and not everywhere and parts_under(old) & ~parts
    ]
    lay(fight, unit, record if everywhere else {**record, "segments": int(parts)}, rounds)
    for effect in elsewhere:
        unit.effects = append(unit.effects, effect)


def conditions_on(unit: Creature, part: i64) -> dict[str, int]:
    found = {
        one.name: int(one.value) for one in unit.effects if parts_under(one) >> part & 1 and one.name != FRIGHTENED
    }
    if fear_of(unit, part) > 0:
        found[FRIGHTENED] = fear_of(unit, part)
    return found


def closed_up(bits: i64, width: i64, gone: i64) -> i64:
    """Fields of `width` bits, one for each segment, without those of the segments that are gone."""
    for part in range(i64(3), -1, -1):
        if gone >> part & 1:
            bits = bits >> width * (part + 1) << width * part | bits & ((1 << width * part) - 1)
    return bits


def drop_conditions(troop: Creature, gone: i64) -> None:
    """Lost segments take their conditions with them."""
    troop.fear = closed_up(troop.fear, 8, gone)
    if len(troop.effects) > 0:
        kept = vec[Effect]()
        for effect in troop.effects:
            if "segments" not in effect.record:
                kept = append(kept, effect)
            elif parts := closed_up(parts_under(effect), 1, gone):
                kept = append(kept, Effect({**effect.record, "segments": int(parts)}))
        troop.effects = kept
