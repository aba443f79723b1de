"""How the time for a no-guess board grows with its area, at expert density. 1 is linear."""

from collections.abc import Iterable
from functools import partial
from statistics import median

from benchmarks.figure import Figure
from benchmarks.noguess_ratio import cpu_seconds
from minemates_shared.engine.spec import BoardSpec
from minemates_shared.generator.generation import Recipe, generate, start_for
from minemates_shared.generator.randomness import seed_from_text


def measure(quick: bool) -> Iterable[Figure]:
    times: dict[int, list[float]] = {100: [], 300: [], 1000: []}
    for number in range(3 if quick else 21):
        seed = seed_from_text(f"noguess_growth {number}")
        for side, taken in times.items():
            spec = BoardSpec(side, side, side * side * 99 // 480, no_guess=True)
            taken.append(cpu_seconds(partial(generate, Recipe(spec, seed, start_for(spec.grid, seed)))))
    growth = median(times[1000]) / median(times[100]) / 100
    note = ", ".join(f"{side}×{side} in {median(taken) * 1000:,.0f} ms" for side, taken in times.items())
    yield Figure("noguess_growth", round(growth, 2), "ratio", note)
