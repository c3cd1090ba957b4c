"""T2: the GM picks who is activated next."""

from librt.vecs import vec
from mypy_extensions import i64

from warband.core import gm
from warband.core.errors import Refused
from warband.core.initiative import position
from warband.core.turns import join_turn
from warband.core.units import ACTIVE
from warband.rules.d20.actions import idle
from warband.rules.d20.state import Fight, Fighter


def gives_way(fight: Fight, unit: Fighter) -> bool:
    """Whether those who have the turn are of this unit's side, and have done nothing with it."""
    acting = [fight.fighter(index) for index in fight.order[fight.place : fight.last + 1]]
    return bool(acting) and all(one.side == unit.side and idle(one) for one in acting)


def phase(fight: Fight, unit: list[Fighter]) -> None:
    """T2: these go next for their side, or at once if those who have the turn give way."""
    gm.require_started(fight)
    if not fight.phases:
        fight.cx.forbid("T2", "The phases module is off, so units act in initiative order.", unit[0])
    side, at_once = unit[0].side, gives_way(fight, unit[0])
    first = fight.place if at_once else fight.last + 1
    for one in unit:
        if one.side != side or one.status != ACTIVE or position(fight.order, one) < first:
            raise Refused(f"{one.name} is not one of {fight.sides[side]}'s units that have yet to act.")
    order = list(fight.order)
    for index in order[first : fight.last + 1]:
        waiting = fight.fighter(index)
        waiting.turned, waiting.order_due = 0, waiting.order_live
    slots = [at for at in range(first, len(order)) if fight.units[order[at]].side == side]
    picked = [one.id for one in unit]
    for at, index in zip(slots, picked + [order[at] for at in slots if order[at] not in picked], strict=True):
        order[at] = index
    fight.order = vec[i64](order)
    fight.cx.tell("T2", "", secret=f"The GM activates {' and '.join(one.name for one in unit)}.")
    if at_once:
        fight.last = fight.place - 1
        for one in unit:
            join_turn(fight, one)
        fight.rules.reordered(fight)
