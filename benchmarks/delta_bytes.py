"""The message for one revealed cell, as the server sends it."""

from collections.abc import Iterable

from benchmarks.figure import Figure
from benchmarks.long_match import LONG, UNHURRIED, play
from benchmarks.plans import EXPERT_DENSITY, numbered_cells, scattered
from benchmarks.processes import game_server
from benchmarks.raw_socket import open_room
from benchmarks.tables import coop_on
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.protocol.to_client import Snapshot
from minemates_shared.protocol.to_server import Start


def measure(quick: bool) -> Iterable[Figure]:
    moves = 70_000 if quick else LONG  # past 65,535 every number is as wide as it gets
    with game_server(UNHURRIED) as server:
        usual = _last_delta(server.port, Grid(30, 16), 100)
        worst = _last_delta(server.port, Grid(1000, 1000), moves)
    note = f"the last cell of 1000×1000 at move {moves:,}; {usual} on expert; the frame adds 2"
    yield Figure("delta_bytes", worst, "bytes", note)


def _last_delta(port: int, grid: Grid, moves: int) -> int:
    last = grid.size - 1
    layout = Layout.from_mines(grid, {*scattered(grid, EXPERT_DENSITY).mines(), last - 1} - {last})
    host, _ = open_room(port, coop_on(layout))
    host.send(Start())
    host.expect(Snapshot)
    others = [cell for cell in numbered_cells(layout) if cell != last]
    size = len(play(host, [*others[: moves - 1], last]))
    host.close()
    return size
