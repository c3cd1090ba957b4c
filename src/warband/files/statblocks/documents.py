"""JSON from elsewhere, in which any value may be missing or of another type."""

import json
import re
from collections.abc import Iterator
from typing import Any

from warband.core.errors import InvalidFile
from warband.files.statblocks.plain import one_line, tidy
from warband.files.statblocks.reading import Entry, leading_number

LONGEST_TEXT = 20_000
SPACE = re.compile(r"\s*")


def read_documents(text: str, name: str) -> Iterator[Any]:
    """One document, or one a line as in a Foundry pack."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    at = 0
    while (at := next(SPACE.finditer(text, at)).end()) < len(text):
        try:
            document, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise InvalidFile(f"{name}, line {error.lineno}: this is not valid JSON: {error.msg}.") from None
        except RecursionError:
            raise InvalidFile(f"{name}: this JSON is nested too deeply to be a stat block.") from None
        except ValueError as error:
            raise InvalidFile(f"{name}: this JSON cannot be used: {error}.") from None
        yield document


def _without_repeats(pairs: list[tuple[str, Any]]) -> Entry:
    entry: Entry = {}
    for key, value in pairs:
        if entry.setdefault(key, value) is not value:
            raise ValueError(f"the key {key[:80]!r} is given twice")
    return entry


def dig(value: Any, path: str) -> Any:
    for key in filter(None, path.split(".")):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def number(value: Any, *paths: str) -> int | None:
    """The first of these paths that holds a whole number, perhaps in quotes."""
    for path in paths:
        found = dig(value, path)
        if isinstance(found, int | float | str) and (whole := leading_number(tidy(str(found)[:40]))) is not None:
            return whole
    return None


def string(value: Any, path: str = "") -> str:
    found = dig(value, path)
    return one_line(tidy(found[:LONGEST_TEXT])) if isinstance(found, str) else ""


def listed(value: Any, path: str = "") -> list[Any]:
    found = dig(value, path)
    return found[:500] if isinstance(found, list) else []


def strings(value: Any, path: str = "") -> list[str]:
    return [text for item in listed(value, path) if (text := string(item))]


def keyed(value: Any, path: str = "") -> Entry:
    found = dig(value, path)
    return {string(key): item for key, item in list(found.items())[:500]} if isinstance(found, dict) else {}
