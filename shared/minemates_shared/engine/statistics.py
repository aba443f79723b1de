"""The community's measures of a board: openings, islands and 3BV."""

import re
from dataclasses import dataclass

from minemates_shared.engine.cells import Cells, is_open, table
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout, count_around

_ZERO = table(lambda number: number == 0)
_NUMBERED = table(lambda number: 1 <= number <= 8)
_NOT_OPEN = table(lambda code: not is_open(code))
_RUN = re.compile(b"\1+")


@dataclass(frozen=True, slots=True)
class Statistics:
    bbbv: int
    openings: int
    islands: int


def measure(layout: Layout) -> Statistics:
    zeros, lone = _click_targets(layout)
    openings = _count_groups(layout.grid, zeros)
    return Statistics(openings + lone.count(1), openings, _count_groups(layout.grid, lone))


def clicks_left(layout: Layout, cells: Cells | None = None) -> int:
    """The fewest plain clicks that clear the rest of the board. On an untouched board that is its 3BV."""
    zeros, lone = _click_targets(layout)
    if cells is not None:
        covered = cells.translate(_NOT_OPEN)
        zeros, lone = _both(zeros, covered), _both(lone, covered)
    return _count_groups(layout.grid, zeros) + lone.count(1)


def _click_targets(layout: Layout) -> tuple[bytes, bytes]:
    """Masks of the zeros, and of the numbers that touch no zero."""
    zeros = layout.numbers.translate(_ZERO)
    far_from_zeros = count_around(layout.grid, zeros).to_bytes(layout.grid.size, "little").translate(_ZERO)
    return zeros, _both(far_from_zeros, layout.numbers.translate(_NUMBERED))


def _both(first: Cells, second: Cells) -> bytes:
    return (int.from_bytes(first) & int.from_bytes(second)).to_bytes(len(first))


def _count_groups(grid: Grid, mask: bytes) -> int:
    """Counts 8-connected groups, by joining each run of cells to those that it touches above."""
    parents: list[int] = []
    groups = 0
    above: list[tuple[int, int, int]] = []
    for first in range(0, grid.size, grid.width):
        row, at = [], 0
        for run in _RUN.finditer(mask[first : first + grid.width]):
            left, right = run.span()
            label = len(parents)
            parents.append(label)
            groups += 1
            while at < len(above) and above[at][1] < left:
                at += 1
            touching = at
            while touching < len(above) and above[touching][0] <= right:
                root = above[touching][2]
                while parents[root] != root:
                    parents[root] = root = parents[parents[root]]
                if root != label:
                    parents[root] = label
                    groups -= 1
                touching += 1
            row.append((left, right, label))
        above = row
    return groups
