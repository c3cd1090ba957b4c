"""What a reader makes of one creature."""

import re
from dataclasses import dataclass, field
from typing import Any

from warband.files.statblocks.plain import one_line

SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
SCORES = ("str", "dex", "con", "int", "wis", "cha")
LONGEST_NAME = 80
NO_DAMAGE = "0"
DEFAULT_RANGE = 30
# A whole number, never the front of a longer one.
NUMBER = r"\d{1,5}(?!\d)"
SIGNED = rf"[+-] ?{NUMBER}"
SKILL = re.compile(rf"([a-z][a-z' -]{{1,40}}?(?: \([a-z ,']{{1,40}}\))?) ?({SIGNED})", re.I)
SPEED = re.compile(rf"(?:\b(fly|swim|climb|burrow)(?: speed)? )?(?<!\d)({NUMBER}) ?(?:feet|ft\b|')", re.I)
ASIDE = re.compile(r"\([^()]{0,400}\)")

Entry = dict[str, Any]


class Unreadable(Exception):
    """One creature cannot be read. The message says why."""


@dataclass
class Reading:
    """A unit in the encounter file's format, and all that was guessed, left out or kept only as text."""

    system: str
    unit: Entry
    warnings: list[str] = field(default_factory=list)

    def put(self, **facts: Any) -> None:
        self.unit.update(present(**facts))

    def add(self, key: str, entry: Entry) -> None:
        entries = self.unit.setdefault(key, [])
        if entry not in entries:
            entries.append(entry)

    def need(self, key: str, value: Any, what: str) -> None:
        """A fact that every stat block should have."""
        self.put(**{key: value})
        if key not in self.unit:
            self.warn(f"no {what} could be read, so " + ("give it `hp`" if key == "hp" else "the default is used"))

    def warn(self, message: str) -> None:
        line = f"{self.unit['name']}: {message}."
        if line not in self.warnings:
            self.warnings.append(line)

    def note(self, name: str, text: str) -> None:
        self.add("notes", {"name": one_line(name)[:LONGEST_NAME] or "Note", "text": one_line(text)})

    def note_any(self, name: str, text: str) -> None:
        if re.search(r"\w", text) and text.strip().lower() != "none":
            self.note(name, text)

    def unknown_range(self, attack: str) -> int:
        self.warn(f"{attack} has no range, so {DEFAULT_RANGE} feet is used")
        return DEFAULT_RANGE

    def harmless(self, attack: str) -> str:
        """The damage of an attack that only has an effect."""
        self.warn(f"{attack} has no hit point damage that can be read, and its effect is left to the GM")
        return NO_DAMAGE

    def put_hp(self, hp: int | None) -> None:
        self.need("hp", hp if hp and hp > 0 else None, "hit points above 0")

    def put_saves(self, saves: dict[str, int | None]) -> None:
        self.put(saves=present(**saves))
        if missing := [save for save, bonus in saves.items() if bonus is None]:
            self.warn(f"no {' or '.join(missing)} save could be read, so the default is used")

    def put_speeds(self, speeds: dict[str, int], text: str) -> None:
        """`speeds` is feet by way of moving, with "" for land."""
        others = {mode: feet for mode, feet in speeds.items() if mode and feet > 0}
        if others and not speeds.get(""):
            mode = max(others, key=others.__getitem__)
            self.warn(f"it has no land speed, so its {mode} speed of {others[mode]} feet is used")
            speeds = {"": others[mode]}
        self.need("speed", speeds.get(""), "speed")
        if others:
            self.note("Speed", text)

    def put_speed_line(self, text: str) -> None:
        speeds: dict[str, int] = {}
        for mode, feet in SPEED.findall(ASIDE.sub("", text)):
            speeds.setdefault(mode.lower(), int(feet))
        self.put_speeds(speeds, text)

    def finish(self) -> None:
        playable = self.unit.get("attacks", []) + self.unit.get("abilities", [])
        if all(entry.get("damage", NO_DAMAGE) == NO_DAMAGE for entry in playable):
            self.warn("it has no attack that can be played")
        if notes := self.unit.pop("notes", None):
            self.unit["notes"] = notes
            self.warn("kept only as text: " + "; ".join(dict.fromkeys(note["name"] for note in notes)))


def begin(system: str, name: str, fallback: str) -> Reading:
    reading = Reading(system, {"name": one_line(name or fallback)[:LONGEST_NAME].strip() or "Creature"})
    if not name:
        reading.warn("the stat block has no name, so it is named after the file")
    return reading


def present(**facts: Any) -> Entry:
    """Leaves out what is unknown, empty or false, and keeps zeros."""
    return {key: value for key, value in facts.items() if value is not False and value not in (None, "", [], {})}


def find_number(pattern: str, text: str) -> int | None:
    """The number in the pattern's first group."""
    found = re.search(pattern, text, re.I)
    return int(found[1].replace(" ", "")) if found else None


def leading_number(text: str) -> int | None:
    return find_number(rf"^([+-]? ?{NUMBER})", text)


def read_saves(text: str) -> dict[str, int | None]:
    labels = {"fort": "fort(?:itude)?", "ref": "ref(?:lex)?", "will": "will"}
    return {save: find_number(rf"\b{label}:?\s?([+-]? ?{NUMBER})", text) for save, label in labels.items()}


def read_skills(text: str) -> dict[str, int]:
    """Bonuses that hold only sometimes, as in `Disguise +1 (+3 acting)`, are passed over."""
    text = ASIDE.sub(lambda aside: "" if re.search(r"\d", aside[0]) else aside[0], text)
    return {name.strip().lower(): int(bonus.replace(" ", "")) for name, bonus in SKILL.findall(text)}


def split_outside_brackets(text: str, separator: str) -> list[tuple[str, str]]:
    """The pieces of a list, each with the separator before it."""
    pieces = []
    depth = start = 0
    before = ""
    for mark in re.finditer(rf"[()\[\]]|{separator}", text, re.I):
        if mark[0] in ("(", "["):
            depth += 1
        elif mark[0] in (")", "]"):
            depth = max(0, depth - 1)
        elif depth == 0:
            pieces.append((before, text[start : mark.start()].strip()))
            before, start = mark[0].lower(), mark.end()
    return [*pieces, (before, text[start:].strip())]
