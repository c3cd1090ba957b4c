"""Who shares whose space and turn: a leader with their troop (K1), and minions and mounts with them (K5, K6)."""

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.initiative import succeed
from warband.core.measure import block_gap
from warband.core.shapes import room_near
from warband.core.tactics import nearest_enemy
from warband.core.units import ACTIVE, DOWN, FLED, NOBODY, WAITING, Unit
from warband.rules.pf2e.state import Creature, Fight


def knit(fight: Fight) -> None:
    """Work out all that follows from each unit's leader and master, and move those whose place it changes."""
    for each in fight.units:
        unit = fight.creature(each.id)
        unit.leads = unit.steed = NOBODY
        unit.acts_with = unit.master if may_follow(fight, unit, unit.master) else i64(NOBODY)
        if len(unit.followers) > 0 or unit.carries:
            unit.followers = unit.riders = vec[i64]()
            unit.carries = False
    for each in fight.units:
        tie(fight, fight.creature(each.id))
    for each in fight.units:
        unit = fight.creature(each.id)
        home = home_of(fight, unit)
        if home != NOBODY:
            board(fight, unit, fight.creature(home))
    # Last, so that a mount which is set down takes its rider with it.
    for each in fight.units:
        if each.carrier != NOBODY and home_of(fight, fight.creature(each.id)) == NOBODY:
            alight(fight, fight.creature(each.id))


def may_follow(fight: Fight, unit: Creature, index: i64) -> bool:
    """A tie lapses while the other has changed sides, or follows someone itself."""
    if index == NOBODY:
        return False
    head = fight.creature(index)
    return head.side == unit.side and not head.troop and head.master == NOBODY


def tie(fight: Fight, unit: Creature) -> None:
    if not unit.holds():
        return
    if unit.troop and may_follow(fight, unit, unit.leader):
        fight.skirmish = True
        leader = fight.creature(unit.leader)
        if leader.leads == NOBODY:
            leader.leads = unit.id
            unit.acts_with = leader.id
    if unit.acts_with != NOBODY:
        head = fight.creature(unit.acts_with)
        head.followers = append(head.followers, unit.id)
        if unit.is_mount and head.steed == NOBODY:
            head.steed = unit.id


def home_of(fight: Fight, unit: Creature) -> i64:
    """Those who are knocked out are carried along with a troop."""
    if unit.troop or unit.status > DOWN:
        return NOBODY
    if unit.acts_with != NOBODY:
        return fight.creature(unit.acts_with).leads
    return unit.leads if unit.leads != NOBODY else unit.steed


def board(fight: Fight, unit: Creature, body: Creature) -> None:
    body.carries = True
    body.riders = append(body.riders, unit.id)
    if fight.mapped and unit.carrier != body.id:
        fight.grid.release(unit)
        if len(body.squares) == 0 and len(unit.squares) > 0:
            fight.put(body, fight.rules.room_for(fight, body, unit.squares[0]))
        unit.take_shape(body)
    unit.carrier = body.id
    if body.status == WAITING and unit.status == ACTIVE:
        unit.status = WAITING
        unit.arrives = body.arrives
        unit.spec = {**unit.spec, "arrives": int(body.arrives)}


def alight(fight: Fight, unit: Creature) -> None:
    """K12: it stays in any square that its troop covered. Left to itself it takes the farthest from the enemy."""
    body = fight.body(unit)
    unit.carrier = NOBODY
    if len(unit.squares) == 0:
        for foe in body.foes:
            fight.engage(unit, fight.units[foe])
            fight.engage(fight.units[foe], unit)
        return
    grid = fight.grid
    enemy = nearest_enemy(fight, unit)
    old = unit.squares
    best: i64 = -1
    most: i64 = -1
    for index in range(len(old)):
        length = i64(0) if enemy is None else block_gap(grid, old[index], unit.width, enemy)
        if length > most and grid.fits(old[index], unit.width, unit):
            best = index
            most = length
    if best >= 0 and fight.cx.telling and unit.status == ACTIVE and unit.master == NOBODY:
        free = {index: str(grid.point(at)) for index, at in enumerate(old) if grid.fits(at, unit.width, unit)}
        best = fight.cx.choose("square", unit, f"In which square does {unit.name} stay?", free, int(best))
    squares = grid.block(old[best], unit.width) if best >= 0 else room_near(fight.paths, unit, old[0])
    if len(squares) == 0 and unit.status == ACTIVE:
        fight.take_out(unit, FLED)  # the map has no room for it
    fight.put(unit, squares)


def pass_turn_on(fight: Fight, head: Creature) -> None:
    """K12: those who acted in its turn take up its place in the order."""
    if len(head.followers) > 0 and head.id in fight.order:
        heirs = vec[Unit]()
        for index in head.followers:
            if fight.stands(index) and index not in fight.order:
                heirs = append(heirs, fight.units[index])
        if len(heirs) > 0:
            succeed(fight, head, heirs)
