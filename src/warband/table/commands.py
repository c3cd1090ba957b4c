"""The command line: `14 crit`, `orcs heal 5`, `ogre is prone 2 rounds`, `7 goblins ac13 hp3 d6`, `next`."""

import re
import secrets

from librt.random import Random

from warband.core.dice import MINUS, parse_dice
from warband.core.errors import InvalidFile, Refused
from warband.core.muster import find
from warband.core.scribe import shown
from warband.files.statblocks.damage import TYPES
from warband.game.game import Game
from warband.game.stepping import steps_of
from warband.table.hub import Json, Viewer, request
from warband.table.reading import bundled_name, quick_unit

LONGEST = 300
AMOUNT = r"\d*d\d+(?: ?[+-] ?\d*d?\d+)*|\d+"
ADDING = re.compile(r"(?:squad|troop) (?:of|\d)|pc |\d+x? .*\b(?:hp|a?ac|hd) ?\d")
SHORT = {"n": "next", "a": "auto", "u": "undo", "crit": "critical", "reflex": "ref", "fortitude": "fort"}
FILLER = ("damage", "dmg", "hit", "hits", "takes", "for", "to", "and", "points", "save")
STATES: dict[str, Json] = {
    "down": {"status": "down"},
    "dead": {"status": "down"},
    "up": {"status": "active"},
    "fled": {"status": "fled"},
    "hide": {"hidden": True},
    "show": {"hidden": False},
}


@request("command")
def command(viewer: Viewer, line: str, picked: list[str]) -> Json:
    return read_command(viewer.sitting.game, line, picked)


def read_command(game: Game, line: str, picked: list[str]) -> Json:
    """What the line asks for, and that in words under `says`. It changes nothing.

    `picked` are the selected units, which a line that names nobody is about.
    """
    if len(line) > LONGEST:
        raise Refused(f"A line has at most {LONGEST} characters.")
    line = " ".join(line.translate(MINUS).split())
    text = line.lower()
    if text.startswith("add ") or ADDING.match(text):
        return adding(game, line[4:] if text.startswith("add ") else line)
    if text.startswith("roll "):
        return rolling(text[5:])
    named, rest = split_names(game, text)
    if not named and re.match(r"\d+x? \D", text) and is_bundled(game, text.partition(" ")[2]):
        return adding(game, line)
    if named and not rest:
        return {"select": named, "says": f"Select {', '.join(named)}"}
    who = named or picked
    if plain := plain_step(game, SHORT.get(rest, rest), who):
        return plain
    if said := re.fullmatch(r"(?:is|are)? ?(not|no longer) (.+)|(?:is|are) (.+)", rest):
        return effect(someone(who), said[2] or said[3], bool(said[1]))
    if rest in STATES:
        return step("set", {"unit": someone(who), **STATES[rest]}, f"{', '.join(who)}: {rest}")
    numbers = {key.name for key in steps_of(game.system)["set"].keys if key.kind == "int"}
    pairs = re.findall(r"([a-z_]+) ?([+-]?\d+)", rest) if re.fullmatch(r"(?:[a-z_]+ ?[+-]?\d+ ?)+", rest) else []
    if pairs and all(name in numbers for name, _ in pairs):
        return step("set", {"unit": someone(who), **dict(pairs)}, f"Set {', '.join(who)}: {rest}")
    if not named and re.match(r"[a-z].*\bhp ?\d", text):
        return adding(game, line)
    return harm(game, who, rest)


def step(name: str, keys: Json, says: str) -> Json:
    return {"step": name, "keys": keys, "says": says}


def someone(who: list[str]) -> list[str]:
    if not who:
        raise Refused("Say who: click a unit first, or put its name in the line.")
    return who


def is_bundled(game: Game, name: str) -> bool:
    try:
        return bundled_name(game.system, name) is not None
    except InvalidFile:
        return False


def adding(game: Game, line: str) -> Json:
    unit = quick_unit(game.system, game.battle, line)
    many = f"{unit['count']} × " if "count" in unit else f"a squad of {unit['squad']}: " if "squad" in unit else ""
    return step("add", {"unit": unit}, f"Add {many}{unit['name']}" + (f" to {unit['side']}" if "side" in unit else ""))


def rolling(formula: str) -> Json:
    try:
        dice = parse_dice(formula)
    except ValueError as error:
        raise Refused(f"{error}.") from None
    rng = Random(secrets.randbits(32))
    faces = [rng.randint(1, abs(side)) for side in dice.sides]
    total = dice.flat + sum(face if side > 0 else -face for face, side in zip(faces, dice.sides, strict=True))
    return {"notice": shown(dice, faces, [], total), "says": f"Roll {dice}"}


