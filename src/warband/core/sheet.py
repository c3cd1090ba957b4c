"""What a system puts on a unit's printed sheet. An empty value is a space to write in."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Figures:
    """The numbers that are looked up most, each in a box: a label and a value."""

    values: list[tuple[str, str]]


@dataclass(frozen=True)
class Tally:
    """Boxes that count down from `top` to just over `bottom`. Those over `left` are crossed off."""

    label: str
    top: int
    left: int
    bottom: int = 0


@dataclass(frozen=True)
class Track:
    """A row for each tally, shaded out to `columns` boxes, and then `spare` empty rows."""

    title: str
    tallies: list[Tally]
    columns: int = 0
    spare: int = 0


@dataclass(frozen=True)
class Members:
    """A box for each tally, side by side, and then `spare` empty ones."""

    title: str
    tallies: list[Tally]
    spare: int = 0


@dataclass(frozen=True)
class Chart:
    """A look-up table. Each row begins with its label, and the first `heads` rows are headings."""

    title: str
    rows: list[list[str]]
    heads: int = 1


@dataclass(frozen=True)
class Entries:
    """Terms with their text, and then `spare` ruled lines."""

    title: str
    rows: list[tuple[str, str]]
    spare: int = 0


@dataclass(frozen=True)
class Counters:
    """Pieces to cut out for a battle mat, each `squares` to a side."""

    title: str
    labels: list[str]
    squares: int


Part = Figures | Track | Members | Chart | Entries | Counters


@dataclass
class Sheet:
    """The parts of a tuple stand side by side. A sheet that a player keeps has its `own_page`."""

    about: str
    parts: list[Part | tuple[Part, ...]] = field(default_factory=list)
    own_page: bool = False
