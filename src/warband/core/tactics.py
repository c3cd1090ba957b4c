"""What every system's autopilot needs: whom to go for, and where to stand."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from warband.core.battle import FOCUSES, Battle
from warband.core.grid import SIDE, SIDE_SHIFT, Grid
from warband.core.guides import guide
from warband.core.measure import allowance, between, block_gap, box_gap, clear, nearest_square, seen_from, sees
from warband.core.paths import CHARGE, FAR, WALK, Paths
from warband.core.shapes import grow
from warband.core.units import ACTIVE, NOBODY, Unit

NOWHERE: Final = 0  # a square of the border
ELBOW_ROOM: Final = 3  # with no map, how many a GM would set on one creature before looking further


def nearest_enemy(battle: Battle, unit: Unit) -> Unit | None:
    """One that still fights, if there is any. Of equally near ones, the most hurt."""
    best: Unit | None = None
    least: i64 = FAR << 20
    for other in battle.units:
        if unit.opposes(other):
            length = box_gap(unit, other) if battle.mapped else i64(0)
            rank = (length + 10_000 if other.routed else length) << 16 | min(other.hp, 0xFFFF)
            if rank < least:
                best = other
                least = rank
    return best


def better_prey(one: Unit, other: Unit) -> bool:
    """Whether felling `one` takes more of the enemy's damage away for each hp spent on it."""
    if one.routed != other.routed:
        return other.routed
    return one.threat * other.hp > other.threat * one.hp


def prey_without_map(battle: Battle, unit: Unit) -> Unit | None:
    """It stays on its enemy while that one fights. A headlong unit goes for whoever has the fewest on them."""
    if unit.prey != NOBODY:
        prey = battle.units[unit.prey]
        if prey.status == ACTIVE and not prey.routed:
            return prey
    # While a friend's last pick has room, it is still the best.
    focus = battle.focus[unit.side & (FOCUSES - 1)]
    if focus != NOBODY and not unit.headlong:
        prey = battle.units[focus]
        if unit.opposes(prey) and not prey.routed and prey.hunters < ELBOW_ROOM:
            battle.hunt(unit, prey)
            return prey
    best: Unit | None = None
    least: i64 = FAR
    for other in battle.units:
        if unit.opposes(other):
            crowd = other.hunters if unit.headlong else i64(1 if other.hunters >= ELBOW_ROOM + other.area - 1 else 0)
            if other.routed:
                crowd += 10_000
            if best is None or crowd < least or (crowd == least and not unit.headlong and better_prey(other, best)):
                best = other
                least = crowd
    battle.hunt(unit, best)
    battle.focus[unit.side & (FOCUSES - 1)] = unit.prey
    return best


def prey_in_reach(battle: Battle, unit: Unit, length: i64) -> Unit | None:
    """The best enemy that it can see within so many paces."""
    best: Unit | None = None
    for index in range(battle.gather(unit, length >> 1)):
        other = battle.units[battle.near[index]]
        if not unit.opposes(other):
            continue
        if best is not None and (unit.headlong or not better_prey(other, best)):
            continue
        if sees(battle.grid, unit, other, length):
            best = other
    return best


