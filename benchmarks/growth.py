"""What ten times the rooms, the cells or the moves cost, as a multiple. 10 is linear, and 1 is flat."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterable
from contextlib import closing
from random import Random

from benchmarks.figure import Figure
from benchmarks.load import Load
from benchmarks.long_match import LONG, UNHURRIED, play
from benchmarks.plans import EXPERT_DENSITY, numbered_cells, scattered
from benchmarks.processes import Running, game_server
from benchmarks.raw_socket import RawSocket, open_room
from benchmarks.tables import coop_on
from minemates_client.replay.playback import Playback
from minemates_shared.engine.grid import Grid
from minemates_shared.formats.games.mines_file import read_record
from minemates_shared.match.record import Op, Record
from minemates_shared.protocol.to_client import Delta, Finished, RecordFile, Snapshot
from minemates_shared.protocol.to_server import End, Export, Move, NewRoom, Start
from minemates_shared.settings.board import RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules

Costs = dict[str, float]  # each name ends in its unit
_JOINS, _SEEKS = 20, 50


def measure(quick: bool) -> Iterable[Figure]:
    yield from _compare("rooms", _rooms, 30 if quick else 75)
    yield from _compare("cells", lambda cells: _cells(cells, 1 if quick else 5), 100_000)
    yield from _compare("moves", _moves, LONG // (40 if quick else 10))


def _compare(what: str, costs_of: Callable[[int], Costs], size: int) -> Iterable[Figure]:
    small, large = costs_of(size), costs_of(10 * size)
    for cost in small:
        name, _, unit = cost.rpartition(" ")
        note = f"{small[cost]:,.1f} {unit} at {size:,} {what}, {large[cost]:,.1f} {unit} at {10 * size:,}"
        yield Figure(f"growth_{what}_{name}", round(large[cost] / small[cost], 1), "times", note)


def _rooms(rooms: int) -> Costs:
    with game_server() as server, closing(Load(server)) as load:
        empty = server.kib()
        load.grow_to(rooms)
        played = load.play(4, 1)
        assert not played.missing
        return {"time ms": 1000 * played.server_seconds, "memory MiB": (server.kib() - empty) / 1024}


def _cells(cells: int, rooms: int) -> Costs:
    """For each room that generates, opens, is joined, exports and ends."""
    board = RandomBoard(1000, cells // 1000, cells // 12)
    with game_server() as server:
        empty, idle = server.kib(), server.cpu_seconds()
        for _ in range(rooms):
            host, code = open_room(server.port, NewRoom(Rules(Mode.COOP), board))
            with closing(host):
                host.send(Start())
                host.send(Move(1, 1, Op.REVEAL, cells // 2 + 500, 0))
                host.expect(Delta)
                _join(server, code)
                host.send(Export())
                host.send(End(1))
                host.expect(Finished)
        taken, grown = server.cpu_seconds() - idle, server.kib() - empty
    return {"time ms": 1000 * taken / rooms, "memory MiB": grown / 1024 / rooms}


def _moves(moves: int) -> Costs:
    """Of one match on 1000×1000. Recovering includes starting the process."""
    layout, costs = scattered(Grid(1000, 1000), EXPERT_DENSITY), {}
    with tempfile.TemporaryDirectory() as data:
        with game_server(UNHURRIED, data=data) as server:
            host, code = open_room(server.port, coop_on(layout))
            with closing(host):
                host.send(Start())
                host.expect(Snapshot)
                before = server.cpu_seconds()
                play(host, numbered_cells(layout)[:moves])
                costs["play ms"] = 1000 * (server.cpu_seconds() - before)
                host.send(Export())
                record = read_record(host.expect(RecordFile).data)
        with game_server(data=data) as server:
            costs["recover ms"] = 1000 * (before := server.cpu_seconds())
            costs["memory MiB"] = server.kib() / 1024
            for _ in range(_JOINS):
                assert _join(server, code).standings[0].opened == moves
            costs["join ms"] = 1000 * (server.cpu_seconds() - before) / _JOINS
    return costs | _replay(record)


def _join(server: Running, code: str) -> Snapshot:
    with closing(RawSocket(server.port, code)) as guest:
        guest.hello(token=b"the same guest each time")
        return guest.expect(Snapshot)


def _replay(record: Record) -> Costs:
    began = time.process_time()
    playback, dice = Playback(record), Random(1)
    opened = time.process_time()
    for _ in range(_SEEKS):
        playback.seek(dice.randrange(playback.duration_ms))
    sought = time.process_time()
    tracemalloc.start()
    playback = Playback(record)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return {
        "replay ms": 1000 * (opened - began),
        "seek ms": 1000 * (sought - opened) / _SEEKS,
        "replay_memory MiB": held / 2**20,
    }
