"""T3: an NPC at half its hit points saves or flees."""

from typing import Final

from mypy_extensions import i64

from warband.core.checks import PASS
from warband.core.units import NOBODY
from warband.rules.d20.leadership import commanded_by
from warband.rules.d20.morale import MORALE, flee
from warband.rules.d20.numbers import command_rating, fear_penalty, test
from warband.rules.d20.state import Fight, Fighter

SAVE_DC: Final = 20


def morale_save_bonus(fight: Fight, unit: Fighter) -> i64:
    """T3, and T4's command rating."""
    cx = fight.cx
    leader = commanded_by(fight, unit) if fight.command_effects else i64(NOBODY)
    bonus = (
        cx.part("level", unit.level) + fear_penalty(cx, unit) + cx.effects(unit, "morale") + cx.effects(unit, "saves")
    )
    return bonus if leader == NOBODY else bonus + cx.part("command rating", command_rating(cx, fight.fighter(leader)))


def morale_save(fight: Fight, unit: Fighter) -> None:
    held = test(fight, MORALE, unit, morale_save_bonus(fight, unit), SAVE_DC) >= PASS
    if fight.cx.telling:
        fight.cx.tell("T3", f"{unit.name} {'makes a morale save' if held else 'fails a morale save, and flees'}.", unit)
    if not held:
        fight.cx.broken += 1
        flee(fight, unit)
