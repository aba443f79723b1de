"""Starts and stops everything else."""

import asyncio
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Self, cast

from msgspec.structs import replace

from minemates_server.config.options import Options
from minemates_server.discovery.announcer import can_be_announced, keep_announced
from minemates_server.discovery.directory import Directory
from minemates_server.limits import CellBudget
from minemates_server.net.address_limits import Doorman
from minemates_server.net.connection import Connection
from minemates_server.net.listener import CLOSE_S, PortInUse, listen, url_of
from minemates_server.net.traffic import Traffic
from minemates_server.net.websocket.tls import tls_context
from minemates_server.rooms.context import House
from minemates_server.running.admission import Admission
from minemates_server.running.registry import Lobby
from minemates_server.storage.store import Store
from minemates_shared.errors import MinematesError
from minemates_shared.protocol.to_client import Goodbye, Reason

if TYPE_CHECKING:
    from minemates_server.ops.metrics import Metrics

__all__ = ["STOPPING", "GameServer", "PortInUse"]

STOPPING = Goodbye(Reason.STOPPING, "The server is stopping. Your game is kept until it is back.")
_PULSE_S = 1.0


class GameServer:
    """Use it as `async with GameServer(options) as server`, or call `start` and `stop`."""

    def __init__(self, options: Options, *, dedicated: bool = True) -> None:
        self.options = options
        self.doorman = Doorman(options)
        self.traffic = Traffic(options.max_total_send_buffer_bytes)
        self.metrics: Metrics | None = None
        self._house = House(options, CellBudget(options.max_cells), dedicated)
        self._stopping = asyncio.Event()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    @property
    def port(self) -> int:
        return self._bound[0][1]

    @property
    def urls(self) -> list[str]:
        return [url_of("wss" if self.options.tls_cert else "ws", *bound) for bound in self._bound]

    async def start(self) -> None:
        """Raises a MinematesError if a port, a certificate or the data folder can't be had."""
        options = self.options
        tls = tls_context(options)
        with ExitStack() as undo:
            self.lobby = lobby = Lobby(self._house, Store(options.data) if options.data else None)
            undo.callback(lobby.release)
            directory = (
                Directory(options.directory, options.shard, lobby.listings) if options.directory else None
            )
            if options.metrics_port is not None:
                from minemates_server.ops.metrics import Metrics

                self.metrics = Metrics(options.metrics_host, options.metrics_port, lobby, self.traffic)
                undo.callback(self.metrics.close)
            self._admission = Admission(lobby, self.doorman, (directory or lobby).listings)
            self._listen = partial(listen, self._admission.serve, tls, self.doorman, self.traffic)
            self._listener = await self._listen(options)
            undo.pop_all()
        bound: list[tuple[str, int]] = [sock.getsockname()[:2] for sock in self._listener.sockets]
        self._bound = sorted(bound, key=lambda place: ":" in place[0])
        self._durability = asyncio.create_task(lobby.outbox.keep_durable(self._stopping))
        self._chores = [asyncio.create_task(self._keep_pulse())]
        if directory is not None:
            self._chores.append(asyncio.create_task(directory.keep_in_step()))
        # A stranger couldn't list the rooms behind a password, nor match a certificate to a bare address.
        if options.discovery and can_be_announced(self._bound[0][0]) and not options.password and not tls:
            self._chores.append(asyncio.create_task(keep_announced(*self._bound[0], lobby.has_listing)))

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
        self.lobby.outbox.flush()
        for connection in self._connections():
            connection.hang_up()
        if waiting := self._listener.handler_tasks:
            await asyncio.wait(waiting, timeout=CLOSE_S)
        for transport in list(self.traffic.transports):
            transport.abort()
        self._listener.close(close_connections=False)
        await self._listener.wait_closed()
        await self.lobby.idle()
        self.lobby.release()
        await asyncio.wait(self._chores)
        if self.metrics is not None:
            await asyncio.to_thread(self.metrics.close)

    def _connections(self) -> list[Connection]:
        return cast(list[Connection], list(self._listener.all_connections))

    async def _keep_pulse(self) -> None:
        loop, interval = asyncio.get_running_loop(), min(_PULSE_S, self.options.max_silence_seconds / 5)
        while True:
            due = loop.time() + interval
            await asyncio.sleep(interval)
            now = loop.time()
            if self.metrics is not None:
                self.metrics.lag.observe(max(0.0, now - due))
            for connection in self._connections():
                connection.check_pulse(now)
            self.lobby.tick()
            if min((sock.fileno() for sock in self._listener.sockets), default=-1) == -1:
                await self._listen_again()

    async def _listen_again(self) -> None:
        """On Windows, asyncio closes the port for good if a client vanishes while it is being accepted."""
        old, options = self._listener, self.options
        old.server.close()
        place = options if options.port else replace(options, host=self._bound[0][0], port=self.port)
        with suppress(MinematesError):  # the next pulse tries again
            new = await self._listen(place)
            new.all_connections, new.handler_tasks = old.all_connections, old.handler_tasks
            self._listener = new
