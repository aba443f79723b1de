import tracemalloc

import msgpack
import msgspec
import pytest

from minemates_shared.errors import InvalidSettings
from minemates_shared.protocol.codec import decode_from_client, decode_from_server, encode
from minemates_shared.protocol.to_client import Delta, Reason, Refusal
from tests.surface.messages import TO_CLIENT, TO_SERVER, TOKEN


def many(count, value):
    return b"\xdd" + count.to_bytes(4) + value * count


def peak_bytes(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_the_bytes_are_those_of_the_msgpack_library():
    edges = [
        sign * 2**bits + step for bits in (5, 7, 8, 15, 16, 31, 32) for sign in (1, -1) for step in (-1, 0)
    ]
    for message in [*TO_CLIENT.values(), *TO_SERVER.values(), Delta(1, 0, 0, 0, edges)]:
        assert encode(message) == msgpack.packb(msgspec.to_builtins(message, builtin_types=(bytes,)))


@pytest.mark.parametrize(
    ("data", "reason", "words"),
    [
        (b"\xc1", Reason.MALFORMED, "not valid msgpack"),
        (b"\x91\x09\x00", Reason.MALFORMED, "not valid msgpack"),
        (b"\x92\x06\xa1\xff", Reason.MALFORMED, "not valid msgpack"),
        (b"\x92\x09" + b"\x91" * 100_000 + b"\x00", Reason.MALFORMED, "not valid msgpack"),
        *(
            (msgpack.packb(fields), Reason.MALFORMED, "starts with its tag")
            for fields in (5, [], ["a"], [True])
        ),
        (msgpack.packb([120]), Reason.MALFORMED, "no message 120"),
        (msgpack.packb([6, 5]), Reason.MALFORMED, "Say message was malformed"),
        (msgpack.packb([0, "1"]), Reason.MALFORMED, "Hello message was malformed"),
        (msgpack.packb([0, 2, {}]), Reason.VERSION, "Update the server"),
        (msgpack.packb([0, 2, "Ada", TOKEN, [[1, 500], [1, ""]]]), Reason.VERSION, "Update the server"),
        (msgpack.packb([0, 0, "Ada", TOKEN]), Reason.VERSION, "Update your game"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_a_client_is_told(data, reason, words):
    with pytest.raises(Refusal, match=words) as refused:
        decode_from_client(data)
    assert refused.value.reason == reason


def test_impossible_rules_are_named():
    with pytest.raises(InvalidSettings, match="Lives"):
        decode_from_client(msgpack.packb([10, [1, 500]]))


@pytest.mark.parametrize("count", [3, 90_000, 3_000_000])
def test_an_unknown_message_is_passed_over_without_being_built(count):
    data = b"\x92\x78" + many(count, b"\x90")
    assert peak_bytes(lambda: decode_from_server(data)) < 10_000
    assert decode_from_server(data) is None


def test_a_known_message_of_too_many_values_is_refused_before_it_is_built():
    data = b"\x93\x0b\x01\x97\x00\x00\x00\xa0\xc0\x90" + many(2_000_000, b"\x92\x00\x00")

    def decode():
        with pytest.raises(Refusal, match="more than 100,000 values"):
            decode_from_server(data)

    assert peak_bytes(decode) < 2 * len(data)
