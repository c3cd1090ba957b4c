"""The quick-add line: `7 goblins ac13 hp3 d6`, `squad of 12 orcs`, `pc Mira`."""

import re
from typing import Any

from warband.core.dice import parse_dice
from warband.core.errors import InvalidFile, suggest
from warband.files.statblocks.damage import TYPES
from warband.files.statblocks.plain import one_line, tidy
from warband.files.statblocks.reading import SCORES, SIZES
from warband.rules.basic.tables import PIVOT

LONGEST = 300
MOST_UNITS = 2000
EVERY = ("d20", "basic", "pf2e")
# A typed word: the key that its number sets, and the systems that have it.
NUMBERS = {
    **dict.fromkeys(("ac", "aac", "dac"), ("ac", EVERY)),
    "hp": ("hp", EVERY),
    **dict.fromkeys(("level", "lvl", "lv", "hd"), ("level", EVERY)),
    **dict.fromkeys(("speed", "spd", "move", "mv"), ("speed", EVERY)),
    "arrives": ("arrives", EVERY),
    **dict.fromkeys(("ml", "morale"), ("morale", ("basic",))),
    "thac0": ("to_hit", ("basic",)),
    "loyalty": ("loyalty", ("basic",)),
    **dict.fromkeys(("init", "initiative"), ("initiative", ("d20", "pf2e"))),
    **dict.fromkeys(("per", "perception"), ("perception", ("pf2e",))),
    "bab": ("bab", ("d20",)),
    "dr": ("dr", ("d20",)),
    **{save: (f"saves.{save}", ("d20", "pf2e")) for save in ("fort", "ref", "will")},
    **{score: (f"scores.{score}", EVERY) for score in SCORES},
    **{key: (f"attack.{key}", EVERY) for key in ("range", "reach")},
}
LEAST = {"hp": 1, "speed": 0, "arrives": 1, "dr": 0, "morale": 2, "attack.range": 5, "attack.reach": 0}
FLAGS = ("pc", "hidden", "fearless")
TOKEN = re.compile(
    r"(?:(?P<group>squad|troop)(?: of)?(?: (?P<members>\d{1,6}))?"
    r'|(?:(?P<text_key>side|leader) ?[:=] ?|(?P<led>led by ))(?:"(?P<quoted_text>[^"]+)"|(?P<text>[^\s,;]+))'
    rf"|(?P<key>{'|'.join(sorted(NUMBERS, key=len, reverse=True))}) ?[:=]? ?(?P<number>[+-]?\d{{1,6}})"
    r"(?P<extra>[+-]\d|/[24])?(?: ?(?:ft\.?|feet|'))?(?: ?\[(?P<ascending>[+-]?\d\d?)\])?"
    rf"|(?P<dice>\d*d\d+(?:(?:[+-]| [+-] )\d*d?\d+)*)(?: (?P<type>{TYPES}))?"
    r"|(?P<critical>1\d-20(?:/x[2-9])?)"
    r"|(?P<bonus>[+-]\d{1,3})(?: to hit)?"
    r"|(?P<count>(?!0\d)\d{1,6})(?: ?[x×])?|[x×] ?(?P<times>\d{1,6})"
    r'|"(?P<quoted>[^"]+)"'
    r"|(?P<word>[^\s,;]+))(?![^\s,;])",
    re.I,
)
PLURALS = (
    (r"(?<=[a-z]{2})(?<!hu)men$|^men$", "man"),
    (r"(?<=el|ol|ar|ie|al)ves$", "f"),
    (r"(?<=zombi|.pixi|.nixi|.geni|rowni|kelpi|faeri|lkyri)es$|(?<=^pixi|^nixi|^geni)es$", "e"),
    (r"ies$", "y"),
    (r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<=hero)es$", ""),
    (r"^mice$", "mouse"),
    (r"^oxen$", "ox"),
    (r"(?<!ss|us|is)(?<!cyclop)s$", ""),
)


