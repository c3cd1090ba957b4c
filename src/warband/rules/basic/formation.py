"""A squad's ground: how many of it can fight (B16), and closing ranks as it shrinks (B15)."""

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.grid import SIDE, SIDE_SHIFT, Grid
from warband.core.shapes import joined
from warband.core.units import NOBODY, Unit
from warband.rules.basic.arms import Arm
from warband.rules.basic.state import Combatant, Fight


def is_victim(fight: Fight, holder: i64) -> bool:
    for index in range(fight.aimed):
        if fight.victims[index] == holder:
            return True
    return False


def contact(fight: Fight, squares: vec[i64]) -> i64:
    """Feet of edge that these squares share with the victims."""
    feet: i64 = 0
    for square in squares:
        for way in range(i64(4)):
            holder = fight.grid.holder(fight.grid.beside(square, way))
            if holder != NOBODY and is_victim(fight, holder):
                feet += 5
    return feet


def breadth(squad: Unit, target: Unit) -> i64:
    """Its width in feet, across the way that it faces the target. On a diagonal, the wider."""
    across = abs(squad.left + squad.right - target.left - target.right)
    down = abs(squad.top + squad.bottom - target.top - target.bottom)
    wide = squad.right - squad.left + 1
    tall = squad.bottom - squad.top + 1
    return 5 * (tall if across > down else wide if down > across else max(wide, tall))


def frontage(fight: Fight, squad: Combatant, target: Unit, arm: Arm) -> i64:
    if not fight.mapped:
        return squad.frontage
    return breadth(squad, target) if arm.range > 0 else contact(fight, squad.squares)


def abreast(squad: Combatant, arm: Arm, feet: i64) -> i64:
    """B16: three for each 10 ft, in each rank that can fight. Large creatures need twice the room."""
    return min(squad.members, max(1, 3 * feet // (10 * squad.width)) * arm.ranks)


def close_ranks(fight: Fight, squad: Combatant) -> None:
    """Give up squares from the rear, and stay joined."""
    grid = fight.grid
    squares = squad.squares
    while len(squares) > squad.area:
        best = squares
        least: i64 = 1 << 30
        for square in squares:
            rank = holding_worth(grid, squad, square)
            if rank < least:
                rest = vec[i64](capacity=len(squares))
                for other in squares:
                    if other != square:
                        rest = append(rest, other)
                if len(rest) > 1 and rank & 7 != 1 and not joined(grid, rest):
                    rank += 1000
                if rank < least:
                    best = rest
                    least = rank
        squares = best
    fight.put(squad, squares)


def holding_worth(grid: Grid, squad: Unit, square: i64) -> i64:
    """8 for each enemy beside the square, and 1 for each of the squad's own."""
    worth: i64 = 0
    for way in range(i64(4)):
        other = grid.beside(square, way)
        side = grid.cells[other] & SIDE
        if grid.holder(other) == squad.id:
            worth += 1
        elif side != 0 and side != (squad.side + 1) << SIDE_SHIFT:
            worth += 8
    return worth
