"""The whole state of a fight, and the hooks through which a system's rules run it."""

from typing import Any, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.context import Context
from warband.core.effects import Effect
from warband.core.errors import Refused
from warband.core.grid import HOLDER_SHIFT, Grid
from warband.core.measure import paces, sees, within
from warband.core.paths import Paths
from warband.core.shapes import all_free, room_near
from warband.core.units import ACTIVE, DOWN, NOBODY, REMOVED, Spec, Unit

FOCUSES: Final = 4


class Rules:
    """What the turn order and the forecast loop need from a system."""

    def new_unit(self, battle: "Battle", spec: Spec) -> Unit:
        raise NotImplementedError

    def order_round(self, battle: "Battle") -> None:
        """Set `battle.order` for the round that is beginning, rolling what initiative it needs."""
        raise NotImplementedError

    def join_round(self, battle: "Battle", unit: Unit) -> None:
        """Give a unit that was added in the middle of a round its place."""
        battle.order = append(battle.order[:], unit.id)

    def initiative(self, battle: "Battle", unit: Unit) -> i64:
        """The unit's modifier, as parts."""
        return 0

    def precedence(self, unit: Unit, modifier: i64) -> i64:
        """What breaks a tie of initiative."""
        return modifier

    def reordered(self, battle: "Battle") -> None:
        """The GM has given a unit a turn out of order."""

    def takes_turns(self, battle: "Battle", unit: Unit) -> bool:
        """False for a unit that acts within another's turn."""
        return True

    def turn_owner(self, battle: "Battle", unit: Unit) -> Unit:
        """The unit within whose turn this one acts."""
        return unit

    def permit_delay(self, battle: "Battle", unit: Unit) -> None:
        """Forbid a unit to delay a turn that it has begun to use."""

    def begin_fight(self, battle: "Battle") -> None:
        pass

    def begin_turn(self, battle: "Battle", unit: Unit) -> None:
        pass

    def end_turn(self, battle: "Battle", unit: Unit) -> None:
        pass

    def end_fight(self, battle: "Battle") -> None:
        pass

    def effect_ended(self, battle: "Battle", unit: Unit, effect: Effect) -> None:
        pass

    def wound(self, battle: "Battle", source: Unit, target: Unit, amount: i64) -> None:
        """Plain weapon damage, with all that follows from it."""
        raise NotImplementedError

    def autopilot(self, battle: "Battle", unit: Unit) -> None:
        """Play what is left of the unit's turn."""
        raise NotImplementedError

    def room_for(self, battle: "Battle", unit: Unit, square: i64) -> vec[i64]:
        return room_near(battle.paths, unit, square)


