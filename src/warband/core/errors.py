"""The two ways in which Warband says no."""

from collections.abc import Iterable
from difflib import get_close_matches


class InvalidFile(ValueError):
    """A file, or a mapping in its place, cannot be used. The message names the place and the cause."""


class Refused(Exception):
    """A step cannot be done, and nothing has changed.

    `rule` is the id of the game rule in the way, or "base" for the base game. It is empty when the step
    makes no sense at all, which `force` cannot mend. `unit` and `key` locate the fault in a file.
    """

    def __init__(self, reason: str, rule: str = "", unit: str = "", key: str = "") -> None:
        super().__init__(f"{reason} ({rule})" if rule and rule != "base" else reason)
        self.reason = reason
        self.rule = rule
        self.unit = unit
        self.key = key


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or lists them when they are few."""
    by_fold = {name.casefold(): name for name in known}
    if close := get_close_matches(word.casefold()[:80], by_fold, 1):
        return f" Did you mean '{by_fold[close[0]]}'?"
    return f" Choose from: {', '.join(by_fold.values())}." if 0 < len(by_fold) <= 12 else ""
