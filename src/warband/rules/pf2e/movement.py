"""Strides and Steps: a troop's segments (P10), and all who share a space moving as one (K7 to K9)."""

from itertools import permutations

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.measure import allowance, between, feet
from warband.core.paths import FAR, RUN, WALK
from warband.rules.pf2e.actions import permit_moving, use_actions
from warband.rules.pf2e.numbers import speed
from warband.rules.pf2e.segments import corners_of
from warband.rules.pf2e.state import Creature, Fight


def budget(fight: Fight, unit: Creature, strides: i64) -> i64:
    """In paces. K7: it is the acting creature's Speed."""
    return allowance(strides * fight.cx.explain("Speed", speed(fight.cx, unit))) - fight.body(unit).odd_diagonal


def stepped_to(fight: Fight, body: Creature, origin: i64, steps: i64) -> set[int]:
    """Where so many Steps can take one block. None is into difficult terrain."""
    paths = fight.paths
    paths.begin_from(body, vec[i64]([origin]), body.width, FAR - 1, RUN)
    ways = [(across, down * int(fight.grid.stride)) for across in (-1, 0, 1) for down in (-1, 0, 1)]
    found = {int(origin)}
    for _ in range(steps):
        found |= {at + across + down for at in found for across, down in ways if paths.step(at, across, down) != FAR}
    return found


def reached(fight: Fight, body: Creature, origin: i64, goals: list[int], length: i64, steps: i64) -> set[int]:
    if steps > 0:
        return stepped_to(fight, body, origin, steps)
    fight.paths.begin_from(body, vec[i64]([origin]), body.width, length, WALK)
    return {goal for goal in goals if fight.paths.reaches(goal)}


def goals_of(body: Creature, squares: vec[i64]) -> list[int]:
    return [squares[4 * part] for part in range(body.parts())]


def gets_to(fight: Fight, body: Creature, squares: vec[i64], length: i64, steps: i64) -> bool:
    """Whether each block has a new place within `length` paces, or within so many Steps. Any may take any place."""
    goals = goals_of(body, squares)
    ways = [reached(fight, body, origin, goals, length, steps) for origin in corners_of(body)]
    return any(all(goal in ways[part] for part, goal in enumerate(order)) for order in permutations(goals))


def reshapes(body: Creature, squares: vec[i64]) -> bool:
    """P10: with one segment staying where it is, the others may go any distance."""
    return body.troop and any(goal in corners_of(body) for goal in goals_of(body, squares))


def distance(fight: Fight, body: Creature, squares: vec[i64]) -> i64:
    """The paces that the farthest block must go, as the crow flies."""
    origins = corners_of(body)
    return min(
        [
            max([between(fight.grid, origins[part], goal) for part, goal in enumerate(order)])
            for order in permutations(goals_of(body, squares))
        ]
    )


def permit_way(fight: Fight, unit: Creature, squares: vec[i64], length: i64, steps: i64) -> None:
    body = fight.body(unit)
    if (steps == 0 and reshapes(body, squares)) or gets_to(fight, body, squares, length, steps):
        return
    crow = distance(fight, body, squares)
    who = f"A segment of {body.name}" if body.troop else body.name
    if steps > 0:
        reason = f"{who} cannot get there in {steps * 5} ft of Steps, which never enter difficult terrain."
    elif crow > length:
        reason = f"{who} would go {feet(crow)} ft, and {unit.name} can go {feet(length)} ft."
    else:
        reason = f"{who} has no way there within {feet(length)} ft."
    fight.cx.forbid("K7" if unit is not body else "P10" if body.troop else "base", reason, unit)


def stride(fight: Fight, unit: Creature, squares: vec[i64]) -> None:
    if fight.cx.telling:
        permit_moving(fight, unit, 1)
        permit_way(fight, unit, squares, budget(fight, unit, 1), 0)
    pay_for_move(fight, unit, 1)
    go(fight, unit, squares, "strides")


def pay_for_move(fight: Fight, unit: Creature, cost: i64) -> None:
    use_actions(fight, unit, cost)
    fight.body(unit).moves += cost


def break_off(fight: Fight, body: Creature) -> None:
    fight.break_off(body)
    for rider in body.riders:
        fight.break_off(fight.units[rider])


def go(fight: Fight, unit: Creature, squares: vec[i64], verb: str) -> None:
    """Without a map there are no squares, and a move leaves whatever melee they were in."""
    body = fight.body(unit)
    fight.shifts += 1
    if fight.cx.telling:
        tell_move(fight, unit, squares, verb)
    if not fight.mapped:
        break_off(fight, body)
        return
    fight.walk(body, squares)


def tell_move(fight: Fight, unit: Creature, squares: vec[i64], verb: str) -> None:
    body = fight.body(unit)
    far = f" {feet(distance(fight, body, squares))} ft" if fight.mapped else ""
    if unit is not body:
        fight.cx.tell("K7", f"{unit.name} {verb}{far}, with {body.name}.", unit, body)
    else:
        fight.cx.tell("P10" if unit.troop else "base", f"{unit.name} {verb}{far}.", unit)
