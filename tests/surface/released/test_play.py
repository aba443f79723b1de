"""A released client and today's play in one room, on each version's server."""

from contextlib import asynccontextmanager
from itertools import cycle

import pytest
from msgspec.structs import replace

from minemates_client.net.client import Client
from minemates_client.net.link import list_rooms
from minemates_client.net.session import now_ms
from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import is_open
from minemates_shared.engine.spec import BoardSpec
from minemates_shared.errors import MinematesError
from minemates_shared.formats.games.mines_file import read_record
from minemates_shared.generator.board_code import write_code
from minemates_shared.generator.generation import Recipe, generate
from minemates_shared.match.replaying import restore
from minemates_shared.match.results import results_of
from minemates_shared.match.state import Ending, Fate
from minemates_shared.protocol.to_client import RecordFile, Said
from minemates_shared.protocol.to_server import NewRoom, Say
from minemates_shared.settings.board import CodedBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules
from tests.network import address_of, eventually, heard, overhear, serving

RECIPE = Recipe(BoardSpec(9, 9, 10), bytes(16), 40)
CODE, LAYOUT = write_code(RECIPE), generate(RECIPE)
SAFE = [cell for cell in range(LAYOUT.grid.size) if not LAYOUT.is_mine(cell)]
SCORE_FIELDS = ("player", "cleared", "time_ms", "opened", "clicks", "hits")


@pytest.fixture(params=["today's server", "released server"])
async def server(request, release, tmp_path):
    if request.param == "released server":
        async with release.server(tmp_path / "data") as address:
            yield address
    else:
        async with serving(data=tmp_path / "data") as todays:
            yield address_of(todays)


def todays_client(invite, **options):
    client = Client(invite, "New", **options)
    client._link._hello = replace(client._link._hello, wants_records=True)  # as the window does
    return client


@asynccontextmanager
async def in_a_match(release, server, mode, host):
    """Gives the released client, today's, and all that today's hears."""
    async with release.client() as old:
        if host == "released":
            room = f"NewRoom(Rules(Mode.{mode.name}), CodedBoard({CODE!r}))"
            new = todays_client(await old.join(server, "Old", new_room=room))
        else:
            new = todays_client(server, new_room=NewRoom(Rules(mode), CodedBoard(CODE)))
        events = overhear(new)
        async with new:
            if host == "released":
                await old.run("client.start()")
            else:
                await old.join(new.invite, "Old")
                new.start()
            await new.next_match()
            await old.next_match()
            yield old, new, events


async def reveal(client, cell):
    if await client.turn():
        client.reveal(cell)
        await client.turn()


async def agreed_results(old, new, events):
    """Both were told the same, and each version's own rules get that again from the record."""
    await new.until(lambda: new.match.results)
    record = read_record((await heard(new, events, RecordFile)).data)
    ours = [new.match.results, results_of(restore(record))]
    theirs = [await old.results(), await old.run("replayed(await heard(RecordFile))")]
    tables = [[[getattr(score, name) for name in SCORE_FIELDS] for score in each.scores] for each in ours]
    tables += [[[score[name] for name in SCORE_FIELDS] for score in each["scores"]] for each in theirs]
    assert tables == [tables[0]] * 4
    assert (theirs[0]["code"], theirs[0]["winner"]) == (CODE, ours[0].winner)
    return ours[0]


@pytest.mark.parametrize("host", ["released", "today's"])
async def test_co_op(release, server, host):
    async with in_a_match(release, server, Mode.COOP, host) as (old, new, events):
        await old.reveal(RECIPE.start)
        await old.run(f"client.flag({LAYOUT.mines()[0]}), client.send(Say('Grüße'))")
        assert (await heard(new, events, Said)).text == "Grüße"
        new.send(Say("hello"))
        await old.run("client.until(lambda: any(getattr(each, 'text', '') == 'hello' for each in events))")
        assert await old.run("client.match.cells") == list(new.match.cells)
        movers = cycle([lambda cell: reveal(new, cell), old.reveal])
        for cell in SAFE:
            if not is_open(new.match.cells[cell]):
                await next(movers)(cell)
                await new.until(lambda cell=cell: is_open(new.match.cells[cell]))
        results = await agreed_results(old, new, events)
        assert results.ending is Ending.CLEARED and all(score.opened for score in results.scores)


async def test_a_race(release, server):
    async with in_a_match(release, server, Mode.RACE, "today's") as (old, new, events):
        await new.turn()
        board = Board(LAYOUT.grid, LAYOUT)
        board.reveal(RECIPE.start)
        *moves, last = [cell for cell in SAFE if board.reveal(cell).opened]
        for cell in moves:
            await old.reveal(cell)
            await reveal(new, cell)
        await old.run(f"client.reveal({last})")
        await old.run("client.until(lambda: not client.session.in_flight)")
        # Today's racer is timed by its own clock, so a move that arrives second could still be first.
        theirs = await old.run("client.match.you")
        await new.until(lambda: new.match.standings[theirs].fate is Fate.CLEARED)
        await eventually(lambda: new.match.clock_ms(now_ms()) > new.match.standings[theirs].time_ms)
        new.reveal(last)
        results = await agreed_results(old, new, events)
        assert [score.cleared for score in results.scores] == [True, True]
        assert results.scores[0].player == theirs


async def test_each_lists_the_rooms_and_reads_a_refusal(release, server):
    setup = NewRoom(Rules(Mode.RACE), CodedBoard(CODE), "Friday")
    async with todays_client(server, new_room=setup), release.client() as old:
        assert [room.name for room in await list_rooms(server)] == ["Friday"]
        assert [room["name"] for room in await old.run(f"rooms_of('{server}')")] == ["Friday"]
        with pytest.raises(MinematesError, match="no room with that code"):
            await old.join(server.to_room("BBBBBB"), "Old")
