"""System `pf2e`, as the rest of Warband sees it."""

from collections.abc import Callable
from typing import Any

from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.muster import find_room, stand
from warband.core.placing import require_free
from warband.core.sheet import Sheet
from warband.core.system import Card, Offer, System
from warband.core.units import ACTIVE, DISBANDED, DOWN, NOBODY, REMOVED, Spec, Unit
from warband.rules.pf2e import camp_steps, describing, move_steps, offering
from warband.rules.pf2e.arms import MOST_ABILITIES
from warband.rules.pf2e.camp_steps import CAMP_STEPS, set_segments
from warband.rules.pf2e.effect_steps import set_exactly
from warband.rules.pf2e.gm_steps import GM_STEPS
from warband.rules.pf2e.hooks import PathfinderRules
from warband.rules.pf2e.keys import CREATURE_KEYS, RULE_NAMES, SETTINGS, STATE_KEYS
from warband.rules.pf2e.losses import leave, note_leader, segments_at
from warband.rules.pf2e.movement import break_off
from warband.rules.pf2e.placing import named_segments
from warband.rules.pf2e.rout import take_stock
from warband.rules.pf2e.segments import corners_of
from warband.rules.pf2e.sharing import knit, pass_turn_on
from warband.rules.pf2e.sheet import blank_card, troop_card
from warband.rules.pf2e.state import SEGMENTS, Creature, Fight
from warband.rules.pf2e.strikes import engage
from warband.rules.pf2e.unit_steps import UNIT_STEPS

MASTERS = ("minion_of", "mount_of")
PLACES = ("segments", "squares", "at")


def fault_in(ability: Spec) -> str:
    if ("save" in ability) != ("dc" in ability):
        return "needs both `save` and `dc`"
    if sum(key in ability for key in ("damage", "steps", "strides")) > 1:
        return "takes only one of `damage`, `steps` and `strides`"
    if ability.get("shape", "single") != "single" and "size" not in ability:
        return f"needs the `size` of its {ability['shape']}, in feet"
    if ability.get("shape") == "burst" and "range" not in ability:
        return "needs the `range` of its burst, in feet"
    if "size" in ability and "shape" not in ability:
        return "has a `size`, and needs its `shape`"
    return ""


def with_abilities(spec: Spec) -> Spec:
    """An ability that neither hurts nor moves is the GM's to play, so it also stands among the notes."""
    name, notes = spec["name"], spec.get("notes", [])
    if len(spec["abilities"]) > MOST_ABILITIES:
        raise Refused(f"{name} has more than {MOST_ABILITIES} abilities.", "", name, "abilities")
    for ability in spec["abilities"]:
        if fault := fault_in(ability):
            raise Refused(f"{name}'s {ability['name']} {fault}.", "", name, "abilities")
        played = any(key in ability for key in ("damage", "steps", "strides"))
        if not played and all(note.get("name") != ability["name"] for note in notes):
            notes = [*notes, {"name": ability["name"], "text": "It spends its actions, and the GM enters the result."}]
    return {**spec, "notes": notes} if notes else spec


