"""The command line: `14 crit`, `orcs heal 5`, `ogre is prone 2 rounds`, `7 goblins ac13 hp3 d6`, `next`."""

import re
import secrets
from itertools import islice

from librt.random import Random

from warband.core.dice import MINUS, parse_dice
from warband.core.errors import Refused
from warband.core.muster import find
from warband.core.scribe import shown
from warband.core.units import ACTIVE
from warband.files.statblocks.damage import TYPES
from warband.game.game import Game
from warband.game.stepping import steps_of
from warband.table.adding import adding, is_bundled, lots
from warband.table.hub import Json, Viewer, request
from warband.table.playing import do

LONGEST = 300
AMOUNT = r"\d*d\d+(?: ?[+-] ?\d*d?\d+)*|\d+"
ADDING = re.compile(r"(?:an? )?(?:squad|troop) (?:of|\d)|pcs? |.* led by |\d+x? .*\b(?:hp|a?ac|hd) ?\d")
SHORT = {"n": "next", "a": "auto", "u": "undo", "crit": "critical", "reflex": "ref", "fortitude": "fort"}
FILLER = ("damage", "dmg", "hit", "hits", "takes", "for", "to", "and", "points", "save")
# How far back to look for the unit that the active one last hit.
RECENT_STEPS = 100
STATES: dict[str, Json] = {
    "down": {"status": "down"},
    "dead": {"status": "down"},
    "up": {"status": "active"},
    "fled": {"status": "fled"},
    "hide": {"hidden": True},
    "show": {"hidden": False},
}


@request("meaning")
def meaning(viewer: Viewer, line: str, picked: list[str]) -> Json:
    return {"says": read_command(viewer.sitting.game, line, picked)["says"]}


@request("command")
def command(viewer: Viewer, line: str, picked: list[str], revision: int, force: bool = False) -> Json:
    """Does the line's steps. What is not a step is left to the page."""
    sitting = viewer.sitting
    sitting.require_current(revision)
    meant = read_command(sitting.game, line, picked)
    for index, (name, keys) in enumerate(meant.get("steps", [])):
        if index and sitting.question:
            # The lots that are left wait on the line until this one's dice are in.
            return meant | {"left": f"add {', '.join(meant['lines'][index:])}"}
        do(viewer, name, keys | ({"force": True} if force else {}), sitting.revision)
    return meant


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
    if not named and is_bundled(game, re.sub(r"^\d+x? ", "", lots(game, text)[0])):
        return adding(game, line)
    if named and not rest:
        return {"select": named, "says": f"Select {', '.join(named)}"}
    who = named or picked
    if meant := plain_step(game, rest, who) or edit(game, rest, who):
        return meant
    if not named and re.match(r"[a-z].*\bhp ?\d", text):
        return adding(game, line)
    try:
        return harm(game, who, rest)
    except Refused:
        if meant := offered(game, rest, who):
            return meant
        raise


def step(name: str, keys: Json, says: str) -> Json:
    return {"steps": [[name, keys]], "says": says}


def someone(who: list[str]) -> list[str]:
    if not who:
        raise Refused("Say who: click a unit first, or put its name in the line.")
    return who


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
    """The units and groups that the text names, and the rest of it."""
    names = {name.lower(): name for unit in game.battle.listed() for name in (unit.group, unit.name) if name}
    if not names:
        return [], text
    any_name = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    pattern = re.compile(rf"(?<![^\s,])({any_name})(?![^\s,:]):?")
    if not pattern.search(text):
        text = completed(game, text, list(names))
    named = [names[found] for found in pattern.findall(text)]
    rest = " ".join(pattern.sub(" ", text).replace(",", " ").split())
    return list(dict.fromkeys(named)), rest.removeprefix("and ")


def completed(game: Game, text: str, names: list[str]) -> str:
    """The text with a name in place of its start, its plural or a word of it, where that can mean only one."""
    words = text.split()
    reserved = {*steps_of(game.system), *STATES, *FILLER, *SHORT, "are", "not", "undo", "redo"}
    for index, word in enumerate(words[:2]):
        # `5 goblins` is five more of them.
        stem = word if index and words[0].isdecimal() else word.removesuffix("s")
        begun = [name for name in names if name.startswith(word) or name == stem]
        begun = sorted(begun or (name for name in names if word in name.split()), key=len)
        if len(word) > 2 and word not in reserved and not re.fullmatch(TYPES, word) and begun:
            if all(name.startswith(begun[0]) for name in begun):
                return " ".join([*words[:index], begun[0], *words[index + 1 :]])
        elif word in ("is", "are", "not"):
            break
    return text


