"""What a d20 unit and encounter take."""

from warband.core.keys import ATTACK_KEYS, FACT_KEYS, UNIT_KEYS, Key, overlaid
from warband.rules.d20.arms import read_critical
from warband.rules.d20.state import ORDERS


def plain_critical(text: str) -> str:
    threat, multiplier = read_critical(text)
    return f"x{multiplier}" if threat == 20 else f"{threat}-20/x{multiplier}"


ARM_KEYS = (
    *ATTACK_KEYS,
    Key("critical", "text", "Threat range and multiplier, such as 19-20/x2.", read=plain_critical),
)
CREATURE_KEYS = overlaid(
    UNIT_KEYS,
    Key("attacks", "records", "What it can attack with.", keys=ARM_KEYS),
    Key("full_attack", "records", "Its full attack, if not the usual one from its BAB.", keys=ARM_KEYS),
    Key("bab", "int", "Base attack bonus."),
    Key("initiative", "int", "Initiative modifier."),
    Key("feats", "words", "Its feats. The rules read `command` and `leadership`."),
    Key("shield", "bool", "It carries a shield."),
    Key("mounted", "bool", "It is cavalry."),
    Key("dr", "int", "Damage reduction, off each weapon hit.", low=0),
    Key("type", "word", "Its creature type. The rules read `undead` and `construct`."),
    Key("class", "words", "Its class, or a list of them."),
    Key("alignment", "word", "Its alignment."),
    Key("ranks", "numbers", "Skill ranks, for the command rating."),
    Key("command_value", "int", "Its command value, in place of the feat, BAB and Cha."),
    Key("command_rating", "int", "Its command rating, in place of the sum."),
    Key("trained", "bool", "`false` if it cannot form a squad in the field."),
)
OF_A_MEMBER = ("hp", "ac", "speed", "level", "saves", "skills", "attacks", "bab", "initiative", "feats", "shield",
               "mounted", "dr", "fearless")  # fmt: skip
MEMBER_KEYS = tuple(key for key in CREATURE_KEYS if key.name in OF_A_MEMBER)
D20_UNIT_KEYS = (
    *CREATURE_KEYS,
    Key("squad", "int", "One squad of so many. The other keys describe one member.", low=1, high=500),
    Key("members", "records", "What differs for each member of a squad.", keys=MEMBER_KEYS),
)
D20_FACT_KEYS = (
    *FACT_KEYS,
    Key("in_command", "word", "The GM's word on whether it is in command.", choices=("true", "false", "auto")),
    Key("members", "int", "How many of a squad stand.", low=0, high=500),
    Key("order", "word", "A squad's order, as if it had just been given.", choices=("none", *ORDERS[1:])),
    Key("attack_value", "int", "A squad's attack value, before fear and effects."),
    Key("survived", "int", "How many of a squad's fallen have made their save.", low=0, high=500),
)
MODULES = {
    "squads": "5 to 15 soldiers act as one unit, with automatic hits and morale.",
    "command": "The Command feat, its radius, and orders to squads.",
    "seat-initiative": "Initiative each round, and play goes round the table.",
    "phases": "The sides take turns to activate two units.",
    "morale-saves": "An NPC at half its hit points saves or flees.",
    "command-effects": "NPCs out of command only creep or rush; leaders steady them.",
}
SETTINGS = (
    Key("order_check", "bool", "O1: each order needs a DC 15 command check."),
    Key("area", "word", "S10: area damage hits a squad once, or each member.", choices=("once", "per-member")),
)
