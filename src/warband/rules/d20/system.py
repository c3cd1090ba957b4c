"""System `d20`, as the rest of Warband sees it."""

from typing import Any

from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.sheet import Sheet
from warband.core.system import Card, Offer, System
from warband.core.units import ACTIVE, NOBODY, Spec
from warband.rules.d20 import describing, offering
from warband.rules.d20.averages import members_of
from warband.rules.d20.breakup import break_up
from warband.rules.d20.camp import ROSTER_STEPS, camp_offers
from warband.rules.d20.gm_steps import GM_STEPS, end_fear
from warband.rules.d20.hooks import D20Rules
from warband.rules.d20.keys import D20_FACT_KEYS, D20_UNIT_KEYS, MODULES, OF_A_MEMBER, RULE_NAMES, SETTINGS
from warband.rules.d20.morale import loss_band, note_command, set_fear, take_stock
from warband.rules.d20.orders import receive
from warband.rules.d20.raising import CAMP_STEPS, permit_size
from warband.rules.d20.ratings import score
from warband.rules.d20.seating import deal
from warband.rules.d20.sheet import blank_card, squad_card
from warband.rules.d20.state import FEARS, MEASURED, NO_ORDER, ORDERS, SMALLEST_SQUAD, Fight, Fighter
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
        name = spec["name"]
        if "members" in spec:
            spec = {"squad": len(spec["members"]), **spec}
            if len(spec["members"]) > spec["squad"] or not spec["squad"]:
                reason = f"{name} lists {len(spec['members'])} members, for a squad of {spec['squad']}."
                raise Refused(reason, "", name, "members")
        if "squad" not in spec:
            return super().prepare(setup, spec)
        if not all("hp" in member for member in members_of(spec)):
            raise Refused(f"{name} needs `hp`, for one member.", "", name, "hp")
        if "count" in spec:
            raise Refused(f"{name} has both `squad` and `count`. Give one of them.", "", name, "count")
        if "squads" in setup["rules"]:
            return spec
        # C6: with squads off, a squad is so many individuals.
        alone = {key: value for key, value in spec.items() if key not in ("squad", "members")}
        return {**alone, "count": spec["squad"], "each": spec.get("members", [])}

    def vet(self, battle: Fight, unit: Fighter) -> None:
        cx, spec = battle.cx, unit.spec
        if battle.command and "command" in spec.get("feats", []) and not unit.name_only:
            if unit.bab < 1:
                cx.forbid("C1", f"{unit.name} needs BAB +1 for the Command feat, and has {unit.bab:+d}.", unit, "feats")
            if (cha := score(spec, "cha")) < 12:
                cx.forbid("C1", f"{unit.name} needs Cha 12 for the Command feat, and has {cha}.", unit, "feats")
        if not unit.squad:
            return
        permit_size(battle, unit, unit.strength)
        if unit.pc:
            cx.forbid("S1", f"{unit.name} is marked `pc`, and a squad is of NPCs.", unit, "pc")
        if battle.command and unit.leader >= 0 and not (leader := battle.fighter(unit.leader)).commands:
            cx.forbid("S16", f"{leader.name} needs the Command feat to lead {unit.name}.", unit, "leader")

    def overwrite(self, battle: Fight, unit: Fighter, facts: dict[str, Any]) -> None:
        if "in_command" in facts:
            unit.said_in_command = {"true": 1, "false": 0, "auto": MEASURED}[facts.pop("in_command")]
        for name in FEARS[1:]:
            if (value := facts.get("conditions", {}).get(name)) is not None:
                facts["conditions"] = {key: rest for key, rest in facts["conditions"].items() if key != name}
                if value:
                    set_fear(battle, unit, FEARS.index(name))
                elif FEARS[unit.fear] == name:
                    end_fear(battle, unit)
        if unit.squad:
            self.overwrite_squad(battle, unit, facts)
        elif own := [key for key in ("members", "survived", "order") if key in facts]:
            raise Refused(f"{unit.name} is no squad, and has no `{own[0]}`.")

    def overwrite_squad(self, fight: Fight, squad: Fighter, facts: dict[str, Any]) -> None:
        if (order := facts.pop("order", None)) is not None:
            receive(squad, NO_ORDER if order == "none" else ORDERS.index(order), NOBODY)
            squad.order_live = order != "none" and fight.acting(squad)
            squad.order_due = order != "none" and not squad.order_live
        if "max_hp" in facts:
            facts["max_hp"] = max(1, facts["max_hp"] // squad.strength)
        if "members" in squad.spec:
            # What the GM sets holds for every member.
            alike = {"hp" if key == "max_hp" else key for key in facts if key != "hp"} & set(OF_A_MEMBER)
            members = [{key: own[key] for key in own if key not in alike} for own in squad.spec["members"]]
            squad.spec = {**squad.spec, "members": members[: facts.get("squad")]}
        if "members" in facts:
            facts["hp"] = squad.hp_of(facts.pop("members"))
        if "hp" in facts:
            before, squad.hp = squad.headcount(), facts.pop("hp")
            lost = before - squad.headcount()
            squad.fallen, squad.dying = max(0, squad.fallen + lost), max(0, squad.dying + lost)
            squad.max_hp, squad.base_hp = max(squad.max_hp, squad.hp), max(squad.base_hp, squad.hp)
            squad.band_checked = loss_band(squad)
            if squad.status == ACTIVE and squad.headcount() < min(before, SMALLEST_SQUAD):
                break_up(fight, squad, "S12")
            elif squad.hp > 0 and before == 0:
                facts.setdefault("status", "active")
        squad.survived = min(facts.pop("survived", squad.survived), squad.fallen)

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

    def destinations(self, battle: Fight, unit: Fighter, step: str, keys: dict[str, Any]) -> list[list[int]]:
        return offering.destinations(battle, unit, step)


SYSTEM = D20()
