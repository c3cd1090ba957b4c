"""How the turn order and the forecast loop run a B/X fight."""

from typing import cast, final

from mypy_extensions import i64

from warband.core.battle import Battle, Rules
from warband.core.units import ACTIVE, FLED, WAITING, Spec, Unit
from warband.rules.basic import autopilot
from warband.rules.basic.actions import turn_rule
from warband.rules.basic.archery import drop_bows, look_to_archers
from warband.rules.basic.damage import wound
from warband.rules.basic.initiative import join_side, order_round, spokesman
from warband.rules.basic.loyalty import take_stock
from warband.rules.basic.state import Combatant, Fight


def dawn(fight: Fight) -> None:
    """B13: a new day."""
    for unit in fight.units:
        fight.combatant(unit.id).passes = 0
    fight.cx.tell("B13", "A new day begins: squads check loyalty again.")


def offer_new_day(fight: Fight) -> None:
    tested = [unit for unit in fight.units if unit.status <= WAITING and fight.combatant(unit.id).passes > 0]
    if tested:
        options = {False: "The same day", True: "A new day"}
        if fight.cx.choose("day", tested[0], "Is this a new day, for loyalty checks?", options, False):
            dawn(fight)


@final
class BasicRules(Rules):
    def new_unit(self, battle: Battle, spec: Spec) -> Unit:
        fight = cast(Fight, battle)
        unit = Combatant(spec, fight.armoury)
        fight.bowmen = fight.bowmen or (unit.squad and unit.ranged is not None)
        return unit

    def order_round(self, battle: Battle) -> None:
        order_round(cast(Fight, battle))
        look_to_archers(cast(Fight, battle))

    def join_round(self, battle: Battle, unit: Unit) -> None:
        join_side(cast(Fight, battle), unit)

    def permit_delay(self, battle: Battle, unit: Unit) -> None:
        waiter = cast(Combatant, unit)
        if waiter.moved or waiter.acted:
            battle.cx.forbid(turn_rule(waiter), f"{unit.name} has begun its turn, and cannot delay it.", unit)

    def begin_fight(self, battle: Battle) -> None:
        for each in battle.units:
            unit = cast(Combatant, each)
            unit.began = unit.headcount() if unit.status <= WAITING else i64(0)
        if battle.cx.telling:
            offer_new_day(cast(Fight, battle))

    def begin_turn(self, battle: Battle, unit: Unit) -> None:
        actor = cast(Combatant, unit)
        actor.moved = actor.acted = False

    def end_fight(self, battle: Battle) -> None:
        """Bows are picked up, and a squad that retreated comes back to any friends who stand."""
        fight = cast(Fight, battle)
        for each in fight.units:
            unit = cast(Combatant, each)
            unit.loaded = unit.checked = unit.patience = 0
            unit.moved = unit.acted = unit.mourned = unit.dropped = unit.bereaved = False
            if unit.squad and unit.routed and unit.status == FLED and spokesman(fight, unit.side) is not None:
                fight.bring_in(unit)
                if fight.cx.telling:
                    fight.cx.tell("B12", f"{unit.name} comes back.", unit)

    def wound(self, battle: Battle, source: Unit, target: Unit, amount: i64) -> None:
        fight = cast(Fight, battle)
        victim = cast(Combatant, target)
        wound(fight, victim, amount)
        if victim.status == ACTIVE:
            drop_bows(fight, victim)
        take_stock(fight)

    def autopilot(self, battle: Battle, unit: Unit) -> None:
        autopilot.play(cast(Fight, battle), cast(Combatant, unit))
