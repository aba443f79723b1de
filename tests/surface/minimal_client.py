"""A client written from docs/protocol.md alone. It must never import Minemates, or be changed to suit it."""

import secrets
import zlib
from collections import Counter

import msgpack
from websockets.asyncio.client import connect

HELLO, MOVE, START = 0, 1, 11
WELCOME, GOODBYE, NOTICE, ROOM_STATE, SNAPSHOT, DELTA, STATUS, STANDING, FINISHED = 0, 1, 2, 4, 6, 7, 8, 9, 11
REVEAL, CHORD, FLAG = 0, 1, 2
COOP, RACE = 1, 2
COVERED, EXPLODED, FIRST_FLAG, UNCHANGED = 9, 11, 32, 255
BEFORE_FIRST_REVEAL, COUNTDOWN, PLAYING, OVER = range(4)


class RefusedError(Exception):
    pass


def map_source(width, height, mines, start=None):
    bits = bytearray((width * height + 7) // 8)
    for cell in mines:
        bits[cell // 8] |= 0x80 >> cell % 8
    return [2, width, height, bytes(bits), start]


class MinimalClient:
    def __init__(self, url, name):
        self.url, self.name, self.token = url, name, secrets.token_bytes(16)
        self.room = self.member = self.match = self.cells = self.status = self.results = None
        self.members, self.standings = [], []
        self.unconfirmed = []
        self.confirmed = self.update = 0
        self.delta_forms = Counter()

    async def join(self, path, new_room=None, resume=False):
        self.socket = await connect(f"{self.url}/{path}", compression=None, max_size=64 << 20, proxy=None)
        self.room, self.update, self.resending = None, 0, True
        await self.send(HELLO, 1, self.name, self.token, new_room, "", "", False, resume)
        await self.until(lambda: self.room)

    async def reconnect(self):
        await self.join(self.room, resume=True)
        await self.until(lambda: self.update)

    async def send(self, *message):
        await self.socket.send(msgpack.packb(message))

    async def until(self, condition):
        while not condition():
            await self._take(*msgpack.unpackb(await self.socket.recv()))

    def plan(self, op, cell):
        """Makes a move without sending it, as if it were lost on the way."""
        if op == CHORD:
            seen = sum(self._is_flagged(other) << bit for bit, other in enumerate(self.neighbours(cell)))
        else:
            seen = int(any(value <= 8 for value in self.cells))
        self.unconfirmed.append((op, cell, seen))

    async def move(self, op, cell):
        self.plan(op, cell)
        await self.send(MOVE, self.match, self.confirmed + len(self.unconfirmed), *self.unconfirmed[-1])

    async def settle(self):
        await self.until(lambda: not self.unconfirmed or self.results)

    def neighbours(self, cell):
        y, x = divmod(cell, self.width)
        return [
            row * self.width + column
            for row in range(max(y - 1, 0), min(y + 2, self.height))
            for column in range(max(x - 1, 0), min(x + 2, self.width))
            if (column, row) != (x, y)
        ]

    def _is_flagged(self, cell):
        value = self.cells[cell]
        return (
            value == EXPLODED or value >= FIRST_FLAG or any(m[:2] == (FLAG, cell) for m in self.unconfirmed)
        )

    async def _take(self, tag, *fields):
        if SNAPSHOT <= tag <= FINISHED:
            update, *fields = fields
            if tag == SNAPSHOT and fields[0] != self.match:
                self.update, self.confirmed, self.unconfirmed = 0, 0, []
            assert update == self.update + 1
            self.update = update
        if tag == WELCOME:
            _, self.room, self.member, *_ = fields
        elif tag == GOODBYE or (tag == NOTICE and fields[0] != "info"):
            raise RefusedError(*fields[:2])
        elif tag == ROOM_STATE:
            self.members = fields[3]
        elif tag == SNAPSHOT:
            await self._take_snapshot(*fields)
        elif tag == DELTA:
            self._take_delta(*fields)
        elif tag == STATUS:
            self.status = fields[0]
        elif tag == STANDING:
            self.standings[fields[0] : fields[0] + 1] = [fields[1]]
        elif tag == FINISHED:
            self.results = fields[0]

    async def _take_snapshot(self, match, rules, board, status, standings, you, move, owner, cells, *_):
        self.match, self.status, self.standings, self.you, self.results = match, status, standings, you, None
        self.mode, (self.width, self.height) = rules[0], board[:2]
        self.cells = None if cells is None else bytearray(zlib.decompress(cells))
        self._confirm(move)
        if self.resending:
            self.resending = False
            for number, unconfirmed in enumerate(self.unconfirmed, move + 1):
                await self.send(MOVE, match, number, *unconfirmed)

    def _take_delta(self, player, move, opened, cells, *_):
        self.delta_forms[type(cells)] += 1
        if isinstance(cells, bytes):
            run = enumerate(zlib.decompress(cells[4:]), int.from_bytes(cells[:4], "big"))
            changes = [(cell, value) for cell, value in run if value != UNCHANGED]
        else:
            changes = zip(cells[::2], cells[1::2], strict=True)
        for cell, value in changes:
            self.cells[cell] = value
        if self.mode != RACE:
            self.standings[player][5] += opened
        if move:
            self._confirm(move)

    def _confirm(self, move):
        del self.unconfirmed[: move - self.confirmed]
        self.confirmed = move
