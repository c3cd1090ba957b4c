"""What a unit may do in a turn: a move and a standard action, or for a squad only one of them (S6)."""

from mypy_extensions import i64

from warband.core.turns import permit_turn
from warband.rules.d20.leadership import astray, in_command
from warband.rules.d20.state import FRIGHTENED, ORDERS, RUN_ORDER, Fight, Fighter


def begin_turn(fight: Fight, unit: Fighter) -> None:
    unit.actions = 2
    unit.acted = unit.moved = unit.stepped = unit.charged = unit.hastened = False
    if unit.squad:
        unit.actions = 0 if unit.turn_taken else 1
        unit.order_live = unit.order_due and in_command(fight, unit)
        unit.order_due = unit.turn_taken = False
    if fight.cx.telling:
        remind(fight, unit)


def remind(fight: Fight, unit: Fighter) -> None:
    cx = fight.cx
    if unit.actions == 0:
        cx.tell("O3", f"{unit.name} spends this turn on its order to {ORDERS[unit.order].replace('-', ' ')}.", unit)
    elif bolts(fight, unit):
        cx.tell("M6", f"{unit.name} is frightened and out of command: it runs.", unit)
    elif astray(fight, unit):
        cx.tell(
            "T4", "", unit, secret=f"{unit.name} is out of command: it moves 2 squares, or rushes its closest enemy."
        )


def bolts(fight: Fight, unit: Fighter) -> bool:
    """M6: a frightened squad outside command runs by itself."""
    return unit.squad and unit.fear >= FRIGHTENED and not in_command(fight, unit)


def unspent(unit: Fighter) -> bool:
    return unit.actions == (1 if unit.squad else 2)


def idle(unit: Fighter) -> bool:
    """It has done nothing with its turn, not even a 5-ft step, and so can still put it off."""
    return unspent(unit) and not unit.stepped


def ordered(unit: Fighter, order: i64) -> bool:
    """O3: an order allows the full-round action that it names, once, on the squad's next turn."""
    return unit.order_live and unit.order == order


def permit_action(fight: Fight, unit: Fighter) -> None:
    permit_turn(fight, unit)
    if unit.actions == 0 and fight.acting(unit):
        if unit.squad:
            fight.cx.forbid("S6", f"{unit.name} has had its one action this round.", unit)
        else:
            fight.cx.forbid("base", f"{unit.name} has no actions left this turn.", unit)


def permit_standard(fight: Fight, unit: Fighter) -> None:
    permit_action(fight, unit)
    if unit.acted and unit.actions > 0 and fight.acting(unit):
        fight.cx.forbid("base", f"{unit.name} has had its standard action this turn.", unit)


def permit_full_round(fight: Fight, unit: Fighter, order: i64) -> None:
    permit_action(fight, unit)
    if not unit.squad:
        if unit.actions == 1 and fight.acting(unit):
            fight.cx.forbid("base", f"That takes a full round, and {unit.name} has used part of this one.", unit)
    elif order == RUN_ORDER and bolts(fight, unit):
        return
    elif not fight.command:
        fight.cx.forbid("C6", f"Without the command rules, {unit.name} takes no full-round actions.", unit)
    elif not ordered(unit, order):
        what = ORDERS[order].replace("-", " ")
        fight.cx.forbid("S6", f"{unit.name} needs a fresh order to {what}, and to begin its turn in command.", unit)


def use_standard(unit: Fighter) -> None:
    unit.actions = max(0, unit.actions - 1)
    unit.acted = True


def use_round(unit: Fighter) -> None:
    unit.actions = 0
    unit.acted = True
    unit.order_live = False
