"""Every certain cell and every cell's chance of being a mine, from what a player can see."""

from collections.abc import Mapping
from dataclasses import dataclass

from minemates_shared.engine.cells import Cells
from minemates_shared.engine.grid import Grid
from minemates_shared.solver.position import Position, cells_in
from minemates_shared.solver.weighing.odds import Odds, Weigher

MOST_NUMBERS = 1200
STEPS = 300_000


@dataclass(frozen=True, slots=True)
class Analysis:
    """Unless `exact`, chances are estimates and some certain cells may be missing, but none is wrong."""

    safe: frozenset[int]
    mines: frozenset[int]  # covered ones: an exploded mine is in sight already
    probabilities: Mapping[int, float]  # of the covered cells beside the numbers that were examined
    elsewhere: float  # of a covered cell that touches no number
    exact: bool

    def probability(self, cell: int) -> float:
        """The chance that a covered cell is a mine."""
        return self.probabilities.get(cell, self.elsewhere)


def analyse(grid: Grid, cells: Cells, mines: int, near: int | None = None) -> Analysis:
    """`mines` is the board's total. A position too large to take in whole is examined around `near`.

    Raises ImpossiblePosition if the examined numbers contradict each other or the total.
    """
    position = Position(grid, cells, mines)
    odds = odds_near(position, near)
    chances = dict.fromkeys(cells_in(position.plain_mines), 1.0) | odds.chances
    safe = [cell for cell, chance in odds.chances.items() if chance == 0]
    certain = [cell for cell, chance in chances.items() if chance == 1]
    if odds.elsewhere in (0, 1):
        (certain if odds.elsewhere else safe).extend(cells_in(position.untouched))
    return Analysis(frozenset(safe), frozenset(certain), chances, odds.elsewhere, odds.exact)


def odds_near(position: Position, near: int | None, weigher: Weigher | None = None) -> Odds:
    """The odds of the cells that aren't plain mines."""
    weigher = weigher or Weigher(STEPS, position.density)
    numbers = position.nearest(position.useful_numbers, near, MOST_NUMBERS + 1)
    clues = [position.clue(number) for number in numbers]
    if len(numbers) > MOST_NUMBERS:
        return weigher.estimate(clues)
    return weigher.weigh(clues, position.unknown_count, position.mines_left)
