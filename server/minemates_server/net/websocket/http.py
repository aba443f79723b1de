"""The one HTTP request that starts each connection, and an answer to it other than an upgrade."""

from dataclasses import dataclass
from http import HTTPStatus


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    path: str  # without the query, and not decoded
    headers: tuple[tuple[str, str], ...]  # names in lower case

    def values_of(self, header: str) -> list[str]:
        return [value for name, value in self.headers if name == header]


@dataclass(frozen=True, slots=True)
class Response:
    status: HTTPStatus
    body: bytes = b""
    content_type: str = "text/plain; charset=utf-8"
    headers: tuple[tuple[str, str], ...] = ()
