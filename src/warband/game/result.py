"""What came of a step."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import groupby
from typing import Any


def sentence(line: dict[str, Any]) -> str:
    """A log line as the GM reads it."""
    return " ".join(part for part in (line["text"], line["secret"]) if part)


def turns_together(told: Iterable[dict[str, Any]], groups: dict[str, str]) -> Iterator[dict[str, Any]]:
    """A group whose members begin their turns at once gets one heading."""

    def group_of(line: dict[str, Any]) -> str | None:
        return groups.get(line["units"][0]) if line["rule"] == "turn" and line["units"] and not line["sums"] else None

    for group, run in groupby(told, group_of):
        lines = list(run)
        yield from [lines[0] | {"text": f"{group} × {len(lines)}."}] if group and len(lines) > 1 else lines


@dataclass(frozen=True)
class Result:
    """Each log line has `text` that players may read, a `secret`, its `rule`, its `sums`, and the `units` in it."""

    step: dict[str, Any]
    rolls: list[dict[str, Any]]
    log: list[dict[str, Any]]

    def to_dict(self) -> dict[str, Any]:
        return deepcopy({"step": self.step, "rolls": self.rolls, "log": self.log})

    def __str__(self) -> str:
        lines = []
        for line in self.log:
            rule = f" [{line['rule']}]" if line["rule"][:1].isupper() else ""
            lines += [sentence(line) + rule, *(f"    {one['text']}" for one in line["sums"])]
        return "\n".join(lines)
