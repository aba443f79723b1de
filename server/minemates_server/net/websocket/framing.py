"""WebSocket frames, for the few cases that are most of a server's traffic. The library does all the rest."""

BINARY, PING = 0x82, 0x89  # the first byte of such a frame, when it is the only one of its message
_MASKED = 0x80
_LONGEST_SHORT = 125
CLIENT_HEADER = 6  # two bytes, and the mask


def framed(message: bytes) -> bytes:
    """A server's frames are unmasked, so the header is all that there is to add."""
    size = len(message)
    if size <= _LONGEST_SHORT:
        return b"\x82%c%b" % (size, message)
    if size < 2**16:
        return b"\x82\x7e" + size.to_bytes(2) + message
    return b"\x82\x7f" + size.to_bytes(8) + message


def pong(payload: bytes) -> bytes:
    return b"\x8a%c%b" % (len(payload), payload)


def short_payload(data: bytes, at: int = 0) -> bytes | None:
    """What it carries, if a client's ping or whole short binary message begins here."""
    start = at + CLIENT_HEADER
    if start > len(data) or (data[at] != BINARY and data[at] != PING):
        return None
    size = data[at + 1] - _MASKED
    if not 0 <= size <= _LONGEST_SHORT or start + size > len(data):
        return None
    mask = (data[at + 2 : start] * 32)[:size]
    return (int.from_bytes(data[start : start + size]) ^ int.from_bytes(mask)).to_bytes(size)


def least_frame_size(payload: bytes | bytearray | memoryview) -> int:
    """The bytes that a client needs to send this."""
    size = len(payload)
    return CLIENT_HEADER + size + (0 if size <= _LONGEST_SHORT else 2 if size < 2**16 else 8)
