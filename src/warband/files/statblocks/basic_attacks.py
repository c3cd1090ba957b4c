"""B/X attacks: `2 × claw (1d4), 1 × bite (1d8)`, or a module's `#AT 2 claws/1 bite; D 1-4/1-4/1-8`."""

import re

from warband.files.statblocks.damage import DICE, formula
from warband.files.statblocks.reading import NUMBER, Entry, Reading, present, split_outside_brackets

ATTACK = re.compile(
    r"(?:(?P<count>\d\d?)(?P<more> ?(?:to|or|-|d) ?\d\d?)?\b ?(?:[x×](?![a-z]) ?)?|(?P<glued>\d\d?)x ?)?"
    r"(?P<name>[^()]{0,80}?) ?(?:\((?P<damage>.{0,300})\)(?P<after>.{0,100}))?",
    re.I,
)
DAMAGE = re.compile(
    rf"(?:(?P<dice>{DICE})|(?P<low>{NUMBER}) ?- ?(?P<high>{NUMBER})(?P<plus> ?\+ ?{NUMBER})?|(?P<flat>{NUMBER}))"
    r"(?: ?(?:hp|points?|damage|each)\b)?(?P<rest>.*)",
    re.I,
)
NOT_A_ROLL = re.compile(
    r" ?(?:(?:per |/ ?)(?:HD|hit d|level)|[x×] ?\d|[%']|-in-|rounds?\b|turns?\b|levels?\b|str|con\b|hull)", re.I
)
NEEDS_NO_ROLL = re.compile(r"(?i)(?:breath|gaze|spell)\b")
THROWN = re.compile(r"(?i)\b(?:boulders?|rocks?|thrown|spit)\b")
BY_WEAPON = re.compile(r"[ ,]*(?:or )?(?:\(?(?:by |as )?weapon(?: type)?(?: ?[+-] ?\d)?\)?)?", re.I)
# Short range, in feet.
MISSILES = {"crossbow": 80, "longbow": 70, "long bow": 70, "bow": 50, "sling": 40, "javelin": 30}
DIE_SIZES = (6, 4, 8, 10, 12, 20, 3, 2, 100)


def put_attacks(reading: Reading, text: str, damage: str, bonus: int) -> None:
    routines = _from_two_fields(reading, text, damage) if damage else _from_one_field(reading, text)
    routines = [[{"name": attack["name"], "bonus": bonus} | attack for attack in routine] for routine in routines]
    for routine in routines:
        for attack in routine:
            reading.add("attacks", {key: value for key, value in attack.items() if key != "count"})
    several = [routine for routine in routines if sum(attack.get("count", 1) for attack in routine) > 1]
    if several:
        reading.put(full_attack=several[0])
    if len(several) > 1:
        reading.note("Attacks", text)


def _from_one_field(reading: Reading, text: str) -> list[list[Entry]]:
    routines = []
    for _, choice in split_outside_brackets(text, r"(?<!\d),? or |(?<=\d) or (?!\d)"):
        routine = []
        for _, piece in split_outside_brackets(
            re.sub(r"[\[\]]", "", choice), r", (?:and )?|; | and | \+ (?=\d+ ?[x×])|(?<=\)) ?[/+] ?"
        ):
            found = ATTACK.fullmatch(piece)
            said = found and (
                found["damage"] or ("weapon" if BY_WEAPON.fullmatch(found["name"]) and found["name"] else "")
            )
            attack = _attack(reading, found["name"], said) if found and said else {}
            if found and attack:
                routine.append(attack | _count(reading, found))
            if not (found and attack) or found["after"]:
                reading.note_any("Attack", piece)
        routines.append(routine)
    return routines


def _count(reading: Reading, found: re.Match[str]) -> Entry:
    count = int(found["count"] or found["glued"] or 1)
    if found["more"]:
        reading.warn(f"its number of attacks varies, and {count} is used")
        reading.note("Attack", found[0])
    return {"count": count} if count > 1 else {}


