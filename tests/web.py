"""Plain HTTP to a real server, as a browser asks for the page."""

import asyncio
import gzip
import http.client
import json
import os
import re
import ssl
import subprocess
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from urllib.parse import urljoin

from PIL import Image

from tests.needs import need


@dataclass(frozen=True)
class Answer:
    status: int
    headers: http.client.HTTPMessage
    sent: bytes

    @property
    def text(self):
        return (gzip.decompress(self.sent) if self.headers["Content-Encoding"] else self.sent).decode()

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def base(self):
        """Of the page's files, if this is the page."""
        return re.search(r"page/\w+/", self.text)[0]


@cache
def _trusting(file):
    return ssl.create_default_context(cafile=file)


def _tls_for(server):
    return _trusting(os.environ["SSL_CERT_FILE"]) if getattr(server, "secure", False) else None


async def get(server, path, method="GET", **headers):
    """`server` is an invite or a GameServer. Headers are written as `accept_encoding="gzip"`."""

    def ask():
        if context := _tls_for(server):
            link = http.client.HTTPSConnection("127.0.0.1", server.port, context=context)
        else:
            link = http.client.HTTPConnection("127.0.0.1", server.port)
        with closing(link):
            link.request(method, path, headers={name.replace("_", "-"): headers[name] for name in headers})
            answer = link.getresponse()
            return Answer(answer.status, answer.headers, answer.read())

    return await asyncio.to_thread(ask)


async def load_page(server, path, **headers):
    """The page and every file that it names, with the answers by their path."""
    page = await get(server, path, **headers)
    assert page.status == 200
    links = {urljoin(path, link) for link in re.findall(f'"({page.base}.*?)"', page.text)}
    files = {link: await get(server, link, **headers) for link in links}
    assert files and {file.status for file in files.values()} == {200}
    return {path: page, **files}


async def may_connect(server, host, origin):
    """Whether a page of that origin gets a WebSocket."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port, ssl=_tls_for(server))
    lines = ["GET /rooms HTTP/1.1", f"Host: {host}", "Upgrade: websocket", "Connection: Upgrade"]
    lines += ["Sec-WebSocket-Version: 13", f"Sec-WebSocket-Key: {'A' * 22}=="]
    writer.write("\r\n".join([*lines, *[f"Origin: {origin}"] * bool(origin), "", ""]).encode())
    status = int((await reader.readline()).split()[1])
    writer.close()
    return {101: True, 403: False}[status]


def scanned(dark, side, folder):
    """What a QR code says. `dark` is the set of its dark modules, as (x, y)."""
    picture = Image.new("L", (side, side), 255)
    for module in dark:
        picture.putpixel(module, 0)
    picture.resize((6 * side, 6 * side), Image.Resampling.NEAREST).save(folder / "qr.png")
    command = [need("zbarimg", "zbar-tools"), "--quiet", "--raw", "--nodbus", folder / "qr.png"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
