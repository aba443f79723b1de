"""Generates one board in a process of its own.

It prints lines of `progress N`, then `mines HEX` or `failed TEXT`.
"""

import os
import sys

from minemates_shared.errors import NoBoardFound
from minemates_shared.generator.board_code import read_code
from minemates_shared.generator.generation import generate


def _tell(kind: str, text: str) -> None:
    sys.stdout.buffer.write(f"{kind} {text}\n".encode())
    sys.stdout.buffer.flush()


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # games that are being played come first
    # The code holds the secret seed, so it is not passed on the command line.
    recipe = read_code(sys.stdin.readline())
    try:
        layout = generate(recipe, lambda fraction: _tell("progress", str(int(100 * fraction))))
    except NoBoardFound as error:
        _tell("failed", " ".join(str(error).split()))
    else:
        _tell("mines", layout.pack().hex())


if __name__ == "__main__":
    main()
