"""The B/X tables that a squad needs: Charisma, a fighter's saves and a fighter's XP."""

from bisect import bisect_right
from typing import Final

SAVE_NAMES: Final = ("death", "wands", "paralysis", "breath", "spells")
# Descending Armour Class and THAC0 each add up to this with their ascending twins.
PIVOT: Final = 19
SMALLEST_SQUAD: Final = 3
HIGHEST_LEVEL: Final = 100

CHA_BANDS: Final = (4, 6, 9, 13, 16, 18)
NORMAL_SAVES: Final = (14, 15, 16, 17, 18)
# A row for each three levels.
FIGHTER_SAVES: Final = [(12, 13, 14, 15, 16), (10, 11, 12, 13, 14), (8, 9, 10, 10, 12), (6, 7, 8, 8, 10),
                        (4, 5, 6, 5, 8)]  # fmt: skip
FIGHTER_XP: Final = [0, 0, 2000, 4000, 8000, 16_000, 32_000, 64_000]
XP_STEP: Final = 120_000


def cha_modifier(cha: int) -> int:
    return bisect_right(CHA_BANDS, cha) - 3


def saves_at(level: int, reading: str) -> dict[str, int]:
    """B7: the d20 that each save needs. `reading` is the `saves` setting."""
    if reading == "fighter":
        row = FIGHTER_SAVES[min((level - 1) // 3, len(FIGHTER_SAVES) - 1)] if level > 0 else NORMAL_SAVES
        return dict(zip(SAVE_NAMES, row, strict=True))
    gained = max(0, level) // (2 if reading == "even-levels" else 1)
    return {save: max(2, number - gained) for save, number in zip(SAVE_NAMES, NORMAL_SAVES, strict=True)}


def to_hit_at(level: int) -> int:
    """B6: +1 at each odd level."""
    return (level + 1) // 2


def xp_for(level: int) -> int:
    """B8: one member's XP at the start of a level."""
    return FIGHTER_XP[max(0, level)] if level < len(FIGHTER_XP) else XP_STEP * (level - len(FIGHTER_XP) + 1)


def level_for(xp: int, members: int) -> int:
    """B8: the level that a whole squad's XP has reached. Any XP at all is level 1."""
    level = 1 if xp > 0 else 0
    while 0 < level < HIGHEST_LEVEL and xp >= xp_for(level + 1) * members:
        level += 1
    return level