def acting(game: Game) -> list[str]:
    """The active unit, or its group."""
    active = game.battle.active()
    return [active.group or active.name] if active else []


def plain_step(game: Game, words: str, who: list[str]) -> Json | None:
    """A step by its name, if it needs no more than a unit, or the active unit and a target."""
    word, _, modifier = words.partition(" ")
    word = SHORT.get(word, word)
    if word in ("undo", "redo") and not modifier:
        return {"request": word, "says": word.capitalize()}
    found = steps_of(game.system).get(word)
    if found is None or (modifier and not (found.modifies and re.fullmatch(r"[+-]\d+", modifier))):
        return None
    needs = {key.name for key in found.keys if key.required}
    if modifier and not needs <= {"unit", "target"}:
        return None
    keys: Json = {"modifier": modifier} if modifier else {}
    at = f" at {modifier}" if modifier else ""
    if not needs:
        return step(word, {"group": True} if word == "next" else keys, found.help)
    if needs == {"unit"} and word not in ("add", "set"):
        unit = someone(who or (acting(game) if found.who == "unit" else []))[0]
        return step(word, {"unit": unit, **keys}, f"{unit}: {word}{at}")
    if needs == {"unit", "target"} and (actor := acting(game)):
        target = someone(who)[0]
        return step(word, {"unit": actor[0], "target": target, **keys}, f"{actor[0]}: {word} {target}{at}")
    return {"form": word, "about": who, "says": f"{found.help} Opens its form."}


def offered(game: Game, words: str, who: list[str]) -> Json | None:
    """The likeliest of the active unit's actions whose label has words that begin with each of these."""
    active, typed = game.battle.active(), re.findall(r"\w+", words)
    if active is None or active.status != ACTIVE or not typed or len(typed[0]) < 3:
        return None
    for offer in game.offers(active.name):
        label = re.findall(r"\w+", offer.label.lower())
        if offer.pick not in ("to", "origin") and all(any(own.startswith(one) for own in label) for one in typed):
            keys = offer.keys | ({"unit": acting(game)[0]} if offer.keys.get("unit") == active.name else {})
            if offer.pick:
                keys[offer.pick] = someone(who) if offer.pick == "targets" else someone(who)[0]
            return step(offer.step, keys, f"{active.name}: {offer.label}{f' → {who[0]}' if offer.pick else ''}")
    return None


def edit(game: Game, words: str, who: list[str]) -> Json | None:
    """An effect, a state such as `down`, or numbers to overwrite."""
    if said := re.fullmatch(r"(?:is|are)? ?(not|no longer) (.+)|(?:is|are) (.+)", words):
        return effect(someone(who), said[2] or said[3], bool(said[1]))
    if words in STATES:
        return effect(someone(who), words, False)
    if not re.fullmatch(r"(?:[a-z_]+ ?[+-]?\d+(?: |$))+", words):
        return None
    numbers = {key.name for key in steps_of(game.system)["set"].keys if key.kind == "int"}
    pairs = re.findall(r"([a-z_]+) ?([+-]?\d+)", words)
    facts = {"initiative_roll" if name == "init" else name: value for name, value in pairs}
    if not facts.keys() <= numbers:
        return None
    return step("set", {"unit": someone(who), **facts}, f"Set {', '.join(who)}: {words}")


def last_hit(game: Game) -> list[str]:
    """Whom damage that names nobody is for: the active unit's only enemy, or the one that it hit last."""
    active = game.battle.active()
    if active is None:
        return []
    enemies = [unit.name for unit in game.battle.units if active.opposes(unit)]
    recent = (entry.result.step for entry in reversed(game.entries[max(0, game.cursor - RECENT_STEPS) : game.cursor]))
    hit = (done["target"] for done in recent if done["do"] == "damage" and done.get("source") == active.name)
    return enemies if len(enemies) == 1 else [name for name in islice(hit, 1) if name in enemies]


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
    who = someone(who or ([] if healing else last_hit(game)))
    targets = [find(game.battle, name)[0] for name in who]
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
