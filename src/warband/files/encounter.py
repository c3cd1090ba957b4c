"""Encounter files: from text or a mapping to a checked set-up and units."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from warband import library
from warband.core.errors import InvalidFile, Refused, suggest
from warband.core.gm import setup_keys
from warband.core.grid import MARKS, MOST_SQUARES
from warband.core.keys import Key
from warband.core.system import System
from warband.core.units import MOST_UNITS, Spec
from warband.files.document import line_of, parse, plain_key
from warband.files.schema import Mistake, as_text, as_word, checked, shown
from warband.files.text import read_text
from warband.rules import SYSTEMS, system_named

MAP_KEYS = (
    Key("size", "square", "[columns, rows] of 5-ft squares."),
    Key("terrain", "text", "A picture in text: . open, # wall, ~ difficult, c crowd, n narrow."),
)


@dataclass
class Encounter:
    system: System
    setup: dict[str, Any]
    units: list[Spec]
    name: str  # of the file, for messages
    document: Any

    def fault(self, refusal: Refused) -> InvalidFile:
        """A refusal to muster the units, placed in the file."""
        names = [unit["name"] for unit in self.units]
        name = refusal.unit if refusal.unit in names else refusal.unit.rpartition(" ")[0]
        index = len(names) - 1 - names[::-1].index(name) if name in names else -1
        ruling = " Add `force: true` to the unit to overrule this." if refusal.rule else ""
        return placed(self.name, self.document, ("units", index, refusal.key), f"{refusal}{ruling}")


def placed(name: str, document: Any, path: tuple[str | int, ...], cause: str) -> InvalidFile:
    line = line_of(document, path)
    return InvalidFile(f"{name}{f', line {line}' if line else ''}: {cause}")


def top_keys(system: System) -> tuple[Key, ...]:
    return (
        Key("system", "word", "The game system.", required=True, choices=tuple(SYSTEMS)),
        *setup_keys(system),
        Key("map", "record", "The map. Without one, nothing is measured.", keys=MAP_KEYS),
        Key("units", "spec", "Who fights."),
        Key("templates", "spec", "Anything: a place for YAML anchors."),
        Key("$schema", "text", "For editors."),
    )


def read_encounter(source: str | Path | Mapping[str, Any], overrides: dict[str, Any] | None = None) -> Encounter:
    """From a path, a bundled example's name, or a mapping. `overrides` replace a file's top-level keys."""
    if isinstance(source, Mapping):
        return understand(source, "encounter", Path())
    path = Path(source)
    if not path.exists() and path.suffix == "" and len(path.parts) == 1:
        examples = library.examples()
        if path.name.casefold() not in examples:
            raise InvalidFile(f"{source}: there is no such file or example.{suggest(path.name, examples)}")
        path = examples[path.name.casefold()]
    document = parse(read_text(path), str(path))
    if overrides and isinstance(document, dict):
        document.update(overrides)
    return understand(document, str(path), path.parent)


def read_upload(text: str, name: str) -> Encounter:
    """From text that came over the network, which may name bundled units but no file."""
    return understand(parse(text, name), name, None)


def understand(document: Any, name: str, folder: Path | None) -> Encounter:
    try:
        system = system_of(document)
        top = checked(top_keys(system), document)
        setup = {key: value for key, value in top.items() if key not in ("map", "units", "templates", "$schema")}
        setup.setdefault("rules", list(system.default_modules))
        if "map" in top:
            setup["terrain"] = terrain(top["map"])
        units = read_units(system, top.get("units", []), folder)
        setup["seats"] = seated(setup.get("seats", []), units)
    except Mistake as mistake:
        error = placed(name, document, mistake.path, mistake.cause)
        if isinstance(mistake, RowMistake) and (line := line_of(document, mistake.path)):
            error = InvalidFile(f"{name}, line {line + mistake.row + 1}: {mistake.cause}")
        raise error from None
    return Encounter(system, setup, units, name, document)


def system_of(document: Any) -> System:
    if not isinstance(document, Mapping):
        what = "it is empty" if document is None else f"it holds {shown(document)}"
        raise Mistake((), f"this is no encounter: {what}. It should begin like `system: d20`, and list `units`.")
    written = next((value for key, value in document.items() if plain_key(key) == "system"), None)
    if written is None:
        near = [key for key in document if "Did you" in suggest(str(key), ["system"])]
        cause = f"there is no key '{near[0]}'. Did you mean 'system'?" if near else "`system` is missing."
        raise Mistake(tuple(near[:1]), f"{cause} It is one of: {', '.join(SYSTEMS)}.")
    try:
        return system_named(as_word(tuple(SYSTEMS), written))
    except ValueError as error:
        raise Mistake(("system",), f"`system` {error}") from None


class RowMistake(Mistake):
    def __init__(self, row: int, cause: str) -> None:
        super().__init__(("map", "terrain"), f"row {row} of the terrain {cause}")
        self.row = row


def terrain(written: dict[str, Any]) -> list[str]:
    rows = [row for line in written.get("terrain", "").splitlines() if (row := "".join(line.split()).lower())]
    size = written.get("size") or ([len(rows[0]), len(rows)] if rows else None)
    if size is None:
        raise Mistake(("map",), "a map needs `size: [columns, rows]`, or `terrain`.")
    if not all(1 <= length <= MOST_SQUARES for length in size):
        raise Mistake(("map",), f"a map is 1 to {MOST_SQUARES} squares to a side, not {size[0]} x {size[1]}.")
    for number, row in enumerate(rows):
        if stray := set(row) - set(MARKS):
            raise RowMistake(number, f"has '{min(stray)}'. Use . open, # wall, ~ difficult, c crowd or n narrow.")
        if len(row) != size[0]:
            raise RowMistake(number, f"is {len(row)} squares long, and should be {size[0]}.")
    if rows and len(rows) != size[1]:
        raise Mistake(("map", "size"), f"the terrain has {len(rows)} rows, and `size` says {size[1]}. Give only one.")
    return rows or ["." * size[0]] * size[1]


def seated(seats: list[str], units: list[Spec]) -> list[str]:
    names = {unit["name"].casefold(): unit["name"] for unit in units}
    for index, seat in enumerate(seats):
        if seat.casefold() not in names:
            raise Mistake(("seats", index), f"in `seats`, there is no unit '{seat}'.{suggest(seat, names.values())}")
        if seat in seats[:index]:
            raise Mistake(("seats", index), f"in `seats`, {seat} is given twice.")
    return [names[seat.casefold()] for seat in seats]


def read_units(system: System, entries: Any, folder: Path | None) -> list[Spec]:
    if not isinstance(entries, list | tuple):
        raise Mistake(("units",), "`units` should be a list: begin each unit with `- name: ...`.")
    if len(entries) > MOST_UNITS:
        raise Mistake(("units",), f"a battle holds at most {MOST_UNITS:,} units, not {len(entries):,}.")
    units = []
    for index, entry in enumerate(entries):
        try:
            units += [read_unit(system, entry, folder)] if entry is not None else []
        except Mistake as mistake:
            name = (
                next((v for k, v in entry.items() if plain_key(k) == "name"), None)
                if isinstance(entry, Mapping)
                else None
            )
            who = as_text(name[:60]) if isinstance(name, str) else f"unit {index + 1}"
            raise Mistake(("units", index, *mistake.path), f"{who}: {mistake.cause}") from None
    return units


def read_unit(system: System, entry: Any, folder: Path | None) -> Spec:
    """One unit, with whatever it takes `from` a bundled unit or a stat block. With no folder, no file is read."""
    if isinstance(entry, Mapping):
        own = {plain_key(key): value for key, value in entry.items() if value is not None}
        if isinstance(own.get("from"), str):
            base = borrowed(system, own["from"], own.get("name"), folder)
            spec = checked(
                system.unit_keys, {**{key: base[key] for key in base if key not in own}, **without_nulls(entry)}
            )
            return {**spec, **{key: {**base[key], **spec[key]} for key in base if isinstance(base[key], dict)}}
    return checked(system.unit_keys, entry)


def without_nulls(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if value is not None}


@cache
def bundled_units(system: System) -> dict[str, Spec]:
    """As written in the library, by name."""
    path = library.units(system.name)
    return {unit["name"]: unit for unit in parse(read_text(path), str(path))} if path.exists() else {}


def borrowed(system: System, source: str, name: Any, folder: Path | None) -> Spec:
    """`source` may end in `#Name`, to pick one creature from a file of several."""
    bundled = bundled_units(system)
    for title, unit in bundled.items():
        if plain_key(title) == plain_key(source):
            return checked(system.unit_keys, unit)
    file, _, wanted = source.replace("\\", "/").partition("#")
    if folder is None or not (folder / file).is_file():
        what = "bundled unit" if folder is None else "bundled unit or file"
        hint = " An upload cannot read files: import the stat block itself." if folder is None and "." in file else ""
        raise Mistake(("from",), f"there is no {what} called {shown(source)}.{hint or suggest(source, bundled)}")
    from warband.files.statblocks import read_statblocks  # slow to import, and seldom needed

    try:
        readings = read_statblocks(read_text(folder / file), file)
    except InvalidFile as error:
        raise Mistake(("from",), str(error)) from None
    named = [one for one in readings if plain_key(one.unit["name"]) == plain_key(wanted or name)]
    if not named and (wanted or len(readings) > 1):
        names = ", ".join(one.unit["name"] for one in readings)
        raise Mistake(("from",), f"{file} holds {names}. Say which, as in `from: {file}#{readings[0].unit['name']}`.")
    reading = (named or readings)[0]
    if reading.system != system.name:
        raise Mistake(("from",), f"{file} is a {reading.system} stat block, and this encounter is {system.name}.")
    return checked(system.unit_keys, reading.unit)
