"""Plays very many moves through one socket, as fast as the server takes them."""

from benchmarks.raw_socket import RawSocket, frame
from minemates_shared.match.record import Op
from minemates_shared.protocol.codec import decode_from_server, encode
from minemates_shared.protocol.to_client import Delta
from minemates_shared.protocol.to_server import Move

LONG = 200_000
UNHURRIED = "--max-message-rate=1000000"
_AT_ONCE = 200


def play(link: RawSocket, cells: list[int]) -> bytes:
    """Reveals these cells, as the first moves of a room's first match. Returns the last delta."""
    data = b""
    for first in range(0, len(cells), _AT_ONCE):
        batch = list(enumerate(cells[first : first + _AT_ONCE], first + 1))
        link.socket.sendall(
            b"".join(frame(encode(Move(1, number, Op.REVEAL, cell))) for number, cell in batch)
        )
        for number, _ in batch:
            while not isinstance(delta := decode_from_server(data := link.next()), Delta):
                pass
            if delta.move != number or not delta.opened:
                raise RuntimeError(f"Move {number} opened nothing.")
    return data
