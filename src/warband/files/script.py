"""Scripts: a list of steps, each `{do: NAME, ...}`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from warband.core.errors import InvalidFile
from warband.files.document import line_of, parse, plain_key
from warband.files.text import read_text


def read_script(path: Path) -> list[tuple[str, str, dict[str, Any]]]:
    """Each step's place in the file, its name and its keys."""
    document = parse(read_text(path), str(path))
    if not isinstance(document, list):
        raise InvalidFile(f"{path}: a script is a list of steps, each like `- {{do: attack, unit: A, target: B}}`.")
    steps = []
    for index, entry in enumerate(document):
        place = f"{path}, line {line_of(document, (index,))}"
        keys = dict(entry) if isinstance(entry, Mapping) else {}
        name = keys.pop(next((key for key in keys if plain_key(key) == "do"), ""), None)
        if not isinstance(name, str):
            raise InvalidFile(f"{place}: step {index + 1} needs `do`, as in {{do: next}}.")
        steps.append((place, name, keys))
    return steps
