"""The community's measures of a board: openings, islands and 3BV."""

from collections.abc import Iterator
from dataclasses import dataclass

from minemates_shared.engine.cells import Cells, is_open, table
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout

_ZERO = table(lambda number: ord("1" if number == 0 else "0"))
_NUMBERED = table(lambda number: ord("1" if 1 <= number <= 8 else "0"))
_COVERED = table(lambda code: ord("0" if is_open(code) else "1"))
_SET, _UNSET = b"10"


@dataclass(frozen=True, slots=True)
class Statistics:
    bbbv: int
    openings: int
    islands: int


class ClickTargets:
    """What has to be clicked to clear a layout: each opening, and each number that touches no opening.

    Make it once for a layout. Each board then costs a few operations on masks, which are integers with a bit
    for each cell, the first cell highest.
    """

    def __init__(self, layout: Layout) -> None:
        self._grid = grid = layout.grid
        self._not_last_column = int(("1" * (grid.width - 1) + "0") * grid.height, 2)
        self._zeros = int(layout.numbers.translate(_ZERO), 2)
        self._lone = int(layout.numbers.translate(_NUMBERED), 2) & ~self._around(self._zeros)
        self._openings = self._one_of_each_group(self._zeros)
        self.bbbv = (self._openings | self._lone).bit_count()

    def clicks_left(self, cells: Cells) -> int:
        """The fewest plain clicks that clear the rest of this board."""
        covered = int(cells.translate(_COVERED), 2)
        zeros, pieces = self._zeros & covered, 0
        # Flags stop a flood, so an opening can be left in several covered pieces, and each takes a click.
        if edges := zeros & self._around(self._zeros ^ zeros):
            digits = self._digits(zeros)
            for cell in _set_cells(self._digits(edges)):
                if digits[cell] == _SET:
                    _erase_group(self._grid, digits, cell)
                    pieces += 1
            zeros = int(digits, 2)
        return pieces + (self._openings & zeros | self._lone & covered).bit_count()

    def statistics(self) -> Statistics:
        islands = self._one_of_each_group(self._lone)
        return Statistics(self.bbbv, self._openings.bit_count(), islands.bit_count())

    def _around(self, mask: int) -> int:
        """These cells and their neighbours. Bits beyond the first cell may be set too."""
        rows = mask | (mask << 1) & self._not_last_column | (mask & self._not_last_column) >> 1
        return rows | rows << self._grid.width | rows >> self._grid.width

    def _one_of_each_group(self, mask: int) -> int:
        digits, firsts = self._digits(mask), self._digits(0)
        for cell in _set_cells(digits):
            firsts[cell] = _SET
            _erase_group(self._grid, digits, cell)
        return int(firsts, 2)

    def _digits(self, mask: int) -> bytearray:
        return bytearray(format(mask, f"0{self._grid.size}b"), "ascii")


def measure(layout: Layout) -> Statistics:
    return ClickTargets(layout).statistics()


def clicks_left(layout: Layout, cells: Cells | None = None) -> int:
    """The fewest plain clicks that clear the rest of the board. On an untouched board that is its 3BV."""
    targets = ClickTargets(layout)
    return targets.bbbv if cells is None else targets.clicks_left(cells)


def _set_cells(digits: bytearray) -> Iterator[int]:
    """Skips those that are erased on the way."""
    cell = -1
    while (cell := digits.find(_SET, cell + 1)) >= 0:
        yield cell


def _erase_group(grid: Grid, digits: bytearray, cell: int) -> None:
    """Erases the 8-connected group of this cell, a run of a row at a time."""
    width, find = grid.width, digits.find
    waiting = [(cell, cell + 1)]  # spans, each within a row, that touch what has been erased
    while waiting:
        start, end = waiting.pop()
        while (cell := find(_SET, start, end)) >= 0:
            row = cell - cell % width
            row_end = row + width
            left = digits.rfind(_UNSET, row, cell) + 1 or row
            if (start := find(_UNSET, cell, row_end)) < 0:
                start = row_end
            digits[left:start] = b"0" * (start - left)
            left, right = left - (left > row), start + (start < row_end)
            if row:
                waiting.append((left - width, right - width))
            waiting.append((left + width, right + width))
