"""Whether a board needs more than a difficulty's rules. Part of generator version 2: never change it."""

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import Difficulty
from minemates_shared.generator.deduction.cell_sets import cell_set, mine_set, stride_of
from minemates_shared.generator.deduction.graded_rules import deduce_graded

_BLOCK = 100


def stalls(layout: Layout, start: int, rules: Difficulty) -> bool:
    """Whether these rules are sure to leave a safe cell covered. The start must be an opening.

    It is exact up to 100×100. A larger board is tried a block at a time, so that the cost follows the area,
    and only a stall within one block is found.
    """
    width, height = layout.grid.width, layout.grid.height
    return any(
        _stalls_in(layout, start, rules, range(x, min(x + _BLOCK, width)), range(y, min(y + _BLOCK, height)))
        for y in range(0, height, _BLOCK)
        for x in range(0, width, _BLOCK)
    )


def _stalls_in(layout: Layout, start: int, rules: Difficulty, columns: range, rows: range) -> bool:
    """Whether these rules leave a safe cell of the block covered, even if all outside it is known.

    Knowing more never makes the rules decide less, so they would then stall on the whole board too.
    """
    grid = layout.grid
    # The numbers just outside the block count too.
    left, right = max(columns.start - 1, 0), min(columns.stop + 1, grid.width)
    top, bottom = max(rows.start - 1, 0), min(rows.stop + 1, grid.height)
    window = Grid(right - left, bottom - top)
    numbers = b"".join(layout.numbers[grid.cell(left, y) : grid.cell(right, y)] for y in range(top, bottom))
    mines, stride = mine_set(window, numbers), stride_of(window)
    line = (1 << len(columns)) - 1 << columns.start - left
    unknown = sum(line << (y - top) * stride for y in rows)
    for x, y in map(grid.xy, (start, *grid.neighbours(start))):
        if x in columns and y in rows:
            unknown ^= 1 << x - left + (y - top) * stride
    return bool(deduce_graded(rules, mines, unknown, cell_set(window, b"\1" * window.size), stride) & ~mines)
