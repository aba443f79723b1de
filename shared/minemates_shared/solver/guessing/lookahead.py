"""For each number that a cell might show, how safe the next move would then be."""

from collections import defaultdict
from itertools import product
from math import comb
from operator import mul
from typing import NamedTuple

from minemates_shared.solver.guessing.arrangements import Arrangements
from minemates_shared.solver.guessing.frontier import Frontier
from minemates_shared.solver.weighing.counting import Budget

RISKS_KEPT = 6


class Outcome(NamedTuple):
    chance: float  # given that the cell is safe
    risks: list[float]  # of the safest cells that could tell something, lowest first
    opens: bool  # it is a zero beside cells that no number touches, which tends to open an area


class _Case(NamedTuple):
    """The arrangements of one group that agree in their mines beside the cell, and in their total."""

    beside: int
    mines: int
    ways: int
    mined: list[float]  # for each of the group's cells, the share of those ways in which it is a mine


class Lookahead:
    """It is exact for the groups that a cell touches and for the outside. Other groups keep their odds."""

    def __init__(self, frontier: Frontier, telling: list[int], budget: Budget) -> None:
        """`telling` are the groups' cells that aren't mute, safest first."""
        self._frontier = frontier
        self._telling = telling
        self._budget = budget
        self._telling_in: dict[Arrangements, list[int]] = defaultdict(list)
        for cell in telling:
            self._telling_in[frontier.group_of[cell]].append(cell)

    def outcomes(self, cell: int) -> list[Outcome]:
        frontier, group_of = self._frontier, self._frontier.group_of
        around = frontier.around(cell)
        groups = list(dict.fromkeys(group_of[near] for near in (cell, *around) if near in group_of))
        loose = sum(near not in group_of for near in around)
        rest = frontier.rest(groups, loose + (cell not in group_of))
        cases = [self._cases(group, cell) for group in groups]
        if loose:
            cases.append([_Case(n, n, comb(loose, n), [n / loose] * loose) for n in range(loose + 1)])

        # For each number shown: the weight of each case, and last, the mines that are expected outside.
        weights: dict[int, list[dict[int, float]]] = defaultdict(lambda: [defaultdict(float) for _ in cases])
        totals: dict[int, float] = defaultdict(float)
        outside: dict[int, float] = defaultdict(float)
        for chosen in product(*map(enumerate, cases)):
            self._budget.spend(3)
            shown, taken, ways = 0, 0, 1
            for _, case in chosen:
                shown += case.beside
                taken += case.mines
                ways *= case.ways
            share, mines_outside = rest[taken]
            if share:
                totals[shown] += ways * share
                outside[shown] += ways * mines_outside
                for (at, _), of_group in zip(chosen, weights[shown], strict=True):
                    of_group[at] += ways * share

        unchanged = [frontier.risk(at) for at in self._telling if group_of[at] not in groups][:RISKS_KEPT]
        whole, outcomes = sum(totals.values()), []
        for shown, total in totals.items():
            risks = unchanged + [outside[shown] / total / max(rest.outside, 1)] * min(
                rest.outside, RISKS_KEPT
            )
            for of_group, group_cases in zip(weights[shown], cases, strict=True):
                shares = [weight / total for weight in of_group.values()]
                by_cell = zip(*[group_cases[at].mined for at in of_group], strict=True)
                risks += [sum(map(mul, shares, mined)) for mined in by_cell]
            self._budget.spend(10 + len(risks))
            outcomes.append(Outcome(total / whole, sorted(risks)[:RISKS_KEPT], shown == 0 and loose > 0))
        return outcomes

    def _cases(self, group: Arrangements, cell: int) -> list[_Case]:
        columns = [group.mined[other] for other in self._telling_in[group] if other != cell]
        safe = group.every & ~group.mined.get(cell, 0)
        cases = []
        for beside, part in group.split(safe, self._frontier.around(cell)).items():
            for mines, alike in group.by_mines.items():
                if both := part & alike:
                    self._budget.spend(2 + len(columns) // 2)
                    ways = both.bit_count()
                    mined = [(both & column).bit_count() / ways for column in columns]
                    cases.append(_Case(beside, mines, ways, mined))
        return cases
