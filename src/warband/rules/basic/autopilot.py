"""The autopilot: how a sensible GM would play a B/X unit's turn."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.measure import allowance, box_gap
from warband.core.paths import WALK
from warband.core.tactics import (
    at_edge,
    away_from,
    close_on,
    nearest_enemy,
    prey_in_reach,
    prey_without_map,
    strikes_from,
)
from warband.core.turns import join_fellows
from warband.core.units import ACTIVE, NOBODY, Unit
from warband.rules.basic.archery import has_shots, reloading
from warband.rules.basic.arms import Arm
from warband.rules.basic.attacks import MEASURED, aim_at_group, attack, commit, strike
from warband.rules.basic.deploying import form_on, place_to_strike
from warband.rules.basic.loyalty import take_stock
from warband.rules.basic.movement import DASH, STRIDE, budget, move, quit_field
from warband.rules.basic.state import Combatant, Fight

MOST_PATIENCE: Final = 1  # turns that a unit waits for the enemy to come to it


def play(fight: Fight, unit: Combatant) -> None:
    """The first of a group plays for all of it, so that their attacks on a squad are rolled together (B19)."""
    if unit.acted and unit.moved:
        return
    if unit.band == NOBODY or unit.squad:
        play_one(fight, unit)
        return
    join_fellows(fight)
    for place in range(fight.place, fight.last + 1):
        fellow = fight.combatant(fight.order[place])
        if fellow.band == unit.band and fellow.status == ACTIVE and fellow.steady_damage == 0:
            play_one(fight, fellow)
    for place in range(fight.place, fight.last + 1):
        fellow = fight.combatant(fight.order[place])
        if fellow.quarry != NOBODY:
            set_upon(fight, fellow, place)
        if fellow.band == unit.band:
            fellow.acted = fellow.moved = True


def set_upon(fight: Fight, first: Combatant, start: i64) -> None:
    """All who picked the same squad, and the same attack, make it now."""
    squad = fight.combatant(first.quarry)
    arm = first.drawn
    assert arm is not None
    count: i64 = 0
    for place in range(start, fight.last + 1):
        fellow = fight.combatant(fight.order[place])
        if fellow.quarry == squad.id and (fellow is first or alike(fight, first, fellow)):
            fellow.quarry = NOBODY
            if squad.status == ACTIVE:
                commit(fight, fellow, squad, arm)
                count += 1
    if count > 0:
        fight.aimed = 0
        fight.aim_at(squad)
        strike(fight, first, arm, count, 0)
        take_stock(fight)


def alike(fight: Fight, unit: Combatant, other: Combatant) -> bool:
    arm = unit.drawn
    if arm is None or other.drawn is None or len(unit.effects) + len(other.effects) > 0 or unit.hidden != other.hidden:
        return False
    return arm.form == other.drawn.form and not (fight.range_bands and arm.range > 0)


def play_one(fight: Fight, unit: Combatant) -> None:
    if unit.routed:
        retreat(fight, unit)
    elif fight.mapped:
        fight_on_map(fight, unit)
    elif not unit.acted:
        fight_without_map(fight, unit)


def swing(fight: Fight, unit: Combatant, prey: Unit, arm: Arm) -> None:
    if unit.squad:
        aim_at_group(fight, unit, prey, arm)
    elif prey.shapeable and unit.band != NOBODY:
        unit.quarry = prey.id
        unit.drawn = arm
        return
    else:
        fight.aimed = 0
        fight.aim_at(prey)
    attack(fight, unit, fight.combatant(prey.id), arm, MEASURED, 0)
    take_stock(fight)


def keeps_distance(unit: Combatant) -> bool:
    return has_shots(unit) and (unit.archer or unit.melee is None)


def fight_without_map(fight: Fight, unit: Combatant) -> None:
    prey = prey_without_map(fight, unit)
    if prey is None:
        return
    arm = unit.melee
    if keeps_distance(unit):
        if arm is None and not unit.moved and fight.in_melee(unit):
            move(fight, unit, vec[i64](), STRIDE)
        if not fight.in_melee(unit):
            arm = unit.ranged
    if arm is None:
        return
    if reloading(fight, unit, arm):
        fight.cx.eventful = True
    else:
        swing(fight, unit, prey, arm)


def strike_now(fight: Fight, unit: Combatant, arm: Arm | None) -> bool:
    """Attack from where it stands, if anyone is in reach."""
    if arm is None or unit.acted:
        return False
    if arm.range > 0 and (not has_shots(unit) or reloading(fight, unit, arm) or fight.in_melee(unit)):
        return False
    prey = prey_in_reach(fight, unit, arm.length)
    if prey is None:
        return False
    if unit.squad and arm.range == 0 and not unit.moved and not unit.headlong:
        go(fight, unit, form_on(fight, unit, prey, arm, budget(fight, unit, STRIDE)), STRIDE)
    swing(fight, unit, prey, arm)
    return True


def go(fight: Fight, unit: Combatant, squares: vec[i64], way: i64) -> bool:
    if len(squares) > 0:
        move(fight, unit, squares, way)
    return len(squares) > 0


def fight_on_map(fight: Fight, unit: Combatant) -> None:
    if unit.acted or strike_now(fight, unit, unit.melee):
        return
    shoots = keeps_distance(unit)
    if shoots and strike_now(fight, unit, unit.ranged):
        return
    arm = unit.ranged if shoots else unit.melee
    prey = nearest_enemy(fight, unit)
    if arm is None or prey is None:
        return
    if not unit.moved:
        if not shoots:
            advance(fight, unit, prey, arm)
        elif fight.in_melee(unit):
            go(fight, unit, away_from(fight, unit, prey, budget(fight, unit, STRIDE), WALK), STRIDE)
        elif not fight.in_reach(unit, prey, arm.length):
            length = max(10, allowance(arm.range))
            go(fight, unit, close_on(fight, unit, prey, length, budget(fight, unit, STRIDE), WALK), STRIDE)
    if not strike_now(fight, unit, unit.melee):
        strike_now(fight, unit, unit.ranged)


def advance(fight: Fight, unit: Combatant, nearest: Unit, arm: Arm) -> None:
    """Close on the best enemy that it can strike this turn, or else on the nearest."""
    length = budget(fight, unit, STRIDE)
    if not unit.headlong:
        if box_gap(unit, nearest) > length + arm.length:
            if holds_back(unit, fight.combatant(nearest.id), length):
                return
        else:
            best = prey_in_reach(fight, unit, length + arm.length - 1)
            if best is not None and best is not nearest:
                squares = place_to_strike(fight, unit, best, arm, length)
                if strikes_from(fight.grid, squares, best, arm.length):
                    move(fight, unit, squares, STRIDE)
                    return
    go(fight, unit, place_to_strike(fight, unit, nearest, arm, length), STRIDE)


def holds_back(unit: Combatant, enemy: Combatant, length: i64) -> bool:
    """Whether it waits a turn, rather than walk up and hand the enemy the first blow."""
    theirs = allowance(enemy.speed) + 3
    if unit.patience >= MOST_PATIENCE or enemy.routed or keeps_distance(enemy):
        return False
    if theirs < box_gap(unit, enemy) <= length + theirs:
        unit.patience += 1
        return True
    return False


def retreat(fight: Fight, unit: Combatant) -> None:
    """B12: it runs for the edge of the map."""
    enemy = nearest_enemy(fight, unit)
    if unit.moved or enemy is None:
        return
    if fight.mapped and not at_edge(fight.grid, unit):
        way = i64(STRIDE) if unit.acted else i64(DASH)
        go(fight, unit, away_from(fight, unit, enemy, budget(fight, unit, way), WALK), way)
    quit_field(fight, unit)
    take_stock(fight)
