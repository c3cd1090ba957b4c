"""Pathfinder abilities, from prose to area, save and damage. Every format first writes its costs as ACTIONS does."""

import re

from warband.files.statblocks.damage import VARYING, Part, count_damage, read_damage, sole_type, written
from warband.files.statblocks.reading import NUMBER, Entry, Reading, find_number, present

ACTIONS = {1: "[one-action]", 2: "[two-actions]", 3: "[three-actions]"}
COSTS = {glyph: cost for cost, glyph in ACTIONS.items()}
GLYPH = r"\[(?:one-action|two-actions|three-actions)\]"
COST_RANGE = re.compile(rf"{GLYPH} (?:to|or) {GLYPH}")
ROW = re.compile(rf"({GLYPH})[ :]*(?:\([^()]{{0,80}}\) )?(?:damage:? )?", re.I)
SAVE = r"(fort(?:itude)?|ref(?:lex)?|will)\b"
# The save and its DC come in either order.
SAVES = (
    re.compile(rf"\bDC ?(?P<dc>{NUMBER}),? (?P<basic>basic )?(?P<save>{SAVE})(?P<late> basic)?", re.I),
    re.compile(
        rf"\b(?P<basic>basic )?(?P<save>{SAVE})(?P<late> basic)?(?: save| saving throw)?"
        rf"(?:,| with a| against)? \(?DC ?(?P<dc>{NUMBER})",
        re.I,
    ),
)
AREA = re.compile(
    rf"(?<!\d)({NUMBER})[- ]{{1,2}}(?:foot|feet|ft\.?)[- ](?:radius |long )?(burst|emanation|cone|line)\b", re.I
)
SHRINKS = re.compile(r"\b(?:reduced to|occupies|down to|has) (?:\d{1,2}|two|three|eight) (?:or \w+ )?(?:seg|squ)", re.I)
WITHIN = rf"(?:within|range of) ({NUMBER})[ -](?:feet|foot|ft)"
WHOM = r"(?:enem(?:y|ies)|creatures?|foes?|targets?|opponents?)"
MANY = re.compile(rf"\b(?:(?:each|all|any|every) (?:[\w-]+ ){{0,3}}{WHOM}|enemies|creatures|foes|everyone)\b", re.I)
ONE = re.compile(r"\b(?:(?:single|one|an?) (?:[\w-]+ ){0,2}(?:enemy|creature|foe|target)|the target)\b", re.I)
PASSES = re.compile(r"\b(?:mov|pass)\w{0,3} through|\btrampl|\boverrun", re.I)
OUTCOMES = re.compile(r"\bsuccess|\bsucceed|\bfail|\bor take", re.I)
RECHARGE = r"\bagain for|\bcan(?:'t|not) use [^.]{1,60} for \d"
LIMITS = re.compile(rf"{RECHARGE}|\brecharge|\bRequirements?\b|\bper (?!round)(?:\d+ )?(?:minute|hour|day)", re.I)
RIDERS = re.compile(
    r"\bfail|persistent|bleed|\bplus [a-z]|\bstrides?\b|\bflies\b|\bmove|\bbonus|\bpenalty|\beither\b|to the troop"
    r"|\bcan hear|\bnon-|\bliving\b|\bpush|\bprone|\bmust succeed|\binstead"
    r"|gains?\b|\bheal|\bbecomes?\b|\bwide\b|\bunless\b|\bif\b|\b(?:frightened|sickened|slowed|stunned|drained)",
    re.I,
)
ACCOUNTED = re.compile(r"^\[|\d|depend|number of actions|reduced", re.I)
DOUBLE_MOVE = re.compile(r"[\w' -]{1,60} (Step|Stride)s? (?:up to |5 feet )?(twice|two times|three times)\.?", re.I)
# The troop rules play these.
BUILT_IN = ("troop defenses", "troop movement", "form up")


def add_ability(reading: Reading, name: str, cost: int | None, text: str) -> None:
    """`cost` is None for reactions, free actions and passive abilities, which stay text."""
    if name.lower() in BUILT_IN:
        return
    if cost and (move := DOUBLE_MOVE.fullmatch(text)):
        times = 3 if move[2].lower() == "three times" else 2
        reading.add("abilities", {"name": name, "actions": cost, f"{move[1].lower()}s": times})
    elif not cost and re.search(r"ignores? difficult terrain[^.]{0,80}(?:crowds|narrow)", text, re.I):
        reading.put(ignores=[kind for kind in ("crowd", "narrow") if kind in text.lower()])
    elif not (cost and _add_attack(reading, name, cost, text)):
        reading.note(name, text)


