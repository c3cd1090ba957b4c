"""A Pathfinder unit's facts, and its card."""

from functools import partial
from typing import Any

from warband.core.facts import weapon_facts
from warband.core.measure import feet
from warband.core.system import Card, Line, summed
from warband.core.units import NOBODY, REMOVED
from warband.rules.pf2e import numbers
from warband.rules.pf2e.actions import MOST_MOVES, counted, in_turn, partner_of
from warband.rules.pf2e.arms import BURST, SAVES, SHAPES, SINGLE, Ability, Strike
from warband.rules.pf2e.conditions import conditions_on
from warband.rules.pf2e.losses import alike
from warband.rules.pf2e.segments import corners_of
from warband.rules.pf2e.state import SEGMENTS, Creature, Fight


def conditions(unit: Creature) -> dict[str, int]:
    """A troop's are those on every segment."""
    each = [conditions_on(unit, part) for part in range(unit.parts())]
    return {name: least for name in each[0] if (least := min(own.get(name, 0) for own in each))}


def name_of(fight: Fight, index: int) -> str | None:
    return fight.units[index].name if index != NOBODY and fight.units[index].status != REMOVED else None


def ability_facts(fight: Fight, unit: Creature, ability: Ability) -> dict[str, Any]:
    now = {"dc": numbers.ability_dc(fight.cx, unit, ability)} if "dc" in ability.spec else {}
    return {**ability.spec, **now, "used": bool(unit.used & ability.bit)}


def facts(fight: Fight, unit: Creature) -> dict[str, Any]:
    cx = fight.cx
    known = not unit.name_only or "perception" in unit.spec
    told: dict[str, Any] = {
        "ac": numbers.armour_class(cx, unit),
        "speed": numbers.speed(cx, unit),
        "saves": {name: numbers.save_bonus(fight, unit, save) for save, name in enumerate(SAVES)},
        "attacks": [weapon_facts(strike, numbers.attack_bonus(cx, unit, strike)) for strike in unit.strikes],
        "conditions": conditions(unit),
        "perception": numbers.perception(cx, unit) if known else None,
        "skills": {skill: numbers.skill_bonus(cx, unit, skill) for skill in unit.spec.get("skills", {})},
        "weaknesses": dict(unit.weaknesses),
        "resistances": dict(unit.resistances),
        "immunities": list(unit.immunities),
        "fearless": unit.fearless,
        "abilities": [ability_facts(fight, unit, ability) for ability in unit.abilities],
        "actions": unit.actions,
        "reactions": unit.reactions,
        "carrier": name_of(fight, unit.carrier),
        "master": name_of(fight, unit.master),
        "quarry": unit.spec.get("quarry"),
    }
    if unit.troop:
        told |= {
            "size": unit.spec.get("size", "gargantuan"),
            "segments": unit.headcount(),
            "lost_segments": SEGMENTS - unit.segments,
            "full_hp": unit.full_hp,
            "thresholds": [unit.upper, unit.lower],
            "ignores": list(unit.spec.get("ignores", [])),
            "segment_squares": fight.grid.points(corners_of(unit)) if fight.on_board(unit) else [],
            "segment_conditions": [conditions_on(unit, part) for part in range(unit.headcount())],
        }
    return told


def strike_line(fight: Fight, unit: Creature, strike: Strike) -> Line:
    _, value, parts = summed(fight, "", partial(numbers.attack_bonus, fight.cx, unit, strike), True)
    bonuses = "/".join(f"{int(value) - earlier * strike.penalty:+d}" for earlier in range(3))
    kind = f" {strike.type}" if strike.type and not str(strike.damage).endswith(strike.type) else ""
    traits = [f"{trait} {strike.spec[trait]}" for trait in ("deadly", "fatal") if trait in strike.spec]
    far = [f"range {strike.range} ft"] if strike.range else [f"reach {strike.reach * 5} ft"] * (strike.reach > 1)
    return strike.name, ", ".join([bonuses, f"{strike.damage}{kind}", *traits, *far]), parts


def area_words(unit: Creature, ability: Ability) -> str:
    """As it is now."""
    within = f" within {feet(ability.range)} ft"
    if ability.shape == SINGLE:
        return f"one target{within}"
    area = f"{feet(ability.spread(unit.segments))}-ft {SHAPES[ability.shape]}{within * (ability.shape == BURST)}"
    if ability.spread(unit.segments) != ability.small_size and unit.troop:
        area += f" ({feet(ability.small_size)}-ft at 2 segments)"
    return f"{'enemies in a ' * ability.enemies_only}{area}"


