"""B/X stat blocks: Old-School Essentials pages, labelled lines, and the one-line blocks of old modules."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from warband.core.dice import parse_dice
from warband.files.statblocks.basic_attacks import put_attacks
from warband.files.statblocks.basic_tables import attack_bonus, class_attack_bonus, class_saves
from warband.files.statblocks.damage import DICE, formula
from warband.files.statblocks.plain import MOST_COLUMNS, cell, column_names, one_line, title_above
from warband.files.statblocks.reading import NUMBER, Reading, Unreadable, begin, find_number, leading_number
from warband.rules.basic.tables import PIVOT, SAVE_NAMES

LABELS = {
    "ac": r"Armou?r Class|[AD]?AC(?=[:\s]{0,3}-?\d)",
    "dice": r"Hit Dice|HD(?=[:\s]{0,3}[<\d])",
    "hp": r"(?:Hit Points|hps?)(?=[:\s]{0,3}\d)",
    "attacks": r"(?:No\. of |# ?)?(?:Attacks?|Att|Atk)|# ?AT|AT(?=:? \d)",
    "damage": r"Damage(?:/Attack)?|Dmg|Dam|DG|D(?=:?\s(?!\d\d?,? W ?\d)(?:\d|d\d|by |weapon))"
    r"|(?<=[;,] )(?-i:D(?= [a-z]))",
    "thac0": r"THAC[0OØ]",
    "bonus": r"(?:AB|Attack Bonus|To[ -]Hit)(?=[:\s]{0,3}[+-])",
    "move": r"Movement|Move|MV",
    "saves": r"Saving Throws?|Saves?(?: As)?(?! v)|SV",
    "morale": r"Morale|ML",
    "special": r"Special(?: Attacks| Defenses)?|SA|SD",
    "level": r"Level(?=:? \d)",
    "other": r"Alignment|AL|XP|Number Appearing|No\. (?:Appearing|Enc\.)|NA|Treasure(?: Type)?|TT|Hoard Class|CL/XP"
    r"|Init(?=:? [+-]\d)",
}
LABEL = re.compile(
    r"(?:^(?:- )?|(?<=[;,(\[])|(?<=[;,:.—\t-]\s)|(?<=[\t—])"
    r"|(?<=\s)(?=(?-i:AC|HD|hp|#AT|Att|MV|ML|SV|AL|XP|THAC|Save [A-Z]|(?<!Save )D \d)|[a-z. ]{2,16}:))"
    rf"(?:{'|'.join(f'(?P<{key}>{label})' for key, label in LABELS.items())})(?![a-z),;])\.?(?: ?:)?\s{{0,2}}",
    re.I | re.M,
)
LONGEST_VALUE = 200
MOST_TRAITS = 50
ANOTHER_GAME = re.compile(
    r"(?i)flat-?footed|\bFort(?:itude)?:? ?[+-]\d|\bChallenge \d|\bInitiative [+-]\d+ \(|\bMelee Weapon Attack"
)
HIT_DICE = re.compile(
    r"(?P<dice>\d{1,3})(?:d8)?(?:(?P<part>/[248]\b(?!/))|(?P<extra> ?[+-] ?\d\d?\b)|(?P<range> to | or | ?/))?"
)
MODES = re.compile(r"(?i)fly|flying|swim|water|burrow|climb|glid|web")
SAVE_ROW = re.compile(r"[ ,;]{0,2}".join(rf"{name[0]} ?(\d\d?)" for name in SAVE_NAMES), re.I)
SAVE_AS = re.compile(
    r"(?i)(?:as )?(?:(?P<normal>N[MH]|normal)\b|(?P<initial>[FCMTDEH])[a-z-]{0,10}(?: user)?:? ?(?P<level>\d\d?)\b)"
)
# Modules give a character `AC 5; F2; hp 9`, with no Hit Dice.
CLASS_AND_LEVEL = re.compile(r"[;,] ?(MU|[FCTMDEH]) ?(\d\d?)$")
TRAIT = re.compile(r"(?m)^(?:[^\w\s]{1,2} ?)?([^\n:.]{2,50}): (.{1,2000})")


class Block:
    """A run of labelled values, which ends where a label repeats or other text comes between."""

    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.values: dict[str, str] = {}

    def is_creature(self) -> bool:
        numbered = {key for key, value in self.values.items() if re.match(r"<?-?\d", value)}
        armed = "ac" in self.values or {"attacks", "morale"} <= self.values.keys()
        return armed and len(self.values) > 2 and not numbered.isdisjoint(("dice", "hp"))


def find_blocks(text: str, fallback: str) -> Iterator[tuple[int, Callable[[], Reading]]]:
    blocks = [block for block in _blocks(text) if block.is_creature()]
    for index, block in enumerate(blocks):
        if ANOTHER_GAME.search(text, block.start, block.end + 40):
            yield block.start, _refuse
            continue
        above = text[max(blocks[index - 1].end if index else 0, block.start - 4000) : block.start]
        end = text.rfind("\n", 0, blocks[index + 1].start) if index + 1 < len(blocks) else len(text)
        below = text[block.end : min(max(end, block.end), block.end + 10_000)].split("\n# ")[0].lstrip(".)] ")
        columns = min(MOST_COLUMNS, *(block.values.get(key, "").count("\t") + 1 for key in ("ac", "dice")))
        for column, name in enumerate(column_names(above, columns) if columns > 1 else [_name(above)]):
            # A row with one cell holds for them all.
            values = {key: cell(row, column, columns) or one_line(row) for key, row in block.values.items()}
            yield block.start, partial(_read, name, values, below, fallback)


def _refuse() -> Reading:
    raise Unreadable(
        "this stat block is of another game, or of a later layout than the 3.5 SRD's, which Warband does not read"
    )


def _blocks(text: str) -> Iterator[Block]:
    block = Block(0)
    last: re.Match[str] | None = None
    for label in [*LABEL.finditer(text), None]:
        start = label.start() if label else len(text)
        if last is not None:
            key = last.lastgroup or ""
            value = text[last.end() : min(start, last.end() + LONGEST_VALUE + 1)]
            depth, closed = _brackets(value)
            # A label inside a value's brackets is part of that value, as in `XP 10 (leader: AC 5)`.
            opens_block = label and label.lastgroup == "ac" and value.endswith(("(", "[")) and "ac" in block.values
            if label and depth and not opens_block and len(value) <= LONGEST_VALUE and not value.endswith("\n"):
                continue
            following = label.lastgroup if label else None
            repeats = following not in ("other", "special") and (following in block.values or following == key)
            # Loose words before a creature's first number belong to something else.
            adrift = "\n" in value.strip() and not block.values.keys() & {"ac", "dice"} and key not in ("ac", "dice")
            ends = not label or repeats or adrift or closed is not None or len(value) > LONGEST_VALUE
            if ends := ends or bool(re.search(r"\n(?:# |---)", value)):
                value = _last_value(value[:closed])
            block.values.setdefault(key, value.strip(",;. \t\n"))
            block.end = last.end() + len(value)
            if ends:
                yield block
                last = None
        if last is None:
            block = Block(start)
        last = label


def _brackets(text: str) -> tuple[int, int | None]:
    """How many brackets the text leaves open, and where it closes one that it did not open."""
    depth = 0
    for bracket in re.finditer(r"[()\[\]]", text):
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0:
            return 0, bracket.start()
    return depth, None


def _last_value(text: str) -> str:
    """A block's last value runs to the end of its line or sentence."""
    end = re.search(r"(?<![,×/])\n(?![(\[])|\. (?=[A-Z])", text)
    return text[: end.start()] if end else text


