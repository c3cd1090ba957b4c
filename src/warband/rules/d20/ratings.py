"""How well a character leads: the command value of C1, and the command rating of T5."""

from warband.core.units import Spec


def score(spec: Spec, name: str) -> int:
    return int(spec.get("scores", {}).get(name, 10))


def value_parts(spec: Spec) -> list[tuple[str, int]]:
    if "command_value" in spec:
        return [("command", spec["command_value"])]
    return [("BAB", spec.get("bab", 0)), ("Cha", (score(spec, "cha") - 10) // 2)]


def command_value(spec: Spec) -> int:
    return sum([value for _, value in value_parts(spec)])


def rating_parts(spec: Spec) -> list[tuple[str, int]]:
    alignment: str = spec.get("alignment", "")
    classes = {name.split("-")[0] for name in spec.get("class", [])}
    ranks: dict[str, int] = spec.get("ranks", {})
    level: int = spec.get("level", 1)
    rows = [
        ("", 1, True),
        ("lawful", 1, "lawful" in alignment or alignment in ("lg", "ln", "le")),
        ("chaotic", -1, "chaotic" in alignment or alignment in ("cg", "cn", "ce")),
        ("ranks", 1, max(ranks.get("intimidate", 0), ranks.get("diplomacy", 0)) >= 5),
        ("Leadership", 1, "leadership" in spec.get("feats", [])),
        ("martial class", 1, bool(classes & {"paladin", "fighter"})),
        ("unmartial class", -1, bool(classes & {"rogue", "sorcerer", "wizard"})),
        ("high level", 1, level >= 6),
        ("low level", -1, level <= 2),
    ]
    for name in ("int", "wis", "cha"):
        rows.append((name.title(), 1 if score(spec, name) >= 13 else -1, not 9 <= score(spec, name) <= 12))
    return [(label, value) for label, value, holds in rows if holds]


def command_rating(spec: Spec) -> int:
    if "command_rating" in spec:
        return int(spec["command_rating"])
    return sum([value for _, value in rating_parts(spec)])
