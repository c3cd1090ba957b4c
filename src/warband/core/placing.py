"""Squares that a person names for a unit: where it is set down, and where it moves to."""

from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.battle import Battle
from warband.core.errors import Refused
from warband.core.grid import WALL
from warband.core.measure import between, feet, gap, sees
from warband.core.paths import FAR, SURVEY, WALK
from warband.core.shapes import all_free, compact, compact_width, grow, joined
from warband.core.units import NOBODY, WAITING, Unit


def require_free(battle: Battle, unit: Unit, squares: vec[i64], key: str) -> None:
    """No ruling puts a unit in a wall or on another."""
    grid = battle.grid
    for square in squares:
        holder = grid.holder(square)
        if grid.cells[square] & WALL:
            reason = f"{unit.name} would be in a wall at {grid.point(square)}. Choose open squares."
        elif holder != NOBODY and holder != unit.id and unit.status != WAITING:
            other = battle.units[holder].name
            reason = f"{unit.name} and {other} would both be on {grid.point(square)}. Move one of them."
        else:
            continue
        raise Refused(reason, "", unit.name, key)


def named_squares(battle: Battle, unit: Unit, place: list[Any], key: str) -> vec[i64]:
    """The unit's squares from a top-left square or a list of them all. They may not be free."""
    grid = battle.grid
    if place and isinstance(place[0], int):
        squares = compact(grid, place[0], place[1], unit.area)
        if len(squares) == 0:
            size = f"{grid.columns} x {grid.rows}"
            raise Refused(
                f"{unit.name} at {place} would be off the {size} map. [0, 0] is top left.", "", unit.name, key
            )
        return squares
    try:
        squares = vec[i64](sorted({int(grid.locate(point)) for point in place}))
    except Refused as refusal:
        raise Refused(f"{unit.name}: {refusal}", "", unit.name, key) from None
    wrong = f"{unit.name} covers {unit.area} squares, not {len(squares)}."
    if len(squares) == 0 or (len(squares) != unit.area and not unit.shapeable):
        raise Refused(wrong, "", unit.name, key)
    if not unit.shapeable:
        if list(squares) != list(grid.block(squares[0], unit.width)):
            raise Refused(f"{unit.name} covers a block {unit.width} squares wide.", "", unit.name, key)
    elif len(squares) != unit.area:
        battle.cx.forbid("base", wrong, unit, key)
    elif not joined(grid, squares):
        battle.cx.forbid("base", f"{unit.name} must stay joined edge to edge. A corner is not enough.", unit, key)
    return squares


def destination(battle: Battle, unit: Unit, to: list[Any] | None, budget: int, gait: int, fit: bool) -> vec[i64]:
    """The free squares that a step's `to` means. Empty without a map.

    A shapeable unit whose compact shape is obstructed finds another. With `fit` it also does so to stay in range.
    """
    if not battle.mapped:
        return vec[i64]()
    if to is None:
        raise Refused(f"Say where {unit.name} goes, with `to: [x, y]`.", "", unit.name)
    grid, paths = battle.grid, battle.paths
    if unit.shapeable and to and isinstance(to[0], int):
        block = compact(grid, to[0], to[1], unit.area)
        paths.begin(unit, budget, gait)
        if not all_free(grid, block, unit) or (fit and not all(paths.reaches(square) for square in block)):
            shape = found_shape(battle, unit, to, fit)
            if len(shape) == 0 and not all_free(grid, block, unit):
                paths.begin(unit, FAR - 1, SURVEY)  # too far, but the GM may allow it
                shape = found_shape(battle, unit, to, fit)
            if len(shape) > 0:
                return shape
    squares = named_squares(battle, unit, to, "to")
    require_free(battle, unit, squares, "to")
    return squares


def destination_via(
    battle: Battle,
    unit: Unit,
    budget: int,
    gait: int,
    to: list[Any] | None = None,
    via: list[list[int]] | None = None,
    fit: bool = False,
) -> vec[i64]:
    """The same, from all of a move's keys."""
    squares = destination(battle, unit, to, budget, gait, fit)
    if via and battle.mapped:
        permit_waypoints(battle, unit, via, squares, budget)
    return squares


