"""`warband import`."""

import sys
from pathlib import Path
from typing import Any

import yaml

from warband.cli.output import console, print_json, table, write
from warband.cli.showing import health
from warband.core.errors import InvalidFile
from warband.files.statblocks import Reading, read_statblocks
from warband.files.text import read_text
from warband.game.game import load


def facts_of(reading: Reading, file: str) -> dict[str, Any]:
    try:
        ((name, facts),) = load({"system": reading.system, "units": [reading.unit]}).to_dict()["units"].items()
    except InvalidFile as error:
        raise InvalidFile(f"{file}:{str(error).partition(':')[2]}") from None
    return {**facts, "name": name, "system": reading.system, "file": file}


def import_files(files: list[str], out: Path | None, overwrite: bool, as_json: bool) -> None:
    """One bad file does not stop the others, but the command then ends with its message."""
    if out and out.exists() and not overwrite:
        raise InvalidFile(f"{out} already exists. Choose another name, or add --overwrite.")
    readings: list[Reading] = []
    units, warnings, errors = [], [], []
    for file in files:
        try:
            found = read_statblocks(read_text(Path(file)), file)
        except InvalidFile as error:
            errors.append(str(error))
            continue
        for reading in found:
            warnings += [f"{file}: {warning}" for warning in reading.warnings]
            try:
                units.append(facts_of(reading, file))
                readings.append(reading)
            except InvalidFile as error:
                errors.append(str(error))
    if as_json:
        print_json({"units": units, "warnings": warnings, "errors": errors})
    elif units:
        print_units(units)
        sys.stdout.flush()
        for warning in warnings:
            console(stderr=True).print(warning, soft_wrap=True)
    if out and readings:
        write(out, encounter_file(readings).encode())
    if errors:
        raise InvalidFile("\n".join(errors))


def print_units(units: list[dict[str, Any]]) -> None:
    listing = table("Unit", "System", "Hit points", "AC", "Attacks and abilities", numbers=("AC",))
    for facts in units:
        blows = [f"{one['name']} {one['bonus']:+d} ({one['damage']})" for one in facts["attacks"]]
        blows += [one["name"] for one in facts.get("abilities", [])]
        listing.add_row(facts["name"], facts["system"], health(facts), str(facts["ac"]), ", ".join(blows))
    console().print(listing)


def encounter_file(readings: list[Reading]) -> str:
    systems = sorted({reading.system for reading in readings})
    if len(systems) > 1:
        raise InvalidFile(
            f"An encounter file holds one system, and these are {' and '.join(systems)}. Import each apart."
        )
    units: dict[str, dict[str, Any]] = {}
    for reading in readings:
        name, twin = reading.unit["name"], 1
        while name in units:
            twin += 1
            name = f"{reading.unit['name']} ({twin})"
        units[name] = {"name": name, "side": "foes"} | {**reading.unit, "name": name}
    document = {"system": systems[0], "units": list(units.values())}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
