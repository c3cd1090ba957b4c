"""The autopilot: how a sensible GM would play a d20 unit's turn."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.measure import allowance, box_gap, sees
from warband.core.paths import CHARGE, RUN, WALK
from warband.core.tactics import (
    at_edge,
    away_from,
    close_on,
    nearest_enemy,
    prey_in_reach,
    prey_without_map,
    stride_length,
)
from warband.core.units import ACTIVE, NOBODY, Unit
from warband.rules.d20.actions import bolts, ordered, unspent, use_round
from warband.rules.d20.arms import Arm
from warband.rules.d20.attacks import FULL, PLAIN, attack
from warband.rules.d20.captaincy import give_commands, keeps_command
from warband.rules.d20.leadership import astray, closest_enemies
from warband.rules.d20.movement import DASH, RUSH, STRIDE, WITHDRAW, budget, charge, may_wander, move, quit_field
from warband.rules.d20.orders import reform
from warband.rules.d20.state import (
    ATTACK,
    CHARGE_ORDER,
    DISENGAGE,
    FRIGHTENED,
    REFORM,
    RUN_ORDER,
    Fight,
    Fighter,
)

MOST_PATIENCE: Final = 2  # turns that a squad or its leader waits for the other before going on alone


def play(fight: Fight, unit: Fighter) -> None:
    if unit.actions == 0:
        return
    if unit.fear >= FRIGHTENED:
        take_fright(fight, unit)
        return
    if unit.commands and fight.command and not unit.acted and not unit.headlong:
        give_commands(fight, unit)
    if unit.order_live and obeys(fight, unit):
        return
    if fight.mapped:
        fight_on_map(fight, unit)
    elif not unit.acted:
        fight_without_map(fight, unit)


def swing(fight: Fight, unit: Fighter, target: Unit, arm: Arm) -> None:
    attack(fight, unit, fight.fighter(target.id), arm, FULL if unit.many_blows and unspent(unit) else PLAIN)


def named_enemy(fight: Fight, unit: Fighter) -> Unit | None:
    """O3: left to itself, a squad keeps to its last order."""
    if unit.order_target == NOBODY or (unit.order != ATTACK and unit.order != CHARGE_ORDER):
        return None
    target = fight.units[unit.order_target]
    return target if unit.opposes(target) else None


def obeys(fight: Fight, squad: Fighter) -> bool:
    """Carry out an order to reform or to disengage."""
    if ordered(squad, REFORM):
        for unit in fight.units:
            other = fight.fighter(unit.id)
            if other is not squad and other.order == REFORM and other.side == squad.side and other.status == ACTIVE:
                if not fight.mapped or fight.adjacent(squad, other):
                    reform(fight, squad, other)
                    return True
    return ordered(squad, DISENGAGE) and fall_back(fight, squad, WITHDRAW)


def fight_without_map(fight: Fight, unit: Fighter) -> None:
    prey = named_enemy(fight, unit)
    if prey is None:
        prey = prey_without_map(fight, unit)
    if prey is None:
        return
    arm = unit.melee
    if arm is not None and ordered(unit, CHARGE_ORDER) and (fight.adjacent(unit, prey) or not fight.in_melee(unit)):
        charge(fight, unit, fight.fighter(prey.id), arm, vec[i64](), PLAIN)
        return
    if arm is None or (unit.archer and not fight.in_melee(unit)):
        arm = unit.ranged
    if arm is not None:
        swing(fight, unit, prey, arm)


def target_within(fight: Fight, unit: Fighter, length: i64, stray: bool) -> Unit | None:
    if stray:
        for enemy in closest_enemies(fight, unit):
            if sees(fight.grid, unit, enemy, min(length, unit.arms_length())):
                return enemy
        return None
    named = named_enemy(fight, unit)
    if named is not None and sees(fight.grid, unit, named, length):
        return named
    return prey_in_reach(fight, unit, length)


def strike_now(fight: Fight, unit: Fighter, increments: i64) -> bool:
    """Attack from where it stands: in melee, or else shooting no farther than so many range increments."""
    if unit.acted or unit.actions == 0 or unit.status != ACTIVE:
        return False
    stray = astray(fight, unit)
    arm = unit.melee
    prey = None if arm is None else target_within(fight, unit, arm.length, stray)
    if prey is None and unit.ranged is not None:
        arm = unit.ranged
        for increment in range(i64(1), increments + 1):
            prey = target_within(fight, unit, allowance(arm.range * increment), stray)
            if prey is not None:
                break
    if prey is None or arm is None:
        return False
    swing(fight, unit, prey, arm)
    return True


def fight_on_map(fight: Fight, unit: Fighter) -> None:
    arm = unit.melee
    shoots = unit.ranged is not None and (unit.archer or arm is None)
    if strike_now(fight, unit, 2 if shoots else 0) or unit.stepped or unit.actions == 0:
        return
    stray = astray(fight, unit)
    prey = named_enemy(fight, unit)
    if stray:
        closest = closest_enemies(fight, unit)
        prey = closest[0] if closest else None
    elif prey is None:
        prey = nearest_enemy(fight, unit)
    if prey is None:
        return
    if shoots and unit.ranged is not None:
        advance(fight, unit, prey, unit.arms_length() if stray else max(10, allowance(unit.ranged.range)), stray)
        strike_now(fight, unit, 10)
    elif arm is not None:
        if unit.acted and target_within(fight, unit, arm.length, stray) is not None:
            return
        if not unit.headlong and unspent(unit) and storm(fight, unit, prey, arm, stray):
            return
        went = advance(fight, unit, prey, arm.length, stray)
        if not strike_now(fight, unit, 1 if went else 10) and went and unit.actions > 0 and prey.status == ACTIVE:
            advance(fight, unit, prey, arm.length, stray)


def storm(fight: Fight, unit: Fighter, prey: Unit, arm: Arm, stray: bool) -> bool:
    """Charge when a plain move would not get a blow in, or run when so ordered."""
    if unit.squad and ordered(unit, RUN_ORDER):
        squares = close_on(fight, unit, prey, arm.length, budget(fight, unit, RUSH), RUN)
        if len(squares) > 0 and keeps_command(fight, unit, squares):
            move(fight, unit, squares, DASH)
            return True
    if unit.squad and not ordered(unit, CHARGE_ORDER):
        return False
    length = box_gap(unit, prey)
    farthest = budget(fight, unit, RUSH)
    if length > farthest + arm.length or (not unit.squad and length < (farthest >> 1) + arm.length):
        return False
    squares = close_on(fight, unit, prey, arm.length, farthest, CHARGE)
    if len(squares) == 0 or stride_length(fight.grid, unit, squares) < 4:
        return False
    if (stray and not may_wander(fight, unit, squares)) or not keeps_command(fight, unit, squares):
        return False
    charge(fight, unit, fight.fighter(prey.id), arm, squares, PLAIN)
    return True


def advance(fight: Fight, unit: Fighter, prey: Unit, reach: i64, stray: bool) -> bool:
    """One move toward the enemy: a shorter one, or none, if that keeps squads inside their leader's radius."""
    if unit.status != ACTIVE:
        return False
    length = budget(fight, unit, STRIDE)
    squares = close_on(fight, unit, prey, reach, length, WALK)
    if len(squares) > 0 and not keeps_command(fight, unit, squares):
        squares = close_on(fight, unit, prey, reach, length >> 1, WALK)
        if len(squares) == 0 or not keeps_command(fight, unit, squares):
            unit.patience += 1
            if unit.patience <= MOST_PATIENCE and not outreached(unit, fight.fighter(prey.id)):
                return False
    if len(squares) == 0 or (stray and not may_wander(fight, unit, squares)):
        return False
    unit.patience = 0
    move(fight, unit, squares, STRIDE)
    return True


