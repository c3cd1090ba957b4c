"""The GM's edits: adding, changing and removing units, and changing the map or the set-up."""

from functools import partial
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.grid import MOST_SQUARES
from warband.core.initiative import inserted, position, slot_for, without
from warband.core.muster import appoint, find, find_room, muster, namer, rallying_point, rebuild, stand, with_ruling
from warband.core.placing import require_free
from warband.core.snapshot import dump, restore
from warband.core.system import System
from warband.core.turns import advance, lay, lift
from warband.core.units import ACTIVE, DOWN, NOBODY, REMOVED, STATUSES, WAITING, Spec, Unit

TERRAINS = {"open": ".", "wall": "#", "difficult": "~", "crowd": "c", "narrow": "n"}


def add(system: System, battle: Battle, unit: Spec) -> None:
    newcomers = muster(system, battle, [unit], anywhere=True)
    for joined in newcomers:
        if joined.status == WAITING and joined.arrives <= battle.round:
            battle.bring_in(joined)
        if joined is newcomers[0]:
            tell_joining(battle, joined, len(newcomers))
        if battle.round > 0 and joined.status == ACTIVE:
            battle.rules.join_round(battle, joined)


def tell_joining(battle: Battle, first: Unit, count: int) -> None:
    if first.status == ACTIVE:
        who = f"{first.group} × {count}" if count > 1 else first.name
        battle.cx.tell("base", f"{who} joins.", first)
    else:
        battle.cx.tell("base", "", first, secret=f"{first.group or first.name} will arrive in round {first.arrives}.")


def remove(battle: Battle, unit: list[Unit]) -> None:
    for one in unit:
        battle.cx.tell("base", f"{one.name} is removed." if one.status != WAITING else "", one)
        battle.take_out(one, REMOVED)
        battle.break_off(one)
    acting = [battle.units[index] for index in battle.order[max(battle.place, 0) : battle.last + 1]]
    if acting and all(one.status == REMOVED for one in acting):
        advance(battle)


def set_facts(system: System, battle: Battle, unit: list[Unit], **facts: Any) -> None:
    if len(unit) > 1 and (single := [key for key in ("name", "at", "squares", "segments") if key in facts]):
        raise Refused(f"`{single[0]}` is for one unit, and {unit[0].group} is a group. Name one of them.")
    for one in unit:
        changed = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in facts.items())
        battle.cx.tell("base", "", one, secret=f"The GM sets {one.name}: {changed}.")
        overwrite(system, battle, battle.units[one.id], dict(facts))


def overwrite(system: System, battle: Battle, unit: Unit, facts: dict[str, Any]) -> None:
    if facts.get("conditions") == {}:
        facts["conditions"] = dict.fromkeys(conditions_of(system, battle, unit), 0)
    place = {key: facts.pop(key) for key in ("at", "squares", "segments") if isinstance(facts.get(key), list)}
    system.overwrite(battle, unit, facts)
    unit = battle.units[unit.id]
    state = {
        key: facts.pop(key)
        for key in ("hp", "status", "conditions", "engaged", "initiative_roll", "leader")
        if key in facts
    }
    if "max_hp" in facts:
        facts["hp"] = facts.pop("max_hp")
    elif state.get("hp", 0) > unit.max_hp and unit.kind == "character":
        facts["hp"] = state["hp"]
    if facts:
        unit = respecify(system, battle, unit, facts)
    if "leader" in state:
        if state["leader"].casefold() in ("none", "nobody"):
            unit.leader = NOBODY
        else:
            appoint(unit, find(battle, state["leader"])[0])
    if facts or "leader" in state:
        system.link(battle, unit, namer(battle, {}))
        with_ruling(battle, unit.spec, partial(system.vet, battle, unit))
    if "hp" in state:
        unit.hp = min(state["hp"], unit.max_hp)
        if unit.status in (ACTIVE, DOWN) or (unit.status == WAITING and unit.hp == 0):
            state.setdefault("status", "active" if unit.hp > 0 else "down")
    if place and unit.status != ACTIVE:
        stand(system, battle, unit, place, False)
    if "status" in state:
        set_status(battle, unit, STATUSES.index(state["status"]))
    if place:
        stand(system, battle, battle.units[unit.carrier] if unit.carrier != NOBODY else unit, place, False)
    for name, value in state.get("conditions", {}).items():
        set_condition(battle, unit, name, value)
    if "engaged" in state:
        set_engaged(battle, unit, state["engaged"])
    if "initiative_roll" in state:
        set_initiative(battle, unit, state["initiative_roll"])


def conditions_of(system: System, battle: Battle, unit: Unit) -> list[str]:
    """Its effects, and the conditions that its system keeps in its own way."""
    with_scribe = battle.cx.scribe
    battle.cx.listen(None)
    own = system.facts(battle, unit).get("conditions", {})
    battle.cx.listen(with_scribe)
    return [*own, *(effect.name for effect in unit.effects)]


def respecify(system: System, battle: Battle, unit: Unit, facts: dict[str, Any]) -> Unit:
    name = facts.get("name", unit.name)
    if name != unit.name:
        if any(other.name == name for other in battle.listed()):
            raise Refused(f"There is already a unit called '{name}'.")
        rename(system, battle, unit.name, name)
    tables = {key: {**unit.spec.get(key, {}), **value} for key, value in facts.items() if isinstance(value, dict)}
    spec = system.prepare(battle.setup, {**unit.spec, **facts, **tables})
    if "count" in spec:
        raise Refused(f"{unit.name} is one unit. Add more with `add`.")
    unit = rebuild(system, battle, battle.units[unit.id], spec)
    if "arrives" in facts and unit.status in (ACTIVE, WAITING):
        set_status(battle, unit, WAITING if unit.arrives > max(battle.round, 1) else ACTIVE)
    return unit


