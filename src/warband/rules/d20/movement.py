"""Moving, running, charging and disengaging (S4, O6, O7), and T4's limit on those out of command."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.grid import Grid
from warband.core.guides import guide
from warband.core.measure import allowance, block_gap, feet, gap, nearest_square
from warband.core.paths import CHARGE, RUN, WALK
from warband.core.placing import permit_path
from warband.core.tactics import at_edge, nearest_enemy, stride_length, strikes_from
from warband.core.turns import permit_turn
from warband.core.units import ACTIVE, Unit
from warband.rules.d20.actions import ordered, permit_action, permit_full_round, use_round
from warband.rules.d20.arms import Arm
from warband.rules.d20.attacks import CHARGING, PLAIN, cowed, permit_target, strike
from warband.rules.d20.leadership import astray, closest_enemies
from warband.rules.d20.morale import CALLED, alarm, flee, note_command, note_leader, take_stock
from warband.rules.d20.numbers import speed
from warband.rules.d20.state import CHARGE_ORDER, FRIGHTENED, MOVE, RUN_ORDER, Fight, Fighter

# Ways of moving.
STRIDE: Final = 0
STEP: Final = 1
WITHDRAW: Final = 2
DASH: Final = 3
RUSH: Final = 4
VERBS: Final = ("moves", "steps", "disengages", "runs", "charges")
TWO_SQUARES: Final = 5  # in paces


def budget(fight: Fight, unit: Fighter, way: i64) -> i64:
    """In paces."""
    if way == STEP or not fight.mapped:
        return 3
    pace = fight.cx.explain("Speed", speed(fight.cx, unit))
    return allowance(pace * (4 if way == DASH else 2 if way == RUSH else 1)) - unit.odd_diagonal


def gait(way: i64) -> i64:
    return RUN if way == DASH else CHARGE if way == RUSH else WALK


def gap_from(grid: Grid, squares: vec[i64], other: Unit) -> i64:
    least: i64 = 1 << 30
    for square in squares:
        least = min(least, block_gap(grid, square, 1, other))
    return least


def permit_way(fight: Fight, unit: Fighter, way: i64) -> None:
    if way >= DASH:
        permit_full_round(fight, unit, RUN_ORDER if way == DASH else CHARGE_ORDER)
    elif way == STEP and not unit.squad:
        permit_turn(fight, unit)
        if unit.moved and fight.acting(unit):
            fight.cx.forbid("base", f"{unit.name} has moved this turn, and so has no 5-ft step.", unit)
    else:
        permit_action(fight, unit)
    if way != STEP and unit.stepped and fight.acting(unit):
        fight.cx.forbid("base", f"{unit.name} took a 5-ft step this turn, and so cannot move.", unit)


def may_wander(fight: Fight, unit: Fighter, squares: vec[i64]) -> bool:
    """T4: two squares, or a rush: up to its closest enemy, or toward it if it is too far."""
    grid = fight.grid
    fight.paths.begin(unit, TWO_SQUARES, WALK)
    if unit.fear >= FRIGHTENED or (not unit.moved and fight.paths.reaches(squares[0])):
        return True
    reach = unit.arms_length()
    for enemy in closest_enemies(fight, unit):
        left = gap_from(grid, squares, enemy)
        if left <= reach or left + 1 < gap(grid, unit, enemy):
            return True
        if grid.walled:
            lengths = guide(fight.paths, unit.squares[0], nearest_square(grid, enemy, unit.left, unit.top), unit.width)
            if lengths[squares[0]] < lengths[unit.squares[0]]:
                return True
    return False


def permit_move(fight: Fight, unit: Fighter, squares: vec[i64], way: i64) -> None:
    permit_way(fight, unit, way)
    if fight.mapped:
        rule = "base" if not unit.squad else "O6" if way == RUSH else "S4"
        permit_path(fight, unit, squares, budget(fight, unit, way), gait(way), rule)
        if astray(fight, unit) and not may_wander(fight, unit, squares):
            fight.cx.forbid(
                "T4", f"{unit.name} is out of command: it moves 2 squares, or rushes its closest enemy.", unit
            )


def move(fight: Fight, unit: Fighter, squares: vec[i64], way: i64) -> None:
    """Without a map there are no squares, and a move leaves whatever melee the unit was in."""
    if fight.cx.telling:
        permit_move(fight, unit, squares, way)
    if (
        unit.fear >= FRIGHTENED
        and (ordered(unit, MOVE) or ordered(unit, RUN_ORDER))
        and not retreats(fight, unit, squares)
    ):
        alarm(fight, unit, CALLED)
    if way == DASH:
        use_round(unit)
    elif way == STEP and not unit.squad:
        unit.stepped = True
    else:
        unit.actions = max(0, unit.actions - 1)
    go(fight, unit, squares, way)
    take_stock(fight)


def retreats(fight: Fight, squad: Fighter, squares: vec[i64]) -> bool:
    """M6: whether the move is away from the nearest enemy."""
    enemy = nearest_enemy(fight, squad) if fight.mapped else None
    return enemy is None or gap_from(fight.grid, squares, enemy) > gap(fight.grid, squad, enemy)


def go(fight: Fight, unit: Fighter, squares: vec[i64], way: i64) -> None:
    unit.moved = True
    if unit.squad:
        parting_blows(fight, unit, squares, way)
        if unit.status != ACTIVE:
            return
    if not fight.mapped:
        fight.break_off(unit)
        if fight.cx.telling and way != RUSH:
            fight.cx.tell("base", f"{unit.name} {VERBS[way]}.", unit)
        return
    if fight.cx.telling:
        verb = "moves up" if way == RUSH else VERBS[way]
        fight.cx.tell("base", f"{unit.name} {verb} {feet(stride_length(fight.grid, unit, squares))} ft.", unit)
    fight.walk(unit, squares)
    if unit.squad:
        note_command(fight, unit)
    note_leader(fight, unit)


def parting_blows(fight: Fight, squad: Fighter, squares: vec[i64], way: i64) -> None:
    """O7: each adjacent enemy squad that it leaves strikes it. The GM's modifier to a charge is not theirs."""
    modifier = fight.cx.gm_modifier
    fight.cx.gm_modifier = 0
    for other in fight.around(squad, 1) if fight.mapped else fight.units:
        if other.shapeable and squad.opposes(other) and squad.status == ACTIVE and fight.adjacent(squad, other):
            enemy = fight.fighter(other.id)
            leaves = way == WITHDRAW or not fight.mapped or gap_from(fight.grid, squares, enemy) > 3
            arm = enemy.melee or enemy.ranged
            if leaves and arm is not None and not cowed(enemy, squad):
                if fight.cx.telling:
                    fight.cx.tell("O7", f"{squad.name} turns its back on {enemy.name}.", squad, enemy)
                strike(fight, enemy, squad, arm, 0, PLAIN)
    fight.cx.gm_modifier = modifier


