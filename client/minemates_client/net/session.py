"""One seat in one room: what its player knows, and the moves that are still in flight. It does no I/O."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from minemates_client.net.events import Closed, Event, Latency, Lost
from minemates_shared.engine.cells import COVERED, FLAG, QUESTION, can_mark, can_reveal, is_claimed, is_flag
from minemates_shared.engine.patch import Patch
from minemates_shared.errors import MinematesError
from minemates_shared.match.record import Op
from minemates_shared.match.state import Phase
from minemates_shared.protocol.mirror import Mirror
from minemates_shared.protocol.to_client import Delta, MemberInfo, RoomState, Snapshot, Update, Welcome
from minemates_shared.protocol.to_server import ClientMessage, Move

_MARKS = (Op.FLAG, Op.QUESTION, Op.UNMARK)


def now_ms() -> int:
    return time.perf_counter_ns() // 1_000_000


class Session:
    def __init__(self, send: Callable[[ClientMessage], None]) -> None:
        self.send = send
        self.member_id: int | None = None
        self.room: RoomState | None = None
        self.mirror: Mirror | None = None
        self.online = False
        self.trouble = ""  # why the link is down
        self.ping_ms: int | None = None
        self.in_flight: list[Move] = []
        self._taken = 0  # the number of the last move that the server confirmed
        self._must_resend = False

    @property
    def me(self) -> MemberInfo | None:
        return self.member(self.member_id)

    @property
    def is_host(self) -> bool:
        return self.room is not None and self.room.host == self.member_id

    @property
    def has_arrived(self) -> bool:
        """Whether the room has been heard, and its match too if it has one."""
        return self.room is not None and (self.room.match is None or self.mirror is not None)

    def member(self, member_id: int | None) -> MemberInfo | None:
        return next((m for m in self.room.members if m.id == member_id), None) if self.room else None

    def receive(self, event: Event, now: int | None = None) -> Patch:
        """Returns the cells that changed. `now` is when the event arrived."""
        if isinstance(event, Update):
            return self._update(event, now_ms() if now is None else now)
        match event:
            case Welcome():
                self.member_id, self.online, self.trouble = event.member, True, ""
                self._must_resend = True
            case RoomState():
                self.room = event
                if event.match is None:
                    self.mirror, self.in_flight = None, []
            case Latency():
                self.ping_ms = event.ms
            case Lost():
                self.online, self.trouble = False, event.why
            case Closed():
                self.online, self.trouble = False, str(event.error)
        return []

    def may_move(self) -> bool:
        ready = self.online and not self._must_resend
        return ready and self.mirror is not None and self.mirror.may_move(now_ms())

    def move(self, op: Op, cell: int) -> bool:
        """Sends a move without waiting for earlier ones. Returns False if the player may not move now."""
        mirror = self.mirror
        if mirror is None or not self.may_move():
            return False
        if op is Op.REVEAL and is_flag(self.shown(cell)):
            # Still a click, but it must not explode if a teammate has just lifted the flag.
            op = Op.CHORD
        seen = int(mirror.status.phase is Phase.PLAYING or mirror.opened > 0)
        if op is Op.CHORD:
            around = mirror.grid.neighbours(cell)
            seen = sum(1 << bit for bit, near in enumerate(around) if is_claimed(self.shown(near)))
        move = Move(mirror.match, self._taken + len(self.in_flight) + 1, op, cell, seen)
        self.in_flight.append(move)
        self.send(move)
        return True

    def shown(self, cell: int) -> int:
        """The cell with the player's own unconfirmed marks on it."""
        return self._foresee(cell)[0]

    def is_opening(self, cell: int) -> bool:
        """Whether a reveal of this cell is on its way to the server."""
        return self._foresee(cell)[1]

    @property
    def mines_left(self) -> int:
        if self.mirror is None:
            return 0
        cells, marked = self.mirror.cells, {move.cell for move in self.in_flight}
        return self.mirror.mines_left - sum(
            is_flag(self.shown(cell)) - is_flag(cells[cell]) for cell in marked
        )

    def _foresee(self, cell: int) -> tuple[int, bool]:
        assert self.mirror is not None
        code = self.mirror.cells[cell]
        for move in self.in_flight:
            if move.cell != cell:
                continue
            if move.op is Op.REVEAL and can_reveal(code):
                return code, True
            if move.op in _MARKS and can_mark(code) and not (move.op is Op.FLAG and is_flag(code)):
                own_flag = FLAG + (self.mirror.you or 0)
                code = own_flag if move.op is Op.FLAG else QUESTION if move.op is Op.QUESTION else COVERED
        return code, False

    def _update(self, update: Update, now: int) -> Patch:
        if isinstance(update, Snapshot) and (self.mirror is None or self.mirror.match != update.match):
            self.mirror, self.in_flight = Mirror(update, now), []
        if self.mirror is None:
            return []
        try:
            patch = self.mirror.apply(update, now)
        except IndexError:
            raise MinematesError("The server sent an update that doesn't fit the board.") from None
        if isinstance(update, Snapshot) or (isinstance(update, Delta) and update.move):
            self._taken = update.move
            self.in_flight = [move for move in self.in_flight if move.number > update.move]
        if self.mirror.over:
            self.in_flight = []
        if isinstance(update, Snapshot) and self._must_resend:
            self._resend()
        return patch

    def _resend(self) -> None:
        # Numbered afresh, since after a power cut the server may have fewer moves than it once confirmed.
        self._must_resend = False
        self.in_flight = [replace(move, number=n) for n, move in enumerate(self.in_flight, self._taken + 1)]
        for move in self.in_flight:
            self.send(move)
