"""The connection to a room. It notices a dead link, and returns to the same seat by itself."""

import asyncio
import logging
import random
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode
from websockets.protocol import State

from minemates_client.net.events import Closed, Event, Latency, Lost, SeveralRooms
from minemates_client.net.invite import Invite
from minemates_shared.errors import MinematesError
from minemates_shared.protocol.codec import decode_from_server, encode
from minemates_shared.protocol.consistency import MessageChecker
from minemates_shared.protocol.room_code import is_room_code
from minemates_shared.protocol.to_client import (
    Goodbye,
    Listing,
    Reason,
    Refusal,
    RoomList,
    ServerMessage,
    Welcome,
)
from minemates_shared.protocol.to_server import NEW_ROOM, PROTOCOL_VERSION, ROOM_LIST, ClientMessage, Hello
from minemates_shared.text import printable

CONNECT_S = 4.0
PING_S = 2.0
SILENCE_S = 8.0
_ANSWER_S = 20.0
_FIRST_RETRY_S, _LAST_RETRY_S = 0.2, 4.0
_LARGEST_MESSAGE = 64 * 2**20
_LARGEST_LIST = 2**20
_WORTH_RETRYING = (Reason.STOPPING, Reason.LIMIT)
_quiet = logging.getLogger("minemates_client.websockets")
_quiet.setLevel(logging.CRITICAL)


class Unreachable(MinematesError):
    """The server could not be reached, or the connection broke."""


class _Socket(ClientConnection):
    """Any byte counts as a sign of life, so that a long download doesn't look like a dead link."""

    heard = 0.0

    def data_received(self, data: bytes) -> None:
        self.heard = self.loop.time()
        super().data_received(data)

    def post(self, message: ClientMessage) -> None:
        if self.protocol.state is State.OPEN and not self.transport.is_closing():
            self.protocol.send_binary(encode(message))
            self.send_data()


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """Never followed: passwords and tokens go only where the invite says."""
        return exc


class Link:
    def __init__(self, invite: Invite, hello: Hello, deliver: Callable[[Event], None]) -> None:
        self.invite = invite
        self._hello = hello
        self._deliver = deliver
        self._socket: _Socket | None = None
        self._welcomes = 0
        self._checker = MessageChecker()

    def send(self, message: ClientMessage) -> None:
        """Never waits. While the link is down the message is dropped; the session resends moves."""
        if self._socket is not None:
            self._socket.post(message)

    async def run(self, *, keep_trying: bool = False) -> None:
        """Delivers events until it is cancelled, or until one last Closed."""
        wait = _FIRST_RETRY_S
        while True:
            welcomes = self._welcomes
            try:
                await self._converse()
            except MinematesError as error:
                reason = getattr(error, "reason", "")
                passing = isinstance(error, Unreachable) or reason in _WORTH_RETRYING
                if not passing or not (self._welcomes or keep_trying):
                    self._deliver(Closed(error))
                    return
                if self._welcomes > welcomes and reason != Reason.LIMIT:
                    wait = _FIRST_RETRY_S
                self._deliver(Lost(str(error)))
            # Jitter keeps a whole classroom from coming back in the same instant.
            await asyncio.sleep(wait * random.uniform(0.7, 1.0))
            wait = min(2 * wait, _LAST_RETRY_S)

    async def _converse(self) -> None:
        try:
            await self._sit()
        except SeveralRooms as listed:
            # Behind a proxy, the only public room may be on another shard than the one that answered.
            if self.invite.room or len(listed.rooms) != 1 or not is_room_code(listed.rooms[0].code):
                raise
            self.invite = self.invite.to_room(listed.rooms[0].code)
            await self._sit()

    async def _sit(self) -> None:
        connection = await _open(self.invite, NEW_ROOM if self._hello.new_room else self.invite.room)
        pulse = asyncio.create_task(self._keep_pulse(connection))
        try:
            connection.post(self._hello)
            first = await _first_answer(connection, self._checker)
            if isinstance(first, RoomList):
                raise SeveralRooms(first.rooms)
            self._welcomes += 1
            self._socket, self.invite = connection, self.invite.to_room(first.room)
            self._hello = replace(self._hello, new_room=None, resume=True)
            self._deliver(first)
            while True:
                self._deliver(await _receive(connection, self._checker))
        finally:
            self._socket = None
            pulse.cancel()
            await _close(connection)

    async def _keep_pulse(self, connection: _Socket) -> None:
        loop = connection.loop
        with suppress(ConnectionClosed):
            while loop.time() - connection.heard < SILENCE_S:
                sent = loop.time()
                try:
                    async with asyncio.timeout(PING_S):
                        seconds = await asyncio.shield(await _ping(connection))
                except TimeoutError:
                    seconds = loop.time() - min(sent, connection.heard)  # so that a dying link shows
                self._deliver(Latency(round(1000 * seconds)))
                await asyncio.sleep(sent + PING_S - loop.time())
            connection.transport.abort()


