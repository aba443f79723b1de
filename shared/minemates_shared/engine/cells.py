"""What a player sees in a cell, as one byte. 0 to 8 are open cells with that number."""

from collections.abc import Callable, Iterator

from minemates_shared.engine.grid import Grid

COVERED = 9
QUESTION = 10
EXPLODED = 11
# These three appear only once the match is over.
MINE = 12
FATAL = 13
WRONG_FLAG = 14
# A flag is FLAG plus the number of the player who planted it.
FLAG = 32
MAX_OWNERS = 200

Cells = bytes | bytearray

_BAND_CELLS = 2**15
_SYMBOLS = ".12345678#?X*@!"


def is_open(code: int) -> bool:
    return code <= 8


def is_flag(code: int) -> bool:
    return code >= FLAG


def can_reveal(code: int) -> bool:
    return code in (COVERED, QUESTION)


def can_mark(code: int) -> bool:
    return can_reveal(code) or is_flag(code)


def is_claimed(code: int) -> bool:
    """Whether the cell counts as a mine, for a chord and for the counter."""
    return code >= FLAG or code == EXPLODED


def table(convert: Callable[[int], int]) -> bytes:
    """A `bytes.translate` table, which converts a million cells in a millisecond."""
    return bytes(convert(code) for code in range(256))


def bands(grid: Grid) -> Iterator[slice]:
    """The cells, some whole rows at a time.

    One operation on all of a huge board holds the interpreter's lock for milliseconds, and two threads that
    do so in turn keep the event loop from it.
    """
    step = grid.width * max(1, _BAND_CELLS // grid.width)
    return (slice(first, min(first + step, grid.size)) for first in range(0, grid.size, step))


def claimed_around(grid: Grid, cells: Cells, cell: int) -> int:
    """The flagged and exploded neighbours, one bit for each in reading order."""
    return sum(1 << bit for bit, near in enumerate(grid.neighbours(cell)) if is_claimed(cells[near]))


def draw(grid: Grid, cells: Cells) -> str:
    """The board as text, for tests and bug reports."""
    text = "".join("F" if is_flag(code) else _SYMBOLS[code] for code in cells)
    return "\n".join(text[first : first + grid.width] for first in range(0, grid.size, grid.width))
