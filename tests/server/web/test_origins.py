import socket

import pytest

from tests.network import serving
from tests.web import get, may_connect

pytestmark = pytest.mark.usefixtures("small_page")
PUBLIC = {"public_url": "https://Mines.example:8443/play"}
ALLOWED = {"allow_origins": ("https://good.example",)}


@pytest.fixture(autouse=True)
def machine_name(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic.home.example")


@pytest.mark.parametrize(
    ("options", "host", "origin", "allowed"),
    [
        ({}, "192.168.1.20:27464", "http://192.168.1.20:27464", True),
        ({}, "192.168.1.20", "https://192.168.1.20", True),
        ({}, "[::1]:27464", "http://[::1]:27464", True),
        ({}, "attic.local:27464", "http://attic.local:27464", True),
        ({}, "192.168.1.20:27464", "http://192.168.1.20:8080", False),
        ({}, "192.168.1.20:27464", "http://192.168.1.21:27464", False),
        ({}, "192.168.1.20:27464", "null", False),
        ({}, "foreign.example:27464", "http://foreign.example:27464", False),
        ({}, "foreign.example:27464", "", True),
        (PUBLIC, "mines.example:8443", "https://mines.example:8443", True),
        (PUBLIC, "mines.example", "https://mines.example:8443", True),
        (PUBLIC, "127.0.0.1:27464", "https://mines.example:8443", True),
        (PUBLIC, "mines.example", "http://mines.example", False),
        (PUBLIC, "mines.example:8443", "https://foreign.example:8443", False),
        (ALLOWED, "foreign.example", "https://good.example", True),
        (ALLOWED, "127.0.0.1", "https://other.example", False),
    ],
)
async def test_which_pages_may_connect(options, host, origin, allowed):
    async with serving(**options) as server:
        assert await may_connect(server, host, origin) is allowed


async def test_a_foreign_name_is_told_which_option_to_set():
    own = (
        "localhost",
        "ATTIC:1",
        "attic.local.",
        "attic.home.example",
        "[::1]:1",
        "mines.example",
        "good.example",
    )
    foreign = ("attic.foreign.example", "127.0.0.1.foreign.example", "localhost; script-src *", "<b>", "")
    async with serving(**PUBLIC, **ALLOWED) as server:
        for host in own:
            assert (await get(server, "/", host=host)).status == 200, host
        for host in foreign:
            for path in ("/", "/?about", "/?qr"):
                answer = await get(server, path, host=host)
                assert answer.status == 403 and "--public-url" in answer.text, host
            assert (await get(server, "/healthz", host=host)).text == "ok\n"
