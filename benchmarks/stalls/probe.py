"""Plays in a small room and a large one, in a process of its own, and times each move's round trip.

For each line on standard input, it prints the two worst since the last line, in milliseconds.
"""

import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from itertools import cycle

from benchmarks.plans import EXPERT_DENSITY, numbered_cells, scattered
from benchmarks.raw_socket import open_room
from benchmarks.tables import coop_on
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.match.record import Op
from minemates_shared.protocol.to_client import Delta, Snapshot
from minemates_shared.protocol.to_server import Move, Start

_PERIOD_S = 0.011  # just within the server's limit on messages, so that little of a stall is missed


class Probe:
    def __init__(self, port: int, grid: Grid) -> None:
        self._layout = scattered(grid, EXPERT_DENSITY)
        self._link, _ = open_room(port, coop_on(self._layout))
        self._link.send(Start())
        self._link.expect(Snapshot)
        self._worst = 0.0
        self._answered = threading.Condition()
        threading.Thread(target=self._play, daemon=True).start()

    def take_worst_ms(self) -> float:
        """Waits for the move that is on its way."""
        with self._answered:
            self._answered.wait()
            worst, self._worst = self._worst, 0.0
        return 1000 * worst

    def _play(self) -> None:
        try:
            for number, (op, cell) in enumerate(_moves(self._layout), 1):
                sent = time.perf_counter()
                self._link.send(Move(1, number, op, cell))
                delta = self._link.expect(Delta)
                taken = time.perf_counter() - sent
                assert delta.move == number and delta.cells
                with self._answered:
                    self._worst = max(self._worst, taken)
                    self._answered.notify()
                time.sleep(max(0.0, _PERIOD_S - taken))
        except Exception:
            traceback.print_exc()
            os._exit(1)


def _moves(layout: Layout) -> Iterator[tuple[Op, int]]:
    """Reveals while there are cells to reveal, then plants and lifts a flag. Each changes the board."""
    yield from ((Op.REVEAL, cell) for cell in numbered_cells(layout)[:-1])
    yield from cycle((op, layout.mines()[0]) for op in (Op.FLAG, Op.UNMARK))


if __name__ == "__main__":
    probes = [Probe(int(sys.argv[1]), grid) for grid in (Grid(30, 16), Grid(200, 200))]
    print(sys.argv[1], flush=True)
    for _ in sys.stdin:
        print(*(probe.take_worst_ms() for probe in probes), flush=True)
