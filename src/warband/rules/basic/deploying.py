"""The shape in which a squad brings the most members against an enemy."""

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.measure import block_gap, box_gap
from warband.core.paths import WALK, Paths
from warband.core.tactics import NOWHERE, close_on, covers
from warband.core.units import NOBODY, Unit
from warband.rules.basic.arms import Arm
from warband.rules.basic.attacks import aim_at_group
from warband.rules.basic.formation import abreast, contact
from warband.rules.basic.state import Combatant, Fight


def edges_on(fight: Fight, square: i64, target: Unit) -> i64:
    """How many of the square's edges touch the target, or its group."""
    edges: i64 = 0
    for way in range(i64(4)):
        holder = fight.grid.holder(fight.grid.beside(square, way))
        if holder == target.id or (
            holder != NOBODY and target.band != NOBODY and fight.units[holder].band == target.band
        ):
            edges += 1
    return edges


def foothold(fight: Fight, paths: Paths, target: Unit) -> i64:
    """The square within the move that shares an edge with the target, and most with its group."""
    best: i64 = NOWHERE
    most: i64 = -(1 << 30)
    for theirs in target.squares:
        for way in range(i64(4)):
            square = fight.grid.beside(theirs, way)
            if fight.grid.free(square, paths.unit):
                rank = 100 * edges_on(fight, square, target) - block_gap(fight.grid, square, 1, paths.unit)
                if rank > most and paths.direct(square):
                    best = square
                    most = rank
    return best


def wrapped(fight: Fight, paths: Paths, seed: i64, target: Unit) -> vec[i64]:
    """Grown from the seed, along the enemy where it can be. Empty if there is no room."""
    grid = fight.grid
    area = paths.unit.area
    shape = vec[i64]([seed], capacity=area)
    while len(shape) < area:
        best: i64 = NOWHERE
        most: i64 = -(1 << 30)
        for own in shape:
            for way in range(i64(4)):
                square = grid.beside(own, way)
                if grid.free(square, paths.unit):
                    rank = 100 * edges_on(fight, square, target) - block_gap(grid, square, 1, target)
                    if rank > most and square not in shape and paths.direct(square):
                        best = square
                        most = rank
        if best == NOWHERE:
            return vec[i64]()
        shape = append(shape, best)
    return shape


def form_on(fight: Fight, squad: Combatant, target: Unit, arm: Arm, budget: i64) -> vec[i64]:
    """Squares within one move from which more members can fight. Empty if it finds none."""
    aim_at_group(fight, squad, target, arm)
    fighting = (
        abreast(squad, arm, contact(fight, squad.squares)) if fight.in_reach(squad, target, arm.length) else i64(0)
    )
    if fighting == squad.members:
        return vec[i64]()
    paths = fight.paths
    paths.begin(squad, budget, WALK)
    seed = foothold(fight, paths, target)
    if seed == NOWHERE or not covers(fight.grid, seed, 1, target, arm.length):
        return vec[i64]()
    shape = wrapped(fight, paths, seed, target)
    edges: i64 = 0
    for square in shape:
        edges += edges_on(fight, square, target)
    return shape if abreast(squad, arm, 5 * edges) > fighting else vec[i64]()


def place_to_strike(fight: Fight, unit: Combatant, target: Unit, arm: Arm, budget: i64) -> vec[i64]:
    """Where one move brings the target in reach, or failing that nearer. Empty to stay put."""
    if unit.squad and not unit.headlong and box_gap(unit, target) <= budget + arm.length:
        shape = form_on(fight, unit, target, arm, budget)
        if len(shape) > 0:
            return shape
    return close_on(fight, unit, target, arm.length, budget, WALK)