def set_free(minion: Creature) -> None:
    minion.spec = {key: value for key, value in minion.spec.items() if key not in MASTERS}
    minion.master = NOBODY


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
        name, troop = spec["name"], spec.get("troop")
        if troop and "hp" not in spec:
            raise Refused(f"{name} is a troop, and needs `hp`.", "", name, "hp")
        for key in ("thresholds", "segments"):
            if key in spec and not troop:
                raise Refused(f"{name} has `{key}`, which only a troop has. Add `troop: true`.", "", name, key)
        if (pair := spec.get("thresholds")) and not (len(pair) == 2 and spec["hp"] > pair[0] > pair[1] > 0):
            reason = f"{name}'s thresholds must be two numbers under its {spec['hp']} hp, the higher first, not {pair}."
            raise Refused(reason, "", name, "thresholds")
        if masters := [key for key in MASTERS if key in spec]:
            if troop or len(masters) > 1:
                raise Refused(f"{name} can be only one of a troop, a minion and a mount.", "", name, masters[0])
        return super().prepare(setup, with_abilities(spec) if "abilities" in spec else spec)

    def link(self, battle: Fight, unit: Creature, named: Callable[[Unit, str], Unit | None]) -> None:
        key = "mount_of" if unit.is_mount else "minion_of"
        if unit.spec.get(key, "").casefold() in ("none", "nobody"):
            set_free(unit)
        master = named(unit, key)
        if master and master.id != unit.master and master.side != unit.side:
            raise Refused(f"{unit.name} and its master {master.name} must be on one side.", "", unit.name, key)
        unit.master = master.id if master else NOBODY
        head = master or (battle.units[unit.leader] if unit.troop and unit.leader != NOBODY else None)
        if head is None:
            return
        if head.shapeable or any(one in head.spec for one in MASTERS):
            reason = f"{unit.name} cannot follow {head.name}, which is itself a troop, a minion or a mount."
            raise Refused(reason, "", unit.name, key if master else "leader")
        knit(battle)

    def stand(self, battle: Fight, unit: Creature, keys: dict[str, Any]) -> bool:
        key = next((key for key in PLACES if key in keys), "")
        if unit.carrier != NOBODY:
            body = battle.body(unit)
            if key and len(body.squares) == 0:
                stand(self, battle, body, keys, False)
            return False
        if not key:
            return unit.carries  # it may stand where one who shares its space says
        if not unit.troop:
            if key == "segments":
                raise Refused(f"{unit.name} is no troop, and has no segments. Use `at`.", "", unit.name, key)
            return False
        squares = named_segments(battle, unit, keys[key], key)
        require_free(battle, unit, squares, key)
        if (count := len(squares) // 4) != unit.segments:
            battle.cx.forbid("P1", f"{unit.name} has {unit.segments} segments, not {count}.", unit, key)
            battle.put(unit, squares[:0])
            set_segments(battle, unit, count)
            unit.hp = unit.max_hp
        battle.put(unit, squares)
        return True

    def whereabouts(self, battle: Fight, unit: Creature) -> dict[str, Any]:
        return {"segments": battle.grid.points(corners_of(unit))} if unit.troop else {"at": [unit.left, unit.top]}

    def vet(self, battle: Fight, unit: Creature) -> None:
        if battle.mapped and unit.carries and len(unit.squares) == 0:
            raise Refused(f"{unit.name} has no place on the map. Give it `at: [x, y]`.", "", unit.name, "name")
        leader = battle.creature(unit.leader) if unit.troop and unit.leader != NOBODY and unit.holds() else None
        if leader and leader.leads not in (NOBODY, unit.id):
            reason = (
                f"{leader.name} already leads {battle.units[leader.leads].name}, and shares only one troop's space."
            )
            battle.cx.forbid("K1", reason, unit, "leader")

    def overwrite(self, battle: Fight, unit: Creature, facts: dict[str, Any]) -> None:
        for name, value in facts.pop("conditions", {}).items():
            set_exactly(battle, unit, name, value)
        unit.reactions = facts.pop("reactions", unit.reactions)
        if "segments" in facts:
            facts["lost_segments"] = SEGMENTS - facts.pop("segments")
        if "engaged" in facts:
            break_off(battle, battle.body(unit))
        if unit.troop:
            self.overwrite_troop(battle, unit, facts)
        elif "lost_segments" in facts:
            raise Refused(f"{unit.name} is no troop, and has no segments.")

    def overwrite_troop(self, battle: Fight, unit: Creature, facts: dict[str, Any]) -> None:
        if (count := SEGMENTS - facts.pop("lost_segments", SEGMENTS - unit.segments)) != unit.segments:
            set_segments(battle, unit, count)
            if segments_at(unit, hp := facts.get("hp", unit.hp)) < count or hp > unit.max_hp:
                facts["hp"] = unit.max_hp
        if facts.get("max_hp") == unit.max_hp:
            del facts["max_hp"]
        if "max_hp" in facts and "thresholds" not in facts:
            unit.spec = {key: value for key, value in unit.spec.items() if key != "thresholds"}
        elif facts.get("hp"):
            # Segments follow the hp, but are not won back by a number that healing could give.
            hp = min(facts["hp"], unit.full_hp)
            wanted = segments_at(unit, hp - 1) if hp > unit.max_hp else min(unit.segments, segments_at(unit, hp))
            set_segments(battle, unit, wanted)
            if unit.status == DISBANDED:
                facts.setdefault("status", "active")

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
