"""A plain queue flood over a bytearray, over our flood with its encoded delta, on 1000×1000."""

import time
from collections import deque
from collections.abc import Iterable
from statistics import median

from benchmarks.figure import Figure
from benchmarks.mazes import MAZES, maze
from benchmarks.plans import scattered, winding
from benchmarks.tables import NOWHERE, started_room
from minemates_server.rooms.actions.dispatch import receive
from minemates_shared.engine.cells import COVERED
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.match.record import Op
from minemates_shared.protocol.codec import pack_cells
from minemates_shared.protocol.to_server import Move

_GRID = Grid(1000, 1000)


def measure(quick: bool) -> Iterable[Figure]:
    yield speedup("opening_speedup", scattered(_GRID, 0.01), quick)
    yield speedup("opening_speedup_8", scattered(_GRID, 0.08), quick)
    released = speedup("opening_speedup_winding", winding(_GRID), quick)
    yield released
    mazes = [speedup(route.__name__, maze(_GRID.width, route), quick) for route in MAZES]
    worst = min(released, *mazes, key=lambda figure: figure.value)
    ratios = ", ".join(f"{figure.name} {figure.value}" for figure in mazes)
    yield Figure("winding_speedup", worst.value, "ratio", f"the worst of {ratios}; {worst.note}")


def speedup(name: str, layout: Layout, quick: bool) -> Figure:
    start = layout.numbers.index(0, _GRID.cell(500, 500))
    plain, ours = [], []
    for _ in range(3 if quick else 11):
        room = started_room(layout, 1)
        pack_cells.cache_clear()
        began = time.process_time()
        cells = queue_flood(layout, start)
        between = time.process_time()
        step = receive(room, room.roster.members[0], NOWHERE, Move(1, 1, Op.REVEAL, start), 0)
        plain.append(between - began)
        ours.append(time.process_time() - between)
        assert room.live and room.live.match.board.cells == cells
    size = max(len(data or b"") for _, data in step.letters)
    note = (
        f"{_GRID.size - cells.count(COVERED):,} cells in {1000 * median(ours):.1f} ms "
        f"and {size:,} bytes; the queue takes {1000 * median(plain):.0f} ms"
    )
    return Figure(name, round(median(plain) / median(ours), 1), "ratio", note)


def queue_flood(layout: Layout, start: int) -> bytearray:
    numbers, width, height = layout.numbers, layout.grid.width, layout.grid.height
    around = (-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1)
    cells = bytearray([COVERED]) * len(numbers)
    cells[start] = 0
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        y, x = divmod(cell, width)
        inside = 0 < x < width - 1 and 0 < y < height - 1
        for step in around if inside else [near - cell for near in layout.grid.neighbours(cell)]:
            near = cell + step
            if cells[near] == COVERED:
                cells[near] = number = numbers[near]
                if not number:
                    queue.append(near)
    return cells
