"""Checking what people write against a system's keys, with pydantic, and saying plainly what is wrong."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError, WithJsonSchema, with_config
from typing_extensions import NotRequired, TypedDict  # noqa: UP035  pydantic needs these before Python 3.12

from warband.core.dice import MINUS, parse_dice
from warband.core.errors import suggest
from warband.core.keys import Key
from warband.files.document import plain_key

LONGEST_NAME = 120
LONGEST_TEXT = 100_000
LONGEST_LIST = 2000
ALIASES = {"fortitude": "fort", "reflex": "ref", "strength": "str", "dexterity": "dex", "constitution": "con",
           "intelligence": "int", "wisdom": "wis", "charisma": "cha",
           "armour": "armor", "defense": "defence"}  # fmt: skip
NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:,\d{3})+|\d{1,12})(?:\.0+)? ?(?:ft\.?|feet|['’′])?")
EXPECTED = {
    "list_type": "a list, such as [a, b]",
    "dict_type": "a mapping, such as {key: value}",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
}


class Mistake(Exception):
    """What is wrong, and the path of keys and indexes that leads to it."""

    def __init__(self, path: tuple[str | int, ...], cause: str) -> None:
        super().__init__(cause)
        self.path = path
        self.cause = cause


class WrongKey(ValueError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def shown(value: Any) -> str:
    if isinstance(value, Mapping | list | tuple):
        return "a mapping" if isinstance(value, Mapping) else "a list"
    return f"'{str(value)[:60]}'"


def as_int(low: int, high: int, value: Any) -> int:
    found = None if isinstance(value, bool | Mapping | list) else NUMBER.fullmatch(str(value).translate(MINUS).strip())
    if found is None:
        raise ValueError(f"should be a whole number, not {shown(value)}")
    number = int(found[1] + found[2].replace(",", ""))
    if not low <= number <= high:
        raise ValueError(f"should be from {low:,} to {high:,}, not {number:,}")
    return number


def as_text(value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise ValueError(f"should be text, not {shown(value)}")
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"is longer than {LONGEST_TEXT:,} characters")
    if not text.isprintable():
        # Control characters would reach a terminal as commands.
        text = "".join(c for c in text if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", text)


def as_name(value: Any) -> str:
    name = " ".join(as_text(value).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"should be 1 to {LONGEST_NAME} characters long")
    return name


def as_word(choices: tuple[str, ...], value: Any) -> str:
    word = re.sub(r"[\s_-]+", "-", as_name(value).translate(MINUS).casefold())
    if not choices:
        return word
    for choice in choices:
        if re.sub("[-_]", "", choice) == ALIASES.get(word, word).replace("-", ""):
            return choice
    raise ValueError(f"cannot be {shown(value)}.{suggest(word, choices)}")


def as_dice(value: Any) -> str:
    return str(parse_dice(as_text(value)))


def as_list(value: Any) -> Any:
    """One thing stands for a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


def as_words(value: Any) -> Any:
    return [word for word in value.split(",") if word.strip()] if isinstance(value, str) else as_list(value)


def as_square(value: Any) -> list[int]:
    pair = re.split(r"\s*[,x×]\s*", value.strip("() ")) if isinstance(value, str) else value
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError(f"should be two numbers, such as [3, 4], not {shown(value)}")
    return [as_int(-1_000_000, 1_000_000, number) for number in pair]


def as_place(value: Any) -> Any:
    if isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple):
        return [as_square(square) for square in value]
    return as_square(value)


def as_count_or_squares(key: Key, value: Any) -> Any:
    return [as_square(one) for one in value] if isinstance(value, list | tuple) else as_int(key.low, key.high, value)


def as_numbers(key: Key, value: Any) -> dict[str, int]:
    if not isinstance(value, Mapping):
        example = key.choices[0] if key.choices else "name"
        raise ValueError(f"should be a mapping, such as {{{example}: 2}}, not {shown(value)}")
    numbers: dict[str, int] = {}
    for word, number in value.items():
        try:
            if (name := as_word(key.choices, word)) in numbers:
                raise ValueError("is given twice")
            if number is not None:
                numbers[name] = as_int(key.low, key.high, number)
        except ValueError as error:
            raise WrongKey(word, f"{word} {error}") from None
    return numbers


def as_amount(key: Key, value: Any) -> Any:
    if isinstance(value, Mapping):
        return as_numbers(key, value)
    if isinstance(value, str) and re.search(r"[^\d\s+\-−–,.]", value):
        return as_dice(value)
    return as_int(key.low, key.high, value)


