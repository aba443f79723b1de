"""Everything that a player could open or flag by logic alone, from the cells that they have seen."""

from minemates_shared.engine.cells import EXPLODED, Cells, is_open, table
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import Difficulty
from minemates_shared.generator.deduction.cell_sets import cell_set, mask_of, mine_set, stride_of
from minemates_shared.generator.deduction.graded_rules import rounds

_SEEN = table(lambda code: is_open(code) or code == EXPLODED)
# Work is counted in cells looked at. The dearer rules look at each cell this many times as often.
_WORK_BY_RULE = {Difficulty.EASY: 1, Difficulty.MEDIUM: 4, Difficulty.HARD: 40}
_MOST_WORK = 200_000_000


def reachable(layout: Layout, known: Cells, previous: bytes | None = None) -> bytes:
    """A byte for each cell: 1 if it is open or exploded in `known`, or follows from those by deduction.

    Flags and the mine counter play no part. `previous` is an earlier result for the same player and match,
    and saves deducing its cells again. Past a fixed amount of work, which only huge boards need, the result
    is partial, and another call with it as `previous` goes further.

    The rules read the true mines, but each decides just what the visible numbers would. So layouts that logic
    can't tell apart go through the same rounds, and give the same mask over the same contents.
    """
    grid = layout.grid
    board = cell_set(grid, b"\1" * grid.size)
    unknown = board ^ cell_set(grid, known.translate(_SEEN))
    if previous is not None:
        unknown &= ~cell_set(grid, previous)
    mines = mine_set(grid, layout.numbers)
    work = 0
    for rule, decided in rounds(Difficulty.HARD, mines, unknown, board, stride_of(grid)):
        unknown ^= decided
        work += _WORK_BY_RULE[rule] * grid.size
        if work > _MOST_WORK:
            break
    return mask_of(grid, board ^ unknown)
