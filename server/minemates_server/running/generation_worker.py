"""Generates one board in a process of its own.

It reads a line with a board code, then 1 if the board must be worth racing or else 0. It prints lines of
`progress N`, then `board CODE HEX` or `failed PHRASE`, with the phrase as JSON.
"""

import os
import sys

import msgspec

from minemates_shared.errors import NoBoardFound
from minemates_shared.generator.board_code import read_code
from minemates_shared.settings.prepared_board import BoardRequest, prepare


def _tell(kind: str, text: str) -> None:
    sys.stdout.buffer.write(f"{kind} {text}\n".encode())
    sys.stdout.buffer.flush()


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # games that are being played come first
    # The code holds the secret seed, so it is not passed on the command line.
    code, worth_racing = sys.stdin.readline().split()
    request = BoardRequest(read_code(code), worth_racing == "1")
    try:
        board = prepare(request, lambda fraction: _tell("progress", str(int(100 * fraction))))
    except NoBoardFound as error:
        _tell("failed", msgspec.json.encode(error.phrase).decode())
    else:
        _tell("board", f"{board.code} {board.layout.pack().hex()}")


if __name__ == "__main__":
    main()
