"""Turns a random layout into one that needs no guess. Generators 1 and 2 use it: never change what it makes.

The board is solved a tile at a time, outwards from the start. Where the rules stall, a mine trades places
with a safe cell nearby, both still unknown, and solving goes on from there (no_guess_rules.py says why).
No work is repeated beyond one tile, so time follows the area, and no mine moves far, so none pile up.
"""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from minemates_shared.engine.cells import MINE, table
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.generator.deduction.no_guess_rules import deduce, grow
from minemates_shared.generator.randomness import Stream

# Takes the mines, the unknown cells, the readable ones and the stride, and gives the cells that stay unknown.
Deduce = Callable[[int, int, int, int], int]

_TILE = 20  # the shortest side of a tile; the longest is just under twice that
_MARGIN = 5  # solving spills this far past a tile, so that its border is no special place
_TRIES_PER_TILE = 400
_PATIENCE = 40  # trades in a row that may decide nothing
# Effort counts trades and shuffled mines. Each finished tile earns more, so a hopeless board fails early.
_FIRST_EFFORT = 150_000
_EFFORT_PER_TILE = 1000
_MINES_SHUFFLED_PER_EFFORT = 25

_TO_DIGIT = table(lambda number: ord("1" if number == MINE else "0"))
_FROM_DIGIT = table(lambda digit: digit == ord("1"))


@dataclass(frozen=True, slots=True)
class _Window:
    """A tile and its margin, cut out of the board as one integer for each set of cells."""

    columns: range
    rows: range

    @property
    def stride(self) -> int:
        return len(self.columns) + 3

    def rectangle(self, columns: range, rows: range) -> int:
        line = ((1 << len(columns)) - 1) << columns.start - self.columns.start
        return sum(line << (y - self.rows.start) * self.stride for y in rows)

    def cut(self, board: list[int]) -> int:
        left, line, stride = self.columns.start, (1 << len(self.columns)) - 1, self.stride
        return sum((board[y] >> left & line) << at * stride for at, y in enumerate(self.rows))

    def flip(self, board: list[int], changes: int) -> None:
        left, line, stride = self.columns.start, (1 << len(self.columns)) - 1, self.stride
        for at, y in enumerate(self.rows):
            board[y] ^= (changes >> at * stride & line) << left


class Repairer:
    """Repairs layouts for one start cell. All of them draw on one allowance of effort."""

    def __init__(
        self,
        grid: Grid,
        start: int,
        stream: Stream,
        progress: Callable[[float], None],
        rules: Deduce = deduce,
        effort: int = _FIRST_EFFORT,
    ) -> None:
        self._grid = grid
        self._start = start
        self._stream = stream
        self._progress = progress
        self._rules = rules
        self._effort = effort
        self._done = 0.0

    @property
    def exhausted(self) -> bool:
        return self._effort <= 0

    def report(self) -> None:
        self._progress(self._done)

    def repair(self, layout: Layout) -> Layout | None:
        """The layout with some mines moved, or None at a dead end. The start must be an opening."""
        grid, width = self._grid, self._grid.width
        self._effort -= layout.mine_count // _MINES_SHUFFLED_PER_EFFORT
        digits = layout.numbers.translate(_TO_DIGIT)
        mines = [int(digits[first : first + width][::-1], 2) for first in range(0, grid.size, width)]
        unknown = [(1 << width) - 1] * grid.height
        for cell in (self._start, *grid.neighbours(self._start)):
            unknown[cell // width] ^= 1 << cell % width
        tiles = _tiles(grid, self._start)
        for finished, (columns, rows) in enumerate(tiles):
            self._done = max(self._done, finished / len(tiles))
            if not self._settle(columns, rows, mines, unknown):
                return None
            self._effort += _EFFORT_PER_TILE
        text = "".join(format(row, f"0{width}b")[::-1] for row in mines)
        return Layout.from_mask(grid, text.encode().translate(_FROM_DIGIT))

    def _settle(self, columns: range, rows: range, all_mines: list[int], all_unknown: list[int]) -> bool:
        """Makes one tile known, shuffling what was unknown around it after each dead end."""
        width, height = self._grid.width, self._grid.height
        window = _Window(_widen(columns, _MARGIN + 1, width), _widen(rows, _MARGIN + 1, height))
        tile = window.rectangle(columns, rows)
        readable = window.rectangle(_widen(columns, _MARGIN, width), _widen(rows, _MARGIN, height))
        mines = first_mines = window.cut(all_mines)
        unknown = window.cut(all_unknown)
        for _ in range(_TRIES_PER_TILE):
            self.report()
            if solved := self._solve(mines, unknown, tile, readable, window.stride):
                window.flip(all_mines, first_mines ^ solved[0])
                window.flip(all_unknown, unknown ^ solved[1])
                return True
            if self.exhausted:
                break
            mines = self._shuffle(mines, unknown)
        return False

    def _solve(
        self, mines: int, unknown: int, tile: int, readable: int, stride: int
    ) -> tuple[int, int] | None:
        """The mines and the unknown cells once the tile is known."""
        fruitless = 0
        while True:
            before, unknown = unknown, self._rules(mines, unknown, readable, stride)
            # An enclosed area in the margin is finished at once, while the mines around it can still move.
            goal = unknown & tile or unknown & ~_connected(unknown & ~readable, unknown, stride)
            if not goal:
                return mines, unknown
            self._effort -= 1
            fruitless = fruitless + 1 if unknown == before else 0
            stuck = grow(readable & ~unknown & ~mines, stride) & _connected(goal, unknown, stride)
            if not stuck or fruitless > min(_PATIENCE, unknown.bit_count()):
                return None
            # Mines come to the frontier as well as leave it, or they would gather ahead of it.
            first = self._pick(stuck & grow(goal, stride) or stuck)
            opposite = unknown & (~mines if mines & first else mines)
            if not opposite:
                return None
            mines ^= first | self._pick(opposite)

    def _pick(self, cells: int) -> int:
        """One of the cells, at random."""
        skipped = self._stream.below(cells.bit_count())
        places = range(cells.bit_length())
        return 1 << bisect_right(places, skipped, key=lambda at: (cells & (2 << at) - 1).bit_count())

    def _shuffle(self, mines: int, unknown: int) -> int:
        places = [at for at, digit in enumerate(reversed(f"{unknown:b}")) if digit == "1"]
        amount = (mines & unknown).bit_count()
        self._effort -= amount // _MINES_SHUFFLED_PER_EFFORT
        return mines & ~unknown | sum(1 << at for at in self._stream.draw(places, amount))


def _connected(seeds: int, cells: int, stride: int) -> int:
    """The cells that a path through `cells` joins to a seed."""
    while (wider := grow(seeds, stride) & cells) != seeds:
        seeds = wider
    return seeds


def _widen(span: range, by: int, side: int) -> range:
    return range(max(span.start - by, 0), min(span.stop + by, side))


def _tiles(grid: Grid, start: int) -> list[tuple[range, range]]:
    """Columns and rows, ordered so that each tile after the start's shares a side with an earlier one."""
    x, y = grid.xy(start)
    return [(columns, rows) for rows in _spans(grid.height, y) for columns in _spans(grid.width, x)]


def _spans(side: int, origin: int) -> list[range]:
    parts = max(side // _TILE, 1)
    spans = [range(*ends) for ends in pairwise(side * part // parts for part in range(parts + 1))]
    before = [span for span in spans if span.start <= origin]
    return before[::-1] + spans[len(before) :]
