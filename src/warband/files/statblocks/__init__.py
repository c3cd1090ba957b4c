"""Stat blocks in the formats that GMs already have, told apart by their content."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import PurePath

from warband.core.errors import InvalidFile
from warband.files.statblocks.reading import Reading, Unreadable

__all__ = ["Reading", "read_statblocks"]

LONGEST_JSON = 5_000_000
LONGEST_TEXT = 500_000
MOST_CREATURES = 2000
FORMATS = (
    "Warband reads Foundry VTT pf2e actors, Pf2eTools creatures, and Pathfinder 2e, 3.5 SRD and B/X stat blocks"
    " as text, each with its Armor Class and its hit points or Hit Dice."
    " It does not read fifth edition, Pathfinder 1e or the layout of late 3.5 books"
)

# Where a creature is in its file, and how to read it.
Found = tuple[str, Callable[[], Reading]]


def read_statblocks(text: str, name: str) -> list[Reading]:
    """Every creature in the text. One that cannot be read becomes a warning on the first that can."""
    # Chat programs and forums put a fence around pasted code.
    start = next(re.finditer(r"\ufeff?\s*+(?:```\w{0,9})?", text)).end()
    is_json = re.match(r"\s*+(?:\{|\[\s*+[\[{\]])", text[start : start + 1000])
    longest = LONGEST_JSON if is_json else LONGEST_TEXT
    if len(text) > longest:
        raise InvalidFile(f"{name}: this is longer than {longest:,} characters, the limit for stat blocks. Split it.")
    text = "\n" * text.count("\n", 0, start) + text[start:].rstrip().removesuffix("```")
    finder = _in_json if is_json else _in_text
    found = list(islice(finder(text, name), MOST_CREATURES + 1))
    if len(found) > MOST_CREATURES:
        raise InvalidFile(f"{name}: this holds more than {MOST_CREATURES:,} creatures. Split it.")
    readings, failures = [], []
    for place, read in found:
        try:
            readings.append(read())
            readings[-1].finish()
        except Unreadable as error:
            failures.append(f"{name}, {place}: {error}.")
    if not readings:
        raise InvalidFile(failures[0] if failures else f"{name}: no stat block found. {FORMATS}.")
    readings[0].warnings += [f"{failure} That creature is left out." for failure in failures]
    return readings


# Readers are imported on use, since compiling their patterns would slow every other command.
def _in_json(text: str, name: str) -> Iterator[Found]:
    from warband.files.statblocks import foundry, pf2etools
    from warband.files.statblocks.documents import dig, read_documents

    count = 0
    for document in islice(read_documents(text, name), MOST_CREATURES * 10):
        entries = dig(document, "creature") or document
        for entry in entries[: MOST_CREATURES * 10] if isinstance(entries, list) else [entries]:
            count += 1
            if foundry.is_actor(entry) or pf2etools.is_creature(entry):
                read = foundry.read_actor if foundry.is_actor(entry) else pf2etools.read_creature
                yield f"creature {count}", partial(read, entry, PurePath(name).stem)


def _in_text(text: str, name: str) -> Iterator[Found]:
    if stray := re.search(r'(?m)^[{\[]\s*+\{?\s*+"\w+": ', text):
        raise InvalidFile(
            f"{name}, line {text.count(chr(10), 0, stray.start()) + 1}: JSON starts here. Delete the text above it."
        )
    if not re.search(r"AC(?![A-Za-z])|(?i:\b[ad]?ac\b|armou?r\W{1,9}(?:nbsp;)?class)", text):
        return
    from warband.files.statblocks import basic, d20, pf2e_text
    from warband.files.statblocks.plain import plain_text

    text = plain_text(text)
    for reader in (d20, pf2e_text, basic):
        blocks = list(islice(reader.find_blocks(text, PurePath(name).stem), MOST_CREATURES + 1))
        for start, read in blocks:
            yield f"at '{' '.join(text[start : start + 40].split())}'", read
        if blocks:
            return
