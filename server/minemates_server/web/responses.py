"""The headers that everything of the page is sent with."""

import re
from http import HTTPStatus

from minemates_server.net.websocket.http import Request, Response
from minemates_server.web.bundle import Bundle, File

Header = tuple[str, str]

_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_OWN_FILES = "; ".join(f"{kind}-src 'self'" for kind in ("script", "style", "img", "font", "manifest"))
_ALWAYS = ("X-Content-Type-Options", "nosniff"), ("Cross-Origin-Resource-Policy", "same-origin")
_FRESH = ("Cache-Control", "no-store"), ("Content-Security-Policy", _NOTHING), *_ALWAYS
_DOCUMENTS = ("text/html", "image/svg+xml")  # which could run a script if they were opened by themselves
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


def text_response(status: HTTPStatus, text: str, *headers: Header) -> Response:
    return Response(status, f"{text}\n".encode(), headers=(*_FRESH, *headers))


def fresh_response(body: bytes, content_type: str) -> Response:
    return Response(HTTPStatus.OK, body, content_type, _FRESH, keep_alive=True)


def index_response(request: Request, bundle: Bundle, hosts: list[str]) -> Response:
    tag = f'W/"{bundle.version}"'
    headers = [
        ("Cache-Control", "no-cache"),
        ("ETag", tag),
        ("Content-Security-Policy", _page_policy(hosts)),
        # The address holds the room's code.
        ("Referrer-Policy", "no-referrer"),
        ("X-Robots-Tag", "noindex"),
    ]
    status = HTTPStatus.NOT_MODIFIED if request.lists("if-none-match", tag.lower()) else HTTPStatus.OK
    return _compressed(request, bundle.index, status, headers)


def file_response(request: Request, file: File) -> Response:
    """With few headers, since there are many small files."""
    headers = [("Cache-Control", "public, max-age=31536000, immutable")]
    if file.content_type.startswith(_DOCUMENTS):
        headers.append(("Content-Security-Policy", _NOTHING))
    return _compressed(request, file, HTTPStatus.OK, headers)


def _compressed(request: Request, file: File, status: HTTPStatus, headers: list[Header]) -> Response:
    body, headers = file.plain, [*headers, *_ALWAYS, ("Vary", "Accept-Encoding")]
    if len(file.gzipped) < len(body) and any(map(_GZIP.search, request.values_of("accept-encoding"))):
        body = file.gzipped
        headers.append(("Content-Encoding", "gzip"))
    return Response(status, body, file.content_type, tuple(headers), keep_alive=True)


def _page_policy(hosts: list[str]) -> str:
    """Older Safaris don't count the page's own WebSocket as 'self'. A policy can't name an IPv6 address."""
    sockets = [f"{scheme}://{host}" for host in hosts if "[" not in host for scheme in ("ws", "wss")]
    return f"{_NOTHING}; {_OWN_FILES}; connect-src " + " ".join(["'self'", *sockets])
