"""System `d20`, as the rest of Warband sees it."""

from typing import Any

from warband.core.battle import Battle
from warband.core.sheet import Sheet
from warband.core.system import Card, Offer, System
from warband.core.units import ACTIVE, Spec
from warband.rules.d20 import describing, editing, offering
from warband.rules.d20.camp import ROSTER_STEPS, camp_offers
from warband.rules.d20.citations import RULE_NAMES
from warband.rules.d20.gm_steps import GM_STEPS
from warband.rules.d20.hooks import D20Rules
from warband.rules.d20.keys import D20_FACT_KEYS, D20_UNIT_KEYS, MODULES, SETTINGS
from warband.rules.d20.morale import note_command, take_stock
from warband.rules.d20.phase_steps import gives_way
from warband.rules.d20.raising import CAMP_STEPS
from warband.rules.d20.seating import deal
from warband.rules.d20.sheet import blank_card, squad_card
from warband.rules.d20.state import Fight, Fighter
from warband.rules.d20.unit_steps import UNIT_STEPS


class D20(System):
    name = "d20"
    title = "D&D 3.5: squads, command and miniatures"
    modules = MODULES
    default_modules = ("squads", "command")
    settings = SETTINGS
    unit_keys = D20_UNIT_KEYS
    fact_keys = D20_FACT_KEYS
    steps = (*GM_STEPS, *UNIT_STEPS, *CAMP_STEPS, *ROSTER_STEPS)
    rule_names = RULE_NAMES

    def new_battle(self, setup: dict[str, Any]) -> Battle:
        return Fight(D20Rules(), setup)

    def prepare(self, setup: dict[str, Any], spec: Spec) -> Spec:
        squad = "squad" in spec or "members" in spec
        return editing.prepared_squad(setup, spec) if squad else super().prepare(setup, spec)

    def vet(self, battle: Fight, unit: Fighter) -> None:
        editing.vet(battle, unit)

    def overwrite(self, battle: Fight, unit: Fighter, facts: dict[str, Any]) -> None:
        editing.overwrite(battle, unit, facts)

    def rebuilt(self, battle: Fight, old: Fighter, new: Fighter, fresh: Fighter) -> None:
        if new.pool != old.pool or new.squad != old.squad:
            new.max_hp = new.base_hp = fresh.max_hp
            new.hp = fresh.max_hp if old.hp == old.max_hp else min(old.hp, fresh.max_hp)

    def settle(self, battle: Fight) -> None:
        for unit in battle.units:
            if unit.shapeable and unit.status == ACTIVE:
                note_command(battle, battle.fighter(unit.id))
        take_stock(battle)
        if battle.phases and battle.thinned and battle.round > 0:
            deal(battle)

    def facts(self, battle: Fight, unit: Fighter) -> dict[str, Any]:
        return describing.facts(battle, unit)

    def card(self, battle: Fight, unit: Fighter) -> Card:
        return describing.card(battle, unit)

    def sheet(self, battle: Fight, unit: Fighter) -> Sheet | None:
        return squad_card(battle, unit) if unit.squad else None

    def blank_sheet(self, battle: Fight) -> Sheet:
        return blank_card(battle)

    def offers(self, battle: Fight, unit: Fighter) -> list[Offer]:
        return offering.offers(battle, unit)

    def camp_offers(self, battle: Fight, unit: Fighter) -> list[Offer]:
        return camp_offers(battle, unit)

    def lasting_facts(self, unit: Fighter) -> tuple[str, ...]:
        return ("status", "members", "survived", "hp", "conditions")

    def turn_step(self, battle: Fight, unit: Fighter) -> str:
        to_act = unit.turned != battle.round or battle.acting(unit)
        return "phase" if battle.phases and to_act and gives_way(battle, unit) else "turn"

    def destinations(self, battle: Fight, unit: Fighter, step: str, keys: dict[str, Any]) -> list[list[int]]:
        return offering.destinations(battle, unit, step)


SYSTEM = D20()
