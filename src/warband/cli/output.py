"""Printing for people and for programs. Users' text is never read as markup."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warband.core.errors import InvalidFile, Refused

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table


def print_json(document: Any, indent: int | None = None) -> None:
    print(json.dumps(document, indent=indent))


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    screen = Console(markup=False, emoji=False, highlight=False, stderr=stderr)
    if not screen.is_terminal:
        screen.width = 120
    return screen


def table(*heads: str, numbers: tuple[str, ...] = ()) -> "Table":
    from rich import box
    from rich.table import Table

    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for head in heads:
        grid.add_column(head, justify="right" if head in numbers else "left", overflow="fold")
    return grid


@contextmanager
def as_bad_usage() -> Iterator[None]:
    """Where a command does no step, a refusal means that its arguments were wrong."""
    try:
        yield
    except Refused as refusal:
        raise InvalidFile(str(refusal)) from None


def write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InvalidFile(f"{path}: cannot be written: {error.strerror}.") from None
