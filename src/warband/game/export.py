"""A game's set-up, units and places as an encounter file."""

from typing import Any

import yaml

from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.muster import muster
from warband.core.scribe import Scribe
from warband.core.snapshot import restore
from warband.core.system import System
from warband.core.units import DISBANDED, DOWN, FLED, NOBODY, Spec
from warband.game.game import Game


class Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


Dumper.add_representer(str, Dumper.represent_text)


def encounter_text(game: Game) -> str:
    """Units are written as they would begin a fight, where they stand now."""
    system, battle = game.system, restore(game.system, game.snapshot)
    units = unit_specs(system, battle)
    names = {unit["name"] for unit in units}
    setup = {**battle.setup, "seats": [seat for seat in battle.setup.get("seats", []) if seat in names]}
    document = {key: setup[key] for key in ("name", "system", "settings", "seats") if setup.get(key)}
    if system.modules:
        document["rules"] = setup["rules"]
    if battle.mapped:
        document["map"] = {"terrain": "\n".join(setup["terrain"]) + "\n"}
    head = yaml.dump(document, Dumper=Dumper, sort_keys=False, allow_unicode=True)
    return head + yaml.dump(
        {"units": units}, Dumper=Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120
    )


def unit_specs(system: System, battle: Battle) -> list[Spec]:
    units = {unit.id: unit for unit in battle.units if unit.status < DISBANDED}
    known = {key.name for key in system.unit_keys}
    specs = []
    for unit in units.values():
        if unit.status in (DOWN, FLED):
            battle.bring_in(unit)  # another may stand where it fell
        spec = {"name": unit.name} | {key: value for key, value in unit.spec.items() if key in known}
        if unit.leader in units:
            spec["leader"] = units[unit.leader].name
        if battle.mapped and unit.carrier == NOBODY:
            spec |= system.whereabouts(battle, unit)
        specs.append(spec)
    return with_rulings(system, battle.setup, specs)


def with_rulings(system: System, setup: dict[str, Any], specs: list[Spec]) -> list[Spec]:
    """A unit that stands only by the GM's ruling gets `force`."""
    while True:
        trial = system.new_battle(setup)
        trial.cx.listen(Scribe(trial.cx.rng))
        try:
            muster(system, trial, specs)
        except Refused as refusal:
            unruled = [spec for spec in specs if spec["name"] == refusal.unit and not spec.get("force")]
            if not (refusal.rule and unruled):
                raise
            unruled[0]["force"] = True
        else:
            return specs
