"""A move's delay and CPU time, over a bare relay's, in 100 rooms of four at 2,000 moves a second."""

from collections.abc import Iterable
from contextlib import closing
from statistics import median

from benchmarks.figure import Figure
from benchmarks.load import SEATS, Load, Round
from benchmarks.processes import game_server, running

_ROOMS, _MOVES_A_SECOND = 100, 2000
_MOVES_EACH = 20  # four seconds, which is longer than the server waits between syncs


def measure(quick: bool) -> Iterable[Figure]:
    with (
        game_server() as server,
        running("benchmarks.relay") as relay,
        closing(Load(server)) as game,
        closing(Load(relay, relay=True)) as bare,
    ):
        rounds: dict[Load, list[Round]] = {game: [], bare: []}
        for _ in range(2 if quick else 7):
            for load, played in rounds.items():
                load.grow_to(_ROOMS)
                played.append(load.play(_MOVES_EACH, _MOVES_A_SECOND / _ROOMS / SEATS, spin=True))
    ours, theirs = map(microseconds_a_move, rounds.values())
    note = f"{ours:.0f} µs a move, and the relay {theirs:.0f} µs"
    yield Figure("server_cpu_ratio", round(ours / theirs, 2), "ratio", note)
    ours, theirs = (median(delay for each in played for delay in each.delays) for played in rounds.values())
    note = f"{1000 * ours:.2f} ms from a move to a delta, and the relay {1000 * theirs:.2f} ms"
    yield Figure("move_delay_ratio", round(ours / theirs, 2), "ratio", note)


def microseconds_a_move(rounds: list[Round]) -> float:
    if missing := sum(each.missing for each in rounds):
        raise RuntimeError(f"{missing:,} deltas never came.")
    return 1e6 * sum(each.server_seconds for each in rounds) / sum(each.moves for each in rounds)
