"""The deductions that a no-guess board may ask for. They are part of generator version 1: never change them.

A set of cells is one integer with a bit for each, and `stride` bits from one row to the next. The rules read
the true mines, which is quicker than counting and comes to the same thing: a number is satisfied exactly when
no unknown mine touches it.

No deduction depends on what a cell that is still unknown holds. One number decides all its neighbours. Two
numbers decide all but the neighbours that they share, and use only their difference, which a shared cell
can't change. So mines may move freely among unknown cells, and everything deduced so far still follows.
"""

from functools import cache
from typing import NamedTuple

_AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]
# The nearest come first, since they decide the most.
_PARTNERS = sorted(
    ((x, y) for y in range(-2, 3) for x in range(-2, 3) if x or y),
    key=lambda step: step[0] ** 2 + step[1] ** 2,
)


class _Pair(NamedTuple):
    """Two numbers, as bit offsets from the first: the second, and the cells that only one of them touches."""

    second: int
    first_only: tuple[int, ...]
    second_only: tuple[int, ...]


def grow(cells: int, stride: int) -> int:
    """These cells and their neighbours."""
    cells |= cells << 1 | cells >> 1
    return cells | cells << stride | cells >> stride


def deduce(mines: int, unknown: int, readable: int, stride: int) -> int:
    """The cells that stay unknown once the rules have nothing more to say.

    `readable` cells show their number when they are known to be safe. Rows need three spare bits each.
    """
    readable &= ~mines
    while unknown:
        numbers = readable & ~unknown
        hidden_mines = unknown & mines
        hidden_safe = unknown ^ hidden_mines
        by_mine, by_safe = grow(hidden_mines, stride), grow(hidden_safe, stride)
        if decisive := numbers & (by_mine ^ by_safe):
            unknown &= ~grow(decisive, stride)
        elif decided := by_pairs(numbers & by_mine, hidden_mines, hidden_safe, stride):
            unknown ^= decided
        else:
            break
    return unknown


def by_pairs(numbers: int, hidden_mines: int, hidden_safe: int, stride: int) -> int:
    """Where one number exceeds another by all the cells that it alone touches, those are mines, and the cells
    that the other alone touches are safe."""
    reach = 3 * stride + 3  # shifting up by this first keeps every later shift positive
    hidden_mines <<= reach
    hidden_safe <<= reach
    raised = numbers << reach
    for second, first_only, second_only in _pairs(stride):
        firsts = numbers & raised >> reach + second
        if not firsts:
            continue
        spoiled = 0
        for offset in first_only:
            spoiled |= hidden_safe >> reach + offset
        for offset in second_only:
            spoiled |= hidden_mines >> reach + offset
        if firsts := firsts & ~spoiled:
            decided = 0
            for offset in first_only + second_only:
                decided |= firsts << reach + offset
            if decided := decided & (hidden_mines | hidden_safe):
                return decided >> reach
    return 0


@cache
def _pairs(stride: int) -> list[_Pair]:
    pairs = []
    for across, down in _PARTNERS:
        first = [step for step in _AROUND if step != (across, down)]
        second = [(x + across, y + down) for x, y in _AROUND if (x, y) != (-across, -down)]
        pairs.append(
            _Pair(
                across + down * stride,
                tuple(x + y * stride for x, y in first if (x, y) not in second),
                tuple(x + y * stride for x, y in second if (x, y) not in first),
            )
        )
    return pairs
