"""System `basic`, as the rest of Warband sees it."""

from typing import Any

from warband.core.battle import Battle
from warband.core.sheet import Sheet
from warband.core.system import Card, Offer, System
from warband.core.units import Spec
from warband.rules.basic import describing, editing, offering, vetting
from warband.rules.basic.archery import look_to_archers
from warband.rules.basic.camp_steps import CAMP_STEPS
from warband.rules.basic.citations import RULE_NAMES
from warband.rules.basic.gm_steps import GM_STEPS
from warband.rules.basic.hooks import BasicRules
from warband.rules.basic.keys import BASIC_FACT_KEYS, BASIC_UNIT_KEYS, SETTINGS
from warband.rules.basic.loyalty import take_stock
from warband.rules.basic.sheet import blank_sheet, squad_sheet
from warband.rules.basic.state import Combatant, Fight
from warband.rules.basic.unit_steps import UNIT_STEPS


class Basic(System):
    name = "basic"
    title = "B/X: retainers as a squad"
    modules = {}  # noqa: RUF012
    settings = SETTINGS
    unit_keys = BASIC_UNIT_KEYS
    fact_keys = BASIC_FACT_KEYS
    steps = (*GM_STEPS, *UNIT_STEPS, *CAMP_STEPS)
    rule_names = RULE_NAMES

    def new_battle(self, setup: dict[str, Any]) -> Battle:
        return Fight(BasicRules(), setup)

    def prepare(self, setup: dict[str, Any], spec: Spec) -> Spec:
        spec = editing.prepared(spec)
        return spec if "squad" in spec else super().prepare(setup, spec)

    def vet(self, battle: Fight, unit: Combatant) -> None:
        vetting.vet(battle, unit)

    def overwrite(self, battle: Fight, unit: Combatant, facts: dict[str, Any]) -> None:
        editing.overwrite(battle, unit, facts)

    def rebuilt(self, battle: Fight, old: Combatant, new: Combatant, fresh: Combatant) -> None:
        new.excused = old.excused
        if new.squad:
            editing.rebuilt_squad(old, new, fresh)
        else:
            super().rebuilt(battle, old, new, fresh)

    def settle(self, battle: Fight) -> None:
        for unit in battle.units:
            if unit.shapeable:
                editing.hold_to_settings(battle.combatant(unit.id))
        battle.bloodied = True  # the GM may have said that someone is down
        take_stock(battle)
        look_to_archers(battle)

    def facts(self, battle: Fight, unit: Combatant) -> dict[str, Any]:
        return describing.facts(battle, unit)

    def card(self, battle: Fight, unit: Combatant) -> Card:
        return describing.card(battle, unit)

    def sheet(self, battle: Fight, unit: Combatant) -> Sheet | None:
        return squad_sheet(battle, unit) if unit.squad else None

    def blank_sheet(self, battle: Fight) -> Sheet:
        return blank_sheet(battle)

    def offers(self, battle: Fight, unit: Combatant) -> list[Offer]:
        return offering.offers(battle, unit)

    def camp_offers(self, battle: Fight, unit: Combatant) -> list[Offer]:
        return offering.camp_offers(battle, unit)

    def lasting_facts(self, unit: Combatant) -> tuple[str, ...]:
        if not unit.squad:
            return super().lasting_facts(unit)
        return ("status", "members", "member_hp", *["arrows"] * unit.kit().shoots, "xp", "conditions")

    def destinations(self, battle: Fight, unit: Combatant, step: str, keys: dict[str, Any]) -> list[list[int]]:
        return offering.destinations(battle, unit, step)


SYSTEM = Basic()
