"""Reads a player's view. The passes over the whole board work on one integer, with a byte for each cell."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import compress

from minemates_shared.engine.cells import EXPLODED, FATAL, Cells, is_open, table
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import count_around
from minemates_shared.solver.weighing.clues import Clue, ImpossiblePosition

_OPEN = table(is_open)
_NUMBER = table(lambda code: code if is_open(code) else 0)
_BLOWN = table(lambda code: code in (EXPLODED, FATAL))
_LEVEL = 16  # added before subtracting, so that no byte borrows from the next
_SAME = table(lambda difference: difference == _LEVEL)
_LESS = table(lambda difference: difference < _LEVEL)
_ANY = table(lambda total: total > 0)


class Position:
    """Flags and question marks count as covered.

    Most covered cells on a well-played board are plain mines, shown by a number that touches nothing else.
    They are set aside first, which leaves little to think about however large the board is.
    """

    def __init__(self, grid: Grid, cells: Cells, mines: int) -> None:
        self.grid = grid
        self._cells = cells
        ones = self._join(b"\1" * grid.size)
        opened, numbers, blown = (self._join(cells.translate(kind)) for kind in (_OPEN, _NUMBER, _BLOWN))
        covered = ones ^ opened ^ blown

        room = self._around(ones ^ opened) + ones * _LEVEL - numbers
        plain = covered & self._where(self._around(opened & self._where(room, _SAME)), _ANY)
        needs = numbers + ones * _LEVEL - self._around(plain | blown)
        unknown = covered ^ plain
        self.unknown_count = unknown.bit_count()
        self.mines_left = mines - (plain | blown).bit_count()
        if opened & (self._where(room, _LESS) | self._where(needs, _LESS)):
            raise ImpossiblePosition
        if not 0 <= self.mines_left <= self.unknown_count:
            raise ImpossiblePosition

        self.density = mines / grid.size
        self.plain_mines = self._split(plain)
        self.unknown = self._split(unknown)
        self.untouched = self._split(unknown & ~self._where(self._around(opened), _ANY))
        self.useful_numbers = self._split(opened & self._where(self._around(unknown), _ANY))
        self._needs = self._split(needs)

    def clue(self, number: int) -> Clue:
        """What an open cell says, given the plain mines."""
        unknown = frozenset(cell for cell in self.grid.neighbours(number) if self.unknown[cell])
        return Clue(unknown, self._needs[number] - _LEVEL)

    def bare_clue(self, number: int) -> Clue:
        """What an open cell says by itself."""
        shut = [cell for cell in self.grid.neighbours(number) if not is_open(self._cells[cell])]
        covered = frozenset(cell for cell in shut if not _BLOWN[self._cells[cell]])
        return Clue(covered, self._cells[number] - (len(shut) - len(covered)))

    def numbers_beside(self, cell: int) -> list[int]:
        return [near for near in self.grid.neighbours(cell) if is_open(self._cells[near])]

    def nearest(self, mask: bytes, near: int | None, most: int) -> list[int]:
        """Up to `most` of the mask's cells, nearest first."""
        grid = self.grid
        x, y = self._focus(near)

        def square(radius: int) -> list[tuple[int, int]]:
            left, right = max(x - radius, 0), min(x + radius + 1, grid.width)
            rows = range(max(y - radius, 0), min(y + radius + 1, grid.height))
            return [(grid.cell(left, row), grid.cell(right, row)) for row in rows]

        radii = range(max(grid.width, grid.height))
        radius = bisect_left(radii, most, key=lambda size: sum(mask.count(1, *row) for row in square(size)))
        found = [
            cell for first, end in square(radius) for cell in compress(range(first, end), mask[first:end])
        ]
        return sorted(found, key=self.distance_from(near))[:most]

    def distance_from(self, near: int | None) -> Callable[[int], tuple[int, int]]:
        """A sort key."""
        (x, y), width = self._focus(near), self.grid.width
        return lambda cell: ((cell % width - x) ** 2 + (cell // width - y) ** 2, cell)

    def _focus(self, near: int | None) -> tuple[int, int]:
        return (self.grid.width // 2, self.grid.height // 2) if near is None else self.grid.xy(near)

    def _around(self, mask: int) -> int:
        return count_around(self.grid, self._split(mask))

    def _where(self, values: int, test: bytes) -> int:
        return self._join(self._split(values).translate(test))

    def _split(self, values: int) -> bytes:
        return values.to_bytes(self.grid.size, "little")

    @staticmethod
    def _join(values: Cells) -> int:
        return int.from_bytes(values, "little")


def cells_in(mask: Cells) -> list[int]:
    return list(compress(range(len(mask)), mask))
