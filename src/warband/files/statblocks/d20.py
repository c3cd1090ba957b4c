"""3.5 SRD stat blocks: a table with a column for each creature, labelled lines, or an adventure's run-in paragraph."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice

from warband.files.statblocks.d20_attacks import put_attacks
from warband.files.statblocks.d20_dragons import find_dragons
from warband.files.statblocks.plain import MOST_COLUMNS, cell, column_names, one_line
from warband.files.statblocks.reading import (
    ASIDE,
    NUMBER,
    SCORES,
    SIZES,
    Reading,
    Unreadable,
    begin,
    find_number,
    leading_number,
    present,
    read_saves,
    read_skills,
    split_outside_brackets,
)

LONGEST_BLOCK = 30_000
LABELS = {
    "dice": r"Hit Dice|HD",
    "hp": r"hp(?=\s\d)",
    "initiative": r"Initiative|Init",
    "speed": r"Speed|Spd",
    "ac": r"Armou?r Class|AC",
    "bab": r"Base (?:Attack|Atk)(?: Bonus)?(?: ?/ ?(?:Grapple|Grp))?|BAB(?:/Grapple)?",
    "full": r"Full (?:Attacks?|Atk)",
    "special_attacks": r"Special Attacks?|SA",
    "attack": r"Attacks?|Atk",
    "space": r"(?:Space|Face) ?/ ?Reach",
    "qualities": r"Special Qualities|SQ",
    "saves": r"Saves|Saving Throws|SV",
    "scores": r"Abilities|(?=Str \S{1,3} Dex)",
    "skills": r"Skills(?: and Feats)?",
    "feats": r"Feats",
    "alignment": r"Alignment|AL",
    "other": r"Environment|Climate/Terrain|Organi[sz]ation|Challenge Rating|Treasure|Advancement|Grp|CR",
    "last": r"Level Adjustment",
}
ANY_LABEL = "|".join(f"(?P<{key}>{label})" for key, label in LABELS.items()).replace(" ", r"\s")
# A label opens a line or a clause, or has a colon after it.
LABEL = re.compile(
    rf"(?:^(?:- )?|(?<=; )|(?<= )(?=[\w /]{{2,26}}:))(?:{ANY_LABEL})(?: ?:\s?|\s|(?=Str\s))", re.I | re.M
)
HIT_DICE = re.compile(r"(?:^(?:- )?|(?<= ))(?:Hit Dice|HD) ?:?\s{0,3}\(?[\d/]{1,4} ?d\d", re.I | re.M)
TYPES = (
    "aberration|animal|construct|dragon|elemental|fey|giant|monstrous humanoid|humanoid|magical beast|ooze|outsider"
    "|plant|undead|vermin"
)
SIZE_AND_TYPE = re.compile(rf"\b({'|'.join(SIZES)})(?:-size)? ({TYPES})\b", re.I)
DESCRIBED = re.compile(r"^([^\n:()]{2,40}) \((?:Ex|Su|Sp)\):? ?", re.I | re.M)
DESCRIPTION_END = re.compile(r"\n(?:# |[^\n:]{2,45}:|(?<=\.\n)\n)")
IMMUNITIES = "acid|cold|electricity|fire|sonic|poison|sleep|paralysis|fear|disease|petrification|stunning|magic"
ALIGNMENT = re.compile(
    r"(?:(?:always|usually|often) )?((?:lawful|neutral|chaotic) (?:good|neutral|evil)|neutral|[LNC][GNE]|N)\.?", re.I
)


def find_blocks(text: str, fallback: str) -> Iterator[tuple[int, Callable[[], Reading]]]:
    starts = [found.start() for found in HIT_DICE.finditer(text)]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        page = text[start : min(end, start + LONGEST_BLOCK)]
        rows = _rows(page)
        if "ac" not in rows or not ("bab" in rows or "fort" in rows.get("saves", "").lower()):
            continue
        columns = rows["dice"].count("\t") + 1
        above = text[max(0, start - 4000) : start]
        for column, (name, kind) in enumerate(_headers(above, min(columns, MOST_COLUMNS))):
            cells = {key: cell(row, column, columns) for key, row in rows.items()} | {"kind": kind}
            uneven = [row for key, row in rows.items() if cells[key] is None and key not in ("other", "last")]
            yield start, partial(_read, name, cells, uneven, page, fallback)
    for start, name, dragon in find_dragons(text):
        yield start, partial(_read, name, dragon, [], "", fallback)


def _rows(text: str) -> dict[str, str]:
    """Each label's text, with tabs between its columns."""
    text = re.split(r"\n# ", text)[0]
    labels: list[re.Match[str]] = []
    for label in LABEL.finditer(text):
        if labels and label.lastgroup == labels[-1].lastgroup != "other" and label.start() == labels[-1].end():
            continue
        seen = label.lastgroup != "other" and any(label.lastgroup == earlier.lastgroup for earlier in labels)
        if len(labels) > 40 or (labels and (labels[-1].lastgroup == "last" or label.start() - labels[-1].end() > 4000)):
            break
        if not seen:
            labels.append(label)
    rows = {}
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        row = text[label.end() : following.start() if following else len(text)].strip()
        if not following:
            row = re.split(r"(?<!,)(?<! or)(?<! and)\n(?![(+—-]|\d+[,.;]|or |and )", row)[0]
        rows[label.lastgroup or ""] = row[:4000].replace("\n", " ")
    return rows