def as_dice_by_number(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping) or not value:
        raise ValueError(f"should give dice by number, such as {{1: 1d10, 2: 1d10+7}}, not {shown(value)}")
    return {str(as_int(0, 3, number)): as_dice(dice) for number, dice in value.items()}


def as_record(names: dict[str, str], value: Any) -> Any:
    """Keys in any case. A null key is an absent key."""
    if not isinstance(value, Mapping):
        return value
    record, seen = {}, set()
    for written, item in value.items():
        name = written if written in names else plain_key(written)
        name = name if name in names else ALIASES.get(name, name)
        if name not in names:
            raise WrongKey(written, f"there is no key {shown(written)}.{suggest(name, names.values())}")
        if name in seen:
            raise WrongKey(written, f"{shown(written)} is given twice")
        seen.add(name)
        if item is not None:
            record[names[name]] = item
    return record


def reading(read: Callable[[Any], Any], schema: dict[str, Any]) -> Any:
    return Annotated[Any, AfterValidator(read), WithJsonSchema(schema)]


def listing(item: Any, split: Callable[[Any], Any] = as_list) -> Any:
    return Annotated[
        list[item], Field(max_length=LONGEST_LIST), BeforeValidator(split, json_schema_input_type=list[item] | item)
    ]


def annotation(key: Key) -> Any:
    whole = {"type": "integer", "minimum": key.low, "maximum": key.high}
    pair = {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}
    text, formula = {"type": "string"}, {"type": ["string", "integer"]}
    number, name = reading(partial(as_int, key.low, key.high), whole), reading(as_name, text)
    word = reading(partial(as_word, key.choices), {"enum": list(key.choices)} if key.choices else text)
    numbers = {"type": "object", "additionalProperties": whole}
    kinds: dict[str, Callable[[], Any]] = {
        "int": lambda: number,
        "ints": lambda: listing(number, as_words),
        "bool": lambda: bool,
        "text": lambda: reading(lambda value: (key.read or str)(as_text(value)), formula),
        "name": lambda: name,
        "unit": lambda: name,
        "names": lambda: listing(name),
        "units": lambda: listing(name),
        "word": lambda: word,
        "words": lambda: listing(word, as_words),
        "dice": lambda: reading(as_dice, formula),
        "dice_by_number": lambda: reading(as_dice_by_number, {"type": "object", "additionalProperties": formula}),
        "numbers": lambda: reading(partial(as_numbers, key), numbers),
        "amount": lambda: reading(partial(as_amount, key), {"anyOf": [formula, numbers]}),
        "square": lambda: reading(as_square, pair),
        "squares": lambda: list[reading(as_square, pair)],  # type: ignore[misc]
        "count_or_squares": lambda: reading(partial(as_count_or_squares, key), {"type": ["integer", "array"]}),
        "place": lambda: reading(as_place, {"type": "array"}),
        "record": lambda: record_type(key.keys, key.name),
        "records": lambda: listing(record_type(key.keys, key.name)),
        "spec": lambda: Any,
    }
    return Annotated[kinds[key.kind](), Field(description=key.help)]


def record_type(keys: tuple[Key, ...], title: str) -> Any:
    fields = {key.name: annotation(key) if key.required else NotRequired[annotation(key)] for key in keys}
    record = with_config(extra="forbid")(TypedDict(title, fields))  # type: ignore[operator]
    return Annotated[record, BeforeValidator(partial(as_record, {plain_key(key.name): key.name for key in keys}))]


@cache
def adapter(keys: tuple[Key, ...]) -> TypeAdapter[dict[str, Any]]:
    return TypeAdapter(record_type(keys, "keys"))


def checked(keys: tuple[Key, ...], data: Any) -> dict[str, Any]:
    """The data in its plain form. Raises Mistake at the first fault."""
    try:
        return adapter(keys).validate_python(data)
    except ValidationError as failure:
        error = failure.errors(include_url=False)[0]
    path = tuple(error["loc"])
    key = next((part for part in reversed(path) if isinstance(part, str)), "")
    raised = error.get("ctx", {}).get("error")
    if isinstance(raised, WrongKey):
        path, cause = (*path, raised.key), f"in `{key}`, {raised}" if key else str(raised)
    elif raised is not None:
        cause = f"`{key}`{':' if str(raised)[0] == chr(39) else ''} {raised}"
    elif error["type"] == "missing":
        cause = f"`{key}` is missing"
    elif error["type"] in EXPECTED:
        cause = f"{f'`{key}`' if key else 'it'} should be {EXPECTED[error['type']]}, not {shown(error['input'])}"
    else:
        cause = f"`{key}`: {error['msg']}"
    raise Mistake(path, cause if cause[-1] in ".?" else f"{cause}.")
