"""Finds a few numbers that are enough to show that a cell is safe."""

from collections.abc import Callable

from minemates_shared.solver.position import Position
from minemates_shared.solver.weighing.clues import Clue, ImpossiblePosition, components, simplify
from minemates_shared.solver.weighing.counting import Budget, OverBudget, fits
from minemates_shared.solver.weighing.odds import Weigher

_STEPS_PER_CLUE = 8
_MOST_GATHERED = 5000

_Test = Callable[[list[int]], bool]


def prove(position: Position, cell: int, budget: Budget) -> tuple[int, ...] | None:
    """Numbers that need no flag and no total to show it. None if the budget ran out before any were found."""
    clues: dict[int, Clue] = {}

    def proves(numbers: list[int]) -> bool:
        budget.spend(_STEPS_PER_CLUE * len(numbers))
        try:
            rest = simplify([Clue(frozenset([cell]), 1), *(clues[number] for number in numbers)]).clues
        except ImpossiblePosition:
            return True
        return not all(fits(group, budget) for group in components(rest))

    # The search widens through shared cells, and is tested each time it has grown by half.
    reached, tested = [cell], 0
    while reached and len(clues) < _MOST_GATHERED:
        numbers = sorted(
            {number for near in reached for number in position.numbers_beside(near)} - clues.keys()
        )
        clues.update((number, position.bare_clue(number)) for number in numbers)
        reached = [near for number in numbers for near in clues[number].cells]
        if reached and 2 * len(clues) < 3 * tested:
            continue
        tested = len(clues)
        try:
            if proves(list(clues)):
                return _shorten(list(clues), proves)
        except OverBudget:
            break
    return None


def prove_by_count(position: Position, cell: int, numbers: list[int], weigher: Weigher) -> tuple[int, ...]:
    """Those of `numbers` that the total needs. Plain mines are taken as read, to keep the proof short."""

    def proves(chosen: list[int]) -> bool:
        weigher.budget.spend(3 * _STEPS_PER_CLUE * len(chosen))
        odds = weigher.weigh(
            [position.clue(at) for at in chosen], position.unknown_count, position.mines_left
        )
        return odds.chances.get(cell, odds.elsewhere) == 0

    return _shorten(numbers, proves)


def _shorten(numbers: list[int], proves: _Test) -> tuple[int, ...]:
    """Drops ever smaller runs, the farthest first, until every number is needed or the budget is spent."""
    run = len(numbers)
    try:
        while run > 0:
            run = (run + 1) // 2 if run > 1 else 1
            for end in range(len(numbers), 0, -run):
                if proves(fewer := numbers[: max(end - run, 0)] + numbers[end:]):
                    numbers = fewer
            if run == 1:
                break
    except OverBudget:
        pass
    return tuple(sorted(numbers))