def outreached(unit: Fighter, enemy: Fighter) -> bool:
    return enemy.melee is not None and box_gap(unit, enemy) <= enemy.melee.length


def take_fright(fight: Fight, unit: Fighter) -> None:
    """M6 and M7. A squad in command stands and fights back; everyone else runs, and fights only when cornered."""
    if unit.squad and not bolts(fight, unit):
        if not (unit.order_live and obeys(fight, unit)):
            fight_back(fight, unit)
        return
    if fight.mapped and at_edge(fight.grid, unit) and not fight.in_melee(unit):
        use_round(unit)
    elif unit.stepped or not ((unspent(unit) and fall_back(fight, unit, DASH)) or fall_back(fight, unit, STRIDE)):
        if not (fight.mapped and at_edge(fight.grid, unit)):
            if unit.squad:
                fight_back(fight, unit)
            elif fight.mapped and not unit.routed:
                strike_now(fight, unit, 0)
            return
    quit_field(fight, unit)


def fall_back(fight: Fight, unit: Fighter, way: i64) -> bool:
    squares = vec[i64]()
    if fight.mapped:
        enemy = nearest_enemy(fight, unit)
        if enemy is not None:
            squares = away_from(fight, unit, enemy, budget(fight, unit, way), RUN if way == DASH else WALK)
        if len(squares) == 0:
            return False
    move(fight, unit, squares, way)
    return True


def fight_back(fight: Fight, squad: Fighter) -> None:
    for index in squad.attackers:
        attacker = fight.units[index]
        for arm in (squad.melee, squad.ranged):
            if arm is not None and squad.opposes(attacker) and fight.in_reach(squad, attacker, arm.length):
                swing(fight, squad, attacker, arm)
                return
