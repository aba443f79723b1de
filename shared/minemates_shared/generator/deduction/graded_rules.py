"""The deductions of each difficulty. They are part of generator version 2: never change what they decide.

Sets of cells are integers, as in no_guess_rules.py, whose rules for one and two numbers these build on.

The rule for three takes a middle number and subtracts two others. A cell then counts 1 if only the middle one
touches it, 0 if the middle one and one other do, and less than 0 otherwise. If the result is as high as it
can be, the cells above 0 are mines and those below are safe. If it is as low as it can be, they are the
reverse. Only cells that count 0 stay unknown, so here too no deduction depends on what an unknown cell holds.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from minemates_shared.engine.spec import Difficulty
from minemates_shared.generator.deduction.no_guess_rules import by_pairs, grow

_Step = tuple[int, int]

_REACH = 3
_NEARBY = [(x, y) for y in range(-_REACH, _REACH + 1) for x in range(-_REACH, _REACH + 1)]
_PARTNERS = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if x or y]


def deduce_graded(difficulty: Difficulty, mines: int, unknown: int, readable: int, stride: int) -> int:
    """The cells that stay unknown once this difficulty's rules have nothing more to say."""
    for _, decided in rounds(difficulty, mines, unknown, readable, stride):
        unknown ^= decided
    return unknown


def rounds(
    difficulty: Difficulty, mines: int, unknown: int, readable: int, stride: int
) -> Iterator[tuple[Difficulty, int]]:
    """Each round's rule and the cells that it decided. A dearer rule is tried only where the others stall."""
    readable &= ~mines
    while unknown:
        numbers = readable & ~unknown
        hidden_mines = unknown & mines
        hidden_safe = unknown ^ hidden_mines
        by_mine = grow(hidden_mines, stride)
        if decisive := numbers & (by_mine ^ grow(hidden_safe, stride)):
            rule, decided = Difficulty.EASY, unknown & grow(decisive, stride)
        elif difficulty is Difficulty.EASY or not (numbers := numbers & by_mine):
            return
        elif decided := by_pairs(numbers, hidden_mines, hidden_safe, stride):
            rule = Difficulty.MEDIUM
        elif difficulty is Difficulty.HARD and (
            decided := _by_triples(numbers, hidden_mines, hidden_safe, stride)
        ):
            rule = Difficulty.HARD
        else:
            return
        unknown ^= decided
        yield rule, decided


def _by_triples(numbers: int, hidden_mines: int, hidden_safe: int, stride: int) -> int:
    mines_at, safe_at = _seen_from(hidden_mines, stride), _seen_from(hidden_safe, stride)
    pairs = [(step, both) for step in _PARTNERS if (both := numbers & _back(numbers, step, stride))]
    decided = 0
    for high_at, low_at in ((mines_at, safe_at), (safe_at, mines_at)):
        # A partner's cells that the middle number doesn't touch count below 0 whichever the third number is.
        partners = [
            (step, middles) for step, both in pairs if (middles := _without(both, high_at, _signs(step)[1]))
        ]
        for (first, with_first), (second, with_second) in combinations(partners, 2):
            if middles := with_first & with_second:
                above, below = _signs(first, second)
                if middles := _without(_without(middles, low_at, above), high_at, below):
                    for x, y in above + below:
                        decided |= _back(middles, (-x, -y), stride)
    return decided & (hidden_mines | hidden_safe)


def _back(cells: int, step: _Step, stride: int) -> int:
    """The cells from which this step leads to one of these."""
    offset = step[0] + step[1] * stride
    return cells >> offset if offset >= 0 else cells << -offset


def _seen_from(cells: int, stride: int) -> dict[_Step, int]:
    return {step: _back(cells, step, stride) for step in _NEARBY}


def _without(middles: int, spoilers_at: dict[_Step, int], steps: list[_Step]) -> int:
    """The middle numbers that have no spoiler at any of these steps."""
    for step in steps:
        middles ^= middles & spoilers_at[step]
        if not middles:
            break
    return middles


@cache
def _signs(*partners: _Step) -> tuple[list[_Step], list[_Step]]:
    """The cells that count above 0, and below, when these partners are subtracted from the middle number."""
    counts = Counter(_square((0, 0)))
    for partner in partners:
        counts.subtract(_square(partner))
    return [step for step in counts if counts[step] > 0], [step for step in counts if counts[step] < 0]


def _square(middle: _Step) -> list[_Step]:
    return [(middle[0] + x, middle[1] + y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
