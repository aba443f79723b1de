"""The short cut past the library's parser must read a stream just as the library would."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from minemates_server.net.websocket import adapter
from minemates_server.net.websocket.framing import framed, least_frame_size, pong, short_payload
from minemates_shared.protocol.codec import encode
from minemates_shared.protocol.to_client import Said
from minemates_shared.protocol.to_server import Say
from tests.network import FIELD, address_of, eventually, hosting, overhear, serving


def from_client(payload, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@pytest.mark.parametrize("size", [0, 1, 125, 126, 65_535, 65_536])
def test_sizes_agree_with_the_library(size):
    payload = b"%" * size
    assert framed(payload) == Frame(Opcode.BINARY, payload).serialize(mask=False)
    assert least_frame_size(payload) == len(from_client(payload))
    assert short_payload(from_client(payload)) == (payload if size <= 125 else None)


@given(st.binary(max_size=60))
def test_only_a_whole_masked_binary_frame_or_ping_takes_the_short_cut(payload):
    whole = from_client(payload)
    assert short_payload(whole) == short_payload(b"x" + whole + whole, 1) == payload
    assert short_payload(from_client(payload, Opcode.PING)) == payload
    assert pong(payload) == Frame(Opcode.PONG, payload).serialize(mask=False)
    others = [whole[:-1], framed(payload), from_client(payload, fin=False)]
    others += [from_client(payload, opcode) for opcode in (Opcode.TEXT, Opcode.PONG, Opcode.CONT)]
    assert [short_payload(data) for data in others] == [None] * len(others)


async def test_the_rest_of_a_split_frame_is_not_taken_for_a_frame_and_the_short_cut_returns(monkeypatch):
    short_cuts = []
    monkeypatch.setattr(
        adapter, "short_payload", lambda data, at: short_cuts.append(data) or short_payload(data, at)
    )
    async with serving() as server, hosting(address_of(server), FIELD) as ada:
        events, (far_end,) = overhear(ada), server.listener.connections
        inner = from_client(encode(Say("inner")))
        # Unknown trailing fields are ignored, so this message can end in what looks like a frame.
        outer = b"\x94" + encode(Say("outer"))[1:] + b"\xc4%c" % len(inner) + inner
        last = from_client(encode(Say("last")))
        for data in (b"\x82%c\0\0\0\0" % (0x80 + len(outer)) + outer[: -len(inner)], inner, last):
            far_end.data_received(data)
        await eventually(lambda: Said(0, "last") in events)
        assert [event.text for event in events if isinstance(event, Said)] == ["outer", "last"]
        assert last in short_cuts and inner not in short_cuts


async def test_a_whole_message_among_the_fragments_of_another_is_refused():
    async with serving() as server, hosting(address_of(server), FIELD):
        (far_end,) = server.listener.connections
        far_end.data_received(from_client(b"", fin=False))
        far_end.data_received(from_client(encode(Say("too soon"))))
        assert not far_end.is_open
        await asyncio.wait_for(far_end.wait_closed(), 20)


async def test_a_ping_between_two_messages_is_answered_and_not_taken_for_one():
    async with serving() as server, hosting(address_of(server), FIELD) as ada:
        events, (far_end,), written = overhear(ada), server.listener.connections, []
        write = far_end.transport.write
        far_end.transport.write = lambda data: written.append(data) or write(data)
        first, inside, last = (encode(Say(text)) for text in ("first", "inside", "last"))
        far_end.data_received(from_client(first) + from_client(inside, Opcode.PING) + from_client(last))
        await eventually(lambda: Said(0, "last") in events)
        assert [event.text for event in events if isinstance(event, Said)] == ["first", "last"]
        assert Frame(Opcode.PONG, inside).serialize(mask=False) in written
