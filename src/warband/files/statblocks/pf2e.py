"""What the three Pathfinder formats share: Strikes, traits, defences and thresholds."""

import re

from warband.files.statblocks.damage import Part, damage_keys, read_damage
from warband.files.statblocks.reading import NUMBER, SIZES, Reading, find_number, present

THRESHOLDS = (
    re.compile(
        rf"(?<!\d)({NUMBER})(?: HP)? ?[(=] ?(?:3 segments?|12 squares)\)?[,;]? ?(?:and )?({NUMBER})(?: HP)? ?[(=]", re.I
    ),
    re.compile(rf"thresholds?:? \(?({NUMBER})(?: ?\([^()]{{0,20}}\))?(?:[,;/]| and) ?({NUMBER})(?![,/] ?\d)", re.I),
    re.compile(rf"troop defenses \(({NUMBER}) ?[/,] ?({NUMBER})\)", re.I),
)


def add_strike(reading: Reading, name: str, bonus: int | None, traits: str, damage: str, *, ranged: bool) -> None:
    """`traits` is a list in prose, such as `agile, reach 10 feet, deadly d8`."""
    traits = re.sub(r"[-<>\s]+", " ", traits.lower())
    parts = read_damage(damage, leads=True) if damage[:1].isdigit() else []
    if bonus is None:
        reading.note(name, damage)
        return
    if not parts:
        parts = [Part(reading.harmless(name), "")]
        reading.note(name, damage)
    increment = find_number(rf"\b(?:range increment|range|thrown) ({NUMBER})", traits)
    dice = {
        trait: f"{many if many != '1' else ''}d{sides}"
        for trait, many, sides in re.findall(r"\b(deadly|fatal) (\d?)d(\d\d?)\b", traits)
    }
    strike = present(
        name=name,
        bonus=bonus,
        **damage_keys(parts),
        reach=find_number(rf"\breach ({NUMBER})", traits) or None,
        range=(increment or reading.unknown_range(name)) if ranged else None,
        agile="agile" in traits,
        magic="magical" in traits,
    )
    reading.add("attacks", strike | dice)
    if re.search(r"persistent|bleed|splash|\b(?:plus|and) [a-z]|\bor \d|\(", damage, re.I):
        reading.note(name, damage)


def put_traits(reading: Reading, traits: list[str]) -> None:
    size = next((trait for trait in traits if trait in SIZES), None)
    reading.need("size", size, "size")
    reading.put(troop="troop" in traits, fearless="mindless" in traits)


def put_modifiers(reading: Reading, modifiers: dict[str, int | None]) -> None:
    reading.put(scores={key: max(1, 10 + 2 * value) for key, value in modifiers.items() if value is not None})


def put_immunities(reading: Reading, names: list[str]) -> None:
    reading.put(immunities=[key for key in dict.fromkeys(map(_damage_key, names)) if key])


def add_amount(reading: Reading, key: str, name: str, amount: int | None, exceptions: str = "") -> None:
    """One of the `weaknesses` or `resistances`."""
    kind = _damage_key(name)
    if not kind:
        return
    if amount is None or amount <= 0:
        reading.warn(f"'{name}' among its {key} has no amount, and is left out")
        reading.note(key.title(), name)
        return
    reading.unit.setdefault(key, {})[kind] = amount
    if exceptions:
        reading.warn(f"'{name}' among its {key} is played without its exceptions")
        reading.note(key.title(), f"{name} {amount} ({exceptions})")


def _damage_key(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower())).removesuffix("-damage")


def put_thresholds(reading: Reading, texts: list[str]) -> None:
    """Takes the first possible pair in the texts, since sources state them in up to two places."""
    hp = reading.unit.get("hp")
    if not reading.unit.get("troop") or not hp:
        return
    found = (next(filter(None, (pattern.search(text) for pattern in THRESHOLDS)), None) for text in texts)
    pairs = list(dict.fromkeys((int(pair[1]), int(pair[2])) for pair in found if pair))
    possible = [pair for pair in pairs if hp > pair[0] > pair[1] > 0]
    default = "so 2/3 and 1/3 of its hit points are used"
    if possible:
        reading.put(thresholds=list(possible[0]))
        if len(pairs) > 1:
            reading.warn(
                f"its thresholds are given twice and differ, and {possible[0][0]} and {possible[0][1]} are used"
            )
    elif pairs:
        reading.warn(f"thresholds of {pairs[0][0]} and {pairs[0][1]} are impossible with {hp} hit points, {default}")
    else:
        reading.warn(f"it has no thresholds, {default}")
    for text in texts:
        if (stated := find_number(rf"\bHP ({NUMBER})", text)) not in (None, hp):
            reading.warn(f"its text gives {stated} hit points and its hit point field {hp}, which is used")


def put_other_speeds(reading: Reading, speeds: dict[str, int]) -> None:
    reading.put(speeds={mode: speeds[mode] for mode in ("fly", "swim", "climb", "burrow") if speeds.get(mode)})


def put_speeds(reading: Reading, found: dict[str, int | None]) -> None:
    speeds = {mode: feet for mode, feet in found.items() if feet is not None and feet >= 0}
    put_other_speeds(reading, speeds)
    reading.put_speeds(speeds, ", ".join(f"{mode} {feet} feet".strip() for mode, feet in speeds.items()))
