"""The real server, with a timer on its event loop that asks to run every millisecond.

For each line on standard input, it prints the longest gap between two runs since the last line, in seconds.
"""

import asyncio
import sys
import threading
import time

from minemates_server.cli import main
from minemates_server.server import GameServer

gaps = [0.0]


def beat(last: float) -> None:
    now = time.perf_counter()
    gaps.append(now - last)
    asyncio.get_running_loop().call_later(0.001, beat, now)


def answer() -> None:
    for _ in sys.stdin:
        print(max(gaps, default=0), flush=True)
        gaps.clear()


async def start_and_watch(server: GameServer, start=GameServer.start) -> None:
    await start(server)
    beat(time.perf_counter())


if __name__ == "__main__":
    GameServer.start = start_and_watch
    threading.Thread(target=answer, daemon=True).start()
    main()
