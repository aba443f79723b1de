"""A real `minemates-server` on loopback, which can be killed and started again."""

import asyncio
import os
import random
import socket
import subprocess
import sys
import urllib.request
from contextlib import suppress
from pathlib import Path
from typing import Self

from prometheus_client.parser import text_string_to_metric_families

from minemates_client.net.invite import Invite

_START_S = 60


def free_port() -> int:
    """Below the range that the system hands out, so that no client takes it while its server is down."""
    while True:
        port = random.SystemRandom().randrange(10_000, 27_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def fetch(url: str) -> str:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30) as answer:
        return str(answer.read().decode())


class ServerProcess:
    """Its data and its log go in `folder`. Other options are given as keywords."""

    def __init__(self, folder: Path, **options: object) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.address = Invite("127.0.0.1", free_port())
        self._log = folder / "server.log"
        self._options = {"host": "127.0.0.1", "port": self.address.port, "data": folder / "data", **options}

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    @property
    def log(self) -> str:
        return self._log.read_text(errors="replace")

    async def spawn(self) -> None:
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in self._options.items()]
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "minemates_server", *flags),
                stdout=subprocess.PIPE,
                stderr=log,
                env={**os.environ, "MINEMATES_DISCOVERY": "off"},
            )

    async def start(self) -> None:
        await self.spawn()
        assert self.process.stdout is not None
        async with asyncio.timeout(_START_S):
            self.greeting = (await self.process.stdout.readline()).decode().strip()
            if not self.greeting:
                raise RuntimeError(f"The server did not start: {self.log}")
            if "metrics_port" in self._options:
                self._metrics_url = (await self.process.stdout.readline()).decode().split()[-1]

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    async def metrics(self) -> dict[str, float]:
        """A label's value is joined to the name: `minemates_refusals_total:malformed`."""
        families = text_string_to_metric_families(await asyncio.to_thread(fetch, self._metrics_url))
        samples = (sample for family in families for sample in family.samples)
        return {":".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}
