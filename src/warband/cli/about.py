"""What this Warband is, and what comes with it."""

import sys

from warband import library
from warband.cli.output import console, print_json, table
from warband.core.errors import InvalidFile, suggest
from warband.files.text import read_text
from warband.forecast.loop import COMPILED


def warn_if_interpreted() -> None:
    if not COMPILED:
        print(
            "Warband is running without its compiled engine. Results are the same; forecasts are slower.",
            file=sys.stderr,
        )


def print_version() -> None:
    from importlib.metadata import version

    print(f"warband {version('warband')}, {'compiled' if COMPILED else 'interpreted'}")


def print_examples(name: str | None, as_json: bool) -> None:
    from warband.files.encounter import bundled_units, read_encounter
    from warband.rules import SYSTEMS, system_named

    paths = library.examples()
    if name is not None:
        if name.casefold() not in paths:
            raise InvalidFile(f"There is no example called '{name}'.{suggest(name, paths)}")
        print(read_text(paths[name.casefold()]), end="")
        return
    examples = {
        stem: {"system": read_encounter(path).system.name, "about": read_text(path).splitlines()[0].lstrip("# ")}
        for stem, path in paths.items()
    }
    units = {system: list(bundled_units(system_named(system))) for system in SYSTEMS}
    if as_json:
        print_json({"examples": examples, "units": units})
        return
    screen, fights, troops = console(), table("Example", "System", "About"), table("System", "Units, for `from:`")
    for stem, example in examples.items():
        fights.add_row(stem, example["system"], example["about"])
    for system, names in units.items():
        troops.add_row(system, ", ".join(names))
    screen.print(fights, "", troops)
