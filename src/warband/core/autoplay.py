"""Turns and whole battles played by the autopilot."""

from typing import Final

from mypy_extensions import i64

from warband.core.battle import Battle
from warband.core.tactics import stand_in_turn
from warband.core.turns import advance, start
from warband.core.units import ACTIVE, NOBODY

MOST_ROUNDS: Final = 200
MOST_IDLE_ROUNDS: Final = 3


def play_turn(battle: Battle) -> None:
    """Play out the turn of whoever is acting. The autopilot may bring more of a group into it."""
    ahead: i64 = 0
    while battle.place + ahead <= battle.last and battle.place + ahead < len(battle.order):
        unit = battle.units[battle.order[battle.place + ahead]]
        ahead += 1
        if unit.status != ACTIVE:
            continue
        if unit.steady_damage > 0 and unit.carrier == NOBODY:
            stand_in_turn(battle, unit)
        else:
            battle.rules.autopilot(battle, unit)


class Clock:
    """Calls a draw: when nobody has struck or moved for some rounds, or the fight has gone on too long."""

    def __init__(self) -> None:
        self.round: i64 = 0
        self.rounds: i64 = 0
        self.idle: i64 = 0
        self.turns: i64 = 0

    def wind(self, battle: Battle) -> None:
        self.round = battle.round
        self.rounds = self.idle = self.turns = 0
        battle.cx.eventful = True

    def run_out(self, battle: Battle) -> bool:
        if battle.round == self.round:
            return False
        self.round = battle.round
        self.rounds += 1
        self.idle = i64(0) if battle.cx.eventful else self.idle + 1
        battle.cx.eventful = False
        return self.idle >= MOST_IDLE_ROUNDS or self.rounds > MOST_ROUNDS


def play_on(battle: Battle, clock: Clock) -> bool:
    """Play one turn, starting the fight if need be. False once it is won or drawn."""
    if battle.round == 0:
        start(battle)
    if battle.over() or clock.run_out(battle):
        return False
    play_turn(battle)
    clock.turns += battle.last - battle.place + 1
    if battle.over():
        return False
    advance(battle)
    return True


def play_out(battle: Battle, clock: Clock) -> None:
    clock.wind(battle)
    while play_on(battle, clock):
        pass