def read_quick_add(line: str, system: str) -> dict[str, Any]:
    """A unit in the encounter file's format, with only what the line says."""
    if len(line) > LONGEST:
        raise InvalidFile(f"A quick-add line has at most {LONGEST} characters.")
    typed = _Line(system)
    for token in TOKEN.finditer(one_line(tidy(line))):
        typed.take(token)
    return typed.finish()


class _Line:
    def __init__(self, system: str) -> None:
        self.system = system
        self.unit: dict[str, Any] = {}
        self.attacks: list[dict[str, Any]] = []
        self.name: list[str] = []
        self.naming = False
        self.literal = False
        self.needs_hp = ""

    def take(self, token: re.Match[str]) -> None:
        said, word = token[0], token[0].lower()
        was_naming, self.naming = self.naming, False
        if token["group"]:
            self._group(token)
        elif token["text_key"] or token["led"]:
            self._set((token["text_key"] or "leader").lower(), token["quoted_text"] or token["text"], said)
        elif token["key"]:
            self._number(token)
        elif token["dice"]:
            if not self.name:
                raise InvalidFile(f"Cannot read '{said}' before the name. Give how many as a number, and damage after.")
            try:
                self._attack("damage", str(parse_dice(token["dice"])))
            except ValueError as error:
                raise InvalidFile(f"{error}.") from None
            if token["type"]:
                self._attack("type", token["type"].lower())
        elif token["critical"]:
            self._only(said, ("d20",))
            self._attack("critical", word if "/" in word else f"{word}/x2")
        elif token["bonus"]:
            self._attack("bonus", int(token["bonus"]))
        elif token["times"] or (token["count"] and not self.name and not self.unit.keys() & {"pc", "troop"}):
            self._set("count", _how_many(token["times"] or token["count"]), said)
        elif word in FLAGS:
            self._set(word, True, said)
        elif word in SIZES and not (said.istitle() and (was_naming or not self.name)):
            self._set("size", word, said)
        else:
            self._name(token, was_naming)

    def _name(self, token: re.Match[str], was_naming: bool) -> None:
        said = token[0]
        if said.lower() in NUMBERS and not said.istitle() and self.name:
            raise InvalidFile(f"'{said}' needs a number after it, as in {said}10.")
        # `Guard 2` is a name, but `goblins 7` and `pd4` are slips.
        numbered = bool(token["count"]) and not (self.name and _singular(self.name[-1]) != self.name[-1])
        slip = bool(self.name and re.search(r"[\d:=\[]", said)) and not numbered
        if (self.name and not was_naming) or slip or (token["count"] and "troop" in self.unit and not self.name):
            known = [word for word, (_, systems) in NUMBERS.items() if self.system in systems]
            hint = suggest(said.rstrip("0123456789+-:"), [*known, *FLAGS, *SIZES]) if not token["count"] else ""
            raise InvalidFile(f"Cannot read '{said}'.{hint or ' Write it like: 7 goblins ac13 hp3 +1 d6'}")
        self.name.append(token["quoted"] or said)
        self.literal = self.literal or bool(token["quoted"])
        self.naming = not token["quoted"]

    def _group(self, token: re.Match[str]) -> None:
        kind = token["group"].lower()
        if self.name and token["group"].istitle() and not token["members"] and kind == "squad":
            self._name(token, True)
        elif kind == "troop":
            self._only(kind, ("pf2e",))
            if token["members"]:
                raise InvalidFile(
                    f"Cannot read '{token['members']}': a troop has four segments, and no number of members."
                )
            self._set("troop", True, kind)
        else:
            self._only(kind, ("d20", "basic"))
            if not token["members"]:
                raise InvalidFile("'squad' needs its number of members, as in: squad of 12 orcs")
            self._set("squad", _how_many(token["members"]), token[0])

    def _number(self, token: re.Match[str]) -> None:
        said, word, value = token[0], token["key"].lower(), int(token["number"])
        key, systems = NUMBERS[word]
        self._only(said, ("basic",) if word == "dac" or token["ascending"] else systems)
        if (token["extra"] and word != "hd") or (token["ascending"] and key not in ("ac", "to_hit")):
            raise InvalidFile(f"Cannot read '{said}': {word} takes one number.")
        if token["extra"]:
            self.needs_hp = said
            value = 0 if token["extra"][0] == "/" else value
        if token["ascending"]:
            value = int(token["ascending"])
        elif word in ("dac", "thac0") or (word == "ac" and self.system == "basic" and value < 10):
            value = PIVOT - value
        if value < LEAST.get(key, value) or (key == "morale" and value > 12):
            raise InvalidFile(f"'{said}' must be {'from 2 to 12' if key == 'morale' else f'at least {LEAST[key]}'}.")
        if key.startswith("attack."):
            self._attack(word, value)
        else:
            self._set("perception" if key == "initiative" and self.system == "pf2e" else key, value, said)

    def _only(self, said: str, systems: tuple[str, ...]) -> None:
        if self.system not in systems:
            raise InvalidFile(f"'{said}' belongs to {' and '.join(systems)}, and this battle is {self.system}.")

    def _set(self, path: str, value: Any, said: str) -> None:
        group, _, key = path.rpartition(".")
        facts = self.unit.setdefault(group, {}) if group else self.unit
        if key in facts:
            raise InvalidFile(f"'{said}' gives {key} a second time.")
        facts[key] = value

    def _attack(self, key: str, value: Any) -> None:
        """A second bonus or a second damage roll starts a second attack."""
        if not self.attacks or key in self.attacks[-1]:
            self.attacks.append({})
        self.attacks[-1][key] = value

    def finish(self) -> dict[str, Any]:
        unit = self.unit
        if not self.name:
            raise InvalidFile("The line needs a name, as in: 7 goblins ac13 hp3 d6")
        if "count" in unit and unit.keys() & {"squad", "pc"}:
            raise InvalidFile(f"Cannot read '{unit['count']}': add each squad or player's character on its own line.")
        if self.needs_hp and "hp" not in unit:
            raise InvalidFile(f"'{self.needs_hp}' does not set hit points. Add them, as in hp5.")
        if unit.get("count") == 1:
            del unit["count"]
        if self.system == "basic" and len(self.attacks) == 1 and "bonus" in self.attacks[0]:
            self._set("to_hit", self.attacks[0]["bonus"], f"{self.attacks[0]['bonus']:+d}")
            self.attacks = [attack for attack in self.attacks if len(attack) > 1]
        for index, attack in enumerate(self.attacks):
            if "damage" not in attack:
                key, value = next(iter(attack.items()))
                raise InvalidFile(
                    f"'{f'{value:+d}' if key == 'bonus' else f'{key} {value}'}' needs damage too, such as d6."
                )
            if "to_hit" in unit:
                attack.setdefault("bonus", unit["to_hit"])
            name = "Ranged" if "range" in attack else "Melee"
            taken = any(other["name"] == name for other in unit.get("attacks", []))
            unit.setdefault("attacks", []).append({"name": f"{name} {index + 1}" if taken else name} | attack)
        return {"name": self._written_name()} | unit

    def _written_name(self) -> str:
        words = self.name
        if self.literal:
            return " ".join(words)
        if "count" in self.unit:
            # The plural is the last word, or the one before `of` or `-at-arms`.
            at = next((index - 1 for index, word in enumerate(words) if index and word.lower() == "of"), len(words) - 1)
            head, joint, rest = words[at].partition("-at-")
            words[at] = _singular(head) + joint + rest
        small = ("of", "the", "and")
        return " ".join(
            word if index and word in small else word[:1].upper() + word[1:] for index, word in enumerate(words)
        )


def _how_many(digits: str) -> int:
    if not 1 <= int(digits) <= MOST_UNITS:
        raise InvalidFile(f"'{digits}' must be from 1 to {MOST_UNITS:,}.")
    return int(digits)


def _singular(word: str) -> str:
    for ending, replacement in PLURALS:
        if found := re.search(ending, word, re.I):
            return word[: found.start()] + (replacement.upper() if word.isupper() else replacement) or word
    return word
