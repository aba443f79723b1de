"""The handshake and the end of a connection, in bytes."""

import asyncio

import pytest
from websockets.frames import Frame, Opcode

from minemates_shared.protocol.codec import encode
from minemates_shared.protocol.to_client import RoomList
from minemates_shared.protocol.to_server import Hello
from tests.network import eventually, serving
from tests.server.net.test_limits import REQUEST, answer_to

HELLO = Frame(Opcode.BINARY, encode(Hello(1, "Raw", bytes(16)))).serialize(mask=True)
CLOSE = Frame(Opcode.CLOSE, b"\x03\xe8")


@pytest.mark.parametrize("piece", [1, 7, 10_000])
async def test_a_request_and_its_first_message_may_be_cut_anywhere(piece):
    async with serving() as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        (far_end,) = await eventually(lambda: server.traffic.sockets)
        data = REQUEST + b"\r\n" + HELLO
        for at in range(0, len(data), piece):
            far_end.data_received(data[at : at + piece])
        answer = await reader.read()
        writer.close()
    assert answer.startswith(b"HTTP/1.1 101")
    assert answer.endswith(encode(RoomList(())) + CLOSE.serialize(mask=False))


@pytest.mark.parametrize(
    ("sent", "start", "end"),
    [
        (b"GET /healthz?x HTTP/1.1\r\n\r\n", b"HTTP/1.1 200", b"\r\n\r\nok\n"),
        (b"HEAD /healthz HTTP/1.1\r\n\r\n", b"HTTP/1.1 200", b"\r\n\r\n"),
        (REQUEST.replace(b"13", b"12") + b"\r\n" + HELLO, b"HTTP/1.1 400", b".\n"),
        (REQUEST + b"\r\n" + CLOSE.serialize(mask=True), b"HTTP/1.1 101", CLOSE.serialize(mask=False)),
        (REQUEST + b"\r\n" + b"\x82\x00", b"HTTP/1.1 101", b"incorrect masking"),
        (b"GET /" + b"a" * 9000, b"HTTP/1.1 414", b".\n"),
        (b"hello\r\n", b"", b""),
    ],
)
async def test_each_is_answered_and_closed_without_waiting_for_a_timeout(sent, start, end, caplog):
    async with serving(max_handshake_seconds=1000) as server:
        answer = await answer_to(server, sent)
        await eventually(lambda: not server.traffic.sockets and not server.address_limits.total)
    assert answer.startswith(start) and answer.endswith(end) and not caplog.records
