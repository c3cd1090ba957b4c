"""The Attack and Full Attack lines of a 3.5 stat block."""

import re

from warband.files.statblocks.damage import DICE, TYPES, formula
from warband.files.statblocks.reading import NUMBER, Entry, Reading, find_number, present, split_outside_brackets

SEPARATOR = r"[;,]? or (?!ranged\b)|[;,]? and |[;,] (?!\()"
BONUS = r"[+-] ?\d{1,3}"
ATTACK = re.compile(
    r"(?:(?P<count>[1-9]\d?) )?(?P<name>.{0,120}?) ?"
    rf"(?P<bonuses>{BONUS}(?: ?/ ?{BONUS}){{0,7}}) ?(?P<kind>melee|ranged)?(?P<also> touch| or ranged)?(?: attack)?,? ?"
    r"(?:\((?P<damage>(?:[^()]|\([^()]{0,80}\)){0,300})\)(?P<after>(?![^(]*[+-]\d).{0,200}))?\.?",
    re.I,
)
DAMAGE = re.compile(rf"(?P<amount>{DICE}|{NUMBER})(?: (?P<type>{TYPES})\b)?(?P<rest>.*)", re.I)
THREAT = re.compile(r" ?[/,;] ?(?:crit )?(1\d) ?- ?20", re.I)
MULTIPLIER = re.compile(r" ?(?:[/,;] ?[x×]|/|(?<![a-z])[x×]) ?([2-9])\b", re.I)
ABILITY_DAMAGE = re.compile(
    r" ?(?:points? of )?(?:str|dex|con|int|wis|cha|strength|dexterity"
    r"|constitution|intelligence|wisdom|charisma|negative levels?)\b",
    re.I,
)
# Stat blocks leave the range increment to the weapon table. The first match counts.
INCREMENTS = {
    "hand crossbow": 30,
    "heavy crossbow": 120,
    "crossbow": 80,
    "composite longbow": 110,
    "longbow": 100,
    "composite shortbow": 70,
    "shortbow": 60,
    "sling": 50,
    "javelin": 30,
    "shortspear": 20,
    "spear": 20,
    "dart": 20,
    "hammer": 20,
} | dict.fromkeys(("dagger", "axe", "club", "trident", "net", "bolas", "shuriken"), 10)
REACH_WEAPONS = re.compile("longspear|glaive|guisarme|ranseur|lance|spiked chain", re.I)


def put_attacks(reading: Reading, single: str, full: str, space: str) -> None:
    for _, text in split_outside_brackets(single or full, SEPARATOR):
        for attack in _read(reading, text, space)[:1]:
            reading.add("attacks", attack)
    routine: list[Entry] = []
    for separator, text in split_outside_brackets(full, SEPARATOR):
        if "or" in separator:
            reading.note("Full Attack", full)
            break
        routine += _read(reading, text, space)
    reading.put(full_attack=routine)


def _read(reading: Reading, text: str, space: str) -> list[Entry]:
    """One entry for each iterative bonus."""
    found = ATTACK.fullmatch(text[:600])
    if not found or not (found["kind"] or found["damage"]):
        reading.note_any("Attack", text)
        return []
    name, said, count = found["name"].strip(), found["damage"] or "", found["count"]
    if not name:
        # Adventures put the weapon last: `+4 melee (2d4+4/18-20, falchion)`.
        said, _, name = said.rpartition(", ") if ", " in said else (said, "", found["kind"] or "Attack")
        if counted := re.fullmatch(r"([1-9]\d?) (.+)", name):
            count, name = counted.groups()
    damage = DAMAGE.match(MULTIPLIER.sub("", THREAT.sub("", said)))
    if damage and ABILITY_DAMAGE.match(damage["rest"]):
        damage = None
    if not damage or damage["rest"].strip() or found["also"] or found["after"]:
        reading.note(name, text)
    ranged = found["kind"].lower() == "ranged" if found["kind"] else bool(re.search(r"(?i)bow\b|sling|javelin", name))
    attack = present(
        damage=formula(damage["amount"]) if damage else reading.harmless(name),
        type=damage and (damage["type"] or "").lower(),
        critical=damage and _critical(said),
        reach=None if ranged else _reach(name, space),
        range=_increment(reading, name) if ranged else None,
        count=int(count) if count not in (None, "1") else None,
    )
    return [{"name": name, "bonus": int(bonus)} | attack for bonus in found["bonuses"].replace(" ", "").split("/")]


def _critical(said: str) -> str:
    threat, times = THREAT.search(said), MULTIPLIER.search(said)
    if threat:
        return f"{threat[1]}-20/x{times[1] if times else 2}"
    return f"20/x{times[1]}" if times else ""


def _reach(name: str, space: str) -> int | None:
    """From a line such as `10 ft./10 ft. (20 ft. with tail or longspear)`."""
    words = {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", name.lower())}
    for feet, weapons in re.findall(rf"({NUMBER}) ?ft\.? with ([^,;()]{{1,60}})", space.lower()):
        if words & {word.removesuffix("s") for word in weapons.split()}:
            return int(feet)
    reach = find_number(rf"ft\.? ?/ ?({NUMBER})", space) or 5
    reach *= 2 if REACH_WEAPONS.search(name) else 1
    return reach if reach > 5 else None


def _increment(reading: Reading, name: str) -> int:
    for weapon, feet in INCREMENTS.items():
        if weapon in name.lower():
            return feet
    return reading.unknown_range(name)
