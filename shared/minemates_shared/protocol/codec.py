"""Messages to bytes and back. Each is one msgpack array, whose fields are checked as they are decoded."""

import zlib
from functools import lru_cache
from typing import Any, cast, get_args

import msgspec

from minemates_shared.engine.patch import Block, Patch
from minemates_shared.errors import InvalidSettings, MinematesError
from minemates_shared.fields import Fields
from minemates_shared.packing import MAX_VALUES, Decoder, Mismatched, Unreadable, pack
from minemates_shared.protocol.to_client import Reason, Refusal, ServerMessage
from minemates_shared.protocol.to_server import PROTOCOL_VERSION, ClientMessage, Hello
from minemates_shared.words import phrase


class _Tagged(Fields, frozen=True):
    """Any message, of any version."""

    tag: int


class _Versioned(_Tagged, frozen=True):
    """A Hello of any version."""

    version: int


def _names_by_tag(union: Any) -> dict[int, str]:
    return {kind.__struct_config__.tag: kind.__name__ for kind in get_args(union)}


_CLIENT_NAMES, _SERVER_NAMES = _names_by_tag(ClientMessage), _names_by_tag(ServerMessage)
_FROM_CLIENT = Decoder(cast(type[ClientMessage], ClientMessage))
_FROM_SERVER = Decoder(cast(type[ServerMessage], ServerMessage))
# These two build only numbers, so they need no bound.
_TAGGED, _VERSIONED = msgspec.msgpack.Decoder(_Tagged), msgspec.msgpack.Decoder(_Versioned)
_NOT_MSGPACK = phrase("A message was not valid msgpack.")

encode = pack


def decode_from_client(data: bytes) -> ClientMessage:
    """Raises a MinematesError for anything but a well-formed message."""
    try:
        message = _FROM_CLIENT.decode(data)
    except (Unreadable, InvalidSettings) as error:
        raise _refusal_of(data, error) from None
    if type(message) is Hello and message.version != PROTOCOL_VERSION:
        raise _wrong_version(message.version)
    return message


def decode_from_server(data: bytes) -> ServerMessage | None:
    """None for a message that a later version added, whatever it holds."""
    if len(data) > MAX_VALUES and _tag_of(data) not in _SERVER_NAMES:
        return None
    try:
        return _FROM_SERVER.decode(data)
    except Unreadable as error:
        name = _SERVER_NAMES.get(_tag_of(data))
        if name is None:
            return None
        raise _malformed(name, error) from None


def _refusal_of(data: bytes, error: Unreadable | InvalidSettings) -> MinematesError:
    tag = _tag_of(data)
    if tag not in _CLIENT_NAMES:
        words = phrase("There is no message {tag} in protocol {version}.", tag=tag, version=PROTOCOL_VERSION)
        return Refusal(Reason.MALFORMED, words)
    # Another version may lay out the rest of Hello differently.
    if tag == Hello.__struct_config__.tag and (version := _version_of(data)) != PROTOCOL_VERSION:
        return _wrong_version(version)
    return error if isinstance(error, InvalidSettings) else _malformed(_CLIENT_NAMES[tag], error)


def _tag_of(data: bytes) -> int:
    try:
        return _TAGGED.decode(data).tag
    except msgspec.ValidationError:
        raise Refusal(
            Reason.MALFORMED, phrase("A message must be an array that starts with its tag.")
        ) from None
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(Reason.MALFORMED, _NOT_MSGPACK) from None


def _version_of(hello: bytes) -> int:
    try:
        return _VERSIONED.decode(hello).version
    except (msgspec.DecodeError, RecursionError):
        return PROTOCOL_VERSION


def _malformed(name: str, error: Unreadable) -> Refusal:
    if not isinstance(error, Mismatched):
        return Refusal(Reason.MALFORMED, _NOT_MSGPACK)
    return Refusal(
        Reason.MALFORMED, phrase("A {name} message was malformed: {detail}", name=name, detail=str(error))
    )


def _wrong_version(version: int) -> Refusal:
    versions = {"ours": PROTOCOL_VERSION, "yours": version}
    words = (
        phrase(
            "The server speaks protocol {ours} and your game speaks {yours}. Update the server.", **versions
        )
        if version > PROTOCOL_VERSION
        else phrase(
            "The server speaks protocol {ours} and your game speaks {yours}. Update your game.", **versions
        )
    )
    return Refusal(Reason.VERSION, words)


# Every viewer of a board gets the same cells, so the last result is worth keeping.
@lru_cache(maxsize=1)
def pack_cells(cells: bytes) -> bytes:
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    return packer.compress(cells) + packer.flush()


# A message's cells are unpacked to check them, and again to show them.
@lru_cache(maxsize=1)
def unpack_cells(data: bytes, most: int) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        cells = unpacker.decompress(data, most + 1)
    except zlib.error:
        cells = b""
    if not unpacker.eof or len(cells) > most:
        raise MinematesError(phrase("The server sent cells that don't fit the board."))
    return cells


def pack_patch(patch: Patch) -> list[int] | bytes:
    return patch if isinstance(patch, list) else patch.first.to_bytes(4) + pack_cells(patch.codes)


def unpack_patch(cells: list[int] | bytes, size: int) -> Patch:
    if isinstance(cells, list):
        return cells
    first = int.from_bytes(cells[:4])
    return Block(first, unpack_cells(cells[4:], max(size - first, 0)))
