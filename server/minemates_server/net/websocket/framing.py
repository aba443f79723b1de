"""WebSocket frames, for the two cases that are most of a server's traffic. The library does all the rest."""

_FINAL_BINARY = 0x82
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


def short_message(data: bytes, at: int = 0) -> bytes | None:
    """The message, if one whole short binary frame from a client begins here."""
    start = at + CLIENT_HEADER
    if start > len(data) or data[at] != _FINAL_BINARY:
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
