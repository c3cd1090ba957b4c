"""Where a body can get to. It steps straight at its goal, and floods the map only when that fails."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from warband.core.grid import HOLDER_SHIFT, SIDE, SIDE_SHIFT, SLOW, WALL, Grid
from warband.core.measure import between, nearest_square
from warband.core.units import Unit

# Gaits. A run is straight and over no difficult terrain; a charge may not pass through friends either.
WALK: Final = 0
RUN: Final = 1
CHARGE: Final = 2
SURVEY: Final = 3  # round walls only, whoever stands in the way
FAR: Final = 1 << 24
BUCKETS: Final = 8  # more than the dearest step


@final
class Paths:
    """Scratch space for one move at a time: `begin`, then ask. A body is a block, named by its top-left square."""

    def __init__(self, grid: Grid, slow_diagonal: i64) -> None:
        self.grid = grid
        self.slow_diagonal = slow_diagonal  # paces for a diagonal into difficult terrain
        size = len(grid.cells)
        self.size = size
        self.unit = Unit({"name": ""})
        self.origins = vec[i64]()
        self.width: i64 = 1
        self.budget: i64 = 0
        self.gait: i64 = WALK
        self.own_side: i64 = 0
        self.slow: i64 = SLOW
        self.stop: i64 = 0  # the last free square of the last `walk`
        self.blocked = False  # whether something stopped it, rather than its budget
        self.flooded = False
        # Each flood counts from a lower base, so that older marks read as unreached and nothing is cleared.
        self.base: i64 = 1 << 60
        self.marks = vec[i64]()
        self.queue = vec[i32]()
        self.queued = vec[i64]([0] * BUCKETS)
        self.reached = vec[i64]()  # the first `count` are the squares that the flood reached, nearest first
        self.count: i64 = 0
        self.guides: dict[int, vec[i32]] = {}

    def begin(self, unit: Unit, budget: i64, gait: i64) -> None:
        """A move of the unit's whole body, or of any one square of it if it is shapeable."""
        if unit.shapeable:
            self.begin_from(unit, unit.squares, 1, budget, gait)
        else:
            origins = unit.squares if unit.width == 1 else unit.squares[:1]
            self.begin_from(unit, origins, unit.width, budget, gait)

    def begin_from(self, unit: Unit, origins: vec[i64], width: i64, budget: i64, gait: i64) -> None:
        self.unit = unit
        self.origins = origins
        self.width = width
        self.budget = budget
        self.gait = gait
        self.own_side = (unit.side + 1) << SIDE_SHIFT
        self.slow = i64(0) if gait == SURVEY else SLOW & ~unit.ignores
        self.flooded = False

    def footing(self, square: i64) -> i64:
        """The terrain of a square, with WALL set for whatever else stops this mover."""
        cell = self.grid.cells[square]
        side = cell & SIDE
        if side != 0 and self.gait != SURVEY:
            if side != self.own_side or (self.gait == CHARGE and cell >> HOLDER_SHIFT != self.unit.id + 1):
                return WALL
        return cell

    def under(self, corner: i64) -> i64:
        if self.width == 1:
            return self.footing(corner)
        terrain: i64 = 0
        for down in range(self.width):
            for across in range(self.width):
                terrain |= self.footing(corner + down * self.grid.stride + across)
                if terrain & WALL:
                    return WALL
        return terrain

    def step(self, corner: i64, step_x: i64, step_y: i64) -> i64:
        """The paces of one step, or FAR. `step_y` is in strides."""
        terrain = self.under(corner + step_x + step_y)
        if terrain & WALL:
            return FAR
        diagonal = step_x != 0 and step_y != 0
        if diagonal and self.grid.walled:
            # No cutting a wall's corner: these are the two squares that the body sweeps past.
            last = self.width - 1
            near_x = last if step_x > 0 else i64(0)
            near_y = last * self.grid.stride if step_y > 0 else i64(0)
            beside = corner + near_x + step_x + (last * self.grid.stride - near_y)
            below = corner + near_y + step_y + (last - near_x)
            if (self.grid.cells[beside] | self.grid.cells[below]) & WALL:
                return FAR
        if terrain & self.slow:
            return i64(FAR) if self.gait != WALK else self.slow_diagonal if diagonal else i64(4)
        return 3 if diagonal else 2

    def walk(self, start: i64, goal: i64) -> i64:
        """The paces of a direct way to the goal, or FAR. A walker may sidestep what is in the way."""
        grid = self.grid
        stride = grid.stride
        self.stop = start
        self.blocked = False
        whole_x = abs(grid.xs[goal] - grid.xs[start])
        whole_y = abs(grid.ys[goal] - grid.ys[start])
        lean = max(whole_x, whole_y) >> 1
        spent: i64 = 0
        at = start
        while at != goal:
            across = grid.xs[goal] - grid.xs[at]
            down = grid.ys[goal] - grid.ys[at]
            step_x: i64 = 0 if across == 0 else 1 if across > 0 else -1
            step_y: i64 = i64(0) if down == 0 else stride if down > 0 else -stride
            wide = abs(across) > abs(down)
            # Keep to the straight line, spreading the diagonal steps along it.
            lean -= min(whole_x, whole_y)
            if lean < 0:
                lean += max(whole_x, whole_y)
            elif wide:
                step_y = 0
            elif abs(down) > abs(across):
                step_x = 0
            cost = self.step(at, step_x, step_y)
            if cost == FAR and (self.gait == WALK or self.gait == SURVEY):
                if step_x != 0 and step_y != 0:
                    step_x = step_x if wide else i64(0)
                    step_y = i64(0) if wide else step_y
                elif step_y == 0:
                    step_y = stride if down > 0 or (down == 0 and self.step(at, step_x, -stride) == FAR) else -stride
                else:
                    step_x = 1 if across > 0 or (across == 0 and self.step(at, -1, step_y) == FAR) else -1
                cost = self.step(at, step_x, step_y)
                self.blocked = True
            spent += cost
            if spent > self.budget:
                self.blocked = self.blocked or cost == FAR
                return FAR
            at += step_x + step_y
            if grid.fits(at, self.width, self.unit):
                self.stop = at
        return spent

    def origin_for(self, goal: i64) -> i64:
        if len(self.origins) == 1:
            return self.origins[0]
        return nearest_square(self.grid, self.unit, self.grid.xs[goal], self.grid.ys[goal])

    def direct(self, goal: i64) -> bool:
        """Whether the direct way gets there. A false answer may be wrong; `reaches` is exact."""
        origin = self.origin_for(goal)
        return between(self.grid, origin, goal) <= self.budget and self.walk(origin, goal) != FAR

    def reaches(self, goal: i64) -> bool:
        if self.flooded:
            return self.cost(goal) != FAR
        if self.direct(goal):
            return True
        if between(self.grid, self.origin_for(goal), goal) > self.budget:
            return False
        if self.gait == WALK or self.gait == SURVEY:
            return self.cost(goal) != FAR
        for origin in self.origins:
            if self.walk(origin, goal) != FAR:
                return True
        return False

    def cost(self, goal: i64) -> i64:
        """The fewest paces to walk to the goal, or FAR."""
        if not self.flooded:
            self.flood()
        spent = self.marks[goal] - self.base
        return spent if spent <= self.budget else i64(FAR)

    def flood(self) -> None:
        size = self.size
        if len(self.marks) == 0:
            self.marks = vec[i64]([1 << 61] * size)
            self.queue = vec[i32]([0] * (size * BUCKETS))
            self.reached = vec[i64]([0] * size)
        self.flooded = True
        self.base -= 2 * FAR
        base = self.base
        marks = self.marks
        queue = self.queue
        queued = self.queued
        stride = self.grid.stride
        waiting = len(self.origins)
        for index in range(waiting):
            marks[self.origins[index]] = base
            queue[index] = i32(self.origins[index])
        queued[0] = waiting
        count: i64 = 0
        spent: i64 = 0
        while waiting > 0:
            bucket = spent & (BUCKETS - 1)
            for index in range(queued[bucket]):
                at = i64(queue[bucket * size + index])
                if marks[at] != base + spent:
                    continue
                self.reached[count] = at
                count += 1
                if spent + 2 > self.budget:
                    continue
                for down in range(i64(-1), 2):
                    for step_x in range(i64(-1), 2):
                        onto = at + down * stride + step_x
                        if marks[onto] <= base + spent + 2:
                            continue
                        total = spent + self.step(at, step_x, down * stride)
                        if total <= self.budget and base + total < marks[onto]:
                            marks[onto] = base + total
                            later = total & (BUCKETS - 1)
                            queue[later * size + queued[later]] = i32(onto)
                            queued[later] += 1
                            waiting += 1
            waiting -= queued[bucket]
            queued[bucket] = 0
            spent += 1
        self.count = count