def _headers(above: str, columns: int) -> list[tuple[str, str]]:
    """Each column's name and its size and type."""
    # An adventure's paragraph may wrap between the name and the Hit Dice.
    above = re.sub(r"(?m)^[^\n:;]{2,60}:[^:]{0,200};\s?\Z", lambda opening: one_line(opening[0]), above)
    lines = [line for line in above.split("\n") if line.strip()]
    kinds = [""] * columns
    # Subtypes may have a row of their own.
    if lines and lines[-1].lstrip().startswith("("):
        lines.pop()
    if lines and (kind := SIZE_AND_TYPE.search(lines[-1]) or re.match(r"(?i)\t?size/type", lines[-1])):
        line = lines.pop()
        kinds = ([""] * columns + line.split("\t"))[-columns:]
        lead = re.split(r"(?i)size ?(?:/|and) ?type|:|\bCR \d", line[: kind.start()])[0].strip("\t ;,")
        if lead and columns == 1:
            return [(lead.removeprefix("# "), line[kind.start() :])]
        if lines and re.fullmatch(r"(?i)size ?(?:/|and) ?type:?", lines[-1]):
            lines.pop()
    return list(zip(column_names("\n".join(lines), columns), kinds, strict=True))


def _read(name: str, found: Mapping[str, str | None], uneven: list[str], page: str, fallback: str) -> Reading:
    cells = {key: (found.get(key) or "").rstrip(";") for key in (*LABELS, "kind")}
    reading = begin("d20", name, fallback)
    for row in uneven:
        reading.warn("a row of its table lacks a cell for each creature, and is kept as text")
        reading.note("Table row", row.replace("\t", " | "))
    if len(re.findall(r"(?i)\d ?hp\)", cells["dice"])) > 1 and len(re.findall(r"(?i)fort", cells["saves"])) > 1:
        raise Unreadable("this table's columns have run together. Paste it with tabs between them, or one at a time")
    kind = SIZE_AND_TYPE.search(cells["kind"])
    reading.need("size", kind and kind[1].lower(), "size")
    reading.put(type=kind and kind[2].lower())
    dice = re.findall(r"(?i)(?<![\d/])(\d{1,3}) ?d\d", cells["dice"])
    reading.put(level=max(1, sum(map(int, dice))))
    hit_points = re.sub(r"(?<=\d),(?=\d{3})", "", cells["dice"])
    reading.put_hp(
        find_number(rf"(?<!\d)({NUMBER}) ?(?:hp|hit points)", hit_points)
        or find_number(rf"(?:\(|hp )({NUMBER})(?!d)", hit_points)
        or leading_number(cells["hp"])
    )
    _armour(reading, cells["ac"])
    reading.need("initiative", leading_number(cells["initiative"]), "initiative")
    reading.put_speed_line(cells["speed"])
    reading.need("bab", leading_number(cells["bab"]), "base attack bonus")
    reading.put_saves(read_saves(cells["saves"]))
    scores = present(**{score: find_number(rf"\b{score} ({NUMBER})", cells["scores"]) for score in SCORES})
    reading.put(scores=scores, fearless=bool(re.search(r"(?i)\bint [-—]", cells["scores"])))
    reading.put(skills=read_skills(cells["skills"]))
    feats = [
        re.sub(r"(?<=[a-z)]) ?\(?B\)?$", "", feat) for _, feat in split_outside_brackets(cells["feats"][:600], ",")
    ]
    reading.put(feats=[feat.rstrip(".") for feat in feats if re.match(r"[^\W\d]", feat) and len(feat) < 60])
    if alignment := ALIGNMENT.fullmatch(ASIDE.sub("", cells["alignment"]).strip()):
        reading.put(alignment=alignment[1].lower())
    put_attacks(reading, cells["attack"], cells["full"], cells["space"])
    _specials(reading, f"{cells['special_attacks']}, {cells['qualities']}", page)
    return reading


def _armour(reading: Reading, text: str) -> None:
    reading.need("ac", leading_number(re.sub(r"(?i)^AC ", "", text)), "Armor Class")
    first, *others = split_outside_brackets(text, r"\bor\b")
    reading.put(shield=bool(re.search(r"(?i)shield|buckler", first[1])))
    if others:
        reading.warn("it has several Armor Classes, and the first is used")
        reading.note("Armor Class", text)


def _specials(reading: Reading, text: str, page: str) -> None:
    described = _descriptions(page, reading.unit["name"])
    in_immunities = False
    for _, special in split_outside_brackets(text, "[,;]"):
        listed = re.fullmatch(rf"(?i)(immun\w+ to )?(?:and )?((?:{IMMUNITIES})(?: and (?:{IMMUNITIES}))?)", special)
        in_immunities = bool(listed and (listed[1] or in_immunities))
        if listed and in_immunities:
            reading.put(immunities=reading.unit.get("immunities", []) + listed[2].lower().split(" and "))
        elif re.search(r"\w", special):
            if dr := find_number(rf"^(?:damage reduction|DR) ({NUMBER})", special):
                reading.put(dr=dr)
            known = [name for name in described if special.lower().startswith(name)]
            reading.note(special[:1].upper() + special[1:], described.pop(max(known, key=len)) if known else "")


def _descriptions(page: str, creature: str) -> dict[str, str]:
    """Special abilities by name. Those under the creature's own heading come before the general ones."""
    own = page.lower().find(f"\n# {creature.lower()}\n")
    text = page[own:] + "\n\n" + page if own >= 0 else page
    described: dict[str, str] = {}
    for heading in islice(DESCRIBED.finditer(text), 200):
        end = DESCRIPTION_END.search(text, heading.end(), heading.end() + 3000)
        described.setdefault(heading[1].lower(), text[heading.end() : end.start() if end else heading.end() + 3000])
    return described
