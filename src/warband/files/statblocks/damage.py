"""Damage, from a stat block's words to a formula."""

import re
from typing import NamedTuple

from warband.core.dice import parse_dice
from warband.files.statblocks.reading import NUMBER, Entry, Unreadable, present

TYPES = (
    "bludgeoning|piercing|slashing|acid|cold|electricity|fire|sonic|force|mental|poison|bleed|precision|spirit"
    "|vitality|void|positive|negative|chaotic|evil|good|lawful"
)
DICE = rf"\d{{0,5}}d{NUMBER}(?: ?[+-] ?{NUMBER}(?!d\d|-f))?"
WORD = rf"(?:{TYPES}|persistent|splash|nonlethal|physical|untyped|additional|extra|energy)\b"
TERM = re.compile(
    rf"(?<![\w+-])(?P<amount>{DICE}(?: ?\+ ?{DICE}){{0,4}}|{NUMBER}(?= (?:{WORD}|damage)))"
    rf"(?P<words>(?: {WORD}(?:(?:,? (?:or|and) |, |/){WORD}){{0,5}}){{0,4}})(?P<damage> damage)?",
    re.I,
)
JOINT = re.compile(r"(?: ?\([^()]{0,80}\))?(?:,? (plus|and|or|\+)|,) (?:an (?:additional|extra) )?", re.I)
NOT_DAMAGE = re.compile(
    r" (?:rounds?|minutes?|hours?|days?|feet|temporary|hit points"
    r"|to (?:the (?:troop|mob|swarm|horde)|itself|themselves)"
    r"|(?:on|for) a critical|if|per (?!round)\w+|for each)\b",
    re.I,
)
ONLY_SOME = re.compile(r" (?:to|against) (?:undead|fiends|celestials|(?:un)?holy|good|evil|living)\b", re.I)
# Stands for a formula that depends on more than dice.
VARYING = "varying damage"


class Part(NamedTuple):
    formula: str
    type: str


def formula(text: str) -> str:
    try:
        return str(parse_dice(text))
    except ValueError as error:
        raise Unreadable(str(error)) from None


def mean(parts: list[Part]) -> float:
    return sum(parse_dice(part.formula).mean for part in parts)


def read_damage(text: str, *, leads: bool = False) -> list[Part]:
    """The first run of damage in Pathfinder prose, less persistent parts and second choices after "or".

    With `leads` the text is known to start with damage, so bare dice or a bare number will do.
    """
    if leads and re.fullmatch(NUMBER, text):
        return [Part(text, "")]
    terms = (term for term in TERM.finditer(text) if leads or _names_damage(term))
    term = next(terms, None)
    parts: list[Part] = []
    other_choice = False
    while term and len(parts) < 10:
        sometimes = other_choice or (parts and ONLY_SOME.match(text, term.end()))
        if not (sometimes or _lasts(term) or NOT_DAMAGE.match(text, term.end())):
            kind = re.search(TYPES, term["words"].lower())
            parts.append(Part(formula(term["amount"]), kind[0] if kind else ""))
        joint = JOINT.match(text, term.end())
        other_choice = bool(joint and (joint[1] or "").lower() == "or")
        term = TERM.match(text, joint.end()) if joint else None
        if joint and term and joint[1] not in ("plus", "+") and not _names_damage(term):
            break
    return parts


def count_damage(text: str) -> int:
    """How many amounts of damage the text names, other than persistent ones."""
    return sum(_names_damage(term) and not _lasts(term) for term in TERM.finditer(text))


def _lasts(term: re.Match[str]) -> bool:
    return bool(re.search("persistent|bleed", term["words"].lower()))


def _names_damage(term: re.Match[str]) -> bool:
    return bool(term["damage"] or re.search(TYPES, term["words"].lower()))


def sole_type(parts: list[Part]) -> str:
    types = {part.type for part in parts}
    return types.pop() if len(types) == 1 else ""


def written(parts: list[Part], shared_type: str) -> str:
    if shared_type or not any(part.type for part in parts):
        return formula("+".join(part.formula for part in parts))
    # A type labels every bare term before it, so the untyped ones go last.
    return formula(" + ".join(" ".join(part) for part in sorted(parts, key=lambda part: not part.type)))


def damage_keys(parts: list[Part]) -> Entry:
    kind = sole_type(parts)
    return present(damage=written(parts, kind), type=kind)
