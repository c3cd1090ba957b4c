"""S2: a squad's numbers from its members'."""

from collections import Counter
from typing import Any

from warband.core.dice import parse_dice
from warband.core.units import Spec, omitting

DEFAULTS: dict[str, int] = {"ac": 10, "bab": 0, "initiative": 0, "level": 1, "dr": 0}
# Keys of the squad as a whole, which no member has.
OF_THE_SQUAD = ("squad", "members", "group", "arrives")


def members_of(spec: Spec) -> list[Spec]:
    shared = omitting(spec, OF_THE_SQUAD)
    own: list[Spec] = spec.get("members", [])
    members = []
    for differs in [*own, *[{}] * (spec["squad"] - len(own))]:
        tables = {key: {**shared.get(key, {}), **value} for key, value in differs.items() if isinstance(value, dict)}
        members.append({**shared, **differs, **tables})
    return members


def pooled_hp(spec: Spec) -> int:
    if "members" not in spec:
        return int(spec["hp"] * spec["squad"])
    return sum([int(member["hp"]) for member in members_of(spec)])


def average(values: list[int]) -> int:
    return sum(values) // len(values)


def typical_member(spec: Spec) -> Spec:
    if "members" not in spec:
        return omitting(spec, OF_THE_SQUAD)
    members = members_of(spec)
    typical: Spec = omitting(spec, OF_THE_SQUAD)
    for key, default in DEFAULTS.items():
        typical[key] = average([member.get(key, default) for member in members])
    for table in ("saves", "skills"):
        names = {name: None for member in members for name in member.get(table, {})}
        typical[table] = {name: average([member.get(table, {}).get(name, 0) for member in members]) for name in names}
    for flag in ("shield", "mounted", "fearless"):
        typical[flag] = 2 * len([member for member in members if member.get(flag)]) > len(members)
    feats = Counter([feat for member in members for feat in member.get("feats", [])])
    typical["feats"] = [feat for feat, count in feats.items() if 2 * count > len(members)]
    typical["hp"] = max(1, average([member["hp"] for member in members]))
    typical["speed"] = min([member.get("speed", 30) for member in members])
    typical["attacks"] = common_weapons(members)
    return typical


def common_weapons(members: list[Spec]) -> list[dict[str, Any]]:
    """The commonest melee weapon and the commonest ranged one, each with the average bonuses."""
    carried: dict[bool, list[dict[str, Any]]] = {}
    for member in members:
        firsts = {attack.get("range", 0) > 0: attack for attack in reversed(member.get("attacks", []))}
        for ranged, attack in firsts.items():
            carried.setdefault(ranged, []).append(attack)
    weapons = []
    most = max([len(attacks) for attacks in carried.values()], default=0)
    for attacks in sorted(carried.values(), key=lambda attacks: -len(attacks)):
        if len(attacks) == most or 2 * len(attacks) > len(members):
            kinds = [(attack.get("name"), str(parse_dice(attack["damage"]).with_flat(0))) for attack in attacks]
            common = attacks[kinds.index(Counter(kinds).most_common(1)[0][0])]
            flat = average([int(parse_dice(attack["damage"]).flat) for attack in attacks])
            bonus = average([attack.get("bonus", 0) for attack in attacks])
            weapons.append({**common, "bonus": bonus, "damage": str(parse_dice(common["damage"]).with_flat(flat))})
    return weapons
