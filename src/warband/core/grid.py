"""The map: 5-ft squares held as integers, their terrain, and who stands on them."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from warband.core.errors import Refused
from warband.core.units import Unit

MOST_SQUARES: Final = 300  # to a side

# A cell packs its terrain, its holder's side and its holder, so that a step costs one look.
WALL: Final = 1
ROUGH: Final = 2
CROWD: Final = 4
NARROW: Final = 8
SLOW: Final = ROUGH | CROWD | NARROW
TERRAIN: Final = WALL | SLOW
SIDE_SHIFT: Final = 4
SIDE: Final = 0xFFFF << SIDE_SHIFT
HOLDER_SHIFT: Final = 20
MARKS: Final = {".": 0, "#": WALL, "~": ROUGH, "c": CROWD, "n": NARROW}


@final
class Grid:
    """It has a border of wall, so that no step needs a bounds check. With no rows there is no map."""

    def __init__(self, picture: list[str]) -> None:
        self.picture = picture
        self.rows: i64 = len(picture)
        self.columns: i64 = len(picture[0]) if picture else 0
        self.stride: i64 = self.columns + 2
        edge = "#" * self.stride
        marks = edge + "".join([f"#{row}#" for row in picture]) + edge
        self.cells = vec[i64]([MARKS[mark] for mark in marks])
        self.xs = vec[i64]([square % self.stride - 1 for square in range(len(self.cells))])
        self.ys = vec[i64]([square // self.stride - 1 for square in range(len(self.cells))])
        self.walled = any("#" in row for row in picture)

    def square(self, x: i64, y: i64) -> i64:
        return (y + 1) * self.stride + x + 1

    def beside(self, square: i64, way: i64) -> i64:
        """One of the four squares that share an edge with this one."""
        return square + (-self.stride if way == 0 else self.stride if way == 1 else i64(-1 if way == 2 else 1))

    def inside(self, x: i64, y: i64) -> bool:
        return 0 <= x < self.columns and 0 <= y < self.rows

    def locate(self, point: list[int]) -> i64:
        """The square that a person names."""
        if not self.inside(point[0], point[1]):
            last = f"[{self.columns - 1}, {self.rows - 1}]"
            raise Refused(f"[{point[0]}, {point[1]}] is off the map, which runs from [0, 0] to {last}.")
        return self.square(point[0], point[1])

    def point(self, square: i64) -> list[int]:
        return [self.xs[square], self.ys[square]]

    def points(self, squares: vec[i64]) -> list[list[int]]:
        return [self.point(square) for square in squares]

    def holder(self, square: i64) -> i64:
        return (self.cells[square] >> HOLDER_SHIFT) - 1

    def free(self, square: i64, unit: Unit) -> bool:
        """No wall, and nobody but the unit itself."""
        cell = self.cells[square]
        holder = cell >> HOLDER_SHIFT
        return cell & WALL == 0 and (holder == 0 or holder == unit.id + 1)

    def fits(self, corner: i64, width: i64, unit: Unit) -> bool:
        """Whether a block with this top-left square is free."""
        for down in range(width):
            for across in range(width):
                if not self.free(corner + down * self.stride + across, unit):
                    return False
        return True

    def block(self, corner: i64, width: i64) -> vec[i64]:
        squares = vec[i64](capacity=width * width)
        for down in range(width):
            for across in range(width):
                squares = append(squares, corner + down * self.stride + across)
        return squares

    def outline(self, unit: Unit, squares: vec[i64]) -> None:
        """Give the unit these squares, without claiming them."""
        unit.squares = squares
        left = self.columns
        top = self.rows
        right: i64 = 0
        bottom: i64 = 0
        for square in squares:
            x = self.xs[square]
            y = self.ys[square]
            left = min(left, x)
            right = max(right, x)
            top = min(top, y)
            bottom = max(bottom, y)
        unit.left = left
        unit.top = top
        unit.right = right
        unit.bottom = bottom
        unit.solid = (right - left + 1) * (bottom - top + 1) == len(squares)

    def claim(self, unit: Unit) -> None:
        mark = (unit.id + 1) << HOLDER_SHIFT | (unit.side + 1) << SIDE_SHIFT
        for square in unit.squares:
            self.cells[square] = self.cells[square] & TERRAIN | mark

    def release(self, unit: Unit) -> None:
        for square in unit.squares:
            if self.holder(square) == unit.id:
                self.cells[square] &= TERRAIN
