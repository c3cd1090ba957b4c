"""Where the turn order and the forecast loop call into the Pathfinder rules."""

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.battle import Battle, Rules
from warband.core.effects import Effect
from warband.core.initiative import join_by_initiative, rank_units
from warband.core.units import NOBODY, Spec, Unit
from warband.rules.pf2e import actions, autopilot, numbers
from warband.rules.pf2e.conditions import FRIGHTENED, parts_under, set_fear
from warband.rules.pf2e.losses import hurt
from warband.rules.pf2e.rout import take_stock
from warband.rules.pf2e.segments import room_for_troop
from warband.rules.pf2e.state import Creature, Fight
from warband.rules.pf2e.strikes import engage


@final
class PathfinderRules(Rules):
    def new_unit(self, battle: Battle, spec: Spec) -> Unit:
        fight = cast(Fight, battle)
        unit = Creature(spec)
        fight.longest_reach = max(fight.longest_reach, unit.reach >> 1)
        return unit

    def order_round(self, battle: Battle) -> None:
        rank_units(battle)
        battle.order = battle.ranking

    def join_round(self, battle: Battle, unit: Unit) -> None:
        join_by_initiative(battle, unit)

    def initiative(self, battle: Battle, unit: Unit) -> i64:
        return numbers.initiative(battle.cx, cast(Creature, unit))

    def precedence(self, unit: Unit, modifier: i64) -> i64:
        """The GM's creatures win a tie with a PC."""
        return modifier if unit.pc else modifier + 1024

    def takes_turns(self, battle: Battle, unit: Unit) -> bool:
        return not cast(Fight, battle).stands(cast(Creature, unit).acts_with)

    def turn_owner(self, battle: Battle, unit: Unit) -> Unit:
        """A turn that has begun stays whose it was, though the leader falls or gets up in it."""
        fight = cast(Fight, battle)
        index = cast(Creature, unit).acts_with
        if index == NOBODY or fight.acting(unit):
            return unit
        return fight.units[index] if fight.stands(index) or fight.acting(fight.units[index]) else unit

    def permit_delay(self, battle: Battle, unit: Unit) -> None:
        fight = cast(Fight, battle)
        head = cast(Creature, unit)
        if head.spent > 0 or any(fight.creature(index).spent > 0 for index in head.followers):
            battle.cx.forbid("base", f"{unit.name} has already acted this turn, and cannot delay.", unit)

    def begin_turn(self, battle: Battle, unit: Unit) -> None:
        actions.begin_turn(cast(Fight, battle), cast(Creature, unit))

    def end_turn(self, battle: Battle, unit: Unit) -> None:
        actions.end_turn(cast(Fight, battle), cast(Creature, unit))

    def end_fight(self, battle: Battle) -> None:
        fight = cast(Fight, battle)
        fight.skirmish = False
        for each in fight.units:
            unit = cast(Creature, each)
            actions.refresh(fight, unit)
            unit.actions = unit.fear = 0
            unit.prompted = ""

    def effect_ended(self, battle: Battle, unit: Unit, effect: Effect) -> None:
        creature = cast(Creature, unit)
        for part in range(creature.parts() if effect.name == FRIGHTENED else i64(0)):
            if parts_under(effect) >> part & 1:
                set_fear(creature, part, 0)

    def wound(self, battle: Battle, source: Unit, target: Unit, amount: i64) -> None:
        fight = cast(Fight, battle)
        engage(fight, cast(Creature, source), cast(Creature, target))
        hurt(fight, cast(Creature, source), cast(Creature, target), amount)
        take_stock(fight, cast(Creature, source))

    def autopilot(self, battle: Battle, unit: Unit) -> None:
        autopilot.play(cast(Fight, battle), cast(Creature, unit))

    def room_for(self, battle: Battle, unit: Unit, square: i64) -> vec[i64]:
        if unit.shapeable:
            return room_for_troop(cast(Fight, battle), cast(Creature, unit), square)
        return super().room_for(battle, unit, square)
