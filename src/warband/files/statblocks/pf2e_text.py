"""Pathfinder stat blocks pasted from a book or a web page, in lines or all run together."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from warband.files.statblocks import pf2e
from warband.files.statblocks.pf2e_abilities import add_ability
from warband.files.statblocks.pf2e_headings import COST, TITLE_AT_END, sections, with_glyphs
from warband.files.statblocks.plain import one_line, title_above
from warband.files.statblocks.reading import (
    NUMBER,
    SCORES,
    SIGNED,
    SIZES,
    Reading,
    begin,
    find_number,
    read_saves,
    read_skills,
)

LONGEST_BLOCK = 30_000
# In this order and with no hit points between, these mark the second edition.
DEFENCES = re.compile(
    rf"\bAC:?\s?(?P<ac>{NUMBER})(?P<other_ac>(?:(?!\bhp\b|\bAC:?\s?\d|flat-?footed \d).){{0,200}}?)"
    rf"\b(?P<saves>Fort(?:itude)?:?\s?{SIGNED}.{{0,100}}?\bRef(?:lex)?:?\s?{SIGNED}.{{0,100}}?\bWill:?\s?{SIGNED})"
    rf"(?:(?P<other_saves>.{{0,300}}?)\bHP:?\s?(?:\([^()]{{1,30}}\)\s)?(?P<hp>\d{{1,2}},\d{{3}}\b|{NUMBER}))?",
    re.I | re.S,
)
PERCEPTION = re.compile(rf"\bPerception:?\s?({SIGNED})", re.I)
LEVEL = re.compile(r"(?:Creature|CREATURE|\bNPC|\bcreature(?= -?\d\d?\n))\s(-?\d\d?)(?!\d|\s?(?:feet|-foot|d\d))")
SOURCE = re.compile(r"\sSource\s", re.I)
MODIFIERS = re.compile(r"[,;\s]{0,3}".join(rf"{score}:?\s?({SIGNED})" for score in SCORES), re.I)
FEET = rf"(?:(?:fly|swim|climb|burrow)\s)?{NUMBER}\s?(?:feet|ft\b\.?)(?:\s\([^()]{{0,80}}\))?"
SPEED = re.compile(
    rf"(?<![a-z] )\b(?i:Speed:?\s(?P<speeds>{FEET}(?:[,;]\s{FEET}){{0,5}}))"
    r"(?P<more>[,;](?:\s[a-z'-]{1,30}\b,?){1,12})?"
)
ASIDE = r"(?:\s?\((?P<aside>[^()]{0,200})\))?"
AMOUNT = re.compile(
    rf"\s?(?P<name>[^\W\d_](?:(?!(?<=[a-z])\s[A-Z][a-z]+\s[A-Z(])(?:[^\W\d_]|[\s'-])){{1,40}}?)(?:\s(?P<amount>{NUMBER})|(?=,)){ASIDE}(?P<comma>,)?"
)
IMMUNITIES = re.compile(
    r"\b(?i:Immunities):?\s(?P<list>\w(?:[a-z' -]|,\s|\([^()]{0,80}\)"
    r"|\n(?=[a-z]{1,20}(?: [a-z]{1,20})?(?:[,;\n]|$)))*+)"
)
HP_DETAILS = re.compile(
    r"(?:[\s,;]{0,3}(?:\([^()]{0,200}\)|(?i:thresholds?:?|hardness|regeneration|fast healing"
    r"|(?:void|negative) healing)|\d{1,5}\b)){0,20}"
)
STRIKE = re.compile(
    rf"(?P<name>.{{1,80}}?) ?(?P<bonus>{SIGNED})(?:/[+-]\d+){{0,2}}(?: ?\[[^\[\]]{{0,20}}\])?"
    r"(?: ?\((?P<traits>(?:[^()]|\([^()]{0,80}\)){0,400})\))? ?[,;]? (?:Damage|Effect):? (?P<damage>.*)",
    re.I,
)


def find_blocks(text: str, fallback: str) -> Iterator[tuple[int, Callable[[], Reading]]]:
    found = [block for block in DEFENCES.finditer(text) if block["hp"] or _has_perception(text, block)]
    starts = [_start(text, found[index - 1].end() if index else 0, block.start()) for index, block in enumerate(found)]
    for index, block in enumerate(found):
        end = starts[index + 1] if index + 1 < len(found) else len(text)
        yield (
            block.start(),
            partial(_read, text[starts[index] : block.start()], block, text[block.end() : end], fallback),
        )


def _has_perception(text: str, block: re.Match[str]) -> bool:
    return bool(PERCEPTION.search(text, max(0, block.start() - 4000), block.start()))


def _start(text: str, earliest: int, defences: int) -> int:
    """Where a creature's name is, which ends the creature before it."""
    earliest = max(earliest, defences - LONGEST_BLOCK)
    perceptions = list(PERCEPTION.finditer(text, earliest, defences))
    end = perceptions[0].start() if perceptions else defences
    levels = list(LEVEL.finditer(text, earliest, end))
    marks = levels or list(SOURCE.finditer(text, earliest, end))
    mark = marks[-1].start() if marks else end
    lead = text[earliest:mark].rstrip()
    line = lead.rpartition("\n")[2]
    if mark == end and (name := title_above(lead)):
        return earliest + lead.rindex(name)
    # Run-together text has the lore and the Recall Knowledge DCs before the name.
    line = re.split(r"(?i)\bDC \d+ ", line[-200:])[-1]
    if len(line) > 60:
        line = re.split(r"[.!?\"] ", line)[-1]
        line = title[0] if len(line) > 60 and (title := TITLE_AT_END.search(line)) else line
    return earliest + len(lead) - len(line)


