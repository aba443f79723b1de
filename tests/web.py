"""Plain HTTP to a real server, as a browser asks for the page."""

import asyncio
import gzip
import http.client
import json
import re
import ssl
import subprocess
from contextlib import closing
from dataclasses import dataclass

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


async def get(server, path, method="GET", **headers):
    """`server` is an invite or a GameServer. Headers are written as `accept_encoding="gzip"`."""

    def ask():
        if getattr(server, "secure", False):
            link = http.client.HTTPSConnection("127.0.0.1", server.port, context=ssl.create_default_context())
        else:
            link = http.client.HTTPConnection("127.0.0.1", server.port)
        with closing(link):
            link.request(method, path, headers={name.replace("_", "-"): headers[name] for name in headers})
            answer = link.getresponse()
            return Answer(answer.status, answer.headers, answer.read())

    return await asyncio.to_thread(ask)


def scanned(dark, side, folder):
    """What a QR code says. `dark` is the set of its dark modules, as (x, y)."""
    picture = Image.new("L", (side, side), 255)
    for module in dark:
        picture.putpixel(module, 0)
    picture.resize((6 * side, 6 * side), Image.Resampling.NEAREST).save(folder / "qr.png")
    command = [need("zbarimg", "zbar-tools"), "--quiet", "--raw", "--nodbus", folder / "qr.png"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
