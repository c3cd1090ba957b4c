"""A line that adds units: `pc Mira and Oswin`, `6 orcs, an ogre`, `squad of 5 archers led by Mira`."""

import re

from warband.core.errors import InvalidFile, Refused, suggest
from warband.files.quickadd import read_quick_add
from warband.game.game import Game
from warband.table.hub import Json
from warband.table.reading import bundled, bundled_name, quick_unit

OUTSIDE_QUOTES = r'(?=(?:[^"]*"[^"]*")*[^"]*$)'
JOINT = re.compile(rf"( ?[,;] ?(?:and )?| and | & ){OUTSIDE_QUOTES}", re.I)
COUNTED = re.compile(r"(?:\d+x?|an?|squad|troop) ", re.I)
ARTICLE = re.compile(r"^(?:an?|An) (?=\D)|^A (?=[a-z])")


def is_bundled(game: Game, name: str) -> bool:
    try:
        return bundled_name(game.system, name) is not None
    except InvalidFile:
        return False


def is_a_unit(game: Game, words: str) -> bool:
    try:
        read_quick_add(words, game.system.name)
    except InvalidFile:
        return False
    return True


def lots(game: Game, line: str) -> list[str]:
    """A line for each lot. A comma may also stand between one unit's numbers, and `and` inside its name."""
    if party := re.fullmatch(r"pcs? (\D+)", line, re.I):
        return [f"pc {name.removeprefix('pc ')}" for name in JOINT.split(party[1])[::2] if name] or [line]
    first, *rest = JOINT.split(line)
    found = [first]
    for joint, words in zip(rest[::2], rest[1::2], strict=True):
        apart = joint.strip()[0] in ",;" or COUNTED.match(words) or is_bundled(game, words)
        if apart and is_a_unit(game, words):
            found.append(words)
        else:
            found[-1] += joint + words
    return [ARTICLE.sub("", lot) for lot in found]


def described(unit: Json) -> str:
    many = f"{unit['count']} × " if "count" in unit else f"a squad of {unit['squad']}: " if "squad" in unit else ""
    return many + str(unit["name"]) + (f" (led by {unit['leader']})" if "leader" in unit else "")


def adding(game: Game, line: str) -> Json:
    """Each lot is tried on a copy, so that a slip in the last one leaves the first ones out too."""
    lines, units, before = lots(game, line), [], len(game.battle.units)
    for lot in lines:
        unit = quick_unit(game.system, game.battle, lot)
        try:
            game = game.after("add", unit=unit, force=True)
        except Refused as refusal:
            if refusal.key != "hp" or "hp" in unit:
                raise
            nearest = suggest(unit["name"], bundled(game.system))
            numbers = f'Give its numbers, as in "{lot} ac13 hp5 d6".'
            raise Refused(f"No bundled unit is called {unit['name']}. {numbers}{nearest}") from None
        units.append(unit)
    sides = dict.fromkeys(game.battle.sides[unit.side] for unit in game.battle.units[before:])
    says = f"Add {', '.join(map(described, units))} to {' and '.join(sides)}"
    return {"steps": [["add", {"unit": unit}] for unit in units], "lines": lines, "says": says}
