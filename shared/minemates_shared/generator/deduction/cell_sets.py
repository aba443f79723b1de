"""Between a mask, which has a byte of 0 or 1 for each cell, and the integer that the rules take."""

from minemates_shared.engine.cells import MINE, Cells, table
from minemates_shared.engine.grid import Grid

_SPARE = b"000"  # after each row, so that no rule sees round the edge
_IS_MINE = table(lambda number: number == MINE)
_TO_DIGIT = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGIT = bytes.maketrans(b"01", b"\0\1")


def stride_of(grid: Grid) -> int:
    return grid.width + len(_SPARE)


def cell_set(grid: Grid, mask: Cells) -> int:
    digits, width = mask.translate(_TO_DIGIT), grid.width
    return int(_SPARE.join(digits[first : first + width] for first in range(0, grid.size, width))[::-1], 2)


def mine_set(grid: Grid, numbers: bytes) -> int:
    return cell_set(grid, numbers.translate(_IS_MINE))


def mask_of(grid: Grid, cells: int) -> bytes:
    length = stride_of(grid) * grid.height
    padded = format(cells, f"0{length}b")[::-1].encode().translate(_FROM_DIGIT)
    return b"".join(padded[first : first + grid.width] for first in range(0, length, stride_of(grid)))
