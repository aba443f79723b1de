"""An HTTP request, and an answer to it other than an upgrade."""

from collections.abc import Coroutine
from dataclasses import dataclass
from http import HTTPStatus


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    path: str  # without the query, and not decoded
    headers: tuple[tuple[str, str], ...]  # names in lower case
    query: str = ""

    def values_of(self, header: str) -> list[str]:
        return [value for name, value in self.headers if name == header]

    def lists(self, header: str, item: str) -> bool:
        """For a header whose value is a list with commas."""
        return item in (each.strip().lower() for value in self.values_of(header) for each in value.split(","))


@dataclass(frozen=True, slots=True)
class Response:
    status: HTTPStatus
    body: bytes = b""
    content_type: str = "text/plain; charset=utf-8"
    headers: tuple[tuple[str, str], ...] = ()
    keep_alive: bool = False  # more requests are likely to follow


# None lets the connection become a WebSocket.
Answer = Response | Coroutine[None, None, Response] | None
