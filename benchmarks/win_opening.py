"""The perfect bot's wins from an opening at (3,3)."""

from collections.abc import Iterable

from benchmarks.figure import Figure
from benchmarks.wins import win_rate
from minemates_shared.engine.spec import Protection


def measure(quick: bool) -> Iterable[Figure]:
    yield win_rate("win_opening", Protection.OPENING, (3, 3), quick)
