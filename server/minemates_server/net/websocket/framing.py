"""WebSocket frames, for the two cases that are most of a server's traffic. The library does all the rest."""

_FINAL_BINARY = 0x82
_MASKED = 0x80
_LONGEST_SHORT = 125
_CLIENT_HEADER = 6  # two bytes, and the mask


def framed(message: bytes) -> bytes:
    """A server's frames are unmasked, so the header is all that there is to add."""
    size = len(message)
    if size <= _LONGEST_SHORT:
        return b"\x82%c%b" % (size, message)
    if size < 2**16:
        return b"\x82\x7e" + size.to_bytes(2) + message
    return b"\x82\x7f" + size.to_bytes(8) + message


def lone_message(data: bytes) -> bytes | None:
    """The message, if these bytes from a client are exactly one short binary frame."""
    size = len(data) - _CLIENT_HEADER
    if 0 <= size <= _LONGEST_SHORT and data[0] == _FINAL_BINARY and data[1] == _MASKED + size:
        mask = (data[2:_CLIENT_HEADER] * 32)[:size]
        return (int.from_bytes(data[_CLIENT_HEADER:]) ^ int.from_bytes(mask)).to_bytes(size)
    return None


def least_frame_size(payload: bytes | bytearray | memoryview) -> int:
    """The bytes that a client needs to send this."""
    size = len(payload)
    return _CLIENT_HEADER + size + (0 if size <= _LONGEST_SHORT else 2 if size < 2**16 else 8)
