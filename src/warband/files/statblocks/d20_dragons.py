"""The SRD's true dragons, which have two tables with a row for each age in place of a stat block."""

import re
from collections.abc import Iterator

from warband.files.statblocks.reading import SCORES, leading_number

AGES = r"(?P<head>Age\t[^\n]{0,400})\n{1,2}(?P<rows>(?:[^\n\t]{1,20}\t[^\n]{1,600}\n{0,2}){1,12})"
TABLE = re.compile(
    rf"^(?:# )?(?P<kind>[^\n\t]{{1,40}}? Dragon)(?:s| Abilities) by Age[^\n]{{0,999}}\n{{1,2}}{AGES}", re.I | re.M
)
# By a size's initial: the size, the reach in feet of its bite and of the rest, and the dice of each weapon.
BODIES = {
    "t": ("tiny", 5, 0, ("1d4", "1d3")),
    "s": ("small", 5, 5, ("1d6", "1d4")),
    "m": ("medium", 5, 5, ("1d8", "1d6", "1d4")),
    "l": ("large", 10, 5, ("2d6", "1d8", "1d6", "1d8")),
    "h": ("huge", 15, 10, ("2d8", "2d6", "1d8", "2d6")),
    "g": ("gargantuan", 20, 15, ("4d6", "2d8", "2d6", "2d8")),
    "c": ("colossal", 30, 20, ("4d8", "4d6", "2d8", "4d6")),
}
# Each weapon, its attack penalty, and how many halves of the Strength modifier it adds to damage.
WEAPONS = (("Bite", 0, 2), ("2 claws", 5, 1), ("2 wings", 5, 1), ("tail slap", 5, 3))


def find_dragons(text: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Where each dragon is, its name, and the rows that its stat block would have."""
    dragons: dict[str, tuple[int, dict[str, str]]] = {}
    for table in TABLE.finditer(text):
        columns = [re.sub(r"\W", "", title) for title in table["head"].lower().split("\t")]
        gained = ""
        for line in filter(None, table["rows"].split("\n")):
            row = dict(zip(columns, line.split("\t"), strict=False))
            # An age keeps the abilities of those before it.
            gained = f"{gained}, {row.pop('specialabilities', '')}"
            _, facts = dragons.setdefault(f"{row['age']} {table['kind']}".title(), (table.start(), {}))
            facts.update(row, gained=gained + facts.get("gained", ""))
    for name, (start, facts) in dragons.items():
        if facts.get("size", "")[:1].lower() in BODIES:
            yield start, name, _rows(facts)


def _rows(facts: dict[str, str]) -> dict[str, str]:
    def told(column: str) -> str:
        return next((cell for title, cell in facts.items() if title.startswith(column)), "")

    size, bite_reach, reach, dice = BODIES[told("size")[0].lower()]
    bonus, strength = leading_number(told("attack")), leading_number(told("str"))
    routine = [
        f"{weapon} {bonus - penalty:+d} melee ({roll}{(strength - 10) // 2 * halves // 2:+d})"
        for (weapon, penalty, halves), roll in zip(WEAPONS, dice, strict=False)
        if bonus is not None and strength is not None
    ]
    specials = {"Breath weapon": "breath", "Frightful presence DC": "fright", "Caster level": "caster", "SR": "sr"}
    return {
        "kind": f"{size} dragon",
        "dice": told("hitdice"),
        "initiative": told("init"),
        "speed": told("speed"),
        "ac": told("ac"),
        "bab": told("base"),
        "attack": "".join(routine[:1]),
        "full": " and ".join(routine),
        "space": f"ft./{reach} ft. ({bite_reach} ft. with bite)",
        "saves": ", ".join(f"{save} {told(save)}" for save in ("fort", "ref", "will")),
        "scores": ", ".join(f"{score} {facts.get(score)}" for score in SCORES),
        "special_attacks": ", ".join(
            f"{name} {told(key)}" for name, key in specials.items() if told(key)[:1].isdigit()
        ),
        "qualities": told("gained"),
    }
