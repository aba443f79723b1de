"""A real room with real sessions, joined by bytes but without sockets, on a clock that the test moves."""

import hashlib
from itertools import count

from minemates_client.net.session import Session
from minemates_server.config.options import Options
from minemates_server.limits import CellBudget
from minemates_server.rooms.actions.member_messages import obey
from minemates_server.rooms.context import House
from minemates_server.rooms.matches.match_setup import notice_of
from minemates_server.rooms.room import Room
from minemates_shared.engine.cells import draw
from minemates_shared.errors import MinematesError
from minemates_shared.generator.generation import generate
from minemates_shared.match.record import Op
from minemates_shared.protocol.codec import decode_from_client, decode_from_server, encode
from minemates_shared.protocol.to_client import Notice
from minemates_shared.protocol.to_server import PROTOCOL_VERSION, Hello, Move, NewRoom, Start
from minemates_shared.settings.board import MapBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules
from tests.boards import layout_of


def map_of(picture, start=None):
    return MapBoard.of(layout_of(picture), start)


def token_of(name):
    return hashlib.sha256(name.encode()).digest()


class Seat:
    def __init__(self, rig, hello, address):
        self.rig, self.hello, self.address = rig, hello, address
        self.session = Session(self.send)
        self.heard, self.messages, self.unread = [], [], []
        self.lagging = False
        self.member = None

    def send(self, message):
        self.rig.tell(self, message)

    def post(self, data):
        self.unread.append(data)
        if not self.lagging:
            self.catch_up()

    def catch_up(self):
        while self.unread:
            self.heard.append(self.unread.pop(0))
            self.messages.append(decode_from_server(self.heard[-1]))
            self.session.receive(self.messages[-1])

    def force(self, op, cell, seen=1):
        """Sends a move that the session might hold back."""
        number = self.rig.match.players[self.mirror.you].moves + 1
        self.send(Move(self.mirror.match, number, op, cell, seen))

    def reveal(self, *cells):
        for cell in cells:
            self.force(Op.REVEAL, cell)

    def clear(self):
        layout = self.rig.match.board.layout
        self.reveal(*(cell for cell in range(layout.grid.size) if not layout.is_mine(cell)))

    def last(self, kind):
        return next((message for message in reversed(self.messages) if isinstance(message, kind)), None)

    @property
    def notice(self):
        return self.last(Notice)

    @property
    def mirror(self):
        return self.session.mirror

    @property
    def standing(self):
        return self.mirror.standings[self.mirror.you]

    @property
    def picture(self):
        return draw(self.mirror.grid, self.mirror.cells).replace("\n", " ")


class Rig:
    def __init__(self, board, mode=Mode.COOP, options=None, dedicated=True, **rules):
        counter = count()
        options = options or Options()
        self.house = House(options, CellBudget(options.max_cells), dedicated, date=lambda: 0)
        self.house.random_bytes = lambda size: hashlib.shake_128(str(next(counter)).encode()).digest(size)
        self.room = Room("AAAAAA", self.house, NewRoom(Rules(mode, **rules), board))
        self.now = 1000

    @property
    def match(self):
        return self.room.dealer.table.referee.match

    def join(self, name, token=None, address="192.0.2.1", **extras):
        return self.rejoin(
            Seat(self, Hello(PROTOCOL_VERSION, name, token or token_of(name), **extras), address)
        )

    def rejoin(self, seat):
        seat.member = self.room.join(seat.hello, seat, self.now)
        self.settle()
        return seat

    def drop(self, seat):
        self.room.disconnect(seat.member, seat, self.now)
        self.settle()

    def play(self, *names):
        seats = [self.join(name) for name in names]
        self.start(seats[0])
        return seats

    def start(self, host, retry=False):
        host.send(Start(retry))
        if self.room.dealer.rules.mode is Mode.RACE:
            self.wait(3000)

    def tell(self, seat, message):
        if seat.member.peer is seat:
            try:
                obey(self.room, seat.member, decode_from_client(encode(message)), self.now)
            except MinematesError as error:
                self.room.roster.send(seat.member, notice_of(error))
            self.settle()

    def wait(self, ms):
        if order := self.room.dealer.order:
            self.room.dealer.deliver(order, generate(order.recipe), self.now)
        self.now += ms
        self.room.dealer.advance(self.now)
        if self.room.is_overdue(self.now):
            self.room.tick(self.now)
        self.settle()

    def settle(self):
        roster = self.room.roster
        if roster.changed:
            roster.changed = False
            roster.broadcast(self.room.state())
        while roster.outbox:
            seat, data = roster.outbox.pop(0)
            if data is not None:
                seat.post(data)
