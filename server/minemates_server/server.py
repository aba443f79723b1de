"""Listens, and starts and stops everything else."""

import asyncio
import errno
import logging
from functools import partial
from http import HTTPStatus
from typing import Any, Self, cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from minemates_server.admission import Admission
from minemates_server.announcer import can_be_announced, keep_announced
from minemates_server.connection import Connection
from minemates_server.doorman import Doorman
from minemates_server.house import House
from minemates_server.limits import CellBudget
from minemates_server.lobby import Lobby
from minemates_server.options import Options
from minemates_server.storage import Store
from minemates_shared.errors import MinematesError
from minemates_shared.protocol.to_client import Goodbye, Reason

STOPPING = Goodbye(Reason.STOPPING, "The server is stopping. Your game is kept until it is back.")
_PULSE_S = 1.0
_CLOSE_S = 1.0
# The library would log every failed handshake with a traceback, and with bytes that strangers chose.
_quiet = logging.getLogger("minemates_server.websockets")
_quiet.setLevel(logging.CRITICAL)


class PortInUse(MinematesError):
    pass


class GameServer:
    """Use it as `async with GameServer(options) as server`, or call `start` and `stop`."""

    def __init__(self, options: Options, *, dedicated: bool = True) -> None:
        self.options = options
        self.doorman = Doorman(options)
        self._house = House(options, CellBudget(options.max_cells), dedicated)
        self._stopping = asyncio.Event()
        self._sockets: set[Connection] = set()  # those still in their handshake too

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    @property
    def port(self) -> int:
        return int(self._listener.sockets[0].getsockname()[1])

    async def start(self) -> None:
        """Raises a MinematesError if the port or the data folder can't be had."""
        self.lobby = Lobby(self._house, Store(self.options.data) if self.options.data else None)
        self._admission = Admission(self.lobby, self.doorman, self.lobby.listings)
        try:
            self._listener = await self._listen()
        except BaseException:
            self.lobby.release()
            raise
        self._chores = [asyncio.create_task(self._keep_pulse())]
        bound = [
            address for sock in self._listener.sockets if can_be_announced(address := sock.getsockname()[0])
        ]
        if self.options.discovery and bound and not self.options.password:
            self._chores.append(
                asyncio.create_task(keep_announced(bound[0], self.port, lambda: bool(self.lobby.listings())))
            )
        self._durability = asyncio.create_task(self.lobby.courier.keep_durable(self._stopping))

    async def stop(self, goodbye: Goodbye = STOPPING) -> None:
        if self._stopping.is_set():
            return
        self._stopping.set()
        self._admission.closing = True
        for chore in self._chores:
            chore.cancel()
        self._listener.server.close()
        await self._durability
        await self.lobby.close(goodbye)
        self.lobby.courier.flush()
        for connection in self._connections():
            connection.hang_up()
        if waiting := self._listener.handler_tasks:
            await asyncio.wait(waiting, timeout=_CLOSE_S)
        for connection in list(self._sockets):
            connection.transport.abort()
        self._listener.close(close_connections=False)
        await self._listener.wait_closed()
        await self.lobby.idle()
        await asyncio.wait(self._chores)
        self.lobby.release()

    async def _listen(self) -> Server:
        options = self.options
        host, port = options.host, options.port
        if host is None and port == 0:
            host = "0.0.0.0"  # IPv4 and IPv6 would each get a port of their own
        connect = partial(Connection, options=options, doorman=self.doorman, sockets=self._sockets)
        try:
            return await serve(
                cast(Any, self._admission.serve),
                host,
                port,
                create_connection=cast(Any, connect),
                process_request=self._answer_http,
                compression=None,
                server_header=None,
                open_timeout=options.max_handshake_seconds,
                ping_interval=None,
                close_timeout=_CLOSE_S,
                max_size=options.max_map_bytes + options.max_message_bytes,
                logger=_quiet,
                backlog=1024,
            )
        except OSError as error:
            if error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
                raise PortInUse(
                    f"Port {port} is in use. Stop what uses it, or pass another --port."
                ) from None
            where = f"{host or 'any address'}, port {port}"
            raise MinematesError(f"Can't listen on {where}: {error.strerror or error}.") from None

    def _answer_http(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path == "/healthz":
            return connection.respond(HTTPStatus.OK, "ok\n")
        if "Upgrade" not in request.headers:
            text = "This is a Minemates server. Paste its address into the game to join.\n"
            return connection.respond(HTTPStatus.UPGRADE_REQUIRED, text)
        if any(origin not in self.options.allow_origins for origin in request.headers.get_all("Origin")):
            return connection.respond(
                HTTPStatus.FORBIDDEN, "Web pages may not connect (see allow-origins).\n"
            )
        cast(Connection, connection).identify(request.headers.get_all("X-Forwarded-For"))
        return None

    def _connections(self) -> list[Connection]:
        return cast(list[Connection], list(self._listener.all_connections))

    async def _keep_pulse(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(min(_PULSE_S, self.options.max_silence_seconds / 5))
            now = loop.time()
            for connection in self._connections():
                connection.check_pulse(now)
            self.lobby.tick()
