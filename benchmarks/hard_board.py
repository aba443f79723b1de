"""The median CPU time to make a hard expert board, from a first click anywhere."""

from collections.abc import Iterable
from functools import partial
from statistics import median

from benchmarks.figure import Figure
from benchmarks.noguess_ratio import cpu_seconds
from minemates_shared.engine.spec import BoardSpec, Difficulty
from minemates_shared.generator.generation import Recipe, generate
from minemates_shared.generator.randomness import Stream, seed_from_text

_HARD = BoardSpec(30, 16, 99, difficulty=Difficulty.HARD)
_UNGRADED = BoardSpec(30, 16, 99, no_guess=True)


def measure(quick: bool) -> Iterable[Figure]:
    hard, ungraded = [], []
    for number in range(100 if quick else 500):
        seed = seed_from_text(f"hard_board {number}")
        start = Stream(seed).below(_HARD.grid.size)
        hard.append(cpu_seconds(partial(generate, Recipe(_HARD, seed, start))))
        ungraded.append(cpu_seconds(partial(generate, Recipe(_UNGRADED, seed, start))))
    note = (
        f"{median(hard) / median(ungraded):.0f} times a no-guess board without a difficulty; "
        f"the slowest of {len(hard):,} took {max(hard) * 1000:.0f} ms"
    )
    yield Figure("hard_board_ms", round(median(hard) * 1000, 1), "ms", note)
