"""The most players that one server holds, at a move a second each, and the memory that each takes."""

from collections.abc import Iterable
from contextlib import closing

from benchmarks.figure import Figure
from benchmarks.load import SEATS, Load, Round
from benchmarks.processes import game_server

_TARGET = 3000
_MOST_P99_MS = 50


def measure(quick: bool) -> Iterable[Figure]:
    seconds = 5 if quick else 10
    larger, smaller = ((4500,), (1500,)) if quick else ((4500, 6000, 8000), (2000, 1000))
    rounds: dict[int, Round] = {}
    with game_server() as server, closing(Load(server)) as load:
        empty = server.kib()
        for players in (_TARGET, *larger):
            load.grow_to(players // SEATS)
            rounds[players] = load.play(seconds, 1)
            if players == _TARGET:
                full = server.kib()
            if not is_held(rounds[players]):
                break
    for players in smaller:
        if not any(map(is_held, rounds.values())):
            with game_server() as server, closing(Load(server)) as load:
                load.grow_to(players // SEATS)
                rounds[players] = load.play(seconds, 1)
    most = max((players for players, played in rounds.items() if is_held(played)), default=0)
    note = "; ".join(describe(players, played, seconds) for players, played in rounds.items())
    yield Figure("players", most, "players", note)
    note = f"{empty / 1024:.0f} MiB empty, {full / 1024:.0f} MiB with {_TARGET:,} players"
    yield Figure("player_kib", round((full - empty) / _TARGET, 1), "KiB", note)


def is_held(played: Round) -> bool:
    return not played.missing and played.p99_ms < _MOST_P99_MS


def describe(players: int, played: Round, seconds: int) -> str:
    return (
        f"{players:,}: p99 {played.p99_ms:.1f} ms, "
        f"{played.missing} of {SEATS * played.moves:,} deltas missing, "
        f"server {played.server_seconds / seconds:.0%} of a core, "
        f"generator {played.generator_seconds / seconds:.0%}"
    )
