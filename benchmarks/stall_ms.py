"""The longest that the server's event loop is held by the life of a 1000×1000 room."""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing

from benchmarks.figure import Figure
from benchmarks.plans import scattered, winding
from benchmarks.processes import Running, game_server
from benchmarks.raw_socket import RawSocket, open_room
from benchmarks.tables import coop_on
from minemates_shared.engine.grid import Grid
from minemates_shared.match.record import Op
from minemates_shared.protocol.to_client import Delta, Finished, RecordFile, Snapshot
from minemates_shared.protocol.to_server import End, Export, Move, NewRoom, Start
from minemates_shared.settings.board import RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules

_GRID = Grid(1000, 1000)
_SYNC_S = 2.2  # the server syncs the disk every two seconds


def measure(quick: bool) -> Iterable[Figure]:
    coop, maze, sparse = Rules(Mode.COOP), winding(_GRID), scattered(_GRID, 0.08)
    rooms = [
        (NewRoom(coop, RandomBoard(1000, 1000, 10_000)), 500_500),
        (NewRoom(coop, RandomBoard(1000, 1000, 206_250, no_guess=True)), 500_500),
        (coop_on(sparse), sparse.numbers.index(0, 500_500)),
        (coop_on(maze), maze.numbers.index(0, 500_500)),
    ]
    worst: dict[str, float] = {}
    with game_server(module="benchmarks.watched_server") as server:
        for setup, start in rooms * (1 if quick else 3):
            for stage in _live(server.port, setup, start):
                worst[stage] = max(worst.get(stage, 0), _longest_gap_ms(server))
    note = ", ".join(f"{stage} {ms:.0f}" for stage, ms in worst.items())
    yield Figure("stall_ms", round(max(worst.values()), 1), "ms", note)


def _live(port: int, setup: NewRoom, start: int) -> Iterator[str]:
    """Names each stage once it is done."""
    host, code = open_room(port, setup)
    with closing(host):
        host.send(Start())
        host.expect(Snapshot)
        yield "start"
        host.send(Move(1, 1, Op.REVEAL, start, 0))
        assert host.expect(Delta).opened
        yield "generate and open" if isinstance(setup.board, RandomBoard) else "open a map"
        time.sleep(_SYNC_S)
        yield "save"
        host.send(Export())
        host.expect(RecordFile)
        yield "export"
        with closing(RawSocket(port, code)) as guest:
            guest.hello()
            guest.expect(Snapshot)
            yield "join"
            host.send(End(1))
            guest.expect(Finished)
            yield "finish"


def _longest_gap_ms(server: Running) -> float:
    time.sleep(0.01)  # the timer must run once more, to see a gap that has only just ended
    print(file=server.process.stdin, flush=True)
    return 1000 * float(server.process.stdout.readline())
