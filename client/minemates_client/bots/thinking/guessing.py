"""What to do when no pattern applies: find a certain cell the hard way, or else choose a guess."""

from math import exp

from minemates_client.bots.thinking.knowledge import UNKNOWN, Knowledge
from minemates_client.bots.thinking.places import distance
from minemates_shared.solver.weighing.clues import Clue, ImpossiblePosition
from minemates_shared.solver.weighing.odds import Odds, Weigher

_STEPS = 200_000
_MOST_CLUES = 200
_REACH = 12  # how far around itself a bot looks when the board has more clues than that
_CANDIDATES = 12
_MOST_CLUES_AHEAD = 1200  # candidates times clues, which bounds looking ahead
_NEARLY_AS_SAFE = 0.88
_PROGRESS_BONUS = 0.1


class Puzzle:
    """The whole position if it is small, or else the part of it near the cursor."""

    def __init__(self, known: Knowledge, cursor: int) -> None:
        self._known = known
        self._cursor = cursor
        self._weigher = Weigher(_STEPS, known.density)
        self._whole = len(known.clues) <= _MOST_CLUES
        if self._whole:
            self._clues = list(known.clues.values())
        else:
            self._clues = self._clues_near(cursor) or self._clues_near(next(reversed(known.clues)))

    def odds(self) -> Odds:
        if self._whole:
            return self._weigher.weigh(self._clues, self._known.unknown, self._known.mines_left)
        return self._weigher.estimate(self._clues)

    def certainties(self, odds: Odds) -> list[tuple[int, bool]]:
        chances = odds.chances | dict.fromkeys(self._untouched(), odds.elsewhere)
        return [(cell, chance == 1) for cell, chance in chances.items() if chance in (0, 1)]

    def guess_by_eye(self) -> int:
        """Judges each cell by the worst number beside it."""
        known = self._known
        risks = dict.fromkeys(self._untouched(), known.mines_left / known.unknown)
        for cells, mines in self._clues:
            for cell in cells:
                risks[cell] = max(risks.get(cell, 0), mines / len(cells))
        return min(risks, key=lambda cell: (risks[cell], distance(known.grid, cell, self._cursor)))

    def guess(self, odds: Odds) -> int:
        """Of the safest cells, the one most likely to survive both this move and the next."""
        risks = odds.chances | dict.fromkeys(self._untouched(), odds.elsewhere)
        ranked = sorted(risks, key=lambda cell: (risks[cell], len(self._unknown_beside(cell)), cell))
        best, best_score = ranked[0], 0.0
        if not odds.exact:
            return best
        for cell in ranked[: min(_CANDIDATES, _MOST_CLUES_AHEAD // (len(self._clues) + 1))]:
            safety = 1 - risks[cell]
            if safety < _NEARLY_AS_SAFE * (1 - risks[ranked[0]]):
                break
            if (score := self._prospects(cell, safety, odds, best_score)) > best_score + 1e-9:
                best, best_score = cell, score
        return best

    def _prospects(self, cell: int, safety: float, odds: Odds, to_beat: float) -> float:
        """Sums, over each number that the cell might show, how safe the next move would then be."""
        known, around = self._known, self._unknown_beside(cell)
        clues = [Clue(cells - {cell}, mines) for cells, mines in self._clues]
        score, untried = 0.0, safety
        for mines in range(len(around) + 1):
            if untried < 1e-9 or score + untried * (1 + _PROGRESS_BONUS) <= to_beat:
                break
            try:
                after = self._weigher.weigh(
                    [*clues, Clue(around, mines)], known.unknown - 1, known.mines_left
                )
            except ImpossiblePosition:
                continue
            if not after.exact:
                return 0
            risks = [*after.chances.values(), *[after.elsewhere][: known.unknown - 1 - len(after.chances)]]
            risk = min((risk for risk in risks if risk < 1), default=0)
            likelihood = exp(after.log_ways - odds.log_ways)
            score += likelihood * (1 - risk if risk else 1 + _PROGRESS_BONUS)
            untried -= likelihood
        return score

    def _untouched(self) -> list[int]:
        """A few of the cells that touch no number: those with the fewest unknown neighbours tell the most."""
        known, grid = self._known, self._known.grid
        frontier = {cell for clue in self._clues for cell in clue.cells}
        if known.unknown == len(frontier):
            return []
        cells = {near for cell in frontier for near in grid.neighbours(cell)}
        if self._whole:
            cells |= {0, grid.width - 1, grid.size - grid.width, grid.size - 1}
            first = known.states.find(UNKNOWN)
            while first in frontier:
                first = known.states.find(UNKNOWN, first + 1)
            cells.add(first)
        untouched = [
            cell
            for cell in sorted(cells - frontier)
            if known.states[cell] == UNKNOWN and known.clues.keys().isdisjoint(grid.neighbours(cell))
        ]
        return sorted(untouched, key=lambda cell: len(self._unknown_beside(cell)))[:_CANDIDATES]

    def _unknown_beside(self, cell: int) -> frozenset[int]:
        states, grid = self._known.states, self._known.grid
        return frozenset(near for near in grid.neighbours(cell) if states[near] == UNKNOWN)

    def _clues_near(self, cell: int) -> list[Clue]:
        grid, clues = self._known.grid, self._known.clues
        x, y = grid.xy(cell)
        columns = range(max(x - _REACH, 0), min(x + _REACH + 1, grid.width))
        square = (grid.cell(column, row) for row in range(y - _REACH, y + _REACH + 1) for column in columns)
        return [clues[number] for number in square if number in clues]
