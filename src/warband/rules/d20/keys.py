"""What a d20 unit and encounter take, and each rule in a sentence."""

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
RULE_NAMES = {
    "C1": "Command needs BAB +1 and Cha 12. Its value is BAB + Cha modifier, and its radius 10 ft for each point.",
    "C2": "Once a combat, a standard action and a DC 15 command check give one special benefit.",
    "C3": "Seize the advantage: an ally in the radius rerolls one roll, and keeps the better.",
    "C4": "Take initiative: an ally who has not acted goes straight after the commander, this round.",
    "C5": "Inspire the troops: each ally in the radius drops a grade of fear.",
    "C6": "Without the command rules, squads have no orders and no full-round actions.",
    "S1": "A squad is 5 to 15 non-player members.",
    "S4": "A squad takes any joined shape, each new square within its speed of an old one.",
    "S6": "A squad takes one move or one standard action. A full-round action needs an order.",
    "S8": "A squad hits twice, once less under 10 members, and once more or less for each 4 between AV and AC.",
    "S9": "A squad with no automatic hits makes one ordinary attack roll.",
    "S10": "A squad loses a member for each average member's hp of damage.",
    "S11": "A critical hit takes one more member.",
    "S12": "Under 5 members, a squad becomes individuals.",
    "S13": "Healing tops up those who stand, and raises nobody.",
    "S14": "After the battle each fallen member makes a DC 10 Fort save to survive.",
    "S16": "Training takes 10 days less BAB and the trainer's command value. Trainer and leader need the feat.",
    "S17": "Five or more trained individuals, none afraid, can become a new squad.",
    "O1": "An order is a standard action, and goes to any number of the commander's squads.",
    "O2": "A squad takes orders only from its leader, and only with every square inside the radius.",
    "O3": "A squad carries out its order on its next turn.",
    "O5": "A change of commander takes the squad's next turn. An unwilling leader opposes it, at +4.",
    "O6": "A charge is up to twice its speed, for +2 AV and -2 AC until its next turn.",
    "O7": "A squad that leaves an adjacent enemy squad suffers a round of its attacks.",
    "O8": "A rally is a DC 15 command check to drop a grade of fear. It takes the squad's next turn.",
    "O9": "Two adjacent squads join: the stronger gains the other's hp, and checks morale.",
    "M2": "A squad checks morale at each new band of losses, cavalry, magic, loss of command and a failure nearby.",
    "M5": "Each failure is a grade of fear: shaken, frightened, panicked. Fear is -2 on attacks, saves and skills.",
    "M6": "A frightened squad only fights back, and runs when out of command.",
    "M7": "A panicked squad ends, and its members flee.",
    "M8": "The fearless make no morale checks. Undead and constructs also take no critical hits.",
    "T1": "Each round the highest player names the seat that starts. The GM goes first only on a higher roll.",
    "T2": "The sides take turns to activate two units.",
    "T3": "An NPC at half hp rolls d20 + level against DC 20, or flees.",
    "T4": "An NPC out of command moves 2 squares or rushes its closest enemy.",
}
