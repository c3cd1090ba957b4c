"""What a B/X unit and encounter take."""

from warband.core.keys import ATTACK_KEYS, FACT_KEYS, MOST_HP, UNIT_KEYS, Key, overlaid
from warband.rules.basic.kits import KITS, PRICED, WEAPONS
from warband.rules.basic.tables import SAVE_NAMES

MOST_MEMBERS = 200
MOST_COIN = 1_000_000_000
MOST_XP = 1_000_000_000

RANGE = Key("range", "int", "Short range in feet. It is a missile, and carries three times as far.", low=0, high=5000)
RANKS = Key("ranks", "int", "How many ranks of a squad can use it; 2 for spears and missiles.", low=1, high=10)
RELOAD = Key("reload", "bool", "It shoots every other round, as a crossbow does.")
ARM_KEYS = overlaid(ATTACK_KEYS, Key("bonus", "int", "The attack bonus; `to_hit` if not given."), RANGE, RANKS, RELOAD)
GEAR_KEYS = (
    Key("kit", "word", "A squad's kit; it begins as rabble.", choices=tuple(KITS)),
    Key("armor", "int", "Body armour: 0 to 2 for light and archers, 3 to 5 for heavy.", low=0, high=20),
    Key("shield", "bool", "A shield: +1 for light, +2 for heavy."),
    Key("weapon", "word", "One of its kit's weapons.", choices=tuple(WEAPONS)),
    Key("quivers", "int", "Full quivers that each archer carries.", low=0, high=100),
    Key("carried", "int", "Slots of portage in use.", low=0, high=10_000),
)
ARROWS = Key("arrows", "int", "Arrows left in the shared quivers.", low=0, high=10_000)
NAMES = Key("names", "names", "Its members' names, a row each.")
SQUAD_KEYS = (
    *GEAR_KEYS,
    ARROWS,
    NAMES,
    Key("xp", "int", "The whole squad's XP.", low=0, high=MOST_XP),
    Key("mistreated", "bool", "It gains no loyalty with its levels."),
    Key("frontage", "int", "With no map: its width in feet; 10 if not given.", low=0),
)
BASIC_UNIT_KEYS = overlaid(
    UNIT_KEYS,
    Key("squad", "int", "One squad of so many. The other keys describe one member.", low=1, high=MOST_MEMBERS),
    Key("level", "int", "Level, or Hit Dice. A squad begins at 0.", low=0, high=100),
    Key("saves", "numbers", "The d20 that each save needs; a fighter's if not given.", choices=SAVE_NAMES),
    Key("attacks", "records", "What it can attack with.", keys=ARM_KEYS),
    Key("full_attack", "records", "A routine of several attacks, made as one action.", keys=ARM_KEYS),
    Key("to_hit", "int", "Its attack bonus."),
    Key("thac0", "int", "THAC0, in place of `to_hit`."),
    Key("dac", "int", "Descending armour class, in place of `ac`."),
    Key("morale", "int", "Its group flees on a 2d6 over this. Without it, it never checks.", low=2, high=12),
    Key("loyalty", "int", "Its loyalty; from its leader's Cha and its level if not given.", low=0, high=200),
    Key("max_retainers", "int", "How many may follow it; from its Cha if not given.", low=0, high=MOST_MEMBERS),
    Key("coin", "int", "Its purse. A leader's pays for kit and wages.", low=-MOST_COIN, high=MOST_COIN),
    *SQUAD_KEYS,
)
BASIC_FACT_KEYS = (
    *FACT_KEYS,
    Key("members", "int", "How many of a squad stand.", low=0, high=MOST_MEMBERS),
    Key("member_hp", "ints", "Each member's hit points; 0 for the dead.", low=0, high=MOST_HP),
    Key("bows_dropped", "bool", "A squad's bows lie on the ground until the fight ends."),
    Key("retainers", "int", "How many ordinary retainers follow it.", low=0, high=MOST_MEMBERS),
)

KIT_KEYS = (
    Key("least_armor", "int", "The least body armour.", low=0, high=20),
    Key("most_armor", "int", "The most body armour.", low=0, high=20),
    Key("shield", "int", "What its shield adds; 0 for no shield.", low=0, high=20),
    Key("weapons", "words", "The weapons that it may have. The first is its usual one.", choices=tuple(WEAPONS)),
    Key("two_hands", "words", "Those that leave no hand for a shield.", choices=tuple(WEAPONS)),
    Key("speed", "int", "Speed in feet.", low=0),
    Key("laden_speed", "int", "Speed without spare slots.", low=0),
    Key("quiet", "bool", "It can move quietly."),
)
WEAPON_KEYS = (
    Key("damage", "dice", "Damage for one hit."),
    Key("slots", "int", "The slots that it fills.", low=0, high=100),
    RANGE,
    RANKS,
    RELOAD,
)
SETTINGS = (
    Key("defence", "word", "B19: the GM rolls attacks on a squad, or the player defends.", choices=("gm", "player")),
    Key("saves", "word", "B7: a squad's saves.", choices=("fighter", "even-levels", "every-level")),
    Key("armor_class", "word", "Show ascending AC, or descending AC and THAC0.", choices=("ascending", "descending")),
    Key("assign", "word", "B18: a squad's damage goes to the weakest, or the GM is asked.", choices=("weakest", "ask")),
    Key("range_bands", "bool", "Missiles are +1 at short range and -1 at long."),
    Key("wage", "int", "B9: each member's pay, for one period.", low=0, high=MOST_COIN),
    Key("prices", "numbers", "B30: prices for one member; armour is by the point.", choices=PRICED, low=0,
        high=MOST_COIN),
    Key("kits", "record", "B30: changes to the kits.",
        keys=tuple(Key(name, "record", f"The {name} kit.", keys=KIT_KEYS) for name in KITS)),
    Key("weapons", "record", "B30: changes to the weapons.",
        keys=tuple(Key(name, "record", f"The {name} weapon.", keys=WEAPON_KEYS) for name in WEAPONS)),
    Key("member_hp", "int", "B4: a level 0 member's hp; 4 if not given.", low=1),
    Key("hp_per_level", "int", "B6: what a level adds to that; 3 if not given.", low=0),
    Key("slots", "int", "B30: each member's slots; 10 if not given.", low=0),
    Key("rations", "int", "B30: the slots that rations fill; 1 if not given.", low=0),
    Key("spare_slots", "int", "B27: the empty slots a member for full speed; 2 if not given.", low=0),
    Key("quiver", "int", "B24: the arrows in a quiver; 10 if not given.", low=1, high=100),
)  # fmt: skip
