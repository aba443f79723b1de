"""The child process of a BotProcess. It ends when its standard input does, however the window went."""

import asyncio
import sys
from contextlib import suppress

import msgspec

from minemates_client.bots.bot import Bot, is_dismissal
from minemates_client.bots.bot_process import BotRequest
from minemates_client.language import load_language
from minemates_client.net.client import Client
from minemates_shared.errors import MinematesError
from minemates_shared.text import printable
from minemates_shared.words import _


async def _serve() -> None:
    requests = sys.stdin.buffer
    bots: set[asyncio.Task[None]] = set()
    joining = asyncio.Lock()
    while line := await asyncio.to_thread(requests.readline):
        bot = asyncio.create_task(_play(msgspec.json.decode(line, type=BotRequest), joining))
        bots.add(bot)
        bot.add_done_callback(bots.discard)


async def _play(request: BotRequest, joining: asyncio.Lock) -> None:
    client = Client(
        request.invite,
        request.name,
        bot=request.skill.value,
        token=request.token,
        sponsor=request.sponsor,
        instant=True,
    )
    try:
        async with joining:  # they take their seats in the order that they were added
            await client.__aenter__()
        await Bot(client, request.skill).run()
    except MinematesError as error:
        if not is_dismissal(error):
            trouble = _("{name} can't play. {why}", name=request.name, why=error)
            with suppress(OSError):
                output = sys.stdout.buffer
                output.write(printable(trouble).encode() + b"\n")
                output.flush()
    finally:
        await client.disconnect()  # and not Leave, which would give up the seat


if __name__ == "__main__":
    load_language()
    asyncio.run(_serve())