def _read(head: str, defences: re.Match[str], tail: str, fallback: str) -> Reading:
    head, tail = _unwrapped(head), _unwrapped(tail[:LONGEST_BLOCK])
    perception = PERCEPTION.search(head)
    title = head[: perception.start()] if perception else head
    level = LEVEL.search(title)
    name = re.split(r"(?i)\n| Source\s", title[: level.start()] if level else title)[0].strip("#:,-—( ")
    reading = begin("pf2e", name.title() if name.isupper() else name, fallback)
    if not (re.search("[a-z]", uncosted := COST.sub("", tail)) and re.search("[A-Z]", uncosted)) and len(tail) > 200:
        reading.warn("its text is all in one letter case, which hides where abilities start, so check them")
        head, tail = head.lower(), tail.lower()
    if not COST.search(tail) and re.search(r"(?i)\bbasic\s(?:fort|ref|will)", tail):
        reading.warn("its action symbols were lost in copying. Type each cost, such as [two-actions], after its name")
    reading.need("level", int(level[1]) if level else None, "level")
    # A web page's traits are pasted with nothing between them.
    trait_line = re.split(r"(?i)\bsource\b", title[level.end() if level else len(name) :])[0]
    traits = re.findall("|".join((*SIZES[2:-1], "troop", "mindless")), trait_line.lower())
    if re.search(r"(?i)\btroop\s(?:defenses|movement)|\bthresholds?:?\s\d", tail):
        traits.append("troop")
    pf2e.put_traits(reading, traits)
    reading.need("perception", find_number(PERCEPTION.pattern, head), "Perception")
    reading.put(ac=int(defences["ac"]))
    reading.note_any("AC", defences["other_ac"].strip(",; \n"))
    reading.put_hp(int(defences["hp"].replace(",", "")) if defences["hp"] else None)
    reading.put_saves(read_saves(defences["saves"]))
    reading.note_any("Saves", (defences["other_saves"] or "").strip(",; \n"))
    pf2e.put_thresholds(reading, [one_line(re.split(r"\bSpeed\b", tail)[0][:600])])
    speed = SPEED.search(tail) or SPEED.search(re.sub(r"(?<=[a-z]) (?=Speed)", "\n", tail))
    reading.put_speed_line(one_line(speed["speeds"]) if speed else "")
    if speed:
        modes = re.findall(r"([a-z]+)\s(\d{1,3})\b", speed["speeds"].lower())
        pf2e.put_other_speeds(reading, {mode: int(feet) for mode, feet in modes})
        reading.note_any("Movement", re.sub(r"(?i)troop\smovement", "", speed["more"] or "").strip(",; \n"))
    middle, bottom = (tail[: speed.start()], tail[speed.end() :]) if speed else (tail, "")
    parts = [_before_defences(reading, head), _after_hp(reading, middle), bottom]
    for part in parts:
        _abilities(reading, part)
    return reading


