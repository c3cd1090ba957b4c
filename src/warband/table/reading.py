"""Units from what a GM drops, pastes or types, read so that they can be checked before they are added."""

import re
from functools import cache
from string import ascii_uppercase

from warband.core.battle import Battle
from warband.core.errors import InvalidFile
from warband.core.system import System
from warband.core.units import Spec, Unit
from warband.files.encounter import bundled_units, read_unit, read_upload
from warband.files.quickadd import read_quick_add
from warband.files.statblocks import read_statblocks
from warband.files.text import decode
from warband.table.hub import Json, Viewer, request

IS_ENCOUNTER = re.compile(r"""(?im)(?:^|[{,]\s*)["']?units["']?\s*:""")
LONGEST_ENCOUNTER = 400_000


def read_dropped(data: bytes, name: str, system: str) -> Json:
    """An encounter to open, or the creatures in some stat blocks. Neither may name a file."""
    text = decode(data, name)
    if IS_ENCOUNTER.search(text) and re.search(r"""(?i)system["']?\s*:\s*["']?\w""", text):
        if len(text) > LONGEST_ENCOUNTER:
            raise InvalidFile(f"{name}: this is too long to open in the browser. Use `warband serve` with the file.")
        read_upload(text, name)
        return {"encounter": text}
    readings = read_statblocks(text, name)
    suited = [reading for reading in readings if reading.system == (system or readings[0].system)]
    if not suited:
        raise InvalidFile(f"{name} is a {readings[0].system} stat block, and this battle is {system}.")
    return {"system": suited[0].system, "readings": [{"unit": one.unit, "warnings": one.warnings} for one in suited]}


@cache
def bundled(system: System) -> dict[str, Spec]:
    return {name: read_unit(system, unit, None) for name, unit in bundled_units(system).items()}


@request("bundled")
def list_bundled(viewer: Viewer) -> Json:
    return {"units": list(bundled(viewer.sitting.game.system).values())}


def bundled_name(system: System, typed: str) -> str | None:
    singular = read_quick_add(f"2 {typed}", system.name)["name"] if re.fullmatch(r"[^\W\d][^\d]*", typed) else typed
    return next((name for name in bundled(system) if name.casefold() in (typed.casefold(), singular.casefold())), None)


def unused_name(units: list[Unit], name: str) -> str:
    """A second lot of goblins is `Goblin B`: it has its own numbers, initiative and morale."""
    taken = {one.casefold() for unit in units for one in (unit.name, unit.group)}
    lettered = (f"{name} {letter}" for letter in ascii_uppercase[1:])
    return next((one for one in (name, *lettered) if one.casefold() not in taken), name)


def quick_unit(system: System, battle: Battle, line: str) -> Spec:
    """With no hp of its own it is a bundled unit. With no side it joins its leader's, the PCs', or their enemies'."""
    unit = read_quick_add(line, system.name)
    if "hp" not in unit and not unit.get("pc") and (source := bundled_name(system, unit["name"])):
        unit["from"] = source
    units = battle.listed()
    if not unit.get("pc"):
        unit["name"] = unused_name(units, unit["name"])
    players = [one.spec["side"] for one in units if one.pc]
    leaders = [one.spec["side"] for one in units if one.name.casefold() == unit.get("leader", "").casefold()]
    foes = [side for side in reversed(battle.sides) if side not in players]
    for side in (leaders or (players if unit.get("pc") else foes))[:1]:
        unit.setdefault("side", side)
    return unit
