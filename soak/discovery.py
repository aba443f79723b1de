"""Times how soon a game on another computer is listed, and how soon it leaves the list."""

import statistics
import tempfile
from pathlib import Path
from time import perf_counter

from soak.isolation import run_isolated, why_not
from soak.lan import HomeScreen, lay_cable, on_host

_GAMES = 20
_TARGET_S = 3.0


async def measure(_: Path) -> None:
    lay_cable()
    screen = HomeScreen()
    appearing: list[float] = []
    opening: list[float] = []
    stopped: list[float] = []
    crashed: list[float] = []
    for number in range(_GAMES):
        async with on_host("-m", "soak.lan") as (host, _invites):
            appearing.append(await _seconds_until(screen, listed=True))
            late = HomeScreen()
            opening.append(await _seconds_until(late, listed=True))
            late.task.cancel()
            end, times = (host.kill, crashed) if number % 2 else (host.terminate, stopped)
            end()
            times.append(await _seconds_until(screen, listed=False))
    screen.task.cancel()
    for what, times in (
        ("A new game is listed", appearing),
        ("A new search lists a running game", opening),
        ("A stopped game leaves the list", stopped),
        ("A crashed game leaves the list", crashed),
    ):
        print(f"{what}: median {statistics.median(times):.2f} s, most {max(times):.2f} s, of {len(times)}")
    if max(appearing + opening) > _TARGET_S:
        raise SystemExit(f"A game took more than {_TARGET_S:.0f} s to be listed.")


async def _seconds_until(screen: HomeScreen, *, listed: bool) -> float:
    started = perf_counter()
    await screen.until(lambda games: bool(games) == listed)
    return perf_counter() - started


def run() -> None:
    if reason := why_not():
        raise SystemExit(reason)
    with tempfile.TemporaryDirectory() as folder:
        if run_isolated(measure, Path(folder), seconds=600):
            raise SystemExit("Discovery failed.")
