"""Actors exported from Foundry VTT's pf2e system."""

from typing import Any

from warband.files.statblocks import pf2e
from warband.files.statblocks.damage import TYPES
from warband.files.statblocks.documents import dig, keyed, listed, number, string, strings
from warband.files.statblocks.foundry_text import prose
from warband.files.statblocks.pf2e_abilities import add_ability
from warband.files.statblocks.reading import SCORES, Reading, Unreadable, begin

SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
PERIODS = {"PT1M": "minute", "PT10M": "10 minutes", "PT1H": "hour", "PT24H": "day"}
SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}


def is_actor(document: Any) -> bool:
    return bool(dig(_system(document), "attributes"))


def _system(document: Any) -> Any:
    # Before Foundry 10 this was called `data`.
    return dig(document, "system") or dig(document, "data")


def read_actor(actor: Any, fallback: str) -> Reading:
    system = _system(actor)
    reading = begin("pf2e", string(actor, "name"), fallback)
    if string(actor, "type") not in ("npc", "") or not dig(system, "saves.fortitude"):
        raise Unreadable(
            f"{reading.unit['name']} is not a Pathfinder 2e NPC actor, the only kind that holds its totals"
        )
    items: dict[str, list[tuple[str, Any]]] = {}
    for item in listed(actor, "items"):
        items.setdefault(string(item, "type"), []).append((string(item, "name") or "Unnamed", _system(item)))
    size = string(system, "traits.size.value") or string(system, "traits.size")
    traits = strings(system, "traits.value") + strings(system, "traits.traits.value")
    reading.need("level", number(system, "details.level.value"), "level")
    pf2e.put_traits(reading, [SIZES.get(size, size), *traits])
    reading.need(
        "perception", number(system, "perception.mod", "perception.value", "attributes.perception.value"), "Perception"
    )
    _defences(reading, system)
    _speeds(reading, dig(system, "attributes.speed"))
    pf2e.put_modifiers(reading, {score: number(system, f"abilities.{score}.mod") for score in SCORES})
    skills = {name: number(skill, "base") for name, skill in keyed(system, "skills").items()}
    skills |= {name: number(lore, "mod.value") for name, lore in items.get("lore", [])}
    reading.put(skills={name.lower(): bonus for name, bonus in skills.items() if bonus is not None})
    for name, strike in items.get("melee", []):
        _strike(reading, name, strike)
    hp_texts = [string(system, "attributes.hp.details")]
    for name, action in items.get("action", []):
        text = prose(string(action, "description.value"), reading, name)
        if name.lower().startswith(("troop defense", "threshold")):
            hp_texts.insert(0, f"{name} {text}")
        if (per := string(action, "frequency.per")) not in ("", "round", "turn") and "Frequency" not in text:
            times = number(action, "frequency.max") or 1
            text = f"Frequency {'once' if times == 1 else f'{times} times'} per {PERIODS.get(per, per)}; Effect {text}"
        cost = number(action, "actions.value") or 1
        add_ability(
            reading, name, cost if string(action, "actionType.value") == "action" and 0 < cost < 4 else None, text
        )
    pf2e.put_thresholds(reading, hp_texts)
    casting = [f"{name}, DC {number(entry, 'spelldc.dc') or '?'}" for name, entry in items.get("spellcastingEntry", [])]
    reading.note_any("Spells", "; ".join([*casting, ", ".join(name for name, _ in items.get("spell", []))]))
    reading.note_any("Conditions", ", ".join(name for name, _ in items.get("condition", [])))
    if adjustment := string(system, "attributes.adjustment"):
        reading.warn(f"Foundry's {adjustment} adjustment is not applied")
    return reading


def _defences(reading: Reading, system: Any) -> None:
    attributes = dig(system, "attributes")
    reading.need("ac", number(attributes, "ac.value"), "AC")
    reading.note_any("AC", string(attributes, "ac.details"))
    reading.put_hp(number(attributes, "hp.max", "hp.value"))
    details = string(attributes, "hp.details")
    if any(word in details.lower() for word in ("regeneration", "healing", "hardness")):
        reading.note("HP", details)
    reading.put_saves({save: number(system, f"saves.{key}.value") for save, key in SAVES.items()})
    reading.note_any("Saves", string(attributes, "allSaves.value"))
    immunities = [string(entry, "type") for entry in listed(attributes, "immunities")]
    pf2e.put_immunities(reading, immunities + strings(system, "traits.di.value"))
    for key, old_key in (("weaknesses", "traits.dv"), ("resistances", "traits.dr")):
        for entry in listed(attributes, key) + listed(system, old_key):
            exceptions = ", ".join(strings(entry, "exceptions"))
            doubled = ", ".join(strings(entry, "doubleVs"))
            clauses = [
                exceptions and f"except {exceptions}",
                doubled and f"double against {doubled}",
                string(entry, "exceptions"),
            ]
            pf2e.add_amount(
                reading, key, string(entry, "type"), number(entry, "value"), "; ".join(filter(None, clauses))
            )


def _speeds(reading: Reading, speed: Any) -> None:
    found = {"": number(speed, "value")}
    found |= {
        string(other, "type").lower() or "other": number(other, "value") for other in listed(speed, "otherSpeeds")
    }
    pf2e.put_speeds(reading, found)


def _strike(reading: Reading, name: str, strike: Any) -> None:
    traits = strings(strike, "traits.value")
    if feet := number(strike, "range.increment", "range.max"):
        traits.append(f"range {feet}")
    rolls = []
    for roll in list(keyed(strike, "damageRolls").values()) or listed(strike, "damageRolls"):
        lasting = "persistent " if string(roll, "category") == "persistent" else ""
        kind = "precision" if string(roll, "category") == "precision" else string(roll, "damageType")
        rolls.append(f"{string(roll, 'damage')} {lasting}{kind if kind in TYPES.split('|') else 'untyped'} damage")
    effects = [effect.replace("-", " ") for effect in strings(strike, "attackEffects.value")]
    reading.note_any(name, prose(string(strike, "description.value"), reading, name))
    ranged = string(strike, "weaponType.value") == "ranged" or any(
        trait.startswith(("range", "thrown-")) for trait in traits
    )
    pf2e.add_strike(
        reading, name, number(strike, "bonus.value"), ", ".join(traits), " plus ".join(rolls + effects), ranged=ranged
    )
