"""Rooms of four on raw sockets, who move on a timetable and check off every delta that comes back.

They send what a window does: they have instant moves on, and they ping.
"""

import gc
import selectors
import time
from dataclasses import dataclass, field
from itertools import count, cycle, takewhile
from random import Random

from benchmarks.plans import Step, expert, plan_for
from benchmarks.processes import MOST_CONNECTIONS, Running
from benchmarks.raw_socket import RawSocket, frame, hello_for, ping
from minemates_client.net.link import PING_S
from minemates_server.ops.open_files import allow_open_files
from minemates_shared.protocol.codec import decode_from_server, encode, pack_patch
from minemates_shared.protocol.to_client import CursorMoved, Delta, Snapshot, Welcome
from minemates_shared.protocol.to_server import CURSOR_INTERVAL_MS, NEW_ROOM, Move, MoveCursor, NewRoom, Start
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules

SEATS = 4
_BOARDS = 100  # different ones; the server still makes and holds a board for each room
_DELTA = encode(Delta(0, 0, 0, 0, []))[:2]
_CURSOR = encode(CursorMoved(0, 0, 0))[:2]
_NO_MOVE = -1  # in the timetable, in place of a player
_PATIENCE_S = 5
_ROOMS_AT_ONCE = 25  # when connecting and starting, which are not timed


@dataclass(slots=True)
class Seat:
    link: RawSocket
    due: list[list[float]]  # the room's: for each player, when each of their moves was to be sent
    heard: list[int] = field(default_factory=list)  # how many deltas of each player have come
    match: int = 0


