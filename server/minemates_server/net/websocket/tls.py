"""Serves wss:// directly."""

import asyncio
import ssl

from minemates_server.config.options import Options
from minemates_server.net.address_limits import Doorman
from minemates_server.net.connection import Connection, peer_of
from minemates_server.net.traffic import Traffic
from minemates_shared.errors import InvalidSettings


def tls_context(options: Options) -> ssl.SSLContext | None:
    if options.tls_cert is None:
        if options.tls_key is not None:
            raise InvalidSettings("tls-key needs tls-cert as well.")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    files = " and ".join(str(path) for path in (options.tls_cert, options.tls_key) if path)
    try:
        context.load_cert_chain(options.tls_cert, options.tls_key, password="")  # never prompt
    except ssl.SSLError:
        raise InvalidSettings(f"TLS needs a PEM certificate and its unencrypted key, not {files}.") from None
    except OSError as error:
        raise InvalidSettings(f"Can't read {files}: {error.strerror}.") from None
    return context


class TlsGate(asyncio.Protocol):
    """Counts a connection before its TLS handshake, for which asyncio sets aside 256 KiB each time."""

    def __init__(
        self,
        connection: Connection,
        context: ssl.SSLContext,
        doorman: Doorman,
        traffic: Traffic,
        seconds: float,
    ) -> None:
        self._connection, self._context, self._seconds = connection, context, seconds
        self._doorman, self._traffic = doorman, traffic
        self._early = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        task = asyncio.get_running_loop().create_task(self._shake_hands(transport))
        # Among the library's own, so that closing the server waits for it.
        tasks = self._connection.server.handler_tasks
        tasks.add(task)
        task.add_done_callback(tasks.discard)

    def data_received(self, data: bytes) -> None:
        """The request may come in the same packet as the end of the handshake."""
        self._early += data

    async def _shake_hands(self, plain: asyncio.Transport) -> None:
        doorman, peer, secure = self._doorman, peer_of(plain), None
        address = doorman.address_of(peer, [])
        self._traffic.transports.add(plain)
        try:
            if doorman.arrive(address, proxy=doorman.is_proxy(peer)):
                secure = await asyncio.get_running_loop().start_tls(
                    plain,
                    self,
                    self._context,
                    server_side=True,
                    ssl_handshake_timeout=self._seconds,
                    ssl_shutdown_timeout=1.0,
                )
        except OSError:
            secure = None
        finally:
            doorman.depart(address)
            self._traffic.transports.discard(plain)
        if secure is None or plain.is_closing() or secure.is_closing():
            plain.abort()
            return
        secure.set_protocol(self._connection)
        self._connection.connection_made(secure)
        self._connection.data_received(self._early)
