"""Opens the port, and answers what arrives there over plain HTTP."""

import asyncio
import errno
import logging
import ssl
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from minemates_server.config.options import Options
from minemates_server.net.address_limits import Doorman
from minemates_server.net.connection import Connection
from minemates_server.net.traffic import Traffic
from minemates_server.net.websocket.tls import TlsGate
from minemates_shared.errors import MinematesError

CLOSE_S = 1.0
# Windows has numbers of its own, and says "access denied" of a port that it has reserved.
_PORT_TAKEN = (errno.EADDRINUSE, 10048, 10013)
# The library would log every failed handshake with a traceback, and with bytes that strangers chose.
_quiet = logging.getLogger("minemates_server.websockets")
_quiet.setLevel(logging.CRITICAL)


class PortInUse(MinematesError):
    pass


async def listen(
    handler: Callable[[Connection], Awaitable[None]],
    tls: ssl.SSLContext | None,
    doorman: Doorman,
    traffic: Traffic,
    options: Options,
) -> Server:
    def connect(*args: Any, **kwargs: Any) -> asyncio.Protocol:
        connection = Connection(*args, options=options, doorman=doorman, traffic=traffic, **kwargs)
        if tls is None:
            return connection
        return TlsGate(connection, tls, doorman, traffic, options.max_handshake_seconds)

    host, port = options.host or None, options.port
    if host is None and port == 0:
        host = "0.0.0.0"  # IPv4 and IPv6 would each get a port of their own
    try:
        return await serve(
            cast(Any, handler),
            host,
            port,
            create_connection=cast(Any, connect),
            process_request=partial(_answer_http, options),
            compression=None,
            server_header=None,
            open_timeout=options.max_handshake_seconds,
            ping_interval=None,
            close_timeout=CLOSE_S,
            max_size=options.max_map_bytes + options.max_message_bytes,
            logger=_quiet,
            backlog=1024,
        )
    except (OSError, UnicodeError) as error:
        raise cannot_listen(error, host, port, "--port") from None


def cannot_listen(error: Exception, host: str | None, port: int, flag: str) -> MinematesError:
    if getattr(error, "errno", None) in _PORT_TAKEN:
        return PortInUse(f"Port {port} is in use. Stop what uses it, or pass another {flag}.")
    cause = getattr(error, "strerror", None) or "that is not one of this machine's addresses"
    return MinematesError(f"Can't listen on {host or 'any address'}, port {port}: {cause}.")


def url_of(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def _answer_http(options: Options, connection: ServerConnection, request: Request) -> Response | None:
    if request.path.partition("?")[0] == "/healthz":
        return connection.respond(HTTPStatus.OK, "ok\n")
    if "Upgrade" not in request.headers:
        text = "This is a Minemates server. Paste its address into the game to join.\n"
        return connection.respond(HTTPStatus.UPGRADE_REQUIRED, text)
    if any(origin not in options.allow_origins for origin in request.headers.get_all("Origin")):
        return connection.respond(HTTPStatus.FORBIDDEN, "Web pages may not connect (see allow-origins).\n")
    cast(Connection, connection).identify(request.headers.get_all("X-Forwarded-For"))
    return None
