"""Files as text, within the size limit."""

from pathlib import Path

from warband.core.errors import InvalidFile

MOST_BYTES = 20_000_000


def decode(data: bytes, name: str) -> str:
    if len(data) > MOST_BYTES:
        raise InvalidFile(f"{name}: the file is larger than {MOST_BYTES // 1_000_000} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InvalidFile(f"{name}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1), str(path))
    except OSError as error:
        raise InvalidFile(f"{path}: cannot be read: {error.strerror}.") from None
