"""The perfect bot's wins from a safe corner."""

from collections.abc import Iterable

from benchmarks.figure import Figure
from benchmarks.wins import win_rate
from minemates_shared.engine.spec import Protection


def measure(quick: bool) -> Iterable[Figure]:
    yield win_rate("win_safe", Protection.SAFE, (0, 0), quick)