def split_names(game: Game, text: str) -> tuple[list[str], str]:
    """The units and groups that the text names, and the rest of it. A first word may be the start of one name."""
    names = {name.lower(): name for unit in game.battle.listed() for name in (unit.group, unit.name) if name}
    if not names:
        return [], text
    any_name = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    pattern = re.compile(rf"(?<![^\s,])(?:{any_name})(?![^\s,:]):?")
    named = [names.get(found, names.get(found[:-1], "")) for found in pattern.findall(text)]
    rest = pattern.sub(" ", text).replace(",", " ").split()
    reserved = {*steps_of(game.system), *STATES, *FILLER, *SHORT, "are", "not", "undo", "redo"}
    if not named and rest and len(rest[0]) > 2 and rest[0] not in reserved:
        begun = [name for folded, name in names.items() if folded.startswith(rest[0])]
        if len(begun) == 1:
            named, rest = begun, rest[1:]
    return list(dict.fromkeys(named)), " ".join(rest).removeprefix("and ")


def plain_step(game: Game, word: str, who: list[str]) -> Json | None:
    """A step by its name, if it needs no more than a unit, or the active unit and a target."""
    if word in ("undo", "redo"):
        return {"request": word, "says": word.capitalize()}
    found = steps_of(game.system).get(word)
    if found is None:
        return None
    needs, active = {key.name for key in found.keys if key.required}, game.battle.active()
    if not needs:
        return step(word, {"group": True} if word == "next" else {}, found.help)
    if needs == {"unit"} and word not in ("add", "set"):
        return step(word, {"unit": someone(who)[0]}, f"{who[0]}: {found.help}")
    if needs == {"unit", "target"} and active:
        actor = active.group or active.name
        return step(word, {"unit": actor, "target": someone(who)[0]}, f"{actor}: {word} {who[0]}")
    return {"form": word, "says": f"{found.help} Opens its form."}


def effect(who: list[str], words: str, ended: bool) -> Json:
    if words in STATES and not ended:
        return step("set", {"unit": who, **STATES[words]}, f"{', '.join(who)}: {words}")
    found = re.fullmatch(r"(.+?)(?: (\d+))??(?: (?:for )?(\d+) ?(?:r|rounds?))?", words)
    assert found is not None
    keys = {"targets": who, "condition": found[1], "value": 0 if ended else found[2], "rounds": found[3]}
    return step("effect", keys, f"{', '.join(who)}: {'no longer ' * ended}{words}")


def harm(game: Game, who: list[str], rest: str) -> Json:
    """Damage or healing: an amount, and words that say what kind."""
    steps = steps_of(game.system)
    flags = {key.name for key in steps["damage"].keys if key.kind == "bool"}
    saves = next((key.choices for key in steps["area"].keys if key.name == "save"), ())
    keys: Json = {}
    stray, healing = [], rest.startswith("+")
    for found in re.finditer(rf"(?:dc ?(\d+)|({AMOUNT}))(?!\S)|\S+", rest.lstrip("+-")):
        word = SHORT.get(found[0], found[0])
        if found[1] or (found[2] and "save" in keys and "amount" in keys and "dc" not in keys):
            keys["dc"] = found[1] or found[2]
        elif found[2] and "amount" not in keys:
            keys["amount"] = word
        elif word in ("heal", "heals", "healing"):
            healing = True
        elif word in flags:
            keys[word] = True
        elif word in saves:
            keys["save"] = word
        elif re.fullmatch(TYPES, word) and "type" not in keys:
            keys["type"] = word
        elif word not in FILLER:
            stray.append(found[0])
    if stray:
        raise Refused(f"Cannot read '{' '.join(stray)}'. Press ? for what the line takes.")
    if "amount" not in keys:
        raise Refused("Say how much, as in 14 or 2d6+1.")
    targets = [find(game.battle, name)[0] for name in someone(who)]
    area = len(who) > 1 or "save" in keys
    names = ", ".join(who) if area else targets[0].name
    if healing:
        if area:
            raise Refused("Heal one unit at a time.")
        return step("heal", {"target": names, **keys}, f"Heal {names} for {keys['amount']}")
    how = [name if value is True else f"{name} {value}" for name, value in keys.items() if name != "amount"]
    says = ", ".join([f"{keys['amount']} damage to {names}", *how])
    active = game.battle.active()
    if active and active.side != targets[0].side:
        keys["source"], says = active.name, f"{says}, from {active.name}"
    return step("area", {"targets": who, **keys}, says) if area else step("damage", {"target": names, **keys}, says)