def _name(above: str) -> str:
    earlier, _, line = above.removesuffix("\n(").rstrip(" \t").rpartition("\n")
    line = re.sub(r"^(?:# |[\W_]+|\d{1,3}[a-z]?[.)] )+", "", line[-200:]).rstrip("([:;,.—- \t")
    if not line:
        line = title_above(earlier)
    elif len(line.split()) > 6 or re.search(r"\b[a-z]+ \d+ [a-z]", line):
        # In a room's description the name follows a number or an article.
        line = re.split(r"(?i)[.:;] |\b(?:an?|the|are|is|by) | (?=\d+ )", line)[-1]
    return re.sub(r"(?i)^and (?:an? |the |their |its )?", "", line)


def _read(name: str, values: dict[str, str], below: str, fallback: str) -> Reading:
    if "ac" not in values:
        raise Unreadable("this stat line has no Armour Class that can be read")
    values = dict.fromkeys(LABELS, "") | values
    counted = re.fullmatch(r"(\d[\dd+-]{0,6}) ?[x×]? (.+)|(.+?) ?\((\d[\dd+-]{0,6})\)", name)
    reading = begin("basic", counted[2] or counted[3] if counted else name, fallback)
    reading.note_any("Number", counted[1] or counted[4] if counted else "")
    before_class = "ac" if CLASS_AND_LEVEL.search(values["ac"]) else "move"
    if classed := CLASS_AND_LEVEL.search(values[before_class]):
        values[before_class], values["level"] = values[before_class][: classed.start()], classed[2]
        values["saves"] = values["saves"] or classed[1] + classed[2]
    _armour(reading, values["ac"])
    hit_dice, extra_hp = _hit_points(reading, values["dice"] or values["level"], values["hp"])
    bonus = find_number(rf"\[ ?([+-]? ?{NUMBER}) ?\]", values["thac0"])
    if bonus is None:
        thac0 = find_number(rf"(?<![\d+-])({NUMBER})", values["thac0"])
        bonus = leading_number(values["bonus"]) if thac0 is None else PIVOT - thac0
    if bonus is None:
        bonus = class_attack_bonus(classed[1][0].lower(), hit_dice) if classed else attack_bonus(hit_dice, extra_hp)
        reading.warn(f"it has no THAC0, so it has {bonus:+d} to hit by its {'level' if classed else 'Hit Dice'}")
    reading.put(to_hit=bonus)
    _movement(reading, values["move"], ascending=bool(re.match(r"(?:1[1-9]|2\d)(?! ?[\[/])", values["ac"])))
    _saves(reading, values["saves"], hit_dice)
    morale = leading_number(values["morale"])
    if morale is not None and 2 <= morale <= 12:
        reading.put(morale=morale)
    else:
        reading.warn("it has no morale score from 2 to 12, so it never checks morale")
    if values["morale"] != str(reading.unit.get("morale")):
        reading.note_any("Morale", values["morale"])
    put_attacks(reading, values["attacks"], values["damage"], bonus)
    reading.note_any("Special", values["special"])
    for trait, text in TRAIT.findall(below)[:MOST_TRAITS]:
        reading.note(trait, text)
    return reading


