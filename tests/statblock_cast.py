"""The made-up stat blocks, and short ways to look at what is read from them."""

from pathlib import Path

from warband.files.statblocks import read_statblocks

FIXTURES = Path(__file__).parent / "files" / "fixtures"
FILES = sorted(path.name for path in FIXTURES.iterdir() if path.suffix in (".json", ".md", ".txt"))


def text_of(file):
    return (FIXTURES / file).read_text(encoding="utf-8")


def read(file):
    return read_statblocks(text_of(file), file)


def facts(unit, keys):
    return [unit.get(key) for key in keys.split()]


def named(entries, name):
    return next(entry for entry in entries if entry["name"] == name)


def warned(reading, words):
    return any(words in warning for warning in reading.warnings)
