"""Answers plain HTTP on the game's port, and decides who may open a WebSocket."""

from collections.abc import Callable
from http import HTTPStatus

from minemates_server.config.options import Options
from minemates_server.net.websocket.http import Request, Response


class Routes:
    def __init__(self, options: Options, problems: Callable[[], list[str]]) -> None:
        self._options, self._problems = options, problems

    def answer(self, request: Request) -> Response | None:
        """None lets the request become a WebSocket."""
        if request.path == "/healthz":
            return self._health()
        if not request.values_of("upgrade"):
            text = b"This is a Minemates server. Paste its address into the game to join.\n"
            return Response(HTTPStatus.UPGRADE_REQUIRED, text)
        if any(origin not in self._options.allow_origins for origin in request.values_of("origin")):
            return Response(HTTPStatus.FORBIDDEN, b"Web pages may not connect (see allow-origins).\n")
        return None

    def _health(self) -> Response:
        if problems := self._problems():
            return Response(
                HTTPStatus.SERVICE_UNAVAILABLE, "".join(f"{each}\n" for each in problems).encode()
            )
        return Response(HTTPStatus.OK, b"ok\n")
