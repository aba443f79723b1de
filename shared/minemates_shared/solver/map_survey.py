"""Whether a map can be cleared by logic, from which start, and where a solver would have to guess.

Work is counted and never timed, so the answer is the same on every machine. Sets of cells are integers, as in
the generator's rules, which do the bulk of the work. The full solver is asked only where they stall.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from minemates_shared.engine.cells import COVERED, EXPLODED, MINE, table
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import Difficulty
from minemates_shared.generator.deduction.cell_sets import cell_set, mask_of, mine_set, stride_of
from minemates_shared.generator.deduction.graded_rules import rounds
from minemates_shared.generator.deduction.no_guess_rules import grow
from minemates_shared.generator.ordinary import cleared_by_opening
from minemates_shared.solver.analysis import odds_near
from minemates_shared.solver.position import Position
from minemates_shared.solver.weighing.odds import Weigher

MOST_GUESSES = 200
# In cells looked at. Each round has a cost of its own, whatever the board's size.
_MOST_WORK = 1_000_000_000
_LEAST_CELLS = 8000
_WORK_BY_RULE = {Difficulty.EASY: 1, Difficulty.MEDIUM: 8, Difficulty.HARD: 200}
_WORK_TO_WEIGH = 400
_WORK_FOR_A_CLUE = 60_000
_WEIGHING_STEPS = 300_000
_IS_ZERO = table(lambda number: number == 0)
_AS_SEEN = table(lambda number: EXPLODED if number == MINE else number)


@dataclass(frozen=True, slots=True)
class Survey:
    start: int | None  # the map's own, or else the best one. None if any click would clear it
    needs_guess: bool | None  # from that start. None if the map is too much work to tell
    guesses: tuple[int, ...] = ()  # safe cells that have to be guessed, if they were asked for
    complete: bool = True  # whether `guesses` are enough to clear the map


class _OutOfWork(Exception):
    pass


def survey(layout: Layout, start: int | None, *, find_guesses: bool = False) -> Survey:
    solver = _Solver(layout)
    best: _Attempt | None = None
    try:
        for attempt in solver.attempts(start):
            best = attempt if best is None or attempt.left < best.left else best
            if not attempt.left:
                break
    except _OutOfWork:
        start = start if start is not None else best.start if best else solver.trying
        pairs = solver.coin_tosses(start)
        return Survey(start, True if pairs else None, pairs if find_guesses else (), False)
    if best is None:
        return Survey(None, False)
    guesses: list[int] = []
    try:
        guesses.extend(islice(solver.guesses(best.unknown), MOST_GUESSES if find_guesses else 0))
    except _OutOfWork:
        return Survey(best.start, True, tuple(guesses), False)
    return Survey(best.start, bool(best.left), tuple(guesses), len(guesses) < MOST_GUESSES)


@dataclass(frozen=True, slots=True)
class _Attempt:
    start: int
    unknown: int
    left: int  # safe cells


class _Solver:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._grid = layout, layout.grid
        self._stride = stride_of(layout.grid)
        self._board = cell_set(layout.grid, b"\1" * layout.grid.size)
        self._mines = mine_set(layout.grid, layout.numbers)
        self._work = 0
        self._weigher = Weigher(_WEIGHING_STEPS, layout.mine_count / layout.grid.size)
        self.trying: int | None = None

    def attempts(self, start: int | None) -> Iterator[_Attempt]:
        """From the given start, or else from each opening that could do better than those before it."""
        if start is not None:
            yield self._attempt(start)
            return
        zeros = cell_set(self._grid, self._layout.numbers.translate(_IS_ZERO))
        if zeros and not cleared_by_opening(self._layout, self._central(zeros)):
            while zeros:
                yield (attempt := self._attempt(self._central(zeros)))
                # An opening that logic has reached leads to nothing more as a start.
                zeros &= attempt.unknown
        elif self._layout.safe_count > 1 and (numbered := self._board & ~self._mines & ~zeros):
            yield self._attempt(self._central(numbered))

    def guesses(self, unknown: int) -> Iterator[int]:
        while safe := unknown & ~self._mines:
            choices = safe & grow(self._board & ~unknown & ~self._mines, self._stride) or safe
            lowest = choices & -choices
            yield self._cell(lowest.bit_length() - 1)
            unknown = self._follow_logic(unknown ^ lowest)

    def coin_tosses(self, start: int | None) -> tuple[int, ...]:
        """Safe cells that could change places with the mine beside them, and no number would show it."""
        safe, found = self._board & ~self._mines, 0
        for along, across in ((1, self._stride), (self._stride, 1)):
            lines = safe | safe << across | safe >> across
            blind = ~(lines << along | lines >> 2 * along)  # the first of two that no number tells apart
            found |= blind & safe & self._mines >> along | (blind & self._mines) << along & safe
        cells: list[int] = []
        while found and len(cells) < MOST_GUESSES:
            bit = found.bit_length() - 1
            found ^= 1 << bit
            cells.append(self._cell(bit))
        return tuple(cell for cell in cells if cell != start)

    def _attempt(self, start: int) -> _Attempt:
        self.trying = start
        unknown = self._follow_logic(self._board ^ 1 << self._bit(start))
        return _Attempt(start, unknown, (unknown & ~self._mines).bit_count())

    def _follow_logic(self, unknown: int) -> int:
        while True:
            for rule, decided in rounds(Difficulty.HARD, self._mines, unknown, self._board, self._stride):
                unknown ^= decided
                self._spend(_WORK_BY_RULE[rule])
            if not unknown & ~self._mines or not (safe := self._proved_safe(unknown)):
                return unknown
            unknown ^= safe

    def _proved_safe(self, unknown: int) -> int:
        """By any number of numbers, and by the count of mines."""
        self._spend(_WORK_TO_WEIGH)
        grid, layout = self._grid, self._layout
        hidden = int.from_bytes(mask_of(grid, unknown))
        seen = int.from_bytes(layout.numbers.translate(_AS_SEEN))
        cells = (seen & ~(255 * hidden) | COVERED * hidden).to_bytes(grid.size)
        position = Position(grid, cells, layout.mine_count)
        odds = odds_near(position, None, self._weigher)
        self._work += _WORK_FOR_A_CLUE * len(odds.chances)
        weighed = bytearray(grid.size)  # 1 for a cell that is surely safe
        if odds.exact and odds.elsewhere == 0:
            weighed[:] = mask_of(grid, unknown & ~self._mines)
        for cell, chance in odds.chances.items():
            weighed[cell] = chance == 0
        safe = cell_set(grid, weighed) & unknown
        if not safe and not odds.exact:
            raise _OutOfWork
        return safe

    def _spend(self, passes: int) -> None:
        self._work += passes * (self._grid.size + _LEAST_CELLS)
        if self._work > _MOST_WORK:
            raise _OutOfWork

    def _central(self, cells: int) -> int:
        """The next of these from the middle of the board, in reading order, or else the last."""
        grid = self._grid
        middle = self._bit(grid.cell(grid.width // 2, grid.height // 2))
        later = cells >> middle
        return self._cell(middle + (later & -later).bit_length() - 1 if later else cells.bit_length() - 1)

    def _bit(self, cell: int) -> int:
        x, y = self._grid.xy(cell)
        return y * self._stride + x

    def _cell(self, bit: int) -> int:
        y, x = divmod(bit, self._stride)
        return self._grid.cell(x, y)
