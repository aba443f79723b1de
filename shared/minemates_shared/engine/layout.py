"""Where the mines really are."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from minemates_shared.engine.cells import MINE, Cells, bands, table
from minemates_shared.engine.grid import Grid

_MINE_MARKER = 16
_TO_NUMBER = table(lambda total: MINE if total >= _MINE_MARKER else total)
_TO_DIGIT = table(lambda number: ord("1" if number == MINE else "0"))
_FROM_DIGIT = table(lambda digit: digit == ord("1"))


def count_around(grid: Grid, mask: Cells) -> int:
    """For a mask of 0 and 1 bytes, each cell's 3×3 total, as one little-endian integer with a byte a cell."""
    width = grid.width
    whole = int.from_bytes(mask, "little")
    has_left = int.from_bytes((b"\0" + b"\1" * (width - 1)) * grid.height, "little")
    # A total is at most 9, so adding shifted copies never carries into the next cell.
    rows = whole + ((whole << 8) & has_left) + ((whole & has_left) >> 8)
    return (rows + (rows << 8 * width) + (rows >> 8 * width)) & ((1 << 8 * grid.size) - 1)


@dataclass(frozen=True, slots=True)
class Layout:
    grid: Grid
    numbers: bytes = field(repr=False)  # 0 to 8, or MINE
    mine_count: int

    @classmethod
    def from_mask(cls, grid: Grid, mask: Cells) -> Self:
        """From one byte a cell: 1 for a mine, 0 for a safe cell."""
        width, numbers, mines = grid.width, [], 0
        for band in bands(grid):
            first = max(band.start - width, 0)
            rows = mask[first : band.stop + width]  # with the row above the band, and the one below
            totals = count_around(Grid(width, len(rows) // width), rows)
            totals += int.from_bytes(rows, "little") * _MINE_MARKER
            inner = totals.to_bytes(len(rows), "little")[band.start - first : band.stop - first]
            numbers.append(inner.translate(_TO_NUMBER))
            mines += mask[band].count(1)
        return cls(grid, b"".join(numbers), mines)

    @classmethod
    def from_mines(cls, grid: Grid, mines: Iterable[int]) -> Self:
        mask = bytearray(grid.size)
        for cell in mines:
            mask[cell] = 1
        return cls.from_mask(grid, mask)

    @classmethod
    def unpack(cls, grid: Grid, bits: bytes) -> Self:
        digits = format(int.from_bytes(bits), f"0{8 * len(bits)}b")[: grid.size]
        return cls.from_mask(grid, digits.encode().translate(_FROM_DIGIT))

    def pack(self) -> bytes:
        """One bit a cell, high bit first, padded with zeros."""
        padding = -self.grid.size % 8
        return (int(self.numbers.translate(_TO_DIGIT), 2) << padding).to_bytes((self.grid.size + 7) // 8)

    @property
    def safe_count(self) -> int:
        return self.grid.size - self.mine_count

    def is_mine(self, cell: int) -> bool:
        return self.numbers[cell] == MINE

    def mines(self) -> list[int]:
        return [cell for cell, number in enumerate(self.numbers) if number == MINE]
