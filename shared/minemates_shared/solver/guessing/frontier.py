"""A position in which every unknown cell may be a mine or not, as groups whose arrangements are listed."""

from collections.abc import Sequence
from math import exp, lgamma

from minemates_shared.engine.cells import Cells
from minemates_shared.engine.grid import Grid
from minemates_shared.solver.guessing.arrangements import Arrangements, arrangements_of
from minemates_shared.solver.weighing.clues import Clue, components
from minemates_shared.solver.weighing.counting import Budget
from minemates_shared.solver.weighing.odds import Odds


class Frontier:
    """`unknown` has a byte for each cell. Unknown cells that touch no clue are `outside`."""

    def __init__(
        self, grid: Grid, unknown: Cells, clues: Sequence[Clue], mines: int, odds: Odds, budget: Budget
    ) -> None:
        self.grid = grid
        self.unknown = unknown
        self.mines = mines
        self.odds = odds
        self._budget = budget
        # In a fixed order, so that a guess follows from the position and not from how it was reached.
        ordered = sorted(set(clues), key=lambda clue: sorted(clue.cells))
        self.groups = [arrangements_of(group, budget) for group in components(ordered)]
        self.group_of = {cell: group for group in self.groups for cell in group.cells}
        self.outside_count = unknown.count(1) - len(self.group_of)
        self.clues_of: dict[int, list[int]] = {cell: [] for cell in self.group_of}
        for at, clue in enumerate(ordered):
            for cell in clue.cells:
                self.clues_of[cell].append(at)
        self._around: dict[int, list[int]] = {}
        self._others: dict[frozenset[Arrangements], dict[int, float]] = {}
        self._rests: dict[tuple[frozenset[Arrangements], int], Rest] = {}

    def risk(self, cell: int) -> float:
        return self.odds.chances.get(cell, self.odds.elsewhere)

    def around(self, cell: int) -> list[int]:
        """The unknown neighbours."""
        if cell not in self._around:
            self._around[cell] = [near for near in self.grid.neighbours(cell) if self.unknown[near]]
        return self._around[cell]

    def is_mute(self, cell: int) -> bool:
        """Whether the cell can show only one number, so that opening it would tell nothing."""
        around = self.around(cell)
        if any(near not in self.group_of for near in around):
            return False
        return all(
            len(group.split(group.every & ~group.mined.get(cell, 0), around)) <= 1
            for group in {self.group_of[near] for near in around}
        )

    def chance(self, group: Arrangements, among: int) -> float:
        """That the group's true arrangement is one of these."""
        rest = self.rest([group], 0)
        part = whole = 0.0
        for mines, alike in group.by_mines.items():
            weight = rest[mines][0]
            part += weight * (among & alike).bit_count()
            whole += weight * alike.bit_count()
        return part / whole if whole else 0

    def rest(self, groups: Sequence[Arrangements], cells: int) -> "Rest":
        """The board without these groups, and without this many outside cells."""
        without = frozenset(groups)
        if without not in self._others:
            ways = {0: 1.0}
            for group in self.groups:
                if group not in without:
                    self._budget.spend(1 + len(ways) * len(group.rows) // 4)
                    ways = _with_group(ways, group)
            self._others[without] = ways
        if (without, cells) not in self._rests:
            usual = round(self.odds.elsewhere * (self.outside_count - cells))
            self._rests[without, cells] = Rest(
                self._others[without], self.outside_count - cells, self.mines, usual
            )
        return self._rests[without, cells]


class Rest(dict[int, tuple[float, float]]):
    """For a number of mines that are not in it: its share of ways to hold the others, and that share times
    the mines that then lie outside."""

    def __init__(self, ways: dict[int, float], outside: int, mines: int, usual: int) -> None:
        self.outside = outside
        self._ways = ways
        self._mines = mines
        self._scale = lgamma(usual + 1) + lgamma(outside - usual + 1)  # keeps the shares near 1

    def __missing__(self, taken: int) -> tuple[float, float]:
        share = mines_outside = 0.0
        for inside, ways in self._ways.items():
            if 0 <= (left := self._mines - taken - inside) <= self.outside:
                weight = ways * exp(
                    min(self._scale - lgamma(left + 1) - lgamma(self.outside - left + 1), 500)
                )
                share += weight
                mines_outside += weight * left
        self[taken] = share, mines_outside
        return share, mines_outside


def _with_group(ways: dict[int, float], group: Arrangements) -> dict[int, float]:
    grown: dict[int, float] = {}
    for own, rows in group.rows.items():
        share = len(rows) / group.every.bit_length()
        for mines, before in ways.items():
            grown[mines + own] = grown.get(mines + own, 0) + before * share
    return grown
