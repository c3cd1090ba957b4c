"""Dice formulas, read once as people type them: `1D8 + 1`, `d6`, `2d6+4 slashing + 1d6 fire`."""

import re
from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

MOST_DICE: Final = 1000
MOST_SIDES: Final = 1000
LONGEST: Final = 400
MINUS: Final = str.maketrans("−–—‒‐‑", "------")
TERM: Final = re.compile(r" ?([+-]|plus\b)? ?(?:([0-9]{0,6}) ?d ?([0-9]{1,6}|%)|([0-9]{1,6}))(?![0-9])")
LABEL: Final = re.compile(r"(?: (?!plus\b|[dx]\b)[^\W\d_]+(?:-[^\W\d_]+)*(?!\w))+")


@final
class Dice:
    """Some dice and a flat number. A die that is subtracted has negative sides."""

    def __init__(self, sides: list[int], flat: i64 = 0, label: str = "") -> None:
        self.sides = vec[i64](sides)
        self.flat = flat
        self.label = label
        # The pieces of a formula with several labels, such as damage types. Empty when it is all one.
        self.parts: list[Dice] = []
        self.mean: float = int(flat) + sum([side + (1 if side > 0 else -1) for side in sides]) / 2

    def __str__(self) -> str:
        if self.parts:
            return " + ".join([str(part) for part in self.parts]).replace("+ -", "- ")
        counts: dict[int, int] = {}
        for side in self.sides:
            counts[side] = counts.get(side, 0) + 1
        text = "".join([f"{'-' if kind < 0 else '+'}{count}d{abs(kind)}" for kind, count in counts.items()])
        if self.flat or not text:
            text += f"{int(self.flat):+d}"
        return f"{text.removeprefix('+')} {self.label}".rstrip()

    def with_flat(self, flat: i64) -> "Dice":
        return Dice([int(side) for side in self.sides], flat, self.label)


@lru_cache(maxsize=4096)
def parse_dice(formula: str) -> Dice:
    """Words after a term label it and the unlabelled terms before it. Raises ValueError with the cause."""
    if len(formula) > LONGEST:
        raise ValueError(f"a dice formula has at most {LONGEST} characters")
    text = " ".join(formula.translate(MINUS).lower().split())
    parts: list[Dice] = []
    sides: list[int] = []
    flat = at = rolled = 0
    while at < len(text) or at == 0:
        term = TERM.match(text, at)
        if term is None or (at > 0 and not term[1]):
            stray = f"cannot read '{text[at:].strip()}'" if text else "it is empty"
            raise ValueError(f"'{formula}' is no dice formula: {stray}. Write it like 1d8+1")
        sign = -1 if term[1] == "-" else 1
        if term[3]:
            count, size = int(term[2] or 1), 100 if term[3] == "%" else int(term[3])
            rolled += count
            if rolled > MOST_DICE:
                raise ValueError(f"'{formula}' has more than {MOST_DICE:,} dice")
            if count == 0 or not 1 <= size <= MOST_SIDES:
                raise ValueError(f"'{formula}' needs at least one die, of 1 to {MOST_SIDES:,} sides. Write it like 1d8")
            sides += [sign * size] * count
        else:
            flat += sign * int(term[4])
        label = LABEL.match(text, term.end())
        at = label.end() if label else term.end()
        if label or at == len(text):
            parts.append(Dice(sides, flat, label[0].strip() if label else ""))
            sides, flat = [], 0
    if len(parts) == 1:
        return parts[0]
    whole = Dice([int(side) for part in parts for side in part.sides], sum([int(part.flat) for part in parts]))
    whole.parts = parts
    return whole


D6: Final = Dice([6])
TWO_D6: Final = Dice([6, 6])
D20: Final = Dice([20])
