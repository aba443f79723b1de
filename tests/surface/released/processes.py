"""The released version, taken from git history and run in child processes."""

import asyncio
import io
import json
import os
import subprocess
import sys
import zipfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from minemates_client.net.invite import Invite
from minemates_shared.errors import MinematesError
from tests.needs import unavailable

COMMIT = "538f11a"
_PARTS = ("shared", "server", "client")


class Release:
    def __init__(self, folder):
        self._folder = folder
        command = ["git", "archive", "--format=zip", COMMIT, *_PARTS]
        try:
            archive = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            unavailable(f"The released commit, {COMMIT}, needs git and a clone with its whole history.")
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)

    @asynccontextmanager
    async def server(self, data, *options):
        """Gives its address."""
        flags = ("--host=127.0.0.1", "--port=0", f"--data={data}", *options)
        async with self._python("-m", "minemates_server", *flags) as process:
            yield Invite.parse((await process.stdout.readline()).decode().split()[-1])

    @asynccontextmanager
    async def client(self):
        async with self._python(str(Path(__file__).with_name("driver.py"))) as process:
            yield ReleasedClient(process)

    @asynccontextmanager
    async def _python(self, *arguments):
        path = os.pathsep.join(str(self._folder / part) for part in _PARTS)
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            *arguments,
            cwd=self._folder,
            env={**os.environ, "PYTHONPATH": path, "MINEMATES_DISCOVERY": "off"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            limit=2**24,
        )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


class ReleasedClient:
    def __init__(self, process):
        self._process = process

    async def run(self, expression):
        """The value of an expression on the released code, with each struct as a dict.

        It may use the public API, every message's class, the functions in driver.py, and after `join` the
        names `client` and `events`. A MinematesError there is raised here.
        """
        self._process.stdin.write(json.dumps(expression).encode() + b"\n")
        async with asyncio.timeout(60):
            line = await self._process.stdout.readline()
        assert line, f"The released client crashed on {expression}. Its traceback is in the captured output."
        answer = json.loads(line)
        if "refusal" in answer:
            raise MinematesError(answer["refusal"])
        return answer["value"]

    async def join(self, invite, name, *, new_room="None"):
        """`new_room` is an expression. Returns the room's invite."""
        return Invite.parse(await self.run(f"join({str(invite)!r}, {name!r}, new_room={new_room})"))

    async def next_match(self):
        await self.run("bool(await client.next_match())")

    async def reveal(self, cell):
        """Waits for its turn, and for the server's answer."""
        await self.run(f"await client.turn() and client.reveal({cell}) and await client.turn()")

    async def results(self):
        return await self.run("await client.until(lambda: client.match.results) or client.match.results")
