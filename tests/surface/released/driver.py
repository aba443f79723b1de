"""Runs on the released code. It reads a Python expression on each line of its input, and prints its value.

Both are JSON. An expression may await. Today's tests must not import this module.
"""

import ast
import asyncio
import inspect
import json
import sys
from pathlib import Path

import msgspec
from minemates_client.invite import Invite
from minemates_client.link import list_rooms
from minemates_shared.formats.mines_file import read_record
from msgspec.structs import replace

import minemates_client
import minemates_client.api
import minemates_shared.api
from minemates_client.api import Client
from minemates_shared.errors import MinematesError
from minemates_shared.match import settings
from minemates_shared.match.replaying import restore
from minemates_shared.match.results import results_of
from minemates_shared.protocol import to_client, to_server

events = []


async def join(invite, name, **options):
    client = Client(invite, name, **options)
    client._link._hello = replace(client._link._hello, wants_records=True)  # as the window does
    client.listeners.append(lambda event, patch: events.append(event))
    names["client"] = await client.__aenter__()
    return str(client.invite)


async def heard(kind):
    await names["client"].until(lambda: any(isinstance(event, kind) for event in events))
    return next(event for event in reversed(events) if isinstance(event, kind))


def replayed(file):
    """The results that the released rules reach from a RecordFile."""
    return results_of(restore(read_record(file.data)))


async def rooms_of(server):
    return await list_rooms(Invite.parse(server))


names = {"asyncio": asyncio, "events": events, "heard": heard, "join": join, "read_record": read_record}
names |= {"replayed": replayed, "rooms_of": rooms_of}
for module in (settings, to_server, to_client, minemates_shared.api, minemates_client.api):
    names |= {name: value for name, value in vars(module).items() if not name.startswith("_")}


def plain(value):
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.asdict(value)
    return list(value)


async def main():
    assert Path(minemates_client.__file__).is_relative_to(Path.cwd()), "This is not the released code."
    while line := await asyncio.to_thread(sys.stdin.readline):
        try:
            value = eval(compile(json.loads(line), "<test>", "eval", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
            answer = {"value": await value if inspect.iscoroutine(value) else value}
        except MinematesError as error:
            answer = {"refusal": str(error)}
        print(json.dumps(answer, default=plain), flush=True)


asyncio.run(main())
