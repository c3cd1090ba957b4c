"""Bringing units into a battle from their specs, finding them by name, and editing them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.battle import Battle
from warband.core.errors import Refused, suggest
from warband.core.placing import named_squares, require_free
from warband.core.scribe import Scribe
from warband.core.shapes import compact_width
from warband.core.system import System
from warband.core.units import ACTIVE, MOST_UNITS, NOBODY, REMOVED, Spec, Unit, omitting

# Keys that are read once. From then on the unit's state holds the truth.
PASSING = ("at", "squares", "segments", "leader", "from")


def find(battle: Battle, name: str) -> list[Unit]:
    """The unit of this name, or the members of this group who stand (or all, if none does). Case is a last resort."""
    units = battle.listed()
    for fold in (str, str.casefold):
        if named := [unit for unit in units if fold(unit.name) == fold(name)]:
            heirs = [unit for unit in units if unit.group == named[0].name and unit.status == ACTIVE]
            return heirs if heirs and named[0].status != ACTIVE else named[:1]
        if group := [unit for unit in units if unit.group and fold(unit.group) == fold(name)]:
            return [unit for unit in group if unit.status == ACTIVE] or group
    raise Refused(f"There is no unit called '{name}'.{suggest(name, [unit.name for unit in units])}")


def unused_names(battle: Battle, stem: str, count: int) -> list[str]:
    """`Goblin 1`, `Goblin 2` and so on, passing over any that are taken."""
    taken = {unit.name for unit in battle.listed()}
    return [name for n in range(1, count + len(taken) + 1) if (name := f"{stem} {n}") not in taken][:count]


def individuals(battle: Battle, spec: Spec) -> list[Spec]:
    """A `count` as that many specs, in a compact block from `at` or one on each of `squares`."""
    if "count" not in spec:
        return [spec]
    count, name = spec["count"], spec["name"]
    shared = omitting(spec, ("count", "each", "at", "squares"))
    # What differs for each, where a system has turned a squad into individuals.
    each: list[Spec] = [*spec.get("each", []), *[{}] * count]
    specs = [
        {**shared, **each[n], "name": one, "group": name} for n, one in enumerate(unused_names(battle, name, count))
    ]
    if "squares" in spec:
        if len(spec["squares"]) != count:
            raise Refused(f"{name}: give one square for each of the {count}.", "", name, "squares")
        return [{**one, "at": square} for one, square in zip(specs, spec["squares"], strict=True)]
    if "at" in spec:
        (x, y), across = spec["at"], compact_width(count)
        width = compact_width(battle.rules.new_unit(battle, specs[0]).area)
        return [{**one, "at": [x + n % across * width, y + n // across * width]} for n, one in enumerate(specs)]
    return specs


def muster(system: System, battle: Battle, written: list[Spec], anywhere: bool = False) -> list[Unit]:
    """Add units as an encounter file gives them. With `anywhere`, one that has no place of its own finds room."""
    entries = [system.prepare(battle.setup, {"side": default_side(entry), **entry}) for entry in written]
    if len(battle.units) + sum(entry.get("count", 1) for entry in entries) > MOST_UNITS:
        raise Refused(f"A battle holds at most {MOST_UNITS:,} units.")
    taken = {unit.name for unit in battle.listed()}
    joining: list[tuple[Unit, Spec]] = []
    for entry in entries:
        for spec in individuals(battle, on_known_side(battle, entry)):
            if spec["name"] in taken:
                raise Refused(f"Two units are called '{spec['name']}'. Rename one.", "", spec["name"], "name")
            taken.add(spec["name"])
            joining.append((enlisted(battle, spec), spec))
    by_name = {unit.name: unit for unit in battle.listed()}
    for unit, spec in joining:
        if "leader" in spec:
            appoint(unit, lookup(battle, by_name, unit, "leader", spec["leader"]))
    for unit, _ in joining:
        system.link(battle, unit, namer(battle, by_name))
    # Those with a place go first, and those who share a space after those who carry them.
    for unit, spec in sorted(joining, key=lambda pair: (pair[0].carrier != NOBODY, "at" not in pair[1])):
        with_ruling(battle, spec, partial(stand, system, battle, unit, spec, anywhere))
    for unit, spec in joining:
        with_ruling(battle, spec, partial(system.vet, battle, unit))
    return [unit for unit, _ in joining]


def default_side(spec: Spec) -> str:
    return "party" if spec.get("pc") else "foes"


def on_known_side(battle: Battle, spec: Spec) -> Spec:
    """`Town` and `town` are one side, spelt as it first was. Two sides would fight each other."""
    known = [side for side in battle.sides if side.casefold() == spec["side"].casefold()]
    return {**spec, "side": known[0]} if known else spec


def enlisted(battle: Battle, spec: Spec) -> Unit:
    unit = battle.rules.new_unit(battle, omitting(spec, PASSING))
    battle.label(unit)
    battle.enlist(unit)
    return unit


def with_ruling(battle: Battle, spec: Spec, action: Callable[..., None]) -> None:
    """A unit's own `force` overrules what its step would not."""
    scribe = battle.cx.scribe
    assert isinstance(scribe, Scribe)
    before, scribe.force = scribe.force, scribe.force or spec.get("force", False)
    action()
    scribe.force = before


