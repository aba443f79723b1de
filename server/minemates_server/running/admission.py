"""Takes a new connection from its Hello to a seat, and holds it there until it closes."""

import asyncio
import hmac
import logging
from collections.abc import Callable
from functools import partial

from minemates_server.limits import over_limit
from minemates_server.net.address_limits import AddressLimits
from minemates_server.net.connection import Connection
from minemates_server.passwords import hash_password, password_matches
from minemates_server.rooms.roster import Member
from minemates_server.running.registry import Lobby
from minemates_server.running.room_actor import Runner
from minemates_shared.errors import MinematesError
from minemates_shared.protocol.codec import encode
from minemates_shared.protocol.to_client import Listing, Reason, Refusal, RoomList
from minemates_shared.protocol.to_server import NEW_ROOM, ROOM_LIST, Hello

log = logging.getLogger(__name__)
_MOST_LISTED = 200


class Admission:
    def __init__(
        self, lobby: Lobby, address_limits: AddressLimits, listings: Callable[[], list[Listing]]
    ) -> None:
        self._lobby, self._address_limits, self._listings = lobby, address_limits, listings
        self._options = lobby.house.options
        self._hashing = asyncio.Semaphore(2)
        self.closing = False

    async def serve(self, connection: Connection) -> None:
        seat: tuple[Runner, Member] | None = None
        try:
            seat = await self._admit(connection)
            if seat is not None:
                connection.listen(partial(seat[0].receive, seat[1]))
        except MinematesError as error:
            connection.refuse(error)
        except Exception:
            log.exception("Admitting %s failed", connection.address)
            connection.refuse(Refusal(Reason.FAULT, "The server failed to let you in."))
        await connection.wait_closed()
        if seat is not None:
            runner, member = seat
            runner.submit(partial(runner.room.disconnect, member, connection), quick=True)

    async def _admit(self, connection: Connection) -> tuple[Runner, Member] | None:
        path = connection.path.rstrip("/").rpartition("/")[2]
        self._address_limits.check_crowd(connection.address)
        hello = await self._hello(connection)
        if hello is None:
            return None
        runner = await self._find_room(path, hello, connection.address)
        if runner is None:
            connection.post([encode(RoomList(tuple(self._listings()[:_MOST_LISTED])))])
            connection.hang_up()
            return None
        if self.closing:
            raise Refusal(Reason.STOPPING, "The server is stopping.")
        member = await runner.call(partial(runner.room.join, hello, connection))
        code, address = runner.room.code, connection.address
        log.info(
            "%s joined room %s from %s", member.name, code, address, extra={"room": code, "address": address}
        )
        return runner, member

    async def _hello(self, connection: Connection) -> Hello | None:
        seconds = self._options.max_handshake_seconds
        try:
            async with asyncio.timeout(seconds):
                message = await connection.first_message()
        except TimeoutError:
            raise over_limit("No Hello came in time", "max_handshake_seconds", seconds) from None
        if message is not None and not isinstance(message, Hello):
            raise Refusal(Reason.OUT_OF_TURN, "The first message must be Hello.")
        return message

    async def _find_room(self, path: str, hello: Hello, address: str) -> Runner | None:
        """None asks for the list of rooms."""
        runner = self._lobby.runners.get(path.upper())
        if runner is not None and runner.room.vouches_for(hello):
            return runner
        self._address_limits.check_guesses(address, _now())
        self._check_server_password(hello.server_password, address)
        if path == NEW_ROOM:
            return await self._open_room(hello, address)
        if path == ROOM_LIST:
            return None
        if not path:
            listings = self._listings()
            runner = self._lobby.runners.get(listings[0].code) if len(listings) == 1 else None
            if runner is None:
                return None
        if runner is None:
            self._address_limits.count_guess(address, _now())
            raise Refusal(
                Reason.NO_ROOM, "There is no room with that code here. Check the invite with its host."
            )
        if not hello.resume and not runner.room.vouches_for(hello):
            runner.room.check_door(hello, address)
            await self._check_room_password(hello.room_password, runner.room.password_hash, address)
        return runner

    async def _open_room(self, hello: Hello, address: str) -> Runner:
        if hello.new_room is None:
            raise Refusal(Reason.MALFORMED, "Opening a room takes a Hello with its settings.")
        if not self._lobby.house.dedicated:
            raise Refusal(Reason.NOT_ALLOWED, "This is a player's own game, not a server for more rooms.")
        password_hash = b""
        if hello.room_password:
            self._address_limits.count_heavy_request(address, _now())
            async with self._hashing:
                password_hash = await asyncio.to_thread(hash_password, hello.room_password)
        return self._lobby.open_room(hello.new_room, hello, address, password_hash)

    def _check_server_password(self, given: str, address: str) -> None:
        expected = self._options.password
        if expected and not given:
            raise Refusal(Reason.SERVER_PASSWORD, "This server needs a password.")
        if expected and not hmac.compare_digest(given.encode(), expected.encode(errors="replace")):
            self._address_limits.count_guess(address, _now())
            raise Refusal(Reason.SERVER_PASSWORD, "That is not this server's password.")

    async def _check_room_password(self, given: str, stored: bytes, address: str) -> None:
        if not stored:
            return
        if not given:
            raise Refusal(Reason.ROOM_PASSWORD, "This room needs a password.")
        async with self._hashing:
            # Again, since many guesses may have been waiting here together.
            self._address_limits.check_guesses(address, _now())
            if not await asyncio.to_thread(password_matches, given, stored):
                self._address_limits.count_guess(address, _now())
                raise Refusal(Reason.ROOM_PASSWORD, "That is not this room's password.")


def _now() -> float:
    return asyncio.get_running_loop().time()
