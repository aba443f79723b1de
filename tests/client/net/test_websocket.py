"""The adapter overrides two methods that websockets does not document. These fail if the library moves."""

import asyncio
import inspect
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import serve

from minemates_client.net.websocket import HttpAnswer, WebSocket
from tests.network import eventually

MOVED = "websockets has changed: see minemates_client/net/websocket.py before raising its pin."


@asynccontextmanager
async def library_server(handler, **options):
    async with serve(handler, "127.0.0.1", 0, close_timeout=0, **options) as server:
        yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/"


@pytest.mark.parametrize(
    ("owner", "name", "parameters"),
    [(ClientConnection, "data_received", ["self", "data"]), (connect, "process_redirect", ["self", "exc"])],
)
def test_the_overridden_methods_are_still_there(owner, name, parameters):
    assert name in dir(owner), MOVED
    assert list(inspect.signature(getattr(owner, name)).parameters) == parameters, MOVED


async def test_part_of_a_message_is_a_sign_of_life():
    async def trickle(far_end):
        await far_end.recv()
        far_end.transport.write(b"\x82\x7e\x10\x00 the start of 4,096 bytes")
        await far_end.wait_closed()

    async with library_server(trickle) as url:
        socket = await WebSocket.open(url, None, 2**20, 20)
        before = socket.heard_at
        assert before > 0, MOVED
        await eventually(lambda: asyncio.get_running_loop().time() > before)
        socket.send(b"go")
        await eventually(lambda: socket.heard_at > before)
        socket.abort()


async def test_a_redirect_is_not_followed():
    paths = []

    def redirect(connection, request):
        paths.append(request.path)
        response = connection.respond(302, "")
        response.headers["Location"] = "/elsewhere"
        return response

    async with library_server(None, process_request=redirect) as url:
        with pytest.raises(HttpAnswer) as caught:
            await WebSocket.open(url, None, 2**20, 20)
    assert (caught.value.status, paths) == (302, ["/"]), MOVED
