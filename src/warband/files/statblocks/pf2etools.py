"""Creatures from a Pf2eTools bestiary."""

import re
from typing import Any

from warband.files.statblocks import pf2e
from warband.files.statblocks.documents import LONGEST_TEXT, dig, keyed, listed, number, string, strings
from warband.files.statblocks.pf2e_abilities import ACTIONS, COSTS, GLYPH, add_ability
from warband.files.statblocks.reading import SCORES, Reading, Unreadable, begin

TAG = re.compile(r"\{@(\w{1,30}) ?([^{}]{0,500}+)\}")
DEEPEST = 8
# An ability that the data ran into the one before it: its name and cost open a paragraph.
RUN_ON = re.compile(rf"([A-Z][\w'!, -]{{2,50}}) ({GLYPH}) (?!\d)")


def is_creature(document: Any) -> bool:
    return bool(dig(document, "defenses") or dig(document, "abilityMods") or dig(document, "_copy"))


def read_creature(creature: Any, fallback: str) -> Reading:
    reading = begin("pf2e", string(creature, "name"), fallback)
    if not dig(creature, "defenses.savingThrows"):
        raise Unreadable(f"{reading.unit['name']} has no `defenses` with `savingThrows` of its own")
    reading.need("level", number(creature, "level"), "level")
    pf2e.put_traits(reading, [trait.lower() for trait in [*strings(creature, "traits"), string(creature, "size")]])
    reading.need("perception", number(creature, "perception.std", "perception"), "Perception")
    _defences(reading, dig(creature, "defenses"))
    speeds = {"" if mode == "walk" else mode: number(feet, "") for mode, feet in keyed(creature, "speed").items()}
    pf2e.put_speeds(reading, speeds)
    pf2e.put_modifiers(reading, {score: number(creature, f"abilityMods.{score}") for score in SCORES})
    skills = {name.lower(): number(skill, "std", "") for name, skill in keyed(creature, "skills").items()}
    reading.put(skills={name: bonus for name, bonus in skills.items() if bonus is not None})
    for strike in listed(creature, "attacks"):
        pf2e.add_strike(
            reading,
            _words(dig(strike, "name")) or "Strike",
            number(strike, "attack"),
            _words(", ".join(strings(strike, "traits"))),
            _words(dig(strike, "damage") or dig(strike, "effects")),
            ranged=string(strike, "range").lower() == "ranged",
        )
    abilities = [ability for place in ("top", "mid", "bot") for ability in listed(creature, f"abilities.{place}")]
    for ability in abilities:
        _ability(reading, ability)
    stated = [number(entry, "value") for entry in listed(creature, "defenses.thresholds")][-2:]
    texts = [f"Thresholds {stated[0]}, {stated[1]}"] if len(stated) == 2 else []
    texts += [_words(entry) for entry in listed(creature, "defenses.hp")]
    texts += [_words(ability) for ability in abilities if string(ability, "name").lower() == "troop defenses"]
    pf2e.put_thresholds(reading, texts)
    for casting in listed(creature, "spellcasting"):
        spells = ", ".join(_spells(dig(casting, "entry")))
        reading.note("Spells", f"{string(casting, 'tradition')} DC {number(casting, 'DC') or '?'}: {spells}")
    return reading


def _defences(reading: Reading, defences: Any) -> None:
    reading.need("ac", number(defences, "ac.std", "ac"), "AC")
    others = {when: number(ac, "") for when, ac in keyed(defences, "ac").items() if when != "std"}
    reading.note_any("AC", _words(", ".join(f"{ac} {when}" for when, ac in others.items() if ac)))
    pools = listed(defences, "hp")
    reading.put_hp(number(pools[0], "hp") if pools else number(defences, "hp"))
    if len(pools) > 1:
        reading.warn("it has several pools of hit points, and the first is used")
    reading.note_any("HP", _words([dig(pool, "abilities") for pool in pools]))
    reading.put_saves(
        {save: number(defences, f"savingThrows.{save}.std", f"savingThrows.{save}") for save in ("fort", "ref", "will")}
    )
    reading.note_any("Saves", _words(dig(defences, "savingThrows.abilities")))
    pf2e.put_immunities(reading, [_words(dig(entry, "name") or entry) for entry in listed(defences, "immunities")])
    for key in ("weaknesses", "resistances"):
        for entry in listed(defences, key):
            name = _words(dig(entry, "name") or entry)
            pf2e.add_amount(reading, key, name, number(entry, "amount"), _words(dig(entry, "note")))


def _ability(reading: Reading, ability: Any) -> None:
    name = _words(dig(ability, "name")) or "Ability"
    cost = (
        number(ability, "activity.number")
        if string(ability, "activity.unit").lower().startswith(("action", "varies"))
        else None
    )
    paragraphs = [
        f"{key.title()} {text};" for key in ("trigger", "requirements") if (text := _words(dig(ability, key)))
    ]
    if unit := string(ability, "frequency.unit") or string(ability, "frequency.customUnit"):
        times, interval = number(ability, "frequency.number") or 1, number(ability, "frequency.interval")
        paragraphs.append(
            f"Frequency {'once' if times == 1 else f'{times} times'} per {f'{interval} {unit}s' if interval else unit};"
        )
    elif special := string(ability, "frequency.special") or string(ability, "frequency"):
        paragraphs.append(f"Frequency {_words(special)};")
    if paragraphs:
        paragraphs.append("Effect")
    entries = listed(ability, "entries") or [
        {key: value for key, value in keyed(ability).items() if key in ("stages", "note")}
    ]
    for paragraph in map(_words, entries):
        if run_on := RUN_ON.match(paragraph):
            add_ability(reading, name, cost if cost in ACTIONS else None, " ".join(paragraphs))
            name, cost, paragraphs = run_on[1], COSTS[run_on[2]], []
            paragraph = (
                paragraph[run_on.start(2) :] if " to [" in paragraph[: run_on.end() + 5] else paragraph[run_on.end() :]
            )
        # Paragraphs often lose their full stop.
        paragraphs.append(f"{paragraph}." if paragraph.endswith(")") else paragraph)
    add_ability(reading, name, cost if cost in ACTIONS else None, " ".join(paragraphs)[:LONGEST_TEXT])


def _words(entry: Any, depth: int = 0) -> str:
    """Nested entries as prose, without their tags."""
    if depth > DEEPEST:
        return ""
    if isinstance(entry, dict):
        # Degrees of success are keyed by their names.
        entry = [
            [key, value] if key[:1].isupper() else value
            for key, value in keyed(entry).items()
            if key not in ("type", "style")
        ]
    if isinstance(entry, list):
        return " ".join(filter(None, (_words(item, depth + 1) for item in listed(entry))))[:LONGEST_TEXT]
    text = string(entry)
    for _ in range(3):
        text = TAG.sub(_untag, text)
    return text


def _untag(tag: re.Match[str]) -> str:
    kind, fields = tag[1], tag[2].split("|")
    if kind == "as":
        return ACTIONS.get(number(fields[0], "") or 0, "[reaction]" if fields[0].lower() == "r" else "[free-action]")
    if kind in ("dc", "flatDC"):
        return f"DC {fields[0]}"
    shown = "" if kind in ("damage", "dice", "quickref") else "".join(fields[2:3])
    return shown or fields[0]


def _spells(entry: Any, depth: int = 0) -> list[str]:
    names = [_words(dig(spell, "name")) for spell in listed(entry, "spells")]
    return names + [name for rank in keyed(entry).values() if depth < 2 for name in _spells(rank, depth + 1)]
