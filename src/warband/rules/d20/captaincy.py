"""The autopilot as a commander: which order helps, and staying near enough to give it."""

from librt.vecs import vec
from mypy_extensions import i64

from warband.core.measure import allowance, between, block_gap, box_gap, clear
from warband.core.tactics import nearest_enemy, prey_without_map
from warband.core.units import ACTIVE, NOBODY
from warband.rules.d20.attacks import automatic_hits
from warband.rules.d20.command import hears, use_command
from warband.rules.d20.leadership import in_command, radius, wholly_in_radius
from warband.rules.d20.orders import change_commander, give_order
from warband.rules.d20.state import CHARGE_ORDER, FRIGHTENED, RALLY, Fight, Fighter


def give_commands(fight: Fight, commander: Fighter) -> None:
    """Spend the standard action on the command that helps most, if any beats a blow of its own."""
    squads: list[Fighter] = []
    strays: list[Fighter] = []
    dread: i64 = 0
    for unit in fight.units:
        if unit.side != commander.side or unit.status != ACTIVE:
            continue
        ally = fight.fighter(unit.id)
        if ally.fear > 0 and hears(fight, commander, ally):
            dread += ally.fear * (2 if ally.squad else 1)
        if ally.squad and ally.leader == commander.id:
            if in_command(fight, ally):
                squads.append(ally)
        elif ally.squad and fight.leader_of(ally) is None and wholly_in_radius(fight, commander, ally):
            if ally.fear >= FRIGHTENED or not fight.in_melee(ally):
                strays.append(ally)
    if dread >= 4 and not commander.command_used:
        use_command(fight, commander, "inspire", None)
    elif dread > 0 and (wavering := [squad for squad in squads if needs_rally(fight, squad)]):
        give_order(fight, commander, RALLY, wavering, None)
    elif ready := [squad for squad in squads if gains_by_charge(fight, squad)]:
        give_order(fight, commander, CHARGE_ORDER, ready, None)
    elif strays:
        change_commander(fight, commander, strays, False, False)


def needs_rally(fight: Fight, squad: Fighter) -> bool:
    """A rally takes the squad's turn, so one that is only shaken gets it when it has nothing to strike."""
    if squad.fear != 1 or not fight.mapped:
        return squad.fear >= FRIGHTENED
    enemy = nearest_enemy(fight, squad)
    return not squad.archer and enemy is not None and box_gap(squad, enemy) > allowance(3 * squad.speed)


def gains_by_charge(fight: Fight, squad: Fighter) -> bool:
    """On a map a charge is a move and an attack in one. Without one it is worth only the hit that +2 AV may add."""
    arm = squad.melee
    if arm is None or squad.archer or squad.fear >= FRIGHTENED or squad.turn_taken:
        return False
    enemy = nearest_enemy(fight, squad) if fight.mapped else prey_without_map(fight, squad)
    if enemy is None:
        return False
    if not fight.mapped:
        cx = fight.cx
        hits = automatic_hits(cx, 10, 12 + arm.bonus, enemy.ac) - automatic_hits(cx, 10, 10 + arm.bonus, enemy.ac)
        return cx.explain("", hits) > 0 and not fight.in_melee(squad)
    # The enemy may come nearer before the squad's turn.
    length = box_gap(squad, enemy) - arm.length
    near = 0 < length <= allowance(2 * squad.speed + enemy.speed)
    return near and clear(fight.grid, squad.squares[0], enemy.squares[0])


def keeps_command(fight: Fight, unit: Fighter, squares: vec[i64]) -> bool:
    """Whether every squad that is inside its leader's radius would still be, after this unit's move."""
    if not fight.command or unit.headlong:
        return True
    if unit.squad:
        if not unit.commanded or unit.leader == NOBODY:
            return True
        leader = fight.fighter(unit.leader)
        for square in squares:
            if block_gap(fight.grid, square, 1, leader) > allowance(radius(leader)):
                return False
        return True
    if unit.commands:
        for other in fight.units:
            if other.leader == unit.id and other.status == ACTIVE and fight.fighter(other.id).commanded:
                for square in other.squares:
                    if between(fight.grid, squares[0], square) > allowance(radius(unit)):
                        return False
    return True
