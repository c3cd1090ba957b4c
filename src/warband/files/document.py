"""YAML and JSON as plain data that remembers its lines.

Every scalar stays text, and the schema decides what it is, so that a unit called `No` or `007` keeps its name.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from warband.core.errors import InvalidFile

MOST_VALUES = 250_000
MOST_DEPTH = 30
NULLS = ("", "~", "null", "Null", "NULL")
# Word processors and web pages put these where a space or a straight quote was meant.
SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u2009": " ", "\u200b": None})
CURLY = re.compile(r"(?<=[\s\[{,:])[“„]([^“”\"\n]*)[”“](?=\s*[,:\]}\n]|\s*$)")
# A chat or a wiki wraps a file in a fence, and editors allow // comments. Unindented, neither can be data.
NOT_DATA = re.compile(r"^(?:```\w*[ \r]*|//.*)$", re.MULTILINE)
TITLE = re.compile(r"\s*\w[^:\n]*\n")
SURROGATES = re.compile(r"(?<!\\)\\ud[89ab]\w\w\\ud[c-f]\w\w", re.IGNORECASE)


class Mapping(dict[str, Any]):
    line = 0
    lines: dict[str, int]


class Sequence(list[Any]):
    line = 0
    lines: dict[int, int]


@dataclass
class Open:
    """A mapping or list whose end has not come yet."""

    value: Any
    anchor: str | None
    first: int  # how many values the document had when it began
    key: str | None = None
    merges: list[Any] = field(default_factory=list)


def line_of(data: Any, path: tuple[str | int, ...]) -> int:
    """The line of the deepest part of the path that the document has. 0 if it came from no file."""
    line = getattr(data, "line", 0)
    for part in path:
        lines = getattr(data, "lines", {})
        key = next((key for key in lines if plain_key(key) == plain_key(part)), None)
        if key is None:
            break
        line, data = lines[key], data[key]
    return int(line)


def plain_key(key: object) -> str:
    return re.sub(r"[\s-]+", "_", str(key).strip().casefold())


def parse(text: str, name: str) -> Any:
    text = CURLY.sub(r'"\1"', text.translate(SPACES)) if not text.isascii() else text
    # JSON writes an emoji as two escapes, which YAML does not allow.
    text = SURROGATES.sub(lambda pair: str(json.loads(f'"{pair[0]}"')), text) if "\\u" in text else text
    text = NOT_DATA.sub("", text)
    try:
        return build(text, name)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else 1
        source = text.split("\n", line)[line - 1 : line]
        hint = "Check the indents, colons and brackets."
        if source and "\t" in source[0]:
            hint = "Indent with spaces, not tabs."
        elif TITLE.match(text):
            hint = "A title or remark above the data needs a # in front."
        began = error.context_mark.line + 1 if error.context_mark else line
        where = f" It began on line {began}." if began != line else ""
        raise InvalidFile(f"{name}, line {line}: this is not YAML or JSON: {error.problem}.{where} {hint}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise InvalidFile(f"{name}, line {line}: this is not text: {error.reason}. Save it as UTF-8.") from None


def build(text: str, name: str) -> Any:
    """Built from the parser's events, so that depth and aliases are counted before they cost anything."""
    stack = [Open(Sequence(), None, 0)]
    stack[0].value.lines = {}
    anchors: dict[str, tuple[Any, int]] = {}
    values = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        line = event.start_mark.line + 1 if event.start_mark else 0
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value, values = (None if not event.style and event.value in NULLS else event.value), values + 1
            if event.anchor:
                anchors[event.anchor] = (value, 1)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise InvalidFile(f"{name}, line {line}: *{event.anchor} has no &{event.anchor} above it.")
            value, size = anchors[event.anchor]
            values += size
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > MOST_DEPTH:
                raise InvalidFile(f"{name}, line {line}: nested more than {MOST_DEPTH} deep.")
            value = Mapping() if isinstance(event, yaml.MappingStartEvent) else Sequence()
            value.line, value.lines = line, {}
            stack.append(Open(value, event.anchor, values))
            values += 1
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            done = stack.pop()
            value, line = merged(done, name), done.value.line
            if done.anchor:
                anchors[done.anchor] = (value, values - done.first)
        else:
            continue
        if values > MOST_VALUES:
            raise InvalidFile(f"{name}, line {line}: more than {MOST_VALUES:,} values, counting what aliases repeat.")
        hold(stack[-1], value, line, name)
    documents = [document for document in stack[0].value if document is not None]
    if len(documents) > 1:
        raise InvalidFile(f"{name}, line {stack[0].value.lines[1]}: a second document begins. Keep one to a file.")
    return documents[0] if documents else None


def hold(parent: Open, value: Any, line: int, name: str) -> None:
    holder = parent.value
    if isinstance(holder, Sequence):
        holder.lines[len(holder)] = line
        holder.append(value)
    elif parent.key is None:
        if not isinstance(value, str):
            raise InvalidFile(f"{name}, line {line}: a key must be a word.")
        if value in holder:
            raise InvalidFile(f"{name}, line {line}: '{value}' is given twice, first on line {holder.lines[value]}.")
        parent.key = value
        if value != "<<":
            holder.lines[value] = line
    else:
        if parent.key == "<<":
            parent.merges += value if isinstance(value, list) else [value]
        else:
            holder[parent.key] = value
        parent.key = None


def merged(done: Open, name: str) -> Any:
    for source in done.merges:
        if not isinstance(source, Mapping):
            raise InvalidFile(f"{name}, line {done.value.line}: << takes a mapping, such as *fighter.")
        own = {plain_key(key) for key in done.value}
        for key, value in source.items():
            if plain_key(key) not in own:
                done.value[key], done.value.lines[key] = value, source.lines[key]
    return done.value