@dataclass(frozen=True, slots=True)
class Round:
    moves: int
    missing: int  # deltas that never came
    delays: list[float]  # sorted, in seconds
    server_seconds: float
    generator_seconds: float
    cursors: int  # that were heard

    @property
    def p99_ms(self) -> float:
        return 1000 * self.delays[len(self.delays) * 99 // 100]


class Load:
    """A relay has no rules, so it is sent the very delta that the game's server would send out."""

    def __init__(self, server: Running, *, relay: bool = False) -> None:
        self._server, self._relay = server, relay
        self._selector = selectors.DefaultSelector()
        self._delays: list[float] = []
        self._cursors = 0
        self.rooms: list[list[Seat]] = []
        allow_open_files(MOST_CONNECTIONS)

    def grow_to(self, rooms: int) -> None:
        for first in range(len(self.rooms), rooms, _ROOMS_AT_ONCE):
            for links in self._connect(range(first, min(first + _ROOMS_AT_ONCE, rooms))):
                due: list[list[float]] = [[] for _ in range(SEATS)]
                self.rooms.append([Seat(link, due) for link in links])
                for seat in self.rooms[-1]:
                    seat.link.socket.settimeout(None)  # a timeout costs a system call for each read and write
                    self._selector.register(seat.link.socket, selectors.EVENT_READ, seat)
            self._listen()

    def play(self, moves_each: int, per_second: float, *, cursors: bool = False, spin: bool = False) -> Round:
        """A new match in every room. Each player keeps the pace, from a random moment.

        With `spin` the generator never sleeps, which would add its own wait to each delay.
        """
        timetable, moves = (
            self._timetable(moves_each, per_second, cursors),
            SEATS * moves_each * len(self.rooms),
        )
        self._start_matches()
        self._delays, self._cursors, expected = [], 0, SEATS * moves
        gc.disable()  # the generator's pauses are not the server's
        server, own, began = self._server.cpu_seconds(), time.process_time(), time.perf_counter()
        for offset, seat, player, data in timetable:
            while (wait := began + offset - time.perf_counter()) > 0:
                if not spin:
                    time.sleep(min(wait, 0.001))
                self._listen()
            if player != _NO_MOVE:
                seat.due[player].append(began + offset)
            seat.link.socket.sendall(data)
        deadline = time.perf_counter() + _PATIENCE_S
        while len(self._delays) < expected and time.perf_counter() < deadline:
            self._listen(0.01)
        server, own = self._server.cpu_seconds() - server, time.process_time() - own
        gc.enable()
        return Round(moves, expected - len(self._delays), sorted(self._delays), server, own, self._cursors)

    def close(self) -> None:
        self._selector.close()
        for room in self.rooms:
            for seat in room:
                seat.link.close()

    def _connect(self, numbers: range) -> list[list[RawSocket]]:
        port = self._server.port
        if self._relay:
            return [[RawSocket(port, str(number)) for _ in range(SEATS)] for number in numbers]
        rooms = [[RawSocket(port, NEW_ROOM)] for _ in numbers]
        for number, (host,) in zip(numbers, rooms, strict=True):
            host.send(hello_for(NewRoom(Rules(Mode.COOP, instant=True), expert(number % _BOARDS))))
        for room in rooms:
            code = room[0].expect(Welcome).room
            for _ in range(SEATS - 1):
                room.append(RawSocket(port, code))
                room[-1].send(hello_for())
        for _, *guests in rooms:
            for guest in guests:
                guest.expect(Welcome)
        return rooms

    def _timetable(
        self, moves_each: int, per_second: float, cursors: bool
    ) -> list[tuple[float, Seat, int, bytes]]:
        dice, timetable, seconds = Random(1), [], moves_each / per_second
        path = [frame(encode(MoveCursor(4 * step, 2 * step))) for step in range(100)]
        regulars = [(PING_S, [ping()])] + [(CURSOR_INTERVAL_MS / 1000, path)] * cursors
        for number, room in enumerate(self.rooms):
            plan = plan_for(expert(number % _BOARDS))
            for player, seat in enumerate(room):
                phase = dice.random()
                for move in range(moves_each):
                    message = self._message(seat.match + 1, player, move + 1, plan[SEATS * move + player])
                    timetable.append(((move + phase) / per_second, seat, player, frame(encode(message))))
                for every, frames in regulars:
                    times = takewhile(lambda at: at < seconds, count(dice.random() * every, every))
                    timetable += ((at, seat, _NO_MOVE, data) for at, data in zip(times, cycle(frames)))
            self._listen()
        return sorted(timetable, key=lambda entry: entry[0])

    def _message(self, match: int, player: int, number: int, step: Step) -> Move | Delta:
        if self._relay:
            return Delta(SEATS * number, player, number, 1, pack_patch(step.patch))
        return Move(match, number, step.op, step.cell)

    def _start_matches(self) -> None:
        for room in self.rooms:
            for player, seat in enumerate(room):
                seat.due[player], seat.heard = [], [0] * SEATS
        if self._relay:
            return
        for first in range(0, len(self.rooms), _ROOMS_AT_ONCE):
            rooms, deadline = self.rooms[first : first + _ROOMS_AT_ONCE], time.perf_counter() + _PATIENCE_S
            before = [(seat, seat.match) for room in rooms for seat in room]
            for host, *_ in rooms:
                host.link.send(Start())
            while any(seat.match == match for seat, match in before):
                self._listen(0.01)
                if time.perf_counter() > deadline:
                    raise TimeoutError("A match did not start.")

    def _listen(self, seconds: float = 0) -> None:
        for key, _ in self._selector.select(seconds):
            seat = key.data
            for message in seat.link.read():
                if message.startswith(_CURSOR):
                    self._cursors += 1
                    continue
                if not message.startswith(_DELTA):
                    if isinstance(snapshot := decode_from_server(message), Snapshot):
                        seat.match = snapshot.match
                    continue
                # The update's number is one byte up to 127, and two up to 255. The mover comes next.
                mover = message[3 if message[2] < 128 else 4]
                self._delays.append(time.perf_counter() - seat.due[mover][seat.heard[mover]])
                seat.heard[mover] += 1
