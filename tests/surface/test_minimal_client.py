"""The protocol page is enough to play by."""

import ast
import sys
from pathlib import Path

import pytest

from tests.network import serving
from tests.surface import minimal_client
from tests.surface.minimal_client import (
    BEFORE_FIRST_REVEAL,
    CHORD,
    COOP,
    COUNTDOWN,
    COVERED,
    FIRST_FLAG,
    FLAG,
    PLAYING,
    RACE,
    REVEAL,
    START,
    MinimalClient,
    RefusedError,
    map_source,
)

# A wall of mines with a gap on the top edge: the left opens at once, and the right only through the gap.
WIDTH, HEIGHT, WALL = 120, 60, 60
MINES = [y * WIDTH + WALL for y in range(1, HEIGHT)]
LEFT, BESIDE_GAP, GAP, RIGHT = 0, WALL - 1, WALL, WIDTH - 1
HALF = WALL * HEIGHT
SAFE = WIDTH * HEIGHT - len(MINES)


@pytest.fixture
async def pair():
    async with serving() as server:
        clients = [MinimalClient(f"ws://127.0.0.1:{server.port}", name) for name in ("Ada", "Bo")]
        yield clients
        for client in clients:
            if client.room:
                await client.socket.close()


async def begin(ada, bo, mode, start=None):
    await ada.join("new", [[mode], map_source(WIDTH, HEIGHT, MINES, start)])
    await bo.join(ada.room.lower())
    await ada.send(START)
    for client in (ada, bo):
        await client.until(lambda client=client: client.match)


def count_open(client):
    return sum(value <= 8 for value in client.cells)


async def test_a_coop_game(pair):
    ada, bo = pair
    await begin(ada, bo, COOP)
    assert (ada.status[0], ada.you, bo.you, count_open(bo)) == (BEFORE_FIRST_REVEAL, 0, 1, 0)

    await ada.move(REVEAL, LEFT)
    await ada.settle()
    await bo.until(lambda: bo.status[0] == PLAYING and count_open(bo))
    assert bo.delta_forms == {bytes: 1}
    assert count_open(bo) == bo.standings[0][5] == HALF
    assert bo.cells[BESIDE_GAP::WIDTH][:3] == bytes([1, 2, 3])

    # The flag arrives but its answer is never read, and the chord that trusts it is lost.
    await bo.move(FLAG, MINES[0])
    bo.plan(CHORD, BESIDE_GAP)
    await ada.until(lambda: ada.cells[MINES[0]] == FIRST_FLAG + 1)
    bo.socket.transport.abort()
    await bo.reconnect()
    await bo.settle()
    await ada.until(lambda: ada.cells[GAP] == 1)
    assert (bo.member, bo.you, bo.confirmed) == (1, 1, 2)
    assert ada.cells == bo.cells

    await bo.move(REVEAL, RIGHT)
    for client in pair:
        await client.until(lambda client=client: client.results)
        ending, _, bbbv, code, winner, scores, timeline = client.results[:7]
        assert (ending, bbbv, code, winner, timeline[-1][1]) == (0, 3, "", None, 100)
        assert [(score[0], score[3], score[5]) for score in scores] == [(0, HALF, 1), (1, SAFE - HALF, 3)]
        assert count_open(client) == SAFE


async def test_a_race(pair):
    ada, bo = pair
    await begin(ada, bo, RACE, start=LEFT)
    assert (ada.status[0], ada.cells) == (COUNTDOWN, None)
    assert ada.status[1] < 0
    for client in pair:
        await client.until(lambda client=client: client.status[0] == PLAYING and client.cells)
        assert count_open(client) == HALF

    await bo.move(FLAG, MINES[0])
    bo.plan(CHORD, BESIDE_GAP)
    bo.plan(REVEAL, RIGHT)
    bo.socket.transport.abort()
    await bo.reconnect()
    await bo.settle()
    assert bo.delta_forms[bytes] == 1
    assert count_open(bo) == SAFE

    await ada.until(lambda: ada.standings[1][3] == 1)
    assert ada.standings[1][4] == 100
    assert (count_open(ada), ada.cells[MINES[0]], ada.delta_forms) == (HALF, COVERED, {})
    await ada.move(REVEAL, RIGHT)
    await ada.move(REVEAL, GAP)
    for client in pair:
        await client.until(lambda client=client: client.results)
        ending, _, _, _, winner, scores = client.results[:6]
        assert (ending, winner) == (0, 1)
        assert [(score[0], score[1], score[5]) for score in scores] == [(1, True, 3), (0, True, 2)]


async def test_a_refusal_names_its_reason(pair):
    with pytest.raises(RefusedError) as caught:
        await pair[0].join("AAAAAA")
    assert caught.value.args[0] == "no_room"


def test_it_needs_only_websockets_and_msgpack():
    nodes = list(ast.walk(ast.parse(Path(minimal_client.__file__).read_bytes())))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.split(".")[0] for name in names} - sys.stdlib_module_names == {"websockets", "msgpack"}
