"""The headers that everything of the page is sent with."""

import re
from http import HTTPStatus

from minemates_server.net.websocket.http import Request, Response
from minemates_server.web.bundle import File

NEVER_KEPT = "no-store"
REVALIDATED = "no-cache"
IMMUTABLE = "public, max-age=31536000, immutable"

Header = tuple[str, str]

_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_OWN_FILES = "; ".join(f"{kind}-src 'self'" for kind in ("script", "style", "img", "font", "manifest"))
_ALWAYS = (
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),  # the address holds the room's code
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Robots-Tag", "noindex"),
)
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


def page_policy(hosts: list[str]) -> str:
    """Older Safaris don't count the page's own WebSocket as 'self'. A policy can't name an IPv6 address."""
    sockets = [f"{scheme}://{host}" for host in hosts if "[" not in host for scheme in ("ws", "wss")]
    return f"{_NOTHING}; {_OWN_FILES}; connect-src " + " ".join(["'self'", *sockets])


def text_response(status: HTTPStatus, text: str, *headers: Header) -> Response:
    return Response(status, f"{text}\n".encode(), headers=(*_usual(NEVER_KEPT, _NOTHING), *headers))


def fresh_response(body: bytes, content_type: str) -> Response:
    return Response(HTTPStatus.OK, body, content_type, _usual(NEVER_KEPT, _NOTHING), keep_alive=True)


def file_response(
    request: Request, file: File, version: str, caching: str, policy: str = _NOTHING
) -> Response:
    tag = f'W/"{version}"'
    headers = [*_usual(caching, policy), ("ETag", tag), ("Vary", "Accept-Encoding")]
    body = file.plain
    if len(file.gzipped) < len(body) and any(map(_GZIP.search, request.values_of("accept-encoding"))):
        body = file.gzipped
        headers.append(("Content-Encoding", "gzip"))
    status = HTTPStatus.NOT_MODIFIED if request.lists("if-none-match", tag.lower()) else HTTPStatus.OK
    return Response(status, body, file.content_type, tuple(headers), keep_alive=True)


def _usual(caching: str, policy: str) -> tuple[Header, ...]:
    return ("Cache-Control", caching), ("Content-Security-Policy", policy), *_ALWAYS
