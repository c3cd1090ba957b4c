"""`warband sheet`."""

from pathlib import Path
from typing import Literal

from warband.cli.output import as_bad_usage, print_json, write
from warband.core.errors import InvalidFile
from warband.game.game import load
from warband.sheets import sheets


def print_sheets(
    file: str, out: Path, units: list[str] | None, paper: Literal["a4", "letter"], blank: bool, as_json: bool
) -> None:
    if out.suffix.casefold() != ".pdf":
        raise InvalidFile(f"{out}: give the sheets a name that ends in .pdf.")
    with as_bad_usage():
        pdf = sheets(load(file, seed=0), units, paper, blank)
    write(out, pdf)
    if as_json:
        print_json({"file": str(out), "bytes": len(pdf)})
    else:
        print(f"Wrote {out}.")
