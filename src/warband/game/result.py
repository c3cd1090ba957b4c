"""What came of a step."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any


def sentence(line: dict[str, Any]) -> str:
    """A log line as the GM reads it."""
    return " ".join(part for part in (line["text"], line["secret"]) if part)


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
