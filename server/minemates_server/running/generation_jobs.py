"""Runs slow generation in child processes, which can be cancelled and don't hold the interpreter's lock."""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

from minemates_server.config.options import Options
from minemates_server.limits import over_limit
from minemates_shared.engine.layout import Layout
from minemates_shared.errors import NoBoardFound
from minemates_shared.generator.board_code import write_code
from minemates_shared.generator.generation import Recipe
from minemates_shared.protocol.to_client import Reason, Refusal

_IN_BACKGROUND: int = sum(
    getattr(subprocess, flag, 0) for flag in ("CREATE_NO_WINDOW", "BELOW_NORMAL_PRIORITY_CLASS")
)


class GenerationJobs:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._askers: list[str] = []  # an address for each job

    @property
    def running(self) -> int:
        return len(self._askers)

    async def generate(self, recipe: Recipe, address: str, progress: Callable[[int], None]) -> Layout:
        if self._askers.count(address) >= (share := self._options.max_generation_jobs_per_address):
            busy = "Other boards are being made for your address. Try again in a moment"
            raise over_limit(busy, "max_generation_jobs_per_address", share)
        if self.running >= (most := self._options.max_generation_jobs):
            busy = "The server is busy making other boards. Try again in a moment"
            raise over_limit(busy, "max_generation_jobs", most)
        self._askers.append(address)
        try:
            bits = await _run_worker(recipe, progress)
        except OSError as error:
            raise Refusal(Reason.FAULT, f"The server could not start making the board: {error}.") from None
        finally:
            self._askers.remove(address)
        return await asyncio.to_thread(Layout.unpack, recipe.spec.grid, bits)


async def _run_worker(recipe: Recipe, progress: Callable[[int], None]) -> bytes:
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "minemates_server.running.generation_worker"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        limit=2**20,
        creationflags=_IN_BACKGROUND,
    )
    assert worker.stdin and worker.stdout
    try:
        worker.stdin.write(write_code(recipe).encode() + b"\n")
        shown = -1
        async for line in worker.stdout:
            kind, _, text = line.decode().strip().partition(" ")
            if kind == "mines":
                return bytes.fromhex(text)
            if kind == "failed":
                raise NoBoardFound(text)
            if int(text) != shown:
                progress(shown := int(text))
        raise Refusal(Reason.FAULT, "Making the board failed on the server. Try a smaller one.")
    finally:
        with suppress(ProcessLookupError):
            worker.kill()
        worker.stdin.close()
        await worker.communicate()