def permit_charge(fight: Fight, unit: Fighter, target: Fighter, arm: Arm, squares: vec[i64]) -> None:
    permit_move(fight, unit, squares, RUSH)
    permit_target(fight, unit, target)
    if unit.squad and unit.fear >= FRIGHTENED:
        fight.cx.forbid("M6", f"{unit.name} is frightened, and will not charge.", unit)
    if fight.mapped:
        if stride_length(fight.grid, unit, squares) < 4:
            fight.cx.forbid("base", f"A charge covers at least 10 ft, and {unit.name} is too near {target.name}.", unit)
        if not strikes_from(fight.grid, squares, target, arm.length):
            fight.cx.forbid("base", f"{unit.name}'s charge must end with {target.name} in reach.", unit)


def charge(fight: Fight, unit: Fighter, target: Fighter, arm: Arm, squares: vec[i64], how: i64) -> None:
    if fight.cx.telling:
        permit_charge(fight, unit, target, arm, squares)
    use_round(unit)
    if fight.mapped or not fight.adjacent(unit, target):
        go(fight, unit, squares, RUSH)
    if unit.status == ACTIVE:
        unit.charged = True
        strike(fight, unit, target, arm, 0, how | CHARGING)
    take_stock(fight)


def quit_field(fight: Fight, unit: Fighter) -> None:
    """A unit that has run leaves the fight: at the map's edge, or at once with no map."""
    if unit.status == ACTIVE and (not fight.mapped or at_edge(fight.grid, unit)):
        if fight.cx.telling:
            fight.cx.tell("M7" if unit.routed else "M6", f"{unit.name} flees the field.", unit)
        flee(fight, unit)
        take_stock(fight)