class Battle:
    """`setup` is the encounter without its units. Like a unit's spec, it is never changed in place."""

    def __init__(self, rules: Rules, setup: dict[str, Any], slow_diagonal: i64) -> None:
        self.rules = rules
        self.setup = setup
        self.cx = Context()
        self.grid = Grid(setup.get("terrain", []))
        self.mapped: bool = self.grid.rows > 0
        self.paths = Paths(self.grid, slow_diagonal)
        self.units = vec[Unit]()
        self.sides: list[str] = []
        self.bands: dict[str, int] = {}
        # Scratch space and hints, which no save holds.
        self.near = vec[i64]()
        self.focus = vec[i64]([NOBODY] * FOCUSES)  # by side: whom the autopilot last sent a unit after
        self.holdout: i64 = 0  # with `rival`, two enemies who were last seen still fighting
        self.rival: i64 = 0

        self.round: i64 = 0
        self.ranking = vec[i64]()  # the standing initiative order, where the system keeps one
        self.order = vec[i64]()  # this round's
        # The units from `place` to `last` in the order are having their turn: one, or a group together.
        self.place: i64 = -1
        self.last: i64 = -1
        self.timed = False  # whether any effect has an end
        self.victor: i64 = NOBODY
        self.decided = False
        self.unsettled = True  # someone has come or gone since the winner was last looked for

    def saved(self) -> list[str]:
        return ["round", "ranking", "order", "place", "last", "timed", "victor", "decided"]

    def copy_from(self, other: "Battle") -> None:
        """Become as a battle that was built from the same snapshot."""
        if self.mapped:
            for unit in self.units:
                self.grid.release(unit)
        if len(self.units) != len(other.units):
            self.units = self.units[: len(other.units)]
        for unit in self.units:
            unit.copy_from(other.units[unit.id])
            if self.mapped and unit.status == ACTIVE and unit.carrier == NOBODY:
                self.grid.claim(unit)
        self.round = other.round
        self.ranking = other.ranking
        self.order = other.order
        self.place = other.place
        self.last = other.last
        self.timed = other.timed
        self.victor = other.victor
        self.decided = other.decided
        self.holdout = self.rival = 0
        for side in range(i64(FOCUSES)):
            self.focus[side] = NOBODY
        self.unsettled = True

    # Who is in it

    def label(self, unit: Unit) -> None:
        """Number the unit's side and group."""
        side: str = unit.spec["side"]
        if side not in self.sides:
            self.sides.append(side)
        unit.side = self.sides.index(side)
        if unit.group:
            unit.band = self.bands.setdefault(unit.group, len(self.bands))

    def enlist(self, unit: Unit) -> None:
        """Add a unit that has been labelled."""
        unit.id = len(self.units)
        self.units = append(self.units, unit)
        self.unsettled = True

    def listed(self) -> list[Unit]:
        return [unit for unit in self.units if unit.status != REMOVED]

    def active(self) -> Unit | None:
        return self.units[self.order[self.place]] if 0 <= self.place < len(self.order) else None

    def acting(self, unit: Unit) -> bool:
        return self.place >= 0 and unit.id in self.order[self.place : self.last + 1]

    def leader_of(self, unit: Unit) -> Unit | None:
        """Its leader, if that one stands."""
        if unit.leader == NOBODY or self.units[unit.leader].status != ACTIVE:
            return None
        return self.units[unit.leader]

    def over(self) -> bool:
        """Whether at most one side still holds the field."""
        if self.unsettled:
            self.unsettled = False
            self.decided = False
            self.victor = NOBODY
            if self.holdout != self.rival and self.units[self.holdout].holds() and self.units[self.rival].holds():
                if self.units[self.holdout].side != self.units[self.rival].side:
                    return False
            # From the back, as those listed first tend to fall first.
            for index in range(len(self.units) - 1, -1, -1):
                unit = self.units[index]
                if unit.holds() and unit.side != self.victor:
                    if self.victor != NOBODY:
                        self.victor = NOBODY
                        self.rival = index
                        return False
                    self.victor = unit.side
                    self.holdout = index
            self.decided = True
        return self.decided

    # Where they are

    def put(self, unit: Unit, squares: vec[i64]) -> None:
        """Stand the unit on these squares, with all who share its space."""
        self.cx.eventful = True
        self.grid.release(unit)
        self.grid.outline(unit, squares)
        if unit.status == ACTIVE and unit.carrier == NOBODY:
            self.grid.claim(unit)
        if unit.carries:
            for other in self.units:
                if other.carrier == unit.id:
                    other.take_shape(unit)

    def walk(self, unit: Unit, squares: vec[i64]) -> None:
        """The same, for a move whose diagonals count on into the next."""
        left = unit.left
        top = unit.top
        self.put(unit, squares)
        unit.odd_diagonal = (unit.odd_diagonal + paces(abs(unit.left - left), abs(unit.top - top))) & 1

    def take_out(self, unit: Unit, status: i64) -> None:
        """It leaves the fight. It keeps its squares in mind, but others may stand on them."""
        unit.status = status
        self.unsettled = True
        if self.mapped:
            self.grid.release(unit)
        self.hunt(unit, None)

    def bring_in(self, unit: Unit) -> None:
        """It stands again, or arrives: on its own squares, or else the nearest free ones."""
        unit.status = ACTIVE
        self.unsettled = True
        if not self.mapped or unit.carrier != NOBODY:
            return
        squares = unit.squares
        if not all_free(self.grid, squares, unit):
            squares = self.rules.room_for(self, unit, squares[0] if len(squares) else self.grid.square(0, 0))
        if len(squares) == 0:
            raise Refused(f"The map has no room for {unit.name}.", "", unit.name, "at")
        self.put(unit, squares)

    def on_board(self, unit: Unit) -> bool:
        return self.mapped and (unit.status == ACTIVE or unit.status == DOWN) and len(unit.squares) > 0

    def gather(self, unit: Unit, steps: i64) -> i64:
        """How many others may be within so many steps of the unit. Their ids are in `near`, until the next call."""
        grid = self.grid
        if len(self.near) < len(self.units):
            self.near = vec[i64]([0] * (2 * len(self.units)))
        near = self.near
        found: i64 = 0
        left = max(0, unit.left - steps)
        right = min(grid.columns - 1, unit.right + steps)
        top = max(0, unit.top - steps)
        bottom = min(grid.rows - 1, unit.bottom + steps)
        # Look through the units or through the squares, whichever are fewer.
        if len(self.units) <= (right - left + 1) * (bottom - top + 1):
            for other in self.units:
                if other.left <= right and other.right >= left and other.top <= bottom and other.bottom >= top:
                    if other.status == ACTIVE and other is not unit and other.carrier == NOBODY:
                        near[found] = other.id
                        found += 1
            return found
        cells = grid.cells
        for y in range(top, bottom + 1):
            start = grid.square(0, y)
            for square in range(start + left, start + right + 1):
                holder = (cells[square] >> HOLDER_SHIFT) - 1
                if holder != NOBODY and holder != unit.id:
                    at = found - 1
                    while at >= 0 and near[at] != holder:
                        at -= 1
                    if at < 0:
                        near[found] = holder
                        found += 1
        return found

    def around(self, unit: Unit, steps: i64) -> vec[Unit]:
        """The same units, for a caller that gathers again while it goes through them."""
        count = self.gather(unit, steps)
        found = vec[Unit](capacity=count)
        for index in range(count):
            found = append(found, self.units[self.near[index]])
        return found

    def engage(self, unit: Unit, target: Unit) -> None:
        """With no map, a melee attack puts two units in melee."""
        if not self.mapped and target.id not in unit.foes:
            unit.foes = append(unit.foes, target.id)

    def break_off(self, unit: Unit) -> None:
        unit.foes = vec[i64]()
        for other in self.units:
            if unit.id in other.foes:
                other.foes = vec[i64]([foe for foe in other.foes if foe != unit.id])

    def adjacent(self, unit: Unit, other: Unit) -> bool:
        if self.mapped:
            return within(self.grid, unit, other, 3)
        return other.id in unit.foes or unit.id in other.foes

    def in_reach(self, unit: Unit, target: Unit, length: i64) -> bool:
        """Whether the target is within so many paces, and in sight. With no map everyone is."""
        return not self.mapped or sees(self.grid, unit, target, length)

    def in_melee(self, unit: Unit) -> bool:
        for index in range(self.gather(unit, 1) if self.mapped else len(self.units)):
            other = self.units[self.near[index] if self.mapped else index]
            if unit.opposes(other) and self.adjacent(unit, other):
                return True
        return False

    def hunt(self, unit: Unit, prey: Unit | None) -> None:
        if unit.prey != NOBODY:
            self.units[unit.prey].hunters -= 1
        unit.prey = i64(NOBODY) if prey is None else prey.id
        if prey is not None:
            prey.hunters += 1
