"""The most co-op players that one server holds, each at a move a second, with a cursor that never rests."""

from collections.abc import Iterable
from contextlib import closing

from benchmarks.figure import Figure
from benchmarks.load import SEATS, Load
from benchmarks.players import describe, is_held
from benchmarks.processes import game_server


def measure(quick: bool) -> Iterable[Figure]:
    seconds, most, notes = 5 if quick else 10, 0, []
    with game_server() as server, closing(Load(server)) as load:
        for players in (1000, 1500) if quick else (500, 1000, 1500, 2000, 2500):
            load.grow_to(players // SEATS)
            played = load.play(seconds, 1, cursors=True)
            heard = played.cursors / players / (SEATS - 1) / seconds
            notes.append(
                f"{describe(players, played, seconds)}, each cursor heard {heard:.1f} times a second"
            )
            if not is_held(played):
                break
            most = players
    yield Figure("players_moving", most, "players", "; ".join(notes))
