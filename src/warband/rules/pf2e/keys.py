"""What a Pathfinder unit and encounter take."""

from warband.core.keys import ATTACK_KEYS, DAMAGE_TYPE, DC, FACT_KEYS, MOST_HP, SAVE, UNIT_KEYS, Key, overlaid
from warband.rules.pf2e.arms import SHAPES
from warband.rules.pf2e.state import TERRAINS

STRIKE_KEYS = (
    *ATTACK_KEYS,
    Key("agile", "bool", "Its multiple attack penalty is -4 and -8."),
    Key("deadly", "dice", "Dice that a critical hit adds, such as d10."),
    Key("fatal", "dice", "On a critical hit its dice become this size, and one more is added."),
)
ABILITY_KEYS = (
    Key("name", "name", "What it is called.", required=True),
    Key("damage", "dice_by_number", "Damage by the actions spent, such as {1: 1d10, 2: 1d10+7}."),
    DAMAGE_TYPE,
    SAVE,
    DC,
    Key("shape", "word", "Its area; one target if not given.", choices=SHAPES),
    Key("size", "int", "The area's size in feet.", low=5, high=500),
    Key("small_size", "int", "Its size once the troop is down to two segments.", low=5, high=500),
    Key("range", "int", "How far away a burst or one target can be, in feet.", low=0, high=5000),
    Key("once_per_round", "bool", "It can be used once a round."),
    Key("enemies_only", "bool", "It spares allies."),
    Key("actions", "int", "What it costs, if it deals no damage; 1 if not given.", low=0, high=3),
    Key("steps", "int", "It is so many Steps.", low=1, high=10),
    Key("strides", "int", "It is so many Strides.", low=1, high=10),
)
CREATURE_KEYS = overlaid(
    UNIT_KEYS,
    Key("attacks", "records", "Its Strikes.", keys=STRIKE_KEYS),
    Key("leader", "name", "A troop's leader, who shares its space and its turn."),
    Key("troop", "bool", "It is a troop of four segments."),
    Key("segments", "squares", "The top-left square of each of a troop's segments."),
    Key("thresholds", "ints", "A troop's two thresholds; 2/3 and 1/3 of its hp if not given.", low=0, high=MOST_HP),
    Key("perception", "int", "Perception, which is also its initiative."),
    Key("weaknesses", "numbers", "Such as {area: 5, splash: 5, fire: 3}.", low=0),
    Key("resistances", "numbers", "Such as {fire: 5, physical: 2, all: 1}.", low=0),
    Key("abilities", "records", "Area attacks, and special ways of moving.", keys=ABILITY_KEYS),
    Key("speeds", "numbers", "Its other Speeds, such as {fly: 40}.", choices=("fly", "swim", "climb", "burrow"), low=0),
    Key("ignores", "words", "Kinds of difficult terrain that do not slow it.", choices=tuple(TERRAINS)),
    Key("quarry", "name", "The creature that it has +2 to Perception against."),
    Key("minion_of", "name", "Its master."),
    Key("mount_of", "name", "Its rider."),
)
STATE_KEYS = (
    *FACT_KEYS,
    Key("segments", "count_or_squares", "How many segments a troop has, or where each one is.", low=2, high=4),
    Key("lost_segments", "int", "How many segments a troop has lost.", low=0, high=2),
    Key("reactions", "int", "How many reactions it has left.", low=0, high=1),
)
SETTINGS = (
    Key(
        "rout",
        "word",
        "K11: troops check for rout when some troop has a leader, always, or never.",
        choices=("skirmish", "always", "never"),
    ),
)
