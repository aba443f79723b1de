"""From clues to each cell's chance of being a mine."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, lgamma, log, nextafter
from operator import mul

from minemates_shared.solver.weighing.clues import Clue, ImpossiblePosition, components, simplify
from minemates_shared.solver.weighing.counting import Budget, OverBudget, Tally, tally

# Past this many possible totals on the frontier, weighing each exactly is slow and changes next to nothing.
_WIDEST_SPREAD = 160
_FEWEST_TO_SPLIT = 6
_ALMOST_0, _ALMOST_1 = nextafter(0, 1), nextafter(1, 0)


@dataclass(frozen=True, slots=True)
class Odds:
    """A chance is 0 or 1 only when that is certain, even if the others are not exact."""

    chances: dict[int, float]
    elsewhere: float
    exact: bool
    log_ways: float = 0  # the logarithm of the number of arrangements, if exact


class Weigher:
    """Weighs positions on one budget. Positions that have a part in common count that part once."""

    def __init__(self, steps: int, density: float) -> None:
        """`density` stands in for the total when that can't be used."""
        self.budget = Budget(steps)
        self._density = min(max(density, 1e-6), 1 - 1e-6)
        self._tallies: dict[tuple[Clue, ...], Tally] = {}

    def estimate(self, clues: Sequence[Clue]) -> Odds:
        """For some of a board's clues, which leaves the total unusable. The most important go first."""
        decided, rest = simplify(clues)
        return self._independently(decided, self._count(rest)[0])

    def weigh(self, clues: Sequence[Clue], unknown: int, mines: int) -> Odds:
        """For all of a board's clues, with `mines` among `unknown` cells. The most important go first."""
        decided, rest = simplify(clues)
        tallies, whole = self._count(rest)
        if not whole or sum(len(part.ways) - 1 for part in tallies) > _WIDEST_SPREAD:
            return self._independently(decided, tallies)
        outside = unknown - len(decided) - sum(len(box.cells) for part in tallies for box in part.boxes)
        spare = mines - sum(decided.values()) - sum(part.fewest for part in tallies)
        return _together(decided, tallies, outside, spare)

    def _count(self, clues: Sequence[Clue]) -> tuple[list[Tally], bool]:
        """A group too tangled to count is cut in two. Each half still holds, but says less than the whole."""
        tallies, whole = [], True
        for group in components(clues):
            if group not in self._tallies:
                allowed = self.budget.steps // 2 if len(group) >= _FEWEST_TO_SPLIT else 100_000
                share = Budget(allowed)
                try:
                    self._tallies[group] = tally(group, share)
                except OverBudget:
                    whole = False
                self.budget.steps = max(self.budget.steps - (allowed - share.steps), 0)
            if group in self._tallies:
                tallies.append(self._tallies[group])
            else:
                middle = len(group) // 2
                tallies += self._count(group[:middle])[0] + self._count(group[middle:])[0]
        return tallies, whole

    def _independently(self, decided: dict[int, bool], tallies: list[Tally]) -> Odds:
        chances = {cell: float(is_mine) for cell, is_mine in decided.items()}
        per_mine = log(self._density / (1 - self._density))
        for part in tallies:
            logs = {at: log(ways) + at * per_mine for at, ways in enumerate(part.ways) if ways}
            peak, ways = max(logs.values()), sum(part.ways)
            shares = {at: exp(value - peak) for at, value in logs.items()}
            for cells, mines in part.boxes:
                if sum(mines) in (0, ways * len(cells)):
                    chances.update(dict.fromkeys(cells, float(any(mines))))
                    continue
                mean = sum(mines[at] / part.ways[at] * share for at, share in shares.items())
                chance = _uncertain(mean / sum(shares.values()) / len(cells))
                for cell in cells:
                    chances.setdefault(cell, chance)
        return Odds(chances, self._density, exact=False)


def _together(decided: dict[int, bool], tallies: list[Tally], outside: int, spare: int) -> Odds:
    """Exact odds. The `spare` mines that no group needs are shared by the groups and the `outside` cells."""
    earlier = [[1]]
    for part in tallies:
        earlier.append(_convolve(earlier[-1], part.ways))
    frontier = earlier.pop()
    weights, log_scale = _outside_ways(outside, spare, len(frontier))
    total = sum(map(mul, frontier, weights))
    if not total:
        raise ImpossiblePosition
    left_outside = sum((spare - at) * ways * weights[at] for at, ways in enumerate(frontier))

    chances = {cell: float(is_mine) for cell, is_mine in decided.items()}
    for part, before in zip(reversed(tallies), reversed(earlier), strict=True):
        others = [sum(map(mul, before, weights[at:])) for at in range(len(part.ways))]
        for cells, mines in part.boxes:
            chance = _ratio(sum(map(mul, mines, others)), total * len(cells))
            for cell in cells:
                chances[cell] = chance
        weights = [sum(map(mul, part.ways, weights[at:])) for at in range(len(before))]
    return Odds(chances, _ratio(left_outside, total * outside), True, log(total) + log_scale)


def _outside_ways(cells: int, spare: int, amount: int) -> tuple[list[int], float]:
    """comb(cells, spare - n) for each n below `amount`, scaled to stay small, and the scale's logarithm."""
    most, fewest = min(spare, cells), max(spare - amount + 1, 0)
    if fewest > most:
        raise ImpossiblePosition
    ways = 1
    for mines in range(fewest + 1, most + 1):
        ways *= mines
    log_scale = lgamma(cells + 1) - lgamma(fewest + 1) - lgamma(cells - fewest + 1) - log(ways)
    weights = [0] * amount
    for mines in range(fewest, most + 1):
        weights[spare - mines] = ways
        ways = ways * (cells - mines) // (mines + 1)
    return weights, log_scale


def _convolve(first: list[int], second: list[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for shift, factor in enumerate(second):
        for at, value in enumerate(first, shift):
            product[at] += factor * value
    return product


def _ratio(part: int, whole: int) -> float:
    return float(part > 0) if part in (0, whole) else _uncertain(part / whole)


def _uncertain(chance: float) -> float:
    return _ALMOST_0 if chance <= 0 else _ALMOST_1 if chance >= 1 else chance