def found_shape(battle: Battle, unit: Unit, corner: list[int], fit: bool) -> vec[i64]:
    grid, width = battle.grid, compact_width(unit.area)
    offsets = [(across, down) for down in range(width) for across in range(width)] if fit else [(0, 0)]
    for across, down in sorted(offsets, key=lambda step: abs(2 * step[0] - width + 1) + abs(2 * step[1] - width + 1)):
        if grid.inside(corner[0] + across, corner[1] + down):
            seed = grid.square(corner[0] + across, corner[1] + down)
            if grid.free(seed, unit) and battle.paths.reaches(seed):
                shape = grow(battle.paths, seed, unit.area, None, True)
                if len(shape) > 0:
                    return shape
    return vec[i64]()


def permit_path(battle: Battle, unit: Unit, squares: vec[i64], budget: int, gait: int, rule: str) -> None:
    """Forbid a move to squares that are not all within the budget."""
    grid, paths = battle.grid, battle.paths
    paths.begin(unit, budget, gait)
    for square in squares if unit.shapeable else squares[:1]:
        if not paths.reaches(square):
            crow = between(grid, paths.origin_for(square), square)
            where = f"{grid.point(square)}"
            if crow > budget:
                reason = f"{where} is {feet(crow)} ft away, and {unit.name} can go {feet(budget)} ft."
            elif gait == WALK:
                reason = f"{unit.name} has no way to {where} within {feet(budget)} ft."
            else:
                reason = f"{unit.name} has no straight, clear line to {where} over easy ground."
            battle.cx.forbid(rule, reason, unit)
            return


def permit_waypoints(battle: Battle, unit: Unit, via: list[list[int]], squares: vec[i64], budget: int) -> None:
    """A path entered in pieces costs the sum of its pieces, its diagonals counted on from one to the next."""
    grid, paths = battle.grid, battle.paths
    at, spent = grid.square(unit.left, unit.top), 0
    end = grid.square(min(grid.xs[square] for square in squares), min(grid.ys[square] for square in squares))
    for stop in [*(grid.locate(point) for point in via), end]:
        paths.begin_from(unit, vec[i64]([at]), 1 if unit.shapeable else unit.width, budget, WALK)
        at, spent = stop, spent + paths.cost(stop)
    if spent > budget:
        battle.cx.forbid("base", f"That path is longer than the {feet(budget)} ft that {unit.name} can go.", unit)


def permit_sight(battle: Battle, unit: Unit, target: Unit, length: i64, ranged: bool) -> None:
    """Forbid an attack on a target that is more than so many paces off, or behind a wall."""
    if battle.in_reach(unit, target, length):
        return
    away = gap(battle.grid, unit, target)
    if away > length or sees(battle.grid, unit, target, FAR):
        # Reach 10 ft is six paces, to take in two diagonals.
        limit = f"range of {feet(length)}" if ranged else f"reach of {feet(length - 1)}"
        battle.cx.forbid("base", f"{target.name} is beyond {unit.name}'s {limit} ft, at {feet(away)} ft.", unit)
    else:
        battle.cx.forbid("base", f"A wall hides {target.name} from {unit.name}.", unit)


def open_squares(battle: Battle, unit: Unit, budget: int, gait: int) -> list[list[int]]:
    """Every square that the unit could cover at the end of such a move."""
    grid, paths = battle.grid, battle.paths
    paths.begin(unit, budget, gait)
    paths.flood()
    corners = [corner for corner in paths.reached[: paths.count] if grid.fits(corner, paths.width, unit)]
    paths.begin(unit, budget, gait)
    legal = [corner for corner in corners if gait == WALK or paths.reaches(corner)]
    return [grid.point(square) for square in sorted({one for at in legal for one in grid.block(at, paths.width)})]