async def list_rooms(server: Invite, server_password: str = "") -> tuple[Listing, ...]:
    """A server's public rooms. Raises a MinematesError if it can't be reached or refuses."""
    connection = await _open(server, ROOM_LIST, _LARGEST_LIST)
    try:
        connection.post(Hello(PROTOCOL_VERSION, "", bytes(16), server_password=server_password))
        answer = await _first_answer(connection, MessageChecker())
        return answer.rooms if isinstance(answer, RoomList) else ()
    finally:
        await _close(connection)


async def _ping(connection: _Socket) -> asyncio.Future[float]:
    pong = asyncio.ensure_future(await connection.ping())
    pong.add_done_callback(lambda done: done.cancelled() or done.exception())
    return pong


async def _open(invite: Invite, path: str, largest: int = _LARGEST_MESSAGE) -> _Socket:
    where = f"{invite.host}, port {invite.port}"
    try:
        connection = await _Connect(
            invite.url(path),
            create_connection=_Socket,
            proxy=None if invite.is_local else True,
            compression=None,
            open_timeout=CONNECT_S,
            close_timeout=0.5,
            ping_interval=None,
            max_size=largest,
            logger=_quiet,
        )
    except ssl.SSLCertVerificationError as error:
        # Worth retrying from a seat: a hotel's sign-in page looks like this.
        raise Unreachable(
            f"The certificate of {invite.host} can't be trusted: {error.verify_message}."
        ) from None
    except ssl.SSLError:
        raise Unreachable(f"{where} doesn't speak TLS. Try the invite without wss://.") from None
    except (socket.gaierror, UnicodeError):
        raise Unreachable(
            f"No computer called {invite.host} was found. Check the invite's spelling."
        ) from None
    except InvalidStatus as error:
        status = error.response.status_code
        if status >= 500:
            raise Unreachable(f"The game server behind {where} is down. Try again shortly.") from None
        raise Unreachable(f"{where} answered with HTTP {status}. Check the invite, and its wss://.") from None
    except (WebSocketException, ImportError):
        advice = "Check the invite." if invite.secure else "Check the invite, and whether it needs wss://."
        raise Unreachable(f"What answers at {where} is not a Minemates game. {advice}") from None
    except OSError:
        raise Unreachable(
            f"Can't reach {invite.host}. Check that the game is running, that you are on the same network, "
            f"and that the host's firewall lets in TCP port {invite.port}."
        ) from None
    assert isinstance(connection, _Socket)
    return connection


async def _first_answer(connection: _Socket, checker: MessageChecker) -> Welcome | RoomList:
    try:
        async with asyncio.timeout(_ANSWER_S):
            answer = await _receive(connection, checker)
    except TimeoutError:
        raise Unreachable("The server did not answer.") from None
    if not isinstance(answer, Welcome | RoomList):
        raise MinematesError("What answers there is not a Minemates game. Check the invite.")
    return answer


async def _receive(connection: _Socket, checker: MessageChecker) -> ServerMessage:
    while True:
        try:
            message = decode_from_server(await connection.recv(decode=False))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG:
                raise MinematesError("That map is larger than this server's max-map-bytes.") from None
            raise Unreachable("The connection was lost.") from None
        if isinstance(message, Goodbye):
            raise Refusal(message.reason, printable(message.text[:500]))
        if message is not None and (checked := checker.check(message)):
            return checked


async def _close(connection: _Socket) -> None:
    try:
        await connection.close()
    finally:
        connection.transport.abort()
