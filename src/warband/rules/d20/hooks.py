"""Where the turn order and the forecast loop call into the d20 rules."""

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.battle import Battle, Rules
from warband.core.effects import Effect
from warband.core.initiative import join_by_initiative
from warband.core.units import ACTIVE, NOBODY, REMOVED, Spec, Unit
from warband.rules.d20 import autopilot, numbers
from warband.rules.d20.actions import begin_turn, idle
from warband.rules.d20.damage import hurt, survival_saves
from warband.rules.d20.leadership import in_command
from warband.rules.d20.morale import note_attack, set_fear, take_stock
from warband.rules.d20.seating import deal, order_round, seated
from warband.rules.d20.state import FEARS, NO_ORDER, Fight, Fighter


@final
class D20Rules(Rules):
    def new_unit(self, battle: Battle, spec: Spec) -> Unit:
        fight = cast(Fight, battle)
        unit = Fighter(spec)
        fight.cavalry = fight.cavalry or unit.mounted
        fight.party = fight.party or unit.pc
        for arm in unit.arms:
            fight.longest_reach = max(fight.longest_reach, arm.reach)
        return unit

    def order_round(self, battle: Battle) -> None:
        order_round(cast(Fight, battle))

    def join_round(self, battle: Battle, unit: Unit) -> None:
        fight = cast(Fight, battle)
        fight.thinned = True
        if fight.seat_initiative and seated(fight):
            super().join_round(battle, unit)
        else:
            join_by_initiative(battle, unit)

    def initiative(self, battle: Battle, unit: Unit) -> i64:
        return numbers.initiative(battle.cx, cast(Fighter, unit))

    def reordered(self, battle: Battle) -> None:
        cast(Fight, battle).thinned = True

    def permit_delay(self, battle: Battle, unit: Unit) -> None:
        fighter = cast(Fighter, unit)
        if not idle(fighter):
            battle.cx.forbid("base", f"{unit.name} has already acted this turn, and cannot delay.", unit)
        fighter.order_due = fighter.order_live

    def begin_fight(self, battle: Battle) -> None:
        fight = cast(Fight, battle)
        for unit in fight.units:
            if unit.shapeable:
                squad = cast(Fighter, unit)
                squad.commanded = squad.status == ACTIVE and in_command(fight, squad)

    def begin_turn(self, battle: Battle, unit: Unit) -> None:
        begin_turn(cast(Fight, battle), cast(Fighter, unit))

    def end_turn(self, battle: Battle, unit: Unit) -> None:
        fight = cast(Fight, battle)
        if unit.shapeable:
            squad = cast(Fighter, unit)
            squad.order_live = False
            squad.attackers = vec[i64]()
        if fight.phases and fight.thinned:
            deal(fight)

    def end_fight(self, battle: Battle) -> None:
        fight = cast(Fight, battle)
        for each in fight.units:
            unit = cast(Fighter, each)
            if unit.status != REMOVED:
                survival_saves(fight, unit)
            unit.fear = unit.actions = unit.band_checked = 0
            unit.charged = unit.reroll = unit.hastened = unit.command_used = unit.saved_morale = False
            unit.order_due = unit.order_live = unit.turn_taken = unit.met_cavalry = False
            unit.order = NO_ORDER
            unit.order_target = NOBODY
            unit.base_hp = max(1, unit.hp)
            unit.attackers = vec[i64]()

    def effect_ended(self, battle: Battle, unit: Unit, effect: Effect) -> None:
        if effect.name in FEARS[1:]:
            fighter = cast(Fighter, unit)
            set_fear(cast(Fight, battle), fighter, fighter.fear - effect.value)

    def wound(self, battle: Battle, source: Unit, target: Unit, amount: i64) -> None:
        fight = cast(Fight, battle)
        victim = cast(Fighter, target)
        if victim.squad:
            note_attack(fight, victim, cast(Fighter, source), False)
        hurt(fight, victim, amount, False, False)
        take_stock(fight)

    def autopilot(self, battle: Battle, unit: Unit) -> None:
        autopilot.play(cast(Fight, battle), cast(Fighter, unit))
