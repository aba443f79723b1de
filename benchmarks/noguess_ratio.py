"""Our median CPU time for a no-guess expert board, over that of ms-toollib."""

from collections.abc import Callable, Iterable
from functools import partial
from statistics import median
from time import get_clock_info, perf_counter, process_time

import ms_toollib

from benchmarks.figure import Figure
from minemates_shared.engine.spec import BoardSpec
from minemates_shared.generator.generation import Recipe, generate, start_for
from minemates_shared.generator.randomness import seed_from_text

_EXPERT = BoardSpec(30, 16, 99, no_guess=True)
# Windows counts CPU time in steps of 16 ms, which is longer than a board takes.
_clock = perf_counter if "GetProcessTimes" in get_clock_info("process_time").implementation else process_time


def measure(quick: bool) -> Iterable[Figure]:
    ours, theirs = [], []
    for number in range(300 if quick else 2000):
        seed = seed_from_text(f"noguess_ratio {number}")
        start = start_for(_EXPERT.grid, seed)
        x, y = _EXPERT.grid.xy(start)
        ours.append(cpu_seconds(partial(generate, Recipe(_EXPERT, seed, start))))
        theirs.append(cpu_seconds(partial(ms_toollib.laymine_solvable, 16, 30, 99, y, x)))
    note = (
        f"{median(ours) * 1000:.2f} ms against {median(theirs) * 1000:.2f} ms; "
        f"our slowest of {len(ours):,} took {max(ours) * 1000:.1f} ms"
    )
    yield Figure("noguess_ratio", round(median(ours) / median(theirs), 3), "ratio", note)


def cpu_seconds(work: Callable[[], object]) -> float:
    began = _clock()
    work()
    return _clock() - began