def rename(system: System, battle: Battle, old: str, new: str) -> None:
    """Seats, and keys that name a unit, follow it."""
    if old in battle.setup.get("seats", []):
        battle.setup = {**battle.setup, "seats": [new if seat == old else seat for seat in battle.setup["seats"]]}
    links = [key.name for key in system.unit_keys if key.kind == "name" and key.name not in ("name", "side", "group")]
    for unit in battle.units:
        if changed := {key: new for key in links if unit.spec.get(key) == old}:
            unit.spec = {**unit.spec, **changed}


def set_status(battle: Battle, unit: Unit, status: int) -> None:
    if status == unit.status:
        return
    if status != ACTIVE:
        battle.take_out(unit, status)
        if status == DOWN:
            unit.hp = 0
        if status != WAITING:
            battle.cx.tell("base", f"{unit.name} {'is down' if status == DOWN else 'has fled'}.", unit)
        return
    if not unit.name_only:
        unit.hp = max(unit.hp, 1)
    revive(battle, unit)


def revive(battle: Battle, unit: Unit) -> None:
    battle.bring_in(unit)
    battle.cx.tell("base", f"{unit.name} is in the fight.", unit)
    if battle.round > 0 and unit.id not in battle.order:
        battle.rules.join_round(battle, unit)


def set_condition(battle: Battle, unit: Unit, name: str, value: int) -> None:
    if value:
        lay(battle, unit, {"name": name, "value": value}, 0)
    for effect in unit.effects:
        if not value and effect.name.replace(" ", "-") == name.replace(" ", "-"):
            lift(battle, unit, effect)


def set_engaged(battle: Battle, unit: Unit, names: list[str]) -> None:
    """`true` is with every enemy that stands."""
    battle.break_off(unit)
    if names == ["true"]:
        unit.foes = vec[i64]([other.id for other in battle.units if unit.opposes(other)])
    elif names != ["false"]:
        unit.foes = vec[i64]([other.id for name in names for other in find(battle, name)])


def set_initiative(battle: Battle, unit: Unit, total: int) -> None:
    """In a fight, the new place holds from the next round."""
    unit.rolled, unit.initiative_roll = True, total
    unit.initiative_tie = battle.rules.precedence(unit, battle.rules.initiative(battle, unit))
    battle.cx.explain("", 0)
    if position(battle.ranking, unit) >= 0:
        ranking = without(battle.ranking, unit)
        battle.ranking = inserted(ranking, slot_for(battle, ranking, unit), unit)


def with_setup(system: System, battle: Battle, setup: dict[str, Any]) -> Battle:
    """The same fight under another set-up. Units that the new map leaves with no place find one."""
    snapshot = {**dump(battle), "setup": setup}
    terrain = setup.get("terrain", [])
    for record in snapshot["units"]:
        if not all(y < len(terrain) and x < len(terrain[y]) for x, y in record["squares"]):
            record["squares"] = []
    changed = restore(system, snapshot)
    changed.cx = battle.cx
    for unit in changed.listed() if changed.mapped else []:
        if unit.carrier != NOBODY or unit.status not in (ACTIVE, WAITING):
            continue
        if len(unit.squares) == 0:
            find_room(changed, unit, rallying_point(changed, unit))
        require_free(changed, unit, unit.squares, "at")
    return changed


def set_map(system: System, battle: Battle, size: list[int] | None = None, **picture: Any) -> Battle:
    setup = dict(battle.setup)
    if size is not None:
        columns, rows = size
        if not (0 <= columns <= MOST_SQUARES and 0 <= rows <= MOST_SQUARES):
            raise Refused(f"A map is at most {MOST_SQUARES} squares to a side.")
        old = [*setup.get("terrain", []), *[""] * rows]
        setup["terrain"] = [row.ljust(columns, ".")[:columns] for row in old[:rows]] if columns else []
    if picture:
        setup["picture"] = {**setup.get("picture", {}), **picture}
    battle.cx.tell("base", "", secret="The GM changes the map.")
    return with_setup(system, battle, setup)


def paint(system: System, battle: Battle, squares: list[list[int]], terrain: str) -> Battle:
    if not battle.mapped:
        raise Refused("There is no map to paint. Make one with `map`.")
    rows = [list(row) for row in battle.setup["terrain"]]
    for x, y in squares:
        battle.grid.locate([x, y])
        rows[y][x] = TERRAINS[terrain]
    battle.cx.tell("base", "", secret=f"The GM paints {len(squares)} squares as {terrain}.")
    return with_setup(system, battle, {**battle.setup, "terrain": ["".join(row) for row in rows]})


def set_up(system: System, battle: Battle, **changes: Any) -> Battle:
    if "settings" in changes:
        changes["settings"] = {**battle.setup.get("settings", {}), **changes["settings"]}
    if "seats" in changes:
        changes["seats"] = [find(battle, seat)[0].name for seat in changes["seats"]]
    battle.cx.tell("base", "", secret=f"The GM changes the battle's {' and '.join(changes)}.")
    return with_setup(system, battle, {**battle.setup, **changes})