def ability_line(fight: Fight, unit: Creature, ability: Ability) -> Line:
    spec, parts = ability.spec, ""
    if ability.hurts:
        by_cost = [f"{counted(cost, 'action')} {spec['damage'][str(cost)]}" for cost in ability.costs]
        words = [f"{', '.join(by_cost)} {spec.get('type', '')}".rstrip(), area_words(unit, ability)]
        if "save" in spec:
            _, dc, parts = summed(fight, "", partial(numbers.ability_dc, fight.cx, unit, ability))
            words.append(f"DC {dc} basic {numbers.SAVE_NAMES[ability.save]}")
    else:
        moves = [counted(count, way) for count, way in ((ability.steps, "Step"), (ability.strides, "Stride")) if count]
        words = [counted(ability.costs[0], "action"), *moves]
    once = ["used this round" if unit.used & ability.bit else "once a round"] * ability.once
    return ability.name, "; ".join([*words, *once]), parts


def turn_left(fight: Fight, unit: Creature) -> str:
    if not in_turn(fight, unit):
        return ""
    partner, body = partner_of(fight, unit), fight.body(unit)
    words = counted(unit.actions, "action")
    if partner is not None:
        leader, troop = (partner, unit) if unit.troop else (unit, partner)
        together = max(0, min(unit.actions + partner.actions, 5 - unit.spent - partner.spent))
        words = f"{counted(together, 'action')} ({leader.name} up to {leader.actions}, {troop.name} {troop.actions})"
    elif unit.master != NOBODY and not unit.commanded and unit.actions == 0:
        return "Waits for a command"
    moves = f", {counted(max(0, MOST_MOVES - body.moves), 'move')}" if body.carries else ""
    return f"{words[0].upper()}{words[1:]}{moves} left"


def listed(numbered: dict[str, int]) -> str:
    return ", ".join(f"{name} {amount}" for name, amount in numbered.items())


def plain_lines(fight: Fight, unit: Creature) -> list[Line]:
    riders = [fight.units[index].name for index in unit.riders if fight.stands(index)]
    values = {
        "Other Speeds": listed(unit.spec.get("speeds", {})),
        "Weaknesses": listed(unit.weaknesses),
        "Resistances": listed(unit.resistances),
        "Immunities": ", ".join(unit.immunities),
        "Ignores terrain": ", ".join(unit.spec.get("ignores", [])),
        "Quarry": unit.spec.get("quarry"),
        "Shares its space with": ", ".join(riders),
        "In the space of": name_of(fight, unit.carrier),
        "Reaction": "used" * (unit.reactions == 0),
    }
    return [(label, value, "") for label, value in values.items() if value]


def card(fight: Fight, unit: Creature) -> Card:
    cx, shown = fight.cx, Card(turn=turn_left(fight, unit))
    lines = shown.lines
    for key, label, number in (
        ("ac", "AC", partial(numbers.armour_class, cx, unit)),
        ("speed", "Speed", partial(numbers.speed, cx, unit)),
        ("perception", "Perception", partial(numbers.perception, cx, unit)),
    ):
        if not unit.name_only or key in unit.spec:
            lines.append(summed(fight, label, number, key == "perception"))
    for save, name in enumerate(SAVES):
        if not unit.name_only or name in unit.spec.get("saves", {}):
            lines.append(summed(fight, numbers.SAVE_NAMES[save], partial(numbers.save_bonus, fight, unit, save), True))
    lines += [strike_line(fight, unit, strike) for strike in unit.strikes]
    lines += [ability_line(fight, unit, ability) for ability in unit.abilities]
    lines += plain_lines(fight, unit)
    if unit.troop:
        shown.pips, shown.marks, shown.full_hp = (unit.headcount(), SEGMENTS), [unit.upper, unit.lower], unit.full_hp
        for part in range(0 if alike(unit) else unit.headcount()):
            lines.append((f"Segment {part + 1}", listed(conditions_on(unit, part)) or "unaffected", ""))
    if not fight.mapped:
        shown.switches["engaged"] = fight.in_melee(fight.body(unit))
    return shown
