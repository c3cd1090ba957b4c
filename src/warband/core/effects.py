"""Named effects that the GM lays on a unit, with their modifiers and their end."""

from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i64


@final
class Effect:
    """Never changed once made, so that copies of a battle can share it."""

    def __init__(self, record: dict[str, Any]) -> None:
        self.record = record
        self.name: str = record["name"]
        self.value: i64 = record.get("value", 1)
        self.modifiers: dict[str, int] = record.get("modifiers", {})
        self.bonus_type: str = record.get("bonus_type", "")
        # It ends in round `ends` (0: never) when the turn of unit `anchor` comes round.
        self.ends: i64 = record.get("ends", 0)
        self.anchor: i64 = record.get("anchor", -1)


def stacked(effects: vec[Effect], number: str) -> list[tuple[str, int]]:
    """The modifiers to one number that count: of one type, only the best bonus and the worst penalty."""
    counted: dict[tuple[str, bool], tuple[str, int]] = {}
    for effect in effects:
        amount = effect.modifiers.get(number, 0)
        slot = (effect.bonus_type or effect.name, amount > 0)
        if amount and (slot not in counted or abs(amount) > abs(counted[slot][1])):
            counted[slot] = (effect.name, amount)
    return list(counted.values())