def post_beside(paths: Paths, target: Unit, reach: i64, flanking: bool) -> i64:
    """The nearest free place within reach (in paces) of the target, leaning to one across from a friend."""
    grid = paths.grid
    unit = paths.unit
    width = paths.width
    steps = reach >> 1 if reach != 6 else i64(2)
    friend = (unit.side + 1) << SIDE_SHIFT
    best: i64 = NOWHERE
    least: i64 = FAR << 8
    for y in range(max(0, target.top - steps - width + 1), min(grid.rows - width, target.bottom + steps) + 1):
        down = max(0, max(unit.top - y, y - unit.bottom + width - 1))
        for x in range(max(0, target.left - steps - width + 1), min(grid.columns - width, target.right + steps) + 1):
            across = max(0, max(unit.left - x, x - unit.right + width - 1))
            length = 2 * max(across, down) + min(across, down)
            corner = grid.square(x, y)
            if length > paths.budget or (length - 8) << 8 >= least or not grid.fits(corner, width, unit):
                continue
            if flanking and width == 1:
                far_x = target.left + target.right - x
                far_y = target.top + target.bottom - y
                if grid.inside(far_x, far_y):
                    far = grid.square(far_x, far_y)
                    if grid.cells[far] & SIDE == friend and grid.holder(far) != unit.id:
                        length -= 8
            # Of equal places, the one squarest to the target: that favours no direction.
            rank = (length << 8) + abs(2 * x - target.left - target.right) + abs(2 * y - target.top - target.bottom)
            if rank < least and covers(grid, corner, width, target, reach):
                best = corner
                least = rank
    return best


def covers(grid: Grid, corner: i64, width: i64, target: Unit, reach: i64) -> bool:
    """Whether a block standing here would have the target in reach and in sight."""
    if block_gap(grid, corner, width, target) > reach:
        return False
    if not grid.walled:
        return True
    for down in range(width):
        for across in range(width):
            if seen_from(grid, corner + down * grid.stride + across, target, reach):
                return True
    return False


def strikes_from(grid: Grid, squares: vec[i64], target: Unit, reach: i64) -> bool:
    for square in squares:
        if covers(grid, square, 1, target, reach):
            return True
    return False


def settle(paths: Paths, corner: i64, target: Unit | None) -> vec[i64]:
    """The unit's squares if the body in hand stops here. Empty if it has no room."""
    unit = paths.unit
    if not unit.shapeable:
        return paths.grid.block(corner, unit.width)
    shape = grow(paths, corner, unit.area, target, paths.flooded)
    return shape if len(shape) > 0 or paths.flooded else grow(paths, corner, unit.area, target, True)


def shifted(paths: Paths, offset: i64) -> vec[i64]:
    """A shapeable unit's squares, marched by this offset in formation. Empty if any of them cannot."""
    unit = paths.unit
    grid = paths.grid
    squares = vec[i64](capacity=unit.area)
    for square in unit.squares:
        onto = square + offset
        if not 0 <= onto < paths.size or not grid.free(onto, unit) or not paths.direct(onto):
            return vec[i64]()
        squares = append(squares, onto)
    return squares


def head_for(paths: Paths, goal: i64) -> vec[i64]:
    """As far as the move in hand goes straight toward a square. Empty if it gets nowhere."""
    origin = paths.origin_for(goal)
    paths.walk(origin, goal)
    stop = paths.stop
    if stop == origin:
        return vec[i64]()
    blocked = paths.blocked
    # A run that stops short has a straight line of its own, which may not be clear.
    if paths.gait != WALK and not paths.unit.shapeable and not paths.reaches(stop):
        paths.blocked = True
        return vec[i64]()
    squares = shifted(paths, stop - origin) if paths.unit.shapeable else vec[i64]()
    if len(squares) == 0:
        squares = settle(paths, stop, None)
    paths.blocked = blocked
    return squares


def close_on(battle: Battle, unit: Unit, target: Unit, reach: i64, budget: i64, gait: i64) -> vec[i64]:
    """Where to stand to have the target within reach, or failing that nearer. Empty to stay put.

    `reach` and `budget` are in paces. A charge ends in reach or is not made.
    """
    grid = battle.grid
    paths = battle.paths
    paths.begin(unit, budget, gait)
    near = box_gap(unit, target) <= budget + reach
    if near and reach <= 9:
        post = post_beside(paths, target, reach, not unit.headlong and gait != CHARGE)
        if post != NOWHERE and paths.direct(post):
            squares = settle(paths, post, target)
            if len(squares) > 0:
                return squares
        near = post != NOWHERE
    if gait == CHARGE:
        return vec[i64]()
    goal = nearest_square(grid, target, unit.left, unit.top)
    if not near and clear(grid, paths.origin_for(goal), goal):
        squares = head_for(paths, goal)
        if len(squares) > 0 and not (paths.blocked and grid.walled):
            return squares
    return way_round(paths, target, goal, reach) if gait == WALK else vec[i64]()


