"""A battle as plain data, and back. Saves, undo and forecast workers all hold this form."""

from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.battle import Battle
from warband.core.effects import Effect
from warband.core.system import System
from warband.core.units import ACTIVE, NOBODY, Unit

Snapshot = dict[str, Any]


def fields(holder: Battle | Unit) -> dict[str, Any]:
    values = {name: getattr(holder, name) for name in holder.saved()}
    return {name: value if isinstance(value, int | str) else list(value) for name, value in values.items()}


def fill(holder: Battle | Unit, record: dict[str, Any]) -> None:
    """A field that an older save lacks keeps its starting value."""
    for name in holder.saved():
        if name in record:
            value = record[name]
            setattr(holder, name, vec[i64](value) if isinstance(value, list) else value)


def dump(battle: Battle) -> Snapshot:
    """Saved fields are ints, bools, strings or vecs of ints."""
    units = [
        {
            "spec": unit.spec,
            "squares": battle.grid.points(unit.squares),
            "effects": [effect.record for effect in unit.effects],
            **fields(unit),
        }
        for unit in battle.units
    ]
    return {"setup": battle.setup, "state": {"sides": list(battle.sides), **fields(battle)}, "units": units}


def restore(system: System, snapshot: Snapshot) -> Battle:
    battle = system.new_battle(snapshot["setup"])
    battle.sides = list(snapshot["state"]["sides"])
    grid = battle.grid
    for record in snapshot["units"]:
        unit = battle.rules.new_unit(battle, record["spec"])
        battle.label(unit)
        battle.enlist(unit)
        fill(unit, record)
        unit.effects = vec[Effect]([Effect(effect) for effect in record["effects"]])
        if battle.mapped and record["squares"]:
            grid.outline(unit, vec[i64]([grid.square(x, y) for x, y in record["squares"]]))
            if unit.status == ACTIVE and unit.carrier == NOBODY:
                grid.claim(unit)
    fill(battle, snapshot["state"])
    return battle
