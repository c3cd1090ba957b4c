"""Bundled units and example encounters, as data."""

from pathlib import Path

FOLDER = Path(__file__).parent


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted((FOLDER / "examples").glob("*.yaml"))}


def units(system: str) -> Path:
    return FOLDER / "units" / f"{system}.yaml"
