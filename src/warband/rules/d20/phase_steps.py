"""T2: the GM picks who is activated next."""

from librt.vecs import vec
from mypy_extensions import i64

from warband.core import gm
from warband.core.errors import Refused
from warband.core.initiative import position
from warband.core.turns import begin_turn
from warband.core.units import ACTIVE
from warband.rules.d20.actions import unspent
from warband.rules.d20.state import Fight, Fighter


def phase(fight: Fight, units: list[Fighter]) -> None:
    """T2: these go next for their side. An acting unit of that side that has done nothing gives way."""
    gm.require_started(fight)
    if not fight.phases:
        fight.cx.forbid("T2", "The phases module is off, so units act in initiative order.", units[0])
    side, acting = units[0].side, [fight.fighter(index) for index in fight.order[fight.place : fight.last + 1]]
    yields = all(unit.side == side and unspent(unit) and not unit.stepped for unit in acting)
    first = fight.place if yields else fight.last + 1
    for unit in units:
        if unit.side != side or unit.status != ACTIVE or position(fight.order, unit) < first:
            raise Refused(f"{unit.name} is not one of {fight.sides[side]}'s units that have yet to act.")
    order = list(fight.order)
    slots = [at for at in range(first, len(order)) if fight.units[order[at]].side == side]
    picked = [unit.id for unit in units]
    for at, index in zip(slots, picked + [order[at] for at in slots if order[at] not in picked], strict=True):
        order[at] = index
    fight.order = vec[i64](order)
    fight.cx.tell("T2", "", secret=f"The GM activates {' and '.join(unit.name for unit in units)}.")
    if yields and acting:
        for unit in acting:
            unit.turned, unit.order_due = 0, unit.order_live
        fight.last = fight.place
        begin_turn(fight, units[0])