def lookup(battle: Battle, by_name: dict[str, Unit], unit: Unit, key: str, name: str) -> Unit:
    try:
        return by_name.get(name) or find(battle, name)[0]
    except Refused as refusal:
        raise Refused(f"{unit.name}'s {key}: {refusal}", "", unit.name, key) from None


def namer(battle: Battle, by_name: dict[str, Unit]) -> Callable[[Unit, str], Unit | None]:
    return lambda unit, key: lookup(battle, by_name, unit, key, unit.spec[key]) if key in unit.spec else None


def appoint(unit: Unit, leader: Unit) -> None:
    if leader.side != unit.side:
        reason = (
            f"{unit.name} is on side '{unit.spec['side']}', and its leader {leader.name} on '{leader.spec['side']}'."
        )
        raise Refused(f"{reason} Put them on one side.", "", unit.name, "leader")
    if leader is unit:
        raise Refused(f"{unit.name} cannot be its own leader. Leave `leader` out.", "", unit.name, "leader")
    unit.leader = leader.id


def stand(system: System, battle: Battle, unit: Unit, keys: dict[str, Any], anywhere: bool) -> None:
    """Set a unit down where `keys` say. Without a map they say nothing."""
    if not battle.mapped or system.stand(battle, unit, keys):
        return
    key = "squares" if "squares" in keys else "at"
    if unit.carrier != NOBODY:
        unit.take_shape(battle.units[unit.carrier])
    elif key in keys:
        squares = named_squares(battle, unit, keys[key], key)
        require_free(battle, unit, squares, key)
        battle.put(unit, squares)
    elif anywhere:
        find_room(battle, unit, rallying_point(battle, unit))
    else:
        raise Refused(f"{unit.name} has no place on the map. Give it `at: [x, y]`.", "", unit.name, "name")


def rallying_point(battle: Battle, unit: Unit) -> int:
    """Beside its friends; or, for the first of a side, its own end of the map."""
    friends = [one for one in battle.units if one.side == unit.side and one is not unit and len(one.squares) > 0]
    if friends:
        return max(friends, key=lambda friend: (friend.group == unit.group, friend.status == ACTIVE)).squares[0]
    grid = battle.grid
    return grid.square(grid.columns * (1 + 4 * (unit.side % 2)) // 6, grid.rows * (2 + unit.side // 2 % 2) // 5)


def find_room(battle: Battle, unit: Unit, square: int) -> None:
    squares = battle.rules.room_for(battle, unit, square)
    if len(squares) == 0:
        raise Refused(f"The map has no room for {unit.name}.", "", unit.name, "at")
    battle.put(unit, squares)


def rebuild(system: System, battle: Battle, old: Unit, spec: Spec) -> Unit:
    """Put a unit with this spec in the place of the old one, with the old one's state."""
    spec = on_known_side(battle, spec)
    new, fresh = battle.rules.new_unit(battle, spec), battle.rules.new_unit(battle, spec)
    new.id = old.id
    battle.label(new)
    new.copy_from(old)
    battle.units[old.id] = new
    battle.unsettled = True
    system.rebuilt(battle, old, new, fresh)
    if battle.mapped and len(old.squares) > 0 and new.status != REMOVED:
        if new.area != old.area and new.carrier == NOBODY:
            find_room(battle, new, battle.grid.square(old.left, old.top))
        else:
            battle.put(new, vec[i64](list(old.squares)))
    return new
