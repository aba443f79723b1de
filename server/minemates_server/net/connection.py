"""One client's socket: its limits on the way in and on the way out.

Messages are handled as they are parsed, without the library's queue and a task switch for each.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Event, State

from minemates_server.config.options import Options
from minemates_server.limits import Allowance, OverLimit, over_limit
from minemates_server.net.address_limits import Doorman
from minemates_server.net.traffic import Traffic
from minemates_server.net.websocket.framing import framed, least_frame_size, lone_message
from minemates_server.rooms.match_setup import notice_of
from minemates_shared.errors import InvalidSettings, MinematesError
from minemates_shared.protocol import to_server as said
from minemates_shared.protocol.codec import decode_from_client, encode
from minemates_shared.protocol.to_client import Goodbye, Reason, Refusal
from minemates_shared.settings.board import MapBoard

_SLICE_BYTES = 4096
_BURST_SECONDS = 4
_LINGER_SECONDS = 2
_MOST_IGNORED_BYTES = 2**18
_MOST_HANDSHAKE_BYTES = 16 * 1024
_TLS_HANDSHAKE = b"\x16\x03"
# These make the server do real work, or are told to the whole room, so each counts as several messages.
_HEAVY = frozenset((said.Start, said.Watch, said.Export, said.Configure, said.SetAccess, said.Spectate))
_LOUD = frozenset((said.Say, said.Ready, said.Mute, said.Pause, said.ToLobby))
_HEAVY_COST, _LOUD_COST = 10, 4

log = logging.getLogger(__name__)


class Connection(ServerConnection):
    def __init__(
        self, *args: Any, options: Options, doorman: Doorman, traffic: Traffic, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.address = ""
        self._options, self._doorman, self._traffic = options, doorman, traffic
        self._heard = self.loop.time()
        rate = options.max_message_rate
        self._allowance = Allowance(rate, rate * _BURST_SECONDS, self._heard)
        self._listener: Callable[[said.ClientMessage], None] | None = None
        self._early: list[said.ClientMessage] = []
        self._greeted: asyncio.Future[None] = self.loop.create_future()
        self._fragments: bytes | None = None  # of a message that isn't whole yet
        self._unparsed = 0  # bytes that the library has been given, and has not made into frames yet
        self._ignored: int | None = None  # bytes received since hanging up
        self._handshake_bytes = 0
        self._unsent = self._largest = 0
        self._drained = self._heard

    async def first_message(self) -> said.ClientMessage | None:
        """None if the connection closes first."""
        await asyncio.wait((self._greeted, self.connection_lost_waiter), return_when=asyncio.FIRST_COMPLETED)
        return self._early.pop(0) if self._early and self._ignored is None else None

    def listen(self, listener: Callable[[said.ClientMessage], None]) -> None:
        self._listener = listener
        early, self._early = self._early, []
        for message in early:
            listener(message)

    def post(self, messages: list[bytes]) -> None:
        if self.protocol.state is not State.OPEN or self.transport.is_closing():
            return
        # The largest write is left out, so that a snapshot or a record never counts against a healthy client.
        if (
            self.paused
            and self.transport.get_write_buffer_size() - self._largest > self._options.max_send_buffer_bytes
        ):
            self._traffic.drop(self.transport, "max_send_buffer_bytes")
            return
        self.transport.write(data := b"".join(map(framed, messages)))
        if self.paused:
            self._largest = max(self._largest, len(data))
            self._traffic.note_backlog(self.transport)

    def refuse(self, error: MinematesError) -> None:
        notice = notice_of(error)
        self._traffic.refusals[error.option if isinstance(error, OverLimit) else str(notice.reason)] += 1
        log.debug("Refused %s: %s", self.address, error, extra={"address": self.address})
        self.post([encode(Goodbye(notice.reason, notice.text))])
        self.hang_up()

    def hang_up(self) -> None:
        if self._ignored is not None or self.connection_lost_waiter.done():
            return
        self._ignored = 0
        if self.protocol.state is State.OPEN and not self.transport.is_closing():
            self.protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self.send_data()
        # Closing with input unread would reset the connection, and the client might miss the reason.
        self.loop.call_later(_LINGER_SECONDS, self.transport.abort)
        if self.transport.can_write_eof():
            with suppress(OSError):
                self.transport.write_eof()

    def check_pulse(self, now: float) -> None:
        """Drops a client that has gone silent or stopped reading, and pings one that is merely quiet."""
        if self.connection_lost_waiter.done():
            return
        patience, unsent = self._options.max_silence_seconds, self.transport.get_write_buffer_size()
        if unsent == 0 or unsent < self._unsent:
            self._drained = now
        self._unsent = unsent
        if now - self._heard > patience or now - self._drained > patience:
            self._traffic.drop(self.transport, "max_silence_seconds")
        elif now - self._heard > patience * 0.4 and self.protocol.state is State.OPEN:
            self.protocol.send_ping(b"")
            self.send_data()

    def identify(self, forwarded: list[str]) -> None:
        if self.connection_lost_waiter.done():
            return  # it has been counted out already
        self._doorman.depart(self.address)
        self.address = self._doorman.address_of(peer_of(self.transport), forwarded)
        self._doorman.arrive(self.address)

    def forget_handshake(self) -> None:
        """The headers are most of what an idle connection weighs."""
        assert self.request is not None and self.response is not None
        self.request.headers.clear()
        self.response.headers.clear()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._traffic.transports.add(self.transport)
        peer = peer_of(transport)
        self.address = self._doorman.address_of(peer, [])
        if not self._doorman.arrive(self.address, proxy=self._doorman.is_proxy(peer)):
            self._traffic.drop(self.transport, "crowd")

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._traffic.transports.discard(self.transport)
        self._traffic.forget_backlog(self.transport)
        self._doorman.depart(self.address)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._largest = 0
        self._traffic.forget_backlog(self.transport)

    def data_received(self, data: bytes) -> None:
        self._heard = self.loop.time()
        if self.response is None:
            if not self._may_be_handshake(data):
                return
        elif self._is_between_messages() and (message := lone_message(data)) is not None:
            # Nearly every move comes like this, and this is cheaper than the library's parser.
            self._take(message)
            return
        else:
            self._unparsed += len(data)
        # In slices, so that a flood is refused before the rest of it has been parsed.
        for at in range(0, len(data), _SLICE_BYTES):
            if self._ignored is not None:
                self._ignore(len(data) - at)
                return
            super().data_received(data[at : at + _SLICE_BYTES])
            if self.protocol.parser_exc is not None and self.protocol.state is not State.CONNECTING:
                self.hang_up()

    def process_event(self, event: Event) -> None:
        if not isinstance(event, Frame):
            super().process_event(event)
            return
        self._unparsed -= least_frame_size(event.data)
        if self._ignored is None:
            try:
                self._take_frame(event)
            except MinematesError as error:
                self.refuse(error)

    def _is_between_messages(self) -> bool:
        listening = self._ignored is None and self.protocol.state is State.OPEN
        return listening and not self._unparsed and self._fragments is None

    def _may_be_handshake(self, data: bytes) -> bool:
        """The library would hold a megabyte of headers, and wait for the end of a line in a TLS greeting."""
        wrong_scheme = not self._handshake_bytes and data.startswith(_TLS_HANDSHAKE)
        self._handshake_bytes += len(data)
        if not wrong_scheme and self._handshake_bytes <= _MOST_HANDSHAKE_BYTES:
            return True
        status = b"400 Bad Request" if wrong_scheme else b"431 Request Header Fields Too Large"
        self.transport.write(b"HTTP/1.1 %b\r\nContent-Length: 0\r\n\r\n" % status)
        self._traffic.drop(self.transport, "handshake")
        return False

    def _take_frame(self, frame: Frame) -> None:
        is_data = frame.opcode is Opcode.BINARY or frame.opcode is Opcode.CONT
        # `_take` counts one for the frame that ends a message.
        self._spend(len(frame.data) // 1024 + (not (is_data and frame.fin)))
        if frame.opcode is Opcode.TEXT:
            raise Refusal(Reason.MALFORMED, "Messages must be binary msgpack frames, not text.")
        if is_data:
            data = (self._fragments or b"") + frame.data
            self._fragments = None if frame.fin else data
            if frame.fin:
                self._take(data)

    def _take(self, data: bytes) -> None:
        try:
            self._spend(1)
            self._pass_on(data)
        except InvalidSettings as error:
            self._reject_settings(error)
        except MinematesError as error:
            self.refuse(error)

    def _pass_on(self, data: bytes) -> None:
        self._traffic.messages += 1
        message = decode_from_client(data)
        if type(message) is not said.Move or len(data) > self._options.max_message_bytes:
            self._check(message, len(data))
        if self._listener is not None:
            self._listener(message)
        else:
            self._early.append(message)
            if not self._greeted.done():
                self._greeted.set_result(None)

    def _check(self, message: said.ClientMessage, size: int) -> None:
        options = self._options
        setup = message.new_room if isinstance(message, said.Hello) else message
        board = setup.board if isinstance(setup, said.NewRoom | said.Configure) else None
        map_size = len(board.mines) if isinstance(board, MapBoard) else 0
        if map_size > options.max_map_bytes:
            raise over_limit("That map is too large", "max_map_bytes", options.max_map_bytes)
        if size - map_size > options.max_message_bytes:
            raise over_limit("A message was too large", "max_message_bytes", options.max_message_bytes)
        if type(message) in _HEAVY:
            self._spend(_HEAVY_COST - 1)
            self._doorman.count_heavy_request(self.address, self._heard)
        elif type(message) in _LOUD:
            self._spend(_LOUD_COST - 1)

    def _reject_settings(self, error: InvalidSettings) -> None:
        """A rule outside its range costs a member the message, not the connection."""
        if self._listener is None:
            self.refuse(error)
        else:
            self.post([encode(notice_of(error))])

    def _spend(self, amount: int) -> None:
        if not self._allowance.spend(amount, self._heard):
            raise over_limit("You sent messages too fast", "max_message_rate", self._options.max_message_rate)

    def _ignore(self, size: int) -> None:
        self._ignored = (self._ignored or 0) + size
        if self._ignored > _MOST_IGNORED_BYTES:
            self.transport.pause_reading()
        elif not self.transport.can_write_eof():
            self.transport.close()  # TLS has no half-close; this is the client's answer to ours


def peer_of(transport: asyncio.BaseTransport) -> str:
    peer = transport.get_extra_info("peername")
    return str(peer[0]) if peer else ""
