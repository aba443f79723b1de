"""The `minemates-server` command."""

import asyncio
import signal
from pathlib import Path

import click

from minemates_server.options import Options
from minemates_server.server import GameServer
from minemates_shared.errors import MinematesError


@click.command()
@click.option("--host")
@click.option("--port", default=27464)
@click.option("--data", type=Path)
@click.option("--password", default="")
def main(host: str | None, port: int, data: Path | None, password: str) -> None:
    try:
        asyncio.run(_serve(Options(host=host, port=port, data=data, password=password)))
    except MinematesError as error:
        raise SystemExit(str(error)) from None


async def _serve(options: Options) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with GameServer(options) as server:
        print(f"Listening on {options.host or 'every address'}, port {server.port}", flush=True)
        await stop.wait()
