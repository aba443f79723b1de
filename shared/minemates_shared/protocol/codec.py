"""Messages to bytes and back. msgpack does the encoding, and msgspec checks every field."""

import zlib
from functools import lru_cache
from typing import Any, cast, get_args

import msgpack
import msgspec

from minemates_shared.engine.patch import Block, Patch
from minemates_shared.errors import MinematesError
from minemates_shared.fields import Fields
from minemates_shared.protocol.to_client import Reason, Refusal, ServerMessage
from minemates_shared.protocol.to_server import PROTOCOL_VERSION, ClientMessage, Hello

_BYTES = (bytes,)


def _by_tag(union: Any) -> dict[int, type[Fields]]:
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


_FROM_CLIENT, _FROM_SERVER = _by_tag(ClientMessage), _by_tag(ServerMessage)


def encode(value: Fields) -> bytes:
    return msgpack.packb(msgspec.to_builtins(value, builtin_types=_BYTES))


def decode_from_client(data: bytes) -> ClientMessage:
    """Raises a MinematesError for anything but a well-formed message."""
    fields = _unpack(data, longest_array=64)
    kind = _FROM_CLIENT.get(fields[0])
    if kind is None:
        raise Refusal(Reason.MALFORMED, f"There is no message {fields[0]} in protocol {PROTOCOL_VERSION}.")
    # Checked before the rest, which another version may lay out differently.
    if kind is Hello and len(fields) > 1 and type(fields[1]) is int and fields[1] != PROTOCOL_VERSION:
        older = "the server" if fields[1] > PROTOCOL_VERSION else "your game"
        versions = f"The server speaks protocol {PROTOCOL_VERSION} and your game speaks {fields[1]}."
        raise Refusal(Reason.VERSION, f"{versions} Update {older}.")
    return cast(ClientMessage, _convert(fields, kind))


def decode_from_server(data: bytes) -> ServerMessage | None:
    """None for a message that a later version added."""
    fields = _unpack(data, longest_array=len(data))
    kind = _FROM_SERVER.get(fields[0])
    return None if kind is None else cast(ServerMessage, _convert(fields, kind))


def _unpack(data: bytes, longest_array: int) -> list[Any]:
    try:
        fields = msgpack.unpackb(data, max_array_len=longest_array)
    except (ValueError, TypeError):
        raise Refusal(Reason.MALFORMED, "A message was not valid msgpack.") from None
    if type(fields) is not list or not fields or type(fields[0]) is not int:
        raise Refusal(Reason.MALFORMED, "A message must be an array that starts with its tag.")
    return fields


def _convert(fields: list[Any], kind: type[Fields]) -> Fields:
    try:
        return msgspec.convert(fields, kind, builtin_types=_BYTES)
    except msgspec.ValidationError as error:
        raise Refusal(
            Reason.MALFORMED, f"A {kind.__name__} message was malformed: {str(error)[:200]}"
        ) from None


# Every viewer of a board gets the same cells, so the last result is worth keeping.
@lru_cache(maxsize=1)
def pack_cells(cells: bytes) -> bytes:
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    return packer.compress(cells) + packer.flush()


def unpack_cells(data: bytes, most: int) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        cells = unpacker.decompress(data, most + 1)
    except zlib.error:
        cells = b""
    if not unpacker.eof or len(cells) > most:
        raise MinematesError("The server sent cells that don't fit the board.")
    return cells


def pack_patch(patch: Patch) -> list[int] | bytes:
    return patch if isinstance(patch, list) else patch.first.to_bytes(4) + pack_cells(patch.codes)


def unpack_patch(cells: list[int] | bytes, size: int) -> Patch:
    if isinstance(cells, list):
        return cells
    first = int.from_bytes(cells[:4])
    return Block(first, unpack_cells(cells[4:], max(size - first, 0)))
