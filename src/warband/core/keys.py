"""Descriptions of what units, settings and steps take. Validation, the JSON Schema and forms come from them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from warband.core.units import MOST_UNITS, WIDTHS

Kind = Literal[
    "int",
    "ints",
    "bool",
    "text",
    "name",  # text of one line, kept as typed
    "names",
    "word",  # case, spaces and hyphens do not matter; one of `choices` if there are any
    "words",
    "dice",
    "dice_by_number",  # {1: 1d10, 2: 1d10+7}
    "numbers",  # {word: int}
    "amount",  # a number, a dice formula, or {type: number}
    "square",
    "squares",
    "count_or_squares",
    "place",  # a square, or a list of them
    "record",  # a mapping of `keys`
    "records",
    "unit",  # a name; the step is handed the Unit
    "units",  # names of units or groups; the step is handed a list of Units
    "spec",  # a whole unit, as in an encounter file
]


@dataclass(frozen=True)
class Key:
    name: str
    kind: Kind
    help: str
    required: bool = False
    choices: tuple[str, ...] = ()
    low: int = -1000
    high: int = 1000
    keys: tuple["Key", ...] = ()
    # Checks a text and returns its plain form, or raises ValueError.
    read: Callable[[str], str] | None = None


def overlaid(keys: tuple[Key, ...], *more: Key) -> tuple[Key, ...]:
    """The keys with more added, each in place of any of the same name."""
    return tuple({key.name: key for key in (*keys, *more)}.values())


MOST_HP = 1_000_000
SCORES = ("str", "dex", "con", "int", "wis", "cha")

ATTACK_KEYS = (
    Key("name", "name", "What it is called."),
    Key("bonus", "int", "The attack bonus."),
    Key("damage", "dice", "Damage for one hit, such as 1d8+1.", required=True),
    Key("type", "word", "The damage type."),
    Key("reach", "int", "Reach in feet; 5 if not given.", low=0, high=100),
    Key("range", "int", "Range, or range increment, in feet. It makes this a ranged attack.", low=0, high=5000),
    Key("count", "int", "How many of it are in a routine.", low=1, high=50),
    Key("magic", "bool", "It is a magic attack."),
)

UNIT_KEYS = (
    Key("name", "name", "What it is called. No two units share a name.", required=True),
    Key("side", "name", "Units of one side are allies."),
    Key("from", "text", "A bundled unit's name, or a stat-block file. Other keys override it."),
    Key("pc", "bool", "A player's character. With no hp it is only a name."),
    Key("count", "int", "So many individuals, numbered, as a group.", low=1, high=MOST_UNITS),
    Key("group", "name", "The group that it rolls initiative and acts with."),
    Key("leader", "name", "The name of its leader."),
    Key("hp", "int", "Hit points; of one member, for a squad.", low=1, high=MOST_HP),
    Key("ac", "int", "Armour class, ascending; 10 if not given."),
    Key("speed", "int", "Speed in feet.", low=0),
    Key("level", "int", "Level, or Hit Dice.", low=-1, high=100),
    Key("size", "word", "Its size; medium if not given.", choices=tuple(WIDTHS)),
    Key("saves", "numbers", "Saving throw bonuses.", choices=("fort", "ref", "will")),
    Key("scores", "numbers", "Ability scores; 10 if not given.", choices=SCORES, low=0, high=100),
    Key("skills", "numbers", "Skill bonuses."),
    Key("attacks", "records", "What it can attack with.", keys=ATTACK_KEYS),
    Key("at", "square", "Its top-left square, as [x, y]."),
    Key("squares", "squares", "Every square that it covers."),
    Key("hidden", "bool", "Players do not see it."),
    Key("revealed", "bool", "Players see its exact numbers."),
    Key("arrives", "int", "The round in which it comes on.", low=1, high=100),
    Key("fearless", "bool", "It makes no morale checks."),
    Key("immunities", "words", "Damage types and conditions that do nothing to it."),
    Key("tactics", "word", "How the autopilot plays it.", choices=("sensible", "headlong")),
    Key("damage_per_round", "int", "For forecasts: what a PC deals in a round, in place of attacks.", low=1),
    Key("notes", "records", "Text for the GM, which no rule reads.",
        keys=(Key("name", "name", "A heading."), Key("text", "text", "The text."))),
    Key("force", "bool", "Overrule any game rule that this unit breaks."),
)  # fmt: skip

# What `set` takes besides a unit's own keys.
FACT_KEYS = (
    Key("hp", "int", "Hit points now.", low=0, high=MOST_HP),
    Key("max_hp", "int", "Hit points when unhurt.", low=1, high=MOST_HP),
    Key("status", "word", "Whether it is in the fight.", choices=("active", "down", "fled")),
    Key("conditions", "numbers", "Conditions to set; 0 ends one, and {} ends all.", low=0),
    Key("engaged", "names", "With no map: the units that it is in melee with. `false` for none."),
    Key("initiative_roll", "int", "Its initiative total, from real dice."),
)

UNIT = Key("unit", "unit", "Who does it.", required=True)
TARGET = Key("target", "unit", "Whom it is done to.", required=True)
TARGETS = Key("targets", "units", "Whom it catches.", required=True)
SOURCE = Key("source", "unit", "Whose attack it is.")
AMOUNT = Key("amount", "amount", "A number, a dice formula, or amounts by type.", required=True, low=0, high=MOST_HP)
SAVE = Key("save", "word", "The saving throw.", choices=("fort", "ref", "will"))
DC = Key("dc", "int", "Its DC.")
TO = Key("to", "place", "Its new top-left square, or every square. None without a map.")
DAMAGE_TYPE = Key("type", "word", "The damage type.")
MAGIC = Key("magic", "bool", "It is magic.")

DAMAGE_KEYS = (
    TARGET,
    AMOUNT,
    DAMAGE_TYPE,
    Key("critical", "bool", "It was a critical hit. The amount is already multiplied."),
    MAGIC,
    Key("area", "bool", "It is area damage."),
    Key("splash", "bool", "It is splash damage."),
    SOURCE,
)
HEAL_KEYS = (TARGET, AMOUNT, SOURCE)
AREA_KEYS = (TARGETS, AMOUNT, SAVE, DC, SOURCE, DAMAGE_TYPE, MAGIC)
EFFECT_KEYS = (
    Key("target", "units", "Whom it is laid on."),
    Key("targets", "units", "The same, for several."),
    Key("condition", "name", "Its name; any will do.", required=True),
    Key("value", "int", "Its value, if it has one. 0 ends it.", low=0),
    Key("modifiers", "numbers", "What it adds, such as {ac: 2, attack: 1}."),
    Key("bonus_type", "word", "Bonuses of one type do not stack."),
    Key("rounds", "int", "It ends as this turn comes round that often.", low=1, high=100_000),
    SAVE,
    DC,
    SOURCE,
)
ATTACK_STEP_KEYS = (
    UNIT,
    Key("target", "units", "A unit, or a group.", required=True),
    Key("using", "name", "The attack's name."),
    Key("flanking", "bool", "It flanks the target, whatever the map says."),
    Key("cover", "bool", "The target has cover."),
)
FIT = Key("fit", "bool", "Take whatever shape comes nearest to `to`.")
AWAY = Key("away", "bool", "It leaves the field, if it reaches the edge.")
MOVE_KEYS = (UNIT, TO, Key("via", "squares", "Squares to pass through on the way."), FIT)
SPEND_KEYS = (
    UNIT,
    Key("actions", "int", "How many actions.", low=0, high=3),
    Key("what", "name", "What it does: a spell, or anything else."),
)
CHECK_KEYS = (
    UNIT,
    Key("skill", "word", "The skill, or save.", required=True),
    Key("target", "unit", "Against whom."),
    DC,
)