def _from_two_fields(reading: Reading, text: str, damage: str) -> list[list[Entry]]:
    # `3 (2 claws, bite)` names its attacks in brackets.
    bracketed = re.fullmatch(r"\d\d? \(([^()]*)\)", text)
    choices = (bracketed[1] if bracketed else text).split(" or ")
    damages = [said for _, said in split_outside_brackets(damage, r" or (?!by |as |weapon)")]
    if len(choices) != len(damages):
        reading.note("Attacks", f"{text}: {damage}")
        choices, damages = choices[:1], damages[:1]
    return [_routine(reading, choice, said) for choice, said in zip(choices, damages, strict=True)]


def _routine(reading: Reading, text: str, damage: str) -> list[Entry]:
    names: list[str] = []
    for _, piece in split_outside_brackets(text, r"[,/]| and |\+(?= ?\d+ [a-z])")[:20]:
        # `1 bite + poison` is one attack.
        if found := ATTACK.fullmatch(re.sub(r"(?i) ?\+ ?[a-z].*", "", piece)):
            names += [found["name"]] * _count(reading, found).get("count", 1)
    rolls: list[str] = []
    for _, roll in split_outside_brackets(damage, r"/(?! ?(?:round|turn|HD))|,(?= ?d?\d)")[:20]:
        # `1-3 × 2` is a roll for each of two attacks.
        repeated = re.fullmatch(r"(?i)(.+?) ?[x×] ?([2-9])", roll) if len(names) > 1 else None
        rolls += [repeated[1]] * int(repeated[2]) if repeated else [roll]
    kinds = list(dict.fromkeys(names))
    if len(rolls) == len(kinds) < len(names):
        rolls = [rolls[kinds.index(name)] for name in names]
    elif len(rolls) != len(names):
        reading.warn("its attacks and its damage rolls do not pair up, so check them")
        reading.note("Attacks", f"{text}: {damage}")
        rolls = rolls[: len(names)] if text else rolls
        names = [*names, *[""] * len(rolls)][: len(rolls)]
    routine: list[Entry] = []
    for name, roll in dict.fromkeys(pairs := list(zip(names, rolls, strict=True))):
        aside = re.search(r"\(([^\d()]+)\)", roll)
        if attack := _attack(reading, name or (aside[1] if aside else ""), roll):
            count = pairs.count((name, roll))
            routine.append(attack | ({"count": count} if count > 1 else {}))
        else:
            reading.note_any(name or "Attack", roll)
    return routine


def _attack(reading: Reading, name: str, said: str) -> Entry:
    name = name.strip() or "attack"
    if NEEDS_NO_ROLL.match(name):
        return {}
    # `3-12 (1d10+2)` gives its own dice.
    found = DAMAGE.match(re.sub(rf"^\d+ ?- ?\d+ ?\(({DICE})\)", r"\1", said))
    if found and NOT_A_ROLL.match(found["rest"]) and "+" in (amount := said.removesuffix(found["rest"])):
        # In `1d4 + 5% chance of disease` the second number is no damage.
        cut = amount.rindex("+")
        found = DAMAGE.match(f"{said[:cut]}and{said[cut + 1 :]}")
    if found is None and said and BY_WEAPON.fullmatch(said):
        modifier = re.search(r"[+-] ?\d", said)
        damage = formula("1d6" + (modifier[0] if modifier else ""))
        reading.warn(f"its damage is by weapon, so {damage} is used")
    elif found is None or NOT_A_ROLL.match(found["rest"]):
        return {}
    else:
        damage = found["dice"] or found["flat"] or _dice_for(int(found["low"]), int(found["high"]))
        if not damage:
            return {}
        damage = formula(damage + (found["plus"] or ""))
        if not BY_WEAPON.fullmatch(found["rest"]):
            reading.note(name, said)
    feet = next((feet for weapon, feet in MISSILES.items() if re.search(rf"{weapon}s?\b", name.lower())), None)
    if not feet and THROWN.search(name):
        feet = reading.unknown_range(name)
    return present(name=name, damage=damage, range=feet)


def _dice_for(low: int, high: int) -> str:
    """Old modules print a roll's lowest and highest results: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if low and high % low == 0 and high // low in DIE_SIZES:
        return f"{low}d{high // low}"
    for count in range(1, 11):
        for sides in DIE_SIZES:
            if count * (sides - 1) == high - low:
                return f"{count}d{sides}{low - count:+d}"
    return f"1d{high - low + 1}{low - 1:+d}" if high > low else ""
