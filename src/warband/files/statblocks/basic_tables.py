"""The B/X tables that an old stat line leaves to the reader: saves by class, and attacks by Hit Dice."""

from warband.rules.basic.tables import FIGHTER_SAVES, NORMAL_SAVES

# By a class's initial: how many levels share a row, and the rows.
SAVES = {
    "n": (1, [NORMAL_SAVES]),
    "f": (3, FIGHTER_SAVES),
    "c": (4, [(11, 12, 14, 16, 15), (9, 10, 12, 14, 12), (6, 7, 9, 11, 9), (3, 5, 7, 8, 7)]),
    "m": (5, [(13, 14, 13, 16, 15), (11, 12, 11, 14, 12), (8, 9, 8, 11, 8)]),
    "t": (4, [(13, 14, 13, 16, 15), (12, 13, 11, 14, 13), (10, 11, 9, 12, 10), (8, 9, 7, 10, 8)]),
    "d": (3, [(8, 9, 10, 13, 12), (6, 7, 8, 10, 10), (4, 5, 6, 7, 8), (2, 3, 4, 4, 6)]),
    "e": (3, [(12, 13, 13, 15, 15), (10, 11, 11, 13, 12), (8, 9, 9, 10, 10), (6, 7, 8, 8, 8)]),
}


def class_saves(initial: str, level: int) -> tuple[int, ...]:
    # Halflings save as dwarves, and level 0 as a normal human.
    band, rows = SAVES["n" if level < 1 else "d" if initial == "h" else initial]
    return rows[min(max(level - 1, 0) // band, len(rows) - 1)]


def attack_bonus(hit_dice: int, extra_hp: int) -> int:
    """A monster with extra hit points attacks as if it had one more Hit Die."""
    dice = max(1, hit_dice + (extra_hp > 0))
    return dice - 1 if dice < 8 else min(14, 7 + (dice - 8) // 2)


def class_attack_bonus(initial: str, level: int) -> int:
    """A class's attacks improve at the same levels as its saves."""
    band, _ = SAVES[initial.replace("h", "d")]
    return (0, 2, 5, 7, 9)[min(max(level - 1, 0) // band, 4)]
