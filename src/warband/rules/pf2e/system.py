"""System `pf2e`, as the rest of Warband sees it."""

from collections.abc import Callable
from typing import Any

from warband.core.battle import Battle
from warband.core.muster import find_room
from warband.core.sheet import Sheet
from warband.core.system import Card, Offer, System
from warband.core.units import ACTIVE, DISBANDED, DOWN, NOBODY, REMOVED, Spec, Unit
from warband.rules.pf2e import camp_steps, describing, editing, move_steps, offering, vetting
from warband.rules.pf2e.camp_steps import CAMP_STEPS, set_segments
from warband.rules.pf2e.citations import RULE_NAMES
from warband.rules.pf2e.editing import set_free
from warband.rules.pf2e.gm_steps import GM_STEPS
from warband.rules.pf2e.hooks import PathfinderRules
from warband.rules.pf2e.keys import CREATURE_KEYS, SETTINGS, STATE_KEYS
from warband.rules.pf2e.losses import leave, note_leader, segments_at
from warband.rules.pf2e.rout import take_stock
from warband.rules.pf2e.segments import corners_of
from warband.rules.pf2e.sharing import knit, pass_turn_on
from warband.rules.pf2e.sheet import blank_card, troop_card
from warband.rules.pf2e.state import Creature, Fight
from warband.rules.pf2e.strikes import engage
from warband.rules.pf2e.unit_steps import UNIT_STEPS


class Pathfinder(System):
    name = "pf2e"
    title = "Pathfinder 2e: troops and their leaders"
    settings = SETTINGS
    unit_keys = CREATURE_KEYS
    fact_keys = STATE_KEYS
    steps = (*GM_STEPS, *UNIT_STEPS, *CAMP_STEPS)
    ties = ("leader", "carrier", "master")
    rule_names = RULE_NAMES

    def __init__(self) -> None:
        self.modules = {}

    def new_battle(self, setup: dict[str, Any]) -> Battle:
        return Fight(PathfinderRules(), setup)

    def prepare(self, setup: dict[str, Any], spec: Spec) -> Spec:
        return super().prepare(setup, vetting.prepared(spec))

    def link(self, battle: Fight, unit: Creature, named: Callable[[Unit, str], Unit | None]) -> None:
        editing.link(battle, unit, named)

    def stand(self, battle: Fight, unit: Creature, keys: dict[str, Any]) -> bool:
        return editing.set_down(self, battle, unit, keys)

    def vet(self, battle: Fight, unit: Creature) -> None:
        vetting.vet(battle, unit)

    def overwrite(self, battle: Fight, unit: Creature, facts: dict[str, Any]) -> None:
        editing.overwrite(battle, unit, facts)

    def whereabouts(self, battle: Fight, unit: Creature) -> dict[str, Any]:
        return {"segments": battle.grid.points(corners_of(unit))} if unit.troop else {"at": [unit.left, unit.top]}

    def rebuilt(self, battle: Fight, old: Creature, new: Creature, fresh: Creature) -> None:
        if new.troop != old.troop:
            new.segments, new.fear, new.hp, new.max_hp = fresh.segments, 0, fresh.hp, fresh.max_hp
            new.carrier = NOBODY
            if battle.mapped and len(old.squares) > 0:
                find_room(battle, new, old.squares[0])
                old.squares = new.squares
        elif new.troop:
            new.max_hp = max(1, new.ceiling(new.segments))
            new.hp = new.max_hp if old.hp == old.max_hp else min(old.hp, new.max_hp)
        else:
            super().rebuilt(battle, old, new, fresh)

    def retie(self, battle: Fight) -> None:
        knit(battle)

    def settle(self, battle: Fight) -> None:
        units = [battle.creature(unit.id) for unit in battle.units]
        for unit in units:
            if unit.troop and unit.status == DOWN:
                leave(battle, unit, DISBANDED)
            elif unit.troop and unit.status == ACTIVE and segments_at(unit, unit.hp) < unit.segments:
                set_segments(battle, unit, segments_at(unit, unit.hp))
            elif unit.master != NOBODY and units[unit.master].status == REMOVED:
                set_free(unit)
        knit(battle)
        for unit in units:
            for foe in list(unit.foes):
                engage(battle, unit, units[foe])
            if unit.troop:
                note_leader(battle, unit)
            if battle.round > 0 and unit.status != ACTIVE:
                pass_turn_on(battle, unit)
        take_stock(battle, None)
        ordered = set(battle.order)
        for unit in units if battle.round > 0 else []:
            if unit.status == ACTIVE and unit.id not in ordered:
                battle.rules.join_round(battle, unit)

    def facts(self, battle: Fight, unit: Creature) -> dict[str, Any]:
        return describing.facts(battle, unit)

    def card(self, battle: Fight, unit: Creature) -> Card:
        return describing.card(battle, unit)

    def sheet(self, battle: Fight, unit: Creature) -> Sheet | None:
        return troop_card(battle, unit) if unit.troop else None

    def blank_sheet(self, battle: Fight) -> Sheet:
        return blank_card()

    def offers(self, battle: Fight, unit: Creature) -> list[Offer]:
        return offering.offers(battle, unit)

    def camp_offers(self, battle: Fight, unit: Creature) -> list[Offer]:
        return camp_steps.camp_offers(battle, unit)

    def lasting_facts(self, unit: Creature) -> tuple[str, ...]:
        return ("status", "hp", "lost_segments", "conditions") if unit.troop else super().lasting_facts(unit)

    def destinations(self, battle: Fight, unit: Creature, step: str, keys: dict[str, Any]) -> list[list[int]]:
        if not battle.on_board(unit):
            return []
        return move_steps.open_squares(battle, unit, offering.way_of(unit, step, keys))

    def template(self, battle: Fight, unit: Creature, keys: dict[str, Any]) -> tuple[list[list[int]], list[str]]:
        return offering.template(battle, unit, keys)


SYSTEM = Pathfinder()
