"""The state of a battle as the public names give it."""

from typing import Any

from warband.core.battle import Battle
from warband.core.system import System
from warband.core.units import ACTIVE, NOBODY, REMOVED, STATUSES, Unit, Weapon

# A PC who is only a name has none of these until they are given.
UNKNOWN = {"hp": "hp", "max_hp": "hp", "ac": "ac", "speed": "speed", "level": "level", "bab": "bab"}


def weapon_facts(weapon: Weapon, bonus: int) -> dict[str, Any]:
    """`bonus` is the attack bonus as it stands now."""
    return {**weapon.spec, "name": weapon.name, "bonus": bonus, "damage": str(weapon.damage)}


def common_facts(battle: Battle, unit: Unit) -> dict[str, Any]:
    leader = battle.units[unit.leader] if unit.leader != NOBODY else None
    return {
        "kind": unit.kind,
        "side": unit.spec["side"],
        "group": unit.group or None,
        "pc": unit.pc,
        "hidden": unit.hidden,
        "status": STATUSES[unit.status],
        "hp": unit.hp,
        "max_hp": unit.max_hp,
        "ac": unit.ac,
        "speed": unit.speed,
        "level": unit.level,
        "size": unit.spec.get("size", "medium"),
        "conditions": {effect.name: effect.value for effect in unit.effects},
        "squares": battle.grid.points(unit.squares) if battle.on_board(unit) else [],
        "leader": leader.name if leader and leader.status != REMOVED else None,
        "notes": [dict(note) for note in unit.spec.get("notes", [])],
    }


def unit_facts(system: System, battle: Battle, unit: Unit, engaged: set[int]) -> dict[str, Any]:
    facts = common_facts(battle, unit)
    facts |= system.facts(battle, unit)
    if not battle.mapped:
        facts["engaged"] = unit.id in engaged
    if unit.name_only:
        facts |= {fact: None for fact, key in UNKNOWN.items() if fact in facts and key not in unit.spec}
        facts["saves"] = {save: value for save, value in facts["saves"].items() if save in unit.spec.get("saves", {})}
    return facts


def winner(battle: Battle) -> str | None:
    """After a fight has ended, its winner stands until the next one starts."""
    decided = battle.over() if battle.round > 0 else battle.decided
    contested = len({unit.side for unit in battle.units}) > 1
    return battle.sides[battle.victor] if decided and contested and battle.victor != NOBODY else None


def state(system: System, battle: Battle) -> dict[str, Any]:
    active = battle.active()
    standing = [unit for unit in battle.units if unit.status == ACTIVE]
    pairs = [(unit.id, foe) for unit in standing for foe in unit.foes if battle.units[foe].status == ACTIVE]
    engaged = {one for pair in pairs for one in pair}
    order = [battle.units[index] for index in battle.order]
    return {
        "system": system.name,
        "name": battle.setup.get("name", ""),
        "round": battle.round,
        "active": active.name if active and active.status != REMOVED else None,
        "order": [unit.name for unit in order if unit.status == ACTIVE and battle.rules.takes_turns(battle, unit)],
        "winner": winner(battle),
        "units": {unit.name: unit_facts(system, battle, unit, engaged) for unit in battle.listed()},
    }
