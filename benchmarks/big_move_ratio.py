"""An ordinary move on 1000×1000 over one on expert, from the command's bytes to four players' deltas."""

import time
from collections.abc import Iterable, Iterator
from statistics import median

from benchmarks.figure import Figure
from benchmarks.plans import EXPERT_DENSITY, numbered_cells, scattered
from benchmarks.tables import NOWHERE, started_room
from minemates_server.rooms.actions.cost import is_slow
from minemates_server.rooms.actions.dispatch import receive
from minemates_shared.engine.grid import Grid
from minemates_shared.match.record import Op
from minemates_shared.protocol.codec import decode_from_client, encode
from minemates_shared.protocol.to_server import Move

_PLAYERS, _BATCH = 4, 200


def measure(quick: bool) -> Iterable[Figure]:
    batches = zip(
        range(100 if quick else 1000), _batches(Grid(1000, 1000)), _batches(Grid(30, 16)), strict=False
    )
    _, huge, expert = map(median, zip(*batches, strict=True))
    yield Figure(
        "big_move_ratio", round(huge / expert, 2), "ratio", f"{huge:.1f} µs, and {expert:.1f} µs on expert"
    )


def _batches(grid: Grid) -> Iterator[float]:
    """Microseconds for a reveal of one cell, anywhere on the board. A full board starts again."""
    layout = scattered(grid, EXPERT_DENSITY)
    cells = numbered_cells(layout)
    while True:
        room = started_room(layout, _PLAYERS)
        members = room.roster.members
        for first in range(0, len(cells) - _BATCH, _BATCH):
            commands = [
                (members[turn % _PLAYERS], encode(Move(1, turn // _PLAYERS + 1, Op.REVEAL, cells[turn])))
                for turn in range(first, first + _BATCH)
            ]
            began, letters = time.process_time(), 0
            for member, data in commands:
                move = decode_from_client(data)
                if is_slow(room, member, move, 0):
                    raise RuntimeError("The server would give an ordinary move to a thread.")
                letters += len(receive(room, member, NOWHERE, move, 0).letters)
            taken = time.process_time() - began
            assert letters >= _PLAYERS * _BATCH
            yield 1e6 * taken / _BATCH