def _armour(reading: Reading, text: str) -> None:
    both = re.match(r"(-?\d\d?) ?(?:\[ ?(-?\d\d?) ?\]|[(/](\d\d)\b\)?)", text)
    # Round brackets also hold an unarmoured AC, so there the two must add up as twins do.
    if both and (both[2] or int(both[1]) + int(both[3]) in (PIVOT, PIVOT + 1)):
        first, second = int(both[1]), int(both[2] or both[3])
        ac: int | None = first if first > 10 and second < 10 else second
        rest = text[both.end() :]
    else:
        ac = leading_number(text)
        rest = text.lstrip("+-0123456789")
        if ac is not None and ac <= 10:
            reading.warn(f"AC {ac} is read as descending, which is {PIVOT - ac} ascending")
            ac = PIVOT - ac
        elif ac is not None:
            reading.warn(f"AC {ac} is read as ascending")
    reading.need("ac", ac, "Armour Class")
    if rest.strip():
        reading.note("Armour Class", text)
        if ac is not None and re.search(r"\d", rest):
            reading.warn("it has several Armour Classes, and the first is used")


def _hit_points(reading: Reading, text: str, listed: str) -> tuple[int, int]:
    """Sets `hp` and `level`, and returns the Hit Dice and the hit points added to them."""
    dice = None if re.match(rf"(?i)(?:{DICE}|[\d-]+) ?h(?:p|it)", text) else HIT_DICE.match(text)
    count, extra = (int(dice["dice"]), int((dice["extra"] or "0").replace(" ", ""))) if dice else (0, 0)
    fraction = dice and count == 1 and dice["part"]
    # `1-1` takes a hit point off; `3-7` is a range.
    ranged = dice and not fraction and (dice["range"] or dice["part"] or -extra > count)
    if ranged:
        reading.warn(f"its Hit Dice vary, and the lowest, {count}, are used")
        reading.note("Hit Dice", text)
        extra = 0
    level = 0 if fraction else count
    reading.need("level", level if text else None, "Hit Dice")
    printed = re.search(
        rf"(?i)(?:^|[(\[])({DICE}|\d+-\d+|{NUMBER})(?:[ /,]{{1,3}}\d+){{0,20}}"
        rf" ?(?:hp|hit points?)( per\b)?",
        text,
    )
    listed = listed or "".join(re.findall(r"(?i)\bhp:? ?(\d[^()]*)", text)[:1])
    hp = leading_number(listed)
    if hp is not None and re.match(r"\d+(?:,| and|/) ?\d", listed):
        reading.warn(f"it lists hit points for several creatures, and the first, {hp}, is used")
        reading.note("Hit points", listed)
    elif hp is None and printed:
        hp = _average(printed[1]) * (count if printed[2] else 1)
    elif hp is None and dice:
        hp = max(1, int(4.5 / int(fraction[1:])) if fraction else int(4.5 * count) + extra)
        reading.warn(f"it has no hit points, so the average for its Hit Dice, {hp}, is used")
    reading.put_hp(hp)
    return level, extra


