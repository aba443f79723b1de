"""Writes small replays in other programs' formats. A click is (ms, code, column, row)."""

import struct

from tests.boards import layout_of

LAYOUT = layout_of(".*...\n.....\n.....\n")
WINNING = [
    (0, "lc", 4, 2),
    (0, "lr", 4, 2),
    (1000, "rc", 1, 0),
    (1100, "rr", 1, 0),
    (2400, "lc", 0, 1),
    (2450, "rc", 0, 1),
    (2500, "lr", 0, 1),
]
_EVF_CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5}
_AVF_CODES = {"lc": 3, "lr": 5, "rc": 9, "rr": 17}


def evf(clicks, ms):
    """Version 3, with cells of 20 pixels."""
    head = struct.pack(">5BHB2H", 3, 0x80, 0, 3, 5, 1, 20, 0, 2) + ms.to_bytes(3)
    texts = b"Test\0Ada\0\0\0" + b"1700000000000000\0" * 2 + b"\0\0"
    events = b"".join(
        bytes([_EVF_CODES[code]]) + at.to_bytes(3) + struct.pack(">2H", 20 * x + 9, 20 * y + 9)
        for at, code, x, y in clicks
    )
    return head + texts + LAYOUT.pack() + events + b"\xff"


def avf(clicks, ms):
    board = bytes([0x34, 9, 9, 9, 9, 6, 4, 2, 0, 1, 1, 2])
    times = "17.4.2018.19:45:57:5503|17.19:45:59:0503"
    heading = f"\x07\x08\x0b\x0a\x7f9[3|W5H3M1|{times}|B2T{ms / 1000 + 1:.2f}]".encode()
    events = b"".join(
        bytes([_AVF_CODES[code], 0, at // 1000 + 1, 16 * x + 8, at % 1000 // 10, 0, 0, 16 * y + 8])
        for at, code, x, y in clicks
    )
    tail = b"cs=" + b"9" * 16 + b"\rRealTime: 2.5\rSkin: plain\rAda\rMinesweeper Arbiter 0.52.3."
    return board + b"\xd3" * 12 + heading + bytes([12, 10, 12, 7, 6]) + events + (b"\1" + bytes(7)) * 6 + tail


def rmv(clicks, ms):
    """Version 1, whose pixels count from the window's corner, and which leaves out the first press."""
    parts = [
        b"\nLEVEL:Custom#SCORE:2.50#NAME:Ada#NICK:Ada#3BV:2#NF:0#TIMESTAMP:1700000000#\n",
        b"Test.",
        b"\0\1\3Ada",
        struct.pack(">I2BH2B", 1700000000, 5, 3, 1, 1, 0),
        b"",
        bytes([0, 0, 0, 3]),
        b"".join(
            bytes([_EVF_CODES[code]]) + at.to_bytes(3) + struct.pack(">B2H", 0, 16 * x + 20, 16 * y + 64)
            for at, code, x, y in clicks[1:]
        )
        + b"\x10"
        + ms.to_bytes(3),
        bytes(16),
    ]
    sizes = struct.pack(">6HIH", *map(len, parts))
    return b"*rmv" + struct.pack(">HI", 1, 28 + sum(map(len, parts))) + sizes + b"".join(parts)