def _add_attack(reading: Reading, name: str, cost: int, whole: str) -> bool:
    """Adds the ability if it deals damage against a basic save. True if that is all that it does."""
    text = COST_RANGE.sub("", whole).strip()
    effect = re.split(r"\bEffect\b:? ", text, maxsplit=1)[-1]
    prose, *rows = ROW.split(effect)
    by_actions = {
        COSTS[glyph.lower()]: parts
        for glyph, row in reversed(list(zip(rows[::2], rows[1::2], strict=True)))
        if (parts := read_damage(row.strip(), leads=row[:1].isdigit()))
    }
    sentences = re.split(r"(?<=[.!?]) ", " ".join([prose, *rows[1::2]]))
    # The damage that the save is against is most often in the same sentence.
    beside_save = read_damage(next(filter(_save, sentences), ""))
    damage = dict(sorted(by_actions.items())) or {
        cost: beside_save or read_damage(effect) or _strike_damage(reading, name, effect)
    }
    full_strength = [sentence for sentence in sentences if not SHRINKS.search(sentence) or _save(sentence)]
    area = _area(full_strength)
    save = _save(effect) or _glossary_save(name, effect)
    if not save or not all(damage.values()) or VARYING in effect:
        return False
    kind, dc, basic = save
    if not basic:
        if not (by_actions or ("size" in area and not OUTCOMES.search(effect))):
            return False
        reading.warn(f"the save against {name} is not called basic, and is played as one")
    guessed = not area or (area["shape"] == "burst" and "range" not in area)
    if guessed:
        area = _nearest_area(reading, name, effect, area)
    if area["shape"] != "single":
        area |= _small_size([sentence for sentence in sentences if SHRINKS.search(sentence)], area["size"])
    limited = bool(LIMITS.search(text))
    if limited:
        reading.warn(f"{name} has a requirement or a limit on its use, which is left to the GM")
    if len(AREA.findall(" ".join(full_strength))) > 1:
        reading.warn(f"{name} names several areas, and the first is used")
    played = [part for parts in damage.values() for part in parts]
    if unplayed := count_damage(effect) > len(played):
        reading.warn(f"{name} names more damage than is played, so check it")
    shared = sole_type(played)
    once = bool(re.search(rf"once per (?:round|turn|day|hour|\d* ?minute)|{RECHARGE}", text, re.I))
    formulas = {actions: written(parts, shared) for actions, parts in damage.items()}
    reading.add(
        "abilities", present(name=name, save=kind, dc=dc, **area, once_per_round=once, type=shared, damage=formulas)
    )
    more = RIDERS.search(effect) or not all(ACCOUNTED.search(sentence) for sentence in sentences[1:] if sentence)
    return not (guessed or limited or unplayed or more or not basic)


def _save(text: str) -> tuple[str, int, bool] | None:
    """The first basic save, or else the first of any kind."""
    found = [match for pattern in SAVES for match in pattern.finditer(text)]
    if not found:
        return None
    first = min(found, key=lambda match: (not (match["basic"] or match["late"]), match.start()))
    save = first["save"].lower()
    return "ref" if save[0] == "r" else save[:4], int(first["dc"]), bool(first["basic"] or first["late"])


def _glossary_save(name: str, text: str) -> tuple[str, int, bool] | None:
    """Books print only the DC of these two, since the glossary gives the save."""
    save = {"trample": "ref", "constrict": "fort"}.get(name.lower().removeprefix("greater "))
    dc = find_number(rf"\bDC ({NUMBER})", text)
    return (save, dc, True) if save and dc else None


def _strike_damage(reading: Reading, name: str, text: str) -> list[Part]:
    """Trample names the Strike whose damage it deals: `Medium or smaller, hoof, DC 20`."""
    named = text.lower().split(", ")[1:2] if name.lower() == "trample" else []
    for strike in reading.unit.get("attacks", []):
        if strike["name"].lower() in named:
            return read_damage(f"{strike['damage']} {strike.get('type', '')}".strip(), leads=True)
    return []


def _area(sentences: list[str]) -> Entry:
    for index, sentence in enumerate(sentences):
        if drawn := AREA.search(sentence):
            shape = drawn[2].lower()
            area = {"shape": shape, "size": int(drawn[1])}
            if shape == "burst":
                nearest_first = " ".join([sentence[drawn.end() :], sentence, *sentences[index + 1 :], *sentences])
                away = find_number(rf"({NUMBER}) feet away(?! from)", sentence)
                return present(**area, range=find_number(WITHIN, nearest_first) or away)
            return present(**area, enemies_only=_spares_friends(sentence))
    for sentence in sentences:
        reach = find_number(WITHIN, sentence)
        if reach is None and re.search(r"\badjacent\b", sentence, re.I) and not PASSES.search(sentence):
            reach = 5
        many, one = MANY.search(sentence), ONE.search(sentence)
        if reach and many and not (one and one.start() < many.start()):
            return present(shape="emanation", size=reach, enemies_only=_spares_friends(sentence))
        if reach and one and not any(MANY.search(other) and _save(other) for other in sentences):
            return {"shape": "single", "range": reach}
    return {}


def _spares_friends(sentence: str) -> bool:
    whom = [found[0].lower() for found in MANY.finditer(sentence)]
    return any(re.search("enem|foe|opponent", words) for words in whom[-1:]) or "enemy creature" in sentence.lower()


def _nearest_area(reading: Reading, name: str, text: str, area: Entry) -> Entry:
    if area:
        reading.warn(f"{name} gives no range for its burst, so {area['size']} feet is used")
        return area | {"range": area["size"]}
    if PASSES.search(f"{name} {text}") or MANY.search(text):
        reading.warn(f"{name} has no area that can be read, and is played against each enemy within 5 feet")
        return {"shape": "emanation", "size": 5, "enemies_only": True}
    reading.warn(f"{name} has no area that can be read, and is played against one target within 5 feet")
    return {"shape": "single", "range": 5}


def _small_size(sentences: list[str], size: int) -> Entry:
    text = " ".join(sentences)
    if areas := AREA.findall(text):
        return {"small_size": min(int(feet) for feet, _ in areas)}
    less = find_number(rf"\bby ({NUMBER}) feet", text)
    return {"small_size": size - less} if less and less < size else {}