def _unwrapped(text: str) -> str:
    text = re.sub(r" ?-{3,} ?", "\n", text.replace("\t", " "))
    # Links leave a space beside them.
    return re.sub(r"\n+", "\n", re.sub(r" (?=[,;.)])|(?<=\() ", "", with_glyphs(text)))


def _before_defences(reading: Reading, head: str) -> str:
    """Reads the skills and modifiers, and returns the abilities under them."""
    if skills := re.search(r"(?is)\bSkills:?\s(.{0,800}?)(?:\bStr:?\s?[+-]|$)", head):
        reading.put(skills=read_skills(one_line(skills[1])))
    modifiers = MODIFIERS.search(head)
    if not modifiers:
        return ""
    values = [int(value.replace(" ", "")) for value in modifiers.groups()]
    pf2e.put_modifiers(reading, dict(zip(SCORES, values, strict=True)))
    return head[modifiers.end() :].strip()


def _after_hp(reading: Reading, text: str) -> str:
    """Reads the rest of the hit point line, and returns the abilities after it."""
    if pool := re.search(r"\bHP\s\((?:.|\n(?=[a-z\d]|Immun|Weak|Resist))*+", text):
        reading.warn("it has several pools of hit points, and the first is used")
        reading.note("HP", pool[0])
        text = text.replace(pool[0], "")
    details = next(HP_DETAILS.finditer(text))
    if re.search(r"(?i)healing|regeneration|hardness", details[0]):
        reading.note("HP", details[0].strip(",; \n"))
    text = text[details.end() :]
    for key, label in (("weaknesses", "Weakness(?:es)?"), ("resistances", "Resistances?")):
        if heading := re.search(rf"(?:(?:^|(?<=[\n;]))\s?(?i:{label})|\b{label}):?\s", text[:1500]):
            at = heading.end()
            while entry := AMOUNT.match(text, at):
                amount = int(entry["amount"]) if entry["amount"] else None
                pf2e.add_amount(reading, key, one_line(entry["name"]), amount, one_line(entry["aside"] or ""))
                at = entry.end()
                if not entry["comma"]:
                    break
            text = f"{text[: heading.start()]}\n{text[at:]}"
    if immunities := IMMUNITIES.search(text[:1500]):
        pf2e.put_immunities(reading, re.sub(r"\([^()]*\)", "", immunities["list"]).split(","))
        text = f"{text[: immunities.start()]}\n{text[immunities.end() :]}"
    return re.sub(r"Troop Defenses (?=[A-Z])", "Troop Defenses\n", text.lstrip(",; \n"))


def _abilities(reading: Reading, text: str) -> None:
    # A Strike's cost is often lost in copying, and is always one action.
    text = re.sub(r"(?im)^(melee|ranged):? (?=[^\[.,\n]{1,60}?[+-] ?\d+[\s,/(])", r"\1 [one-action] ", text.strip())
    for name, cost, body in sections(text):
        strike = STRIKE.match(body) if name.lower() in ("melee", "ranged") else None
        if strike:
            bonus, ranged = int(strike["bonus"].replace(" ", "")), name.lower() == "ranged"
            pf2e.add_strike(reading, strike["name"], bonus, strike["traits"] or "", strike["damage"], ranged=ranged)
        elif name:
            add_ability(reading, name, cost, body)
        elif body.lower().startswith("items "):
            reading.note("Items", body[len("items ") :])
        else:
            reading.note_any("Other", body)
