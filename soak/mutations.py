"""Messages that are nearly right."""

from random import Random
from typing import Any

import msgpack

from minemates_shared.match.record import Op
from minemates_shared.protocol import to_server as say
from minemates_shared.protocol.codec import encode
from minemates_shared.settings.board import CodedBoard, MapBoard, RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules

SMALL_BOARD = RandomBoard(9, 9, 10)
_BOARDS = (
    SMALL_BOARD,
    RandomBoard(16, 16, 40, True, seed="seed"),
    MapBoard(4, 4, b"\x81\x10", 1),
    CodedBoard("X"),
)
_NUMBERS = (0, 1, 2, 3, 5, 9, 16, 80, 255, -1, 1001, 2**31, 2**32 - 1, 2**32, 2**64 - 1, -(2**63))
_ODDITIES: tuple[object, ...] = (
    None,
    True,
    0.5,
    float("nan"),
    "",
    "\x1b[2J\n\u202e",
    "é" * 400,
    b"",
    bytes(16),
    [],
    [[[]]],
    {"a": 1},
)


def mutated_hello(random: Random) -> bytes:
    room = say.NewRoom(Rules(random.choice(list(Mode))), random.choice(_BOARDS))
    return _mutate(encode(say.Hello(say.PROTOCOL_VERSION, "Mutant", random.randbytes(16), room)), random)


def mutated_message(random: Random, match: int, move: int) -> bytes:
    """Given the match and the number of the next move, so that many get as far as the rules."""
    if random.random() < 0.5:
        return _mutate(encode(say.Move(match, move, Op(random.randrange(5)), random.randrange(81))), random)
    message = random.choice(
        (
            *(say.Ready(), say.Spectate(False), say.Watch(0), say.Assist(match), say.Say("hello")),
            *(say.MoveCursor(3, 4), say.Point(5), say.Start(), say.Start(True), say.Cancel()),
            *(say.Pause(False), say.End(match), say.ToLobby(), say.Export(), say.SetAccess(False, False)),
            *(say.Kick(1), say.Mute(0, False)),
            *(say.Configure(Rules(random.choice((Mode.COOP, Mode.RACE))), board) for board in _BOARDS),
        )
    )
    return _mutate(encode(message), random)


def _mutate(data: bytes, random: Random) -> bytes:
    at, kind = random.randrange(len(data)), random.random()
    if kind < 0.1:
        return data[:at] + random.randbytes(random.randrange(3)) + data[at + random.randrange(1, 4) :]
    if kind < 0.2:
        return data[:at] + bytes([data[at] ^ 1 << random.randrange(8)]) + data[at + 1 :]
    fields = msgpack.unpackb(data)
    _change_a_field(fields, random)
    return msgpack.packb(fields)


def _change_a_field(fields: list[Any], random: Random) -> None:
    at = random.randrange(len(fields) + 1)
    if at == len(fields):
        fields.append(random.choice(_ODDITIES))
    elif isinstance(fields[at], list) and random.random() < 0.9:
        _change_a_field(fields[at], random)
    else:
        same_kind = type(fields[at]) is int and random.random() < 0.85
        fields[at] = random.choice(
            [other for other in (_NUMBERS if same_kind else _ODDITIES) if other != fields[at]]
        )
