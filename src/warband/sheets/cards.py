"""What is printed for each unit: its system's sheet, or else a compact card from its numbers."""

import re
from dataclasses import dataclass, replace
from typing import Any

from warband.core.sheet import Chart, Counters, Entries, Figures, Sheet, Tally, Track
from warband.core.system import Card
from warband.core.units import Unit
from warband.game.game import Game

FIGURE = re.compile(r"[-+]?\d+( \[\d+\])?")


@dataclass(frozen=True)
class Printed:
    name: str
    sheet: Sheet
    compact: bool = False


def printed(game: Game, units: list[Unit]) -> list[Printed]:
    """Whole sheets come first. Individuals of one group whose numbers are alike share a card."""
    facts = game.to_dict()["units"]
    whole = []
    alike: dict[str, tuple[Card, list[Unit]]] = {}
    for unit in units:
        if sheet := game.system.sheet(game.battle, unit):
            about = " · ".join([unit.spec["side"], sheet.about, *states(facts[unit.name])])
            # What is cut out comes last, so that the rest stays in one piece.
            parts = sorted([*sheet.parts, *notes(unit)], key=lambda part: isinstance(part, Counters))
            whole.append(Printed(unit.name, replace(sheet, about=about, parts=parts)))
        else:
            card = game.system.card(game.battle, unit)
            numbers = [line[:2] for line in card.lines]
            alike.setdefault(repr((unit.group or unit.id, unit.side, numbers)), (card, []))[1].append(unit)
    return whole + [compact(card, fellows, facts) for card, fellows in alike.values()]


def states(facts: dict[str, Any]) -> list[str]:
    conditions = [name if value == 1 else f"{name} {value}" for name, value in facts["conditions"].items()]
    return [facts["status"]] * (facts["status"] != "active") + ["hidden"] * facts["hidden"] + conditions


def notes(unit: Unit) -> list[Entries]:
    rows = [(note.get("name", ""), note.get("text", "")) for note in unit.spec.get("notes", [])]
    return [Entries("Notes", rows)] if rows else []


def compact(card: Card, units: list[Unit], facts: dict[str, Any]) -> Printed:
    first, many = units[0], len(units) > 1
    figures = [(label, value) for label, value, _ in card.lines if FIGURE.fullmatch(value)]
    entries = [(label, value) for label, value, _ in card.lines if not FIGURE.fullmatch(value)]
    about = [first.spec["side"], *["PC"] * first.pc, *([] if many else states(facts[first.name]))]
    sheet = Sheet(" · ".join(about))
    if first.name_only:
        figures += [(label, "") for label in ("HP", "AC") if label not in dict(figures)]
    labels = [unit.name.removeprefix(f"{unit.group} ") if many else "" for unit in units]
    if many:
        entries += [
            (unit.name, ", ".join(marks))
            for unit in units
            if (marks := [mark for mark in states(facts[unit.name]) if mark != "down"])
        ]
    sheet.parts += [Figures(figures), Entries("", entries, spare=2 * first.name_only)]
    sheet.parts += [Chart(title, [["", *heads], ["", *values]]) for title, heads, values in card.tables]
    if not first.name_only:
        tallies = [Tally(label, unit.max_hp, unit.hp) for label, unit in zip(labels, units, strict=True)]
        sheet.parts.append(Track("Hit points" if many else f"Hit points: {first.hp} of {first.max_hp}", tallies))
    sheet.parts += notes(first)
    return Printed(f"{first.group} × {len(units)}" if many else first.name, sheet, compact=True)
