"""Undo and redo. A step is kept as what it changed, so neither runs any rule."""

from dataclasses import dataclass
from typing import Any

from warband.core.snapshot import Snapshot
from warband.game.result import Result

# {"setup" | "state" | a unit's index as text: [before, after]}. Each side holds only the fields that differ,
# and is None for a unit that is not there.
Change = dict[str, list[Any]]


@dataclass(frozen=True)
class Entry:
    result: Result
    change: Change


def differing(old: dict[str, Any] | None, new: dict[str, Any] | None) -> list[Any]:
    if old is None or new is None:
        return [old, new]
    keys = [key for key in {**old, **new} if old.get(key) != new.get(key)]
    return [{key: old.get(key) for key in keys}, {key: new.get(key) for key in keys}]


def difference(before: Snapshot, after: Snapshot) -> Change:
    change = {part: differing(before[part], after[part]) for part in ("setup", "state") if before[part] != after[part]}
    old, new = before["units"], after["units"]
    for index in range(max(len(old), len(new))):
        one, other = (units[index] if index < len(units) else None for units in (old, new))
        if one != other:
            change[str(index)] = differing(one, other)
    return change


def patched(record: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in {**record, **fields}.items() if value is not None}


def applied(snapshot: Snapshot, change: Change, forward: bool) -> Snapshot:
    """A new snapshot, which shares what did not change."""
    result = dict(snapshot)
    units: dict[int, Any] = dict(enumerate(snapshot["units"]))
    for part, sides in change.items():
        fields = sides[forward]
        if not part.isdigit():
            result[part] = patched(snapshot[part], fields)
        elif fields is None:
            del units[int(part)]
        else:
            units[int(part)] = patched(units.get(int(part), {}), fields)
    return {**result, "units": [units[index] for index in sorted(units)]}