def way_round(paths: Paths, target: Unit, goal: i64, reach: i64) -> vec[i64]:
    """Flood the whole move, and take the nearest place in reach or else the one with least way left."""
    grid = paths.grid
    unit = paths.unit
    width = paths.width
    lengths = vec[i32]()
    if grid.walled:
        budget = paths.budget
        lengths = guide(paths, paths.origin_for(goal), goal, width)
        paths.begin(unit, budget, WALK)
    paths.flood()
    best: i64 = NOWHERE
    least: i64 = FAR
    for index in range(paths.count):
        corner = paths.reached[index]
        if not grid.fits(corner, width, unit):
            continue
        length = block_gap(grid, corner, width, target)
        if length <= reach and covers(grid, corner, width, target, reach):
            best = corner
            break
        left = i64(lengths[corner]) if grid.walled else length
        if left < least:
            best = corner
            least = left
    return vec[i64]() if best == NOWHERE or paths.cost(best) == 0 else settle(paths, best, target)


def at_edge(grid: Grid, unit: Unit) -> bool:
    return unit.left == 0 or unit.top == 0 or unit.right == grid.columns - 1 or unit.bottom == grid.rows - 1


def away_from(battle: Battle, unit: Unit, enemy: Unit, budget: i64, gait: i64) -> vec[i64]:
    """Where to flee to. Empty if it is cornered."""
    grid = battle.grid
    paths = battle.paths
    paths.begin(unit, budget, gait)
    across = unit.left + unit.right - enemy.left - enemy.right
    down = unit.top + unit.bottom - enemy.top - enemy.bottom
    scale = max(1, max(abs(across), abs(down)))
    x = unit.left + abs(across) * budget // scale * (1 if across > 0 else -1)
    y = unit.top + abs(down) * budget // scale * (1 if down > 0 else -1)
    goal = grid.square(min(max(x, 0), grid.columns - paths.width), min(max(y, 0), grid.rows - paths.width))
    squares = head_for(paths, goal)
    if len(squares) > 0 or gait != WALK:
        return squares
    paths.flood()
    best: i64 = NOWHERE
    most = box_gap(unit, enemy)
    for index in range(paths.count):
        corner = paths.reached[index]
        length = block_gap(grid, corner, paths.width, enemy)
        if length > most and paths.cost(corner) > 0 and grid.fits(corner, paths.width, unit):
            best = corner
            most = length
    return vec[i64]() if best == NOWHERE else settle(paths, best, None)


def stride_length(grid: Grid, unit: Unit, squares: vec[i64]) -> i64:
    """About how many paces it is to these squares, as the crow flies."""
    if not unit.shapeable:
        return between(grid, unit.squares[0], squares[0])
    longest: i64 = 0
    for square in squares:
        longest = max(longest, block_gap(grid, square, 1, unit))
    return longest


def stand_in_turn(battle: Battle, unit: Unit) -> None:
    """A PC known only by their damage a round walks up to an enemy and deals it."""
    prey = prey_in_reach(battle, unit, 3) if battle.mapped else prey_without_map(battle, unit)
    if prey is None and battle.mapped and unit.carrier == NOBODY:
        prey = nearest_enemy(battle, unit)
        if prey is not None:
            squares = close_on(battle, unit, prey, 3, allowance(unit.speed), WALK)
            if len(squares) > 0:
                battle.put(unit, squares)
            prey = prey_in_reach(battle, unit, 3)
    if prey is not None:
        battle.cx.eventful = True
        battle.engage(unit, prey)
        battle.rules.wound(battle, unit, prey, unit.steady_damage)
