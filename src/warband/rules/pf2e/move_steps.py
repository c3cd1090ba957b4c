"""Strides and Steps, from the keys that a person gives to the rules that carry them out."""

from dataclasses import dataclass
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.errors import Refused
from warband.core.grid import SLOW
from warband.core.measure import allowance
from warband.core.paths import WALK
from warband.core.placing import destination, permit_waypoints
from warband.core.tactics import close_on, strikes_from
from warband.rules.pf2e import movement
from warband.rules.pf2e.actions import MOST_MOVES, permit_moving, permit_reaction
from warband.rules.pf2e.marching import march_on
from warband.rules.pf2e.placing import open_places, troop_destination
from warband.rules.pf2e.segments import corners_of
from warband.rules.pf2e.state import Creature, Fight

VERBS = {"": "strides", "fly": "flies", "swim": "swims", "climb": "climbs", "burrow": "burrows"}


@dataclass(frozen=True)
class Way:
    """So many Strides at one of the mover's Speeds, or so many Steps."""

    strides: int = 0
    steps: int = 0
    speed: str = ""

    def length(self, fight: Fight, unit: Creature) -> int:
        """In paces."""
        if self.steps:
            return 3 * self.steps
        if not self.speed:
            return movement.budget(fight, unit, self.strides)
        return allowance(self.strides * unit.spec["speeds"][self.speed]) - fight.body(unit).odd_diagonal


def permit_speed(fight: Fight, unit: Creature, speed: str) -> None:
    if speed not in unit.spec.get("speeds", {}):
        raise Refused(f"{unit.name} has no {speed} Speed. Give it one under `speeds`.")
    body = fight.body(unit)
    sharers = [body, *(fight.creature(index) for index in body.riders if fight.stands(index))]
    # A mount bears its rider wherever it goes.
    lacking = [one for one in sharers if speed not in one.spec.get("speeds", {}) and one.steed != unit.id]
    if lacking:
        fight.cx.forbid("K7", f"{lacking[0].name} has no {speed} Speed, so this move needs the GM's word.", unit)


def occasion(fight: Fight, ability: str) -> str:
    active = fight.active()
    return f"{fight.round}/{active.id if active else ''}/{ability.casefold()}"


def permit_reacting(fight: Fight, unit: Creature, ability: str) -> None:
    body = fight.body(unit)
    if body.carries and body.prompted == occasion(fight, ability):
        fight.cx.forbid("K9", f"{ability} has already moved {body.name} and those with it.", unit)
    permit_reaction(fight, unit)


def end_of(fight: Fight, body: Creature, way: Way, to: list[Any] | None, length: int, fit: bool) -> vec[i64]:
    if body.troop and to is not None:
        return troop_destination(fight, body, to, length, way.steps, fit)
    return destination(fight, body, to, length, WALK, fit)


def route(fight: Fight, unit: Creature, way: Way, to: list[Any] | None, via: list[list[int]], fit: bool) -> vec[i64]:
    body, length = fight.body(unit), way.length(fight, unit)
    own = body.ignores
    body.ignores = SLOW if way.speed == "fly" else own
    try:
        squares = end_of(fight, body, way, to, length, fit)
        movement.permit_way(fight, unit, squares, length, way.steps)
        if via:
            permit_waypoints(fight, body, via, squares, length)
    finally:
        body.ignores = own
    return squares


def travel(
    fight: Fight,
    unit: Creature,
    way: Way,
    cost: int,
    to: list[Any] | None = None,
    via: list[list[int]] | None = None,
    fit: bool = False,
    reaction: str = "",
) -> None:
    if reaction:
        permit_reacting(fight, unit, reaction)
    else:
        permit_moving(fight, unit, cost)
    if way.speed:
        permit_speed(fight, unit, way.speed)
    squares = route(fight, unit, way, to, via or [], fit) if fight.mapped else vec[i64]()
    if reaction:
        unit.reactions = 0
        fight.body(unit).prompted = occasion(fight, reaction)
        fight.cx.tell("K9", f"{unit.name} spends a reaction on {reaction}.", unit)
    else:
        movement.pay_for_move(fight, unit, cost)
    movement.go(fight, unit, squares, "steps" if way.steps else VERBS[way.speed])


def move(fight: Fight, unit: Creature, speed: str = "", **keys: Any) -> None:
    travel(fight, unit, Way(strides=1, speed=speed), 1, **keys)


def step(fight: Fight, unit: Creature, **keys: Any) -> None:
    travel(fight, unit, Way(steps=1), 1, **keys)


def spare_moves(fight: Fight, unit: Creature, kept: int) -> int:
    """How many Strides it can take and still keep so many actions. Without a map one is enough."""
    body = fight.body(unit)
    return max(1, min(unit.actions - kept, MOST_MOVES - body.moves * body.carries)) if fight.mapped else 1


def run(fight: Fight, unit: Creature, to: list[Any] | None = None, fit: bool = False, **keys: Any) -> None:
    """As few Strides as get there."""
    most = spare_moves(fight, unit, 0)
    ways = (count for count in range(1, most) if gets_there(fight, unit, Way(strides=count), to, fit))
    strides = next(ways, most)
    travel(fight, unit, Way(strides=strides), strides, to, fit=fit, **keys)


def gets_there(fight: Fight, unit: Creature, way: Way, to: list[Any] | None, fit: bool) -> bool:
    body, length = fight.body(unit), way.length(fight, unit)
    return movement.gets_to(fight, body, end_of(fight, body, way, to, length, fit), length, 0)


def close_in(fight: Fight, unit: Creature, target: Creature, reach: int) -> None:
    """As few Strides as bring the target in reach, keeping an action to Strike."""
    body, prey = fight.body(unit), fight.body(target)
    if not fight.mapped:
        travel(fight, unit, Way(strides=1), 1)
        return
    most = spare_moves(fight, unit, 1)
    for strides in range(1, most + 2):
        # Beyond its Strides, it goes as far as the GM allows.
        length = Way(strides=strides).length(fight, unit) if strides <= most else len(fight.grid.cells)
        if body.troop:
            squares = march_on(fight, body, prey, reach, length, length)
        else:
            squares = close_on(fight, body, prey, reach, length, WALK)
        if strikes_from(fight.grid, squares, prey, reach):
            to = fight.grid.points(squares)
            travel(fight, unit, Way(strides=min(strides, most)), min(strides, most), to)
            return
    raise Refused(f"There is no way for {unit.name} to get at {target.name}.")


def open_squares(fight: Fight, unit: Creature, way: Way) -> list[list[int]]:
    """Every square that those who share the unit's space could cover at the end of the move."""
    grid, body = fight.grid, fight.body(unit)
    if way.steps:
        places = {at for origin in corners_of(body) for at in movement.stepped_to(fight, body, origin, way.steps)}
    else:
        places = open_places(fight, body, way.length(fight, unit))
    squares = {one for at in places if grid.fits(at, body.width, body) for one in grid.block(at, body.width)}
    return [grid.point(square) for square in sorted(squares)]
