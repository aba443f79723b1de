"""Lists the arrangements of mines, so that a question about all of them takes a few integer operations.

Each arrangement has a bit, and a set of arrangements is an integer. For example, `mined[a] & ~mined[b]` is
every arrangement with a mine in cell a and none in b.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from zlib import crc32

from minemates_shared.solver.weighing.clues import Clue
from minemates_shared.solver.weighing.counting import Budget, live_layers

MOST_LISTED = 4000
_ROWS_PER_STEP = 4


class Arrangements:
    """A row is one arrangement, with the digit 1 or 0 for each cell. Unless `whole`, they are a sample."""

    def __init__(self, cells: list[int], rows: Iterable[bytes], *, whole: bool = True) -> None:
        self.cells = cells
        self.whole = whole
        self.rows: dict[int, list[bytes]] = defaultdict(list)  # by their number of mines
        for row in rows:
            self.rows[row.count(b"1")].append(row)
        self.by_mines: dict[int, int] = {}
        listed = 0
        for mines, alike in self.rows.items():
            self.by_mines[mines] = (1 << len(alike)) - 1 << listed
            listed += len(alike)
        self.every = (1 << listed) - 1
        table = b"".join([b"".join(alike) for alike in self.rows.values()])
        self.mined = {cell: int(table[at :: len(cells)][::-1], 2) for at, cell in enumerate(cells)}

    def split(self, among: int, cells: Iterable[int]) -> dict[int, int]:
        """Parts `among` by how many of these cells are mines. Cells from elsewhere don't count."""
        parts = [among]
        for cell in cells:
            if mined := self.mined.get(cell):
                fewer, grown = 0, []
                for part in parts:
                    grown.append(part & ~mined | fewer & mined)
                    fewer = part
                parts = [*grown, fewer & mined]
        return {mines: part for mines, part in enumerate(parts) if part}


def arrangements_of(clues: Sequence[Clue], budget: Budget) -> Arrangements:
    """For one group of clues. Where there are too many, each has the same chance to be in the sample."""
    layers, total = live_layers(clues, budget)
    begun = {layers[0].fillings[0][0]: [b""]}
    for cells, fillings in layers:
        grown: dict[int, list[bytes]] = defaultdict(list)
        for before, mines, after in fillings:
            grown[after] += [row + end for end in _rows(len(cells), mines) for row in begun.get(before, ())]
        listed = sum(map(len, grown.values()))
        budget.spend(len(fillings) + listed // _ROWS_PER_STEP)
        if listed > MOST_LISTED:
            # A checksum stands in for dice, so that a position always gives the same sample.
            budget.spend(listed // _ROWS_PER_STEP)
            bar = (MOST_LISTED << 32) // listed
            grown = {needs: [row for row in rows if crc32(row) < bar] for needs, rows in grown.items()}
        begun = grown
    budget.spend(len(begun[0]) // 2)
    return Arrangements([cell for cells, _ in layers for cell in cells], begun[0], whole=total <= MOST_LISTED)


def combined(groups: Sequence[Arrangements], outside: list[int], mines: int) -> Arrangements:
    """The arrangements of a whole position, which must be few. `outside` cells are in no group."""
    # What the later groups and the outside can still hold, so that no row is begun in vain.
    room = [set(range(len(outside) + 1))]
    for group in reversed(groups):
        room.append({later + own for later in room[-1] for own in group.rows})
    room.pop()
    begun = {mines: [b""]}
    for group in groups:
        later = room.pop()
        grown: dict[int, list[bytes]] = defaultdict(list)
        for left, rows in begun.items():
            for own, ends in group.rows.items():
                if left - own in later:
                    grown[left - own] += [row + end for row in rows for end in ends]
        begun = grown
    rows = [row + end for left, rows in begun.items() for end in _spread(len(outside), left) for row in rows]
    return Arrangements([cell for group in groups for cell in group.cells] + outside, rows)


def _spread(cells: int, mines: int) -> list[bytes]:
    rows = []
    for places in combinations(range(cells), mines):
        row = bytearray(b"0" * cells)
        for at in places:
            row[at] = ord("1")
        rows.append(bytes(row))
    return rows


_rows = cache(_spread)  # a box has at most eight cells