def _average(text: str) -> int:
    if spread := re.fullmatch(rf"({NUMBER})-({NUMBER})", text):
        return (int(spread[1]) + int(spread[2])) // 2
    return int(parse_dice(formula(text)).mean)


def _movement(reading: Reading, text: str, *, ascending: bool) -> None:
    """`120' (40')` is feet a turn and then feet a round, which a fight uses."""
    speeds: dict[str, int] = {}
    for piece in re.split(r"(?i)[/,;]| or |(?<=[)'\"]) (?=(?:in )?[a-z]{3,9} \(?\d)", text):
        mode = found[0].lower() if (found := MODES.search(piece)) else ""
        if not mode and speeds:
            mode = "other"
        feet = find_number(rf"\( ?({NUMBER}) ?(?:'|ft\.?|feet)? ?\)", piece)
        single = re.search(rf"(?<![\d(])({NUMBER}) ?('|ft|feet)?", piece)
        rate = int(single[1]) if single else 0
        # Games with only ascending AC give feet a round, and put a turning distance in the brackets.
        by_round = ascending and rate < 90 and feet != rate // 3
        if single and (feet is None or by_round):
            # Inches are tens of feet a turn. A rate that is small or no multiple of 3 is already by the round.
            if not single[2] and rate <= 24:
                feet = rate * 10 // 3
            else:
                feet = rate if by_round or rate < 60 or rate % 3 else rate // 3
            if not speeds:
                reading.warn(f"its movement, {piece.strip()}, is read as {feet} feet a round")
        if feet is not None:
            speeds.setdefault(mode, feet)
    reading.put_speeds({"": 0} if text.lower() in ("none", "nil") else speeds, text)


def _saves(reading: Reading, text: str, hit_dice: int) -> None:
    if row := SAVE_ROW.search(text):
        saves = tuple(map(int, row.groups()))
    elif named := SAVE_AS.match(text):
        saves = class_saves("n", 0) if named["normal"] else class_saves(named["initial"].lower(), int(named["level"]))
    else:
        saves = class_saves("f", hit_dice)
        reading.warn("its five saves are not given, so it saves as a fighter of its Hit Dice")
        reading.note_any("Saves", text)
    reading.put(saves=dict(zip(SAVE_NAMES, saves, strict=True)))
