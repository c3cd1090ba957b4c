"""The game systems. Each is one folder, and one line here."""

from importlib import import_module

from warband.core.system import System

SYSTEMS = {
    "d20": "warband.rules.d20.system",
    "basic": "warband.rules.basic.system",
    "pf2e": "warband.rules.pf2e.system",
}


def system_named(name: str) -> System:
    system: System = import_module(SYSTEMS[name]).SYSTEM
    return system
