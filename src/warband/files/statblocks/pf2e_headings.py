"""Where one ability ends and the next begins in pasted Pathfinder text, which has lost its bold type."""

import re
from typing import NamedTuple

from warband.files.statblocks.damage import TERM
from warband.files.statblocks.pf2e_abilities import ACTIONS, COST_RANGE, COSTS, GLYPH
from warband.files.statblocks.plain import one_line

# Books, Archives of Nethys and homebrew tools each write costs their own way. Longest first.
SPELLINGS = {
    ACTIONS[3]: r"(?i:\[(?:three|3)[-\s]{0,2}actions?\])|\[(?:>>>|AAA)\]|Three\sActions|THREE ACTIONS|[◆♦❖►]{3}|⬽",
    ACTIONS[2]: r"(?i:\[(?:two|2)[-\s]{0,2}actions?\])|\[(?:>>|AA)\]|Two\sActions|TWO ACTIONS|[◆♦❖►]{2}|⬺",
    ACTIONS[1]: r"(?i:\[(?:one|1|single)[-\s]{0,2}action\])|\[[>A]\]|(?:Single|One)\sAction|SINGLE ACTION|[◆♦❖►⬻]",
    "[reaction]": r"(?i:\[reaction\])|\[R\]|(?<![\w\[])Reaction\b(?! Reaction)|[⤾↺↻⬲⟳]",
    "[free-action]": r"(?i:\[free[-\s]{0,2}action\])|\[F\]|Free Action|[◇⭓]",
}
COST = re.compile(rf"({GLYPH})(?:\s(?i:to|or)\s{GLYPH})?|\[reaction\]|\[free-action\]")
TITLE_WORD = r"'?[A-Z][\w'-]{0,30}+!?"
SMALL_WORD = r"(?:of|the|and|an?|as|to|in|into|on|for|from|with|at|by|or|their|its|up|'em)"
TITLE = rf"{TITLE_WORD}(?:,? (?:{SMALL_WORD} ){{0,2}}{TITLE_WORD}){{0,7}}"
TITLE_AT_END = re.compile(rf"(?<![\w'-]){TITLE}$")
NAME_LINE = re.compile(r"[^\W\d_](?:[^\W\d_]|[ ',!?-]){1,50}")
SURE_NAME = re.compile(r"\b(?:Melee|Ranged|Form Up|Attack of Opportunity|Reactive Strike|Shield Block|Trample)$")
STRIKE_EFFECT = re.compile(r"(?:(?:Improved )?(?:Grab|Knockdown|Push|Pull)(?:,? and|,? or|,)? )+")
OPENERS = "A|An|The|When|Whenever|If|While|Any|Each|All|As|This|These|Once|At|Creatures|Because|Though|Since|On|It|They"
CLAUSES = "Effect|Trigger|Requirements?|Frequency|Critical|Success|Failure|Special|Stage|Saving|Maximum|Damage|DC|Onset"
PASSIVE = re.compile(
    rf"(?:^|(?<=[^A-Z,\s] ))(?!(?:{OPENERS}|{CLAUSES}|Strides?|Strikes?|Speed|Steps?|Reflex|Will|Fortitude)\b)"
    rf"(?P<name>{TITLE_WORD}(?: (?:{SMALL_WORD} ){{0,2}}{TITLE_WORD}){{0,4}}?)"
    rf"(?=\s(?:(?:{OPENERS}) [a-zA-Z]|\((?:aura|arcane|divine|occult|primal|[Pp]oison|[Dd]isease|[Cc]urse|emotion)\b"
    r"|DC \d\d?[,;\s](?!\s?basic|Ref|Fort|Will)))",
    re.M,
)
# Three capitalised words open a sentence only when the first ones are a heading: `Urban Chasers City guards...`.
PASSIVE_BY_LENGTH = re.compile(
    rf"(?:^|(?<=\. ))(?!(?:{OPENERS}|{CLAUSES})\b)(?P<name>{TITLE_WORD}(?: {TITLE_WORD}){{1,3}})"
    rf" (?={TITLE_WORD} [a-z])",
    re.M,
)
KNOWN_PASSIVE = re.compile(
    r"(?P<name>Troop (?:Defenses|Movement|Spellcasting)"
    r"|(?:Arcane|Divine|Occult|Primal) (?:\w+ )?(?:Spells|Rituals)|^(?i:troop (?:defenses|movement)))\b",
    re.M,
)


class Section(NamedTuple):
    name: str
    cost: int | None
    text: str


def with_glyphs(text: str) -> str:
    for glyph, spellings in SPELLINGS.items():
        text = re.sub(rf" ?(?:{spellings}) ?", f" {glyph} ", text)
    return re.sub(r" ?\n ?", "\n", re.sub(" +", " ", text))


def sections(text: str) -> list[Section]:
    """The first has no name, and holds what comes before any heading."""
    headings: list[tuple[int, int, str, int | None]] = []
    for glyph in COST.finditer(text):
        before = text[max(0, glyph.start() - 120) : glyph.start()].rstrip()
        name = _name_before(before)
        after = text[glyph.end() : glyph.end() + 80].lstrip(": \n")
        is_row = TERM.match(re.sub(r"(?i)^damage:?\s", "", after)) and not name.lower().endswith("constrict")
        if name and (COST_RANGE.match(glyph[0]) or not is_row):
            start = text.rindex(name, 0, glyph.start())
            headings.append((start, glyph.end(), name, COSTS.get(glyph[1])))
    for pattern in (KNOWN_PASSIVE, PASSIVE, PASSIVE_BY_LENGTH):
        taken = {at for start, end, _, _ in headings for at in range(start, end)}
        for found in pattern.finditer(text):
            if taken.isdisjoint(range(*found.span())):
                name = _without_effect(text[max(0, found.start() - 10) : found.start()], found["name"])
                headings.append((found.end("name") - len(name), found.end(), name, None))
    headings = [(0, 0, "", None), *sorted(headings, key=lambda heading: heading[0])]
    ends = [start for start, _, _, _ in headings[1:]] + [len(text)]
    return [
        Section(name, cost, one_line(text[start:end]))
        for (_, start, name, cost), end in zip(headings, ends, strict=True)
    ]


def _name_before(text: str) -> str:
    line = text.rpartition("\n")[2]
    if sure := SURE_NAME.search(line):
        return sure[0]
    if NAME_LINE.fullmatch(line):
        return line
    title = TITLE_AT_END.search(line)
    if not title:
        return ""
    name, lead = title[0], line[: title.start()]
    if re.search(r"\d(?:st|nd|rd|th)\)? (?:[^.]*, )?$", lead):
        # It follows a list of spells, whose last one is taken to be a single word.
        last = name.rpartition(", ")[2]
        return last.partition(" ")[2] or last
    return _without_effect(lead, name)


def _without_effect(lead: str, name: str) -> str:
    """A Strike has no full stop, so its `plus Grab` runs into the next heading."""
    effect = STRIKE_EFFECT.match(name) if lead.endswith(("plus ", "and ")) else None
    return name[effect.end() :] if effect else name
