import asyncio
import socket
import threading

import psutil
import pytest

from minemates_client.net.client import Client
from minemates_client.net.hosting import HostedGame, HostPlan
from minemates_shared.errors import MinematesError
from minemates_shared.formats.games.mines_file import read_record
from minemates_shared.protocol.to_client import Preparing, Reason, RecordFile, Refusal
from minemates_shared.protocol.to_server import PROTOCOL_VERSION, Export, Hello, NewRoom, Pause
from minemates_shared.settings.board import RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules
from tests.network import FIELD, heard, hosting, overhear, refusal_of

ADA = Hello(PROTOCOL_VERSION, "Ada", bytes(range(16)))
COOP = NewRoom(Rules(Mode.COOP), FIELD)


def start(game, folder, port=0, **plan):
    return HostedGame.start(HostPlan(game, port=port, **plan), ADA, folder)


def host_of(game):
    return Client(game.invite, ADA.name, token=ADA.token)


async def make_a_start(ada):
    ada.start()
    await ada.next_match()
    ada.reveal(1)
    ada.reveal(0)
    ada.flag(2)
    await ada.turn()


async def test_a_saved_game_continues_paused_with_its_guests_seats(tmp_path):
    game = await start(COOP, tmp_path, room_password="door")
    async with host_of(game) as ada, Client(game.invite, "Lin", room_password="door") as lin:
        await make_a_start(ada)
        await game.stop(saved=True)
        with pytest.raises(Refusal) as farewell:
            await lin.until(lambda: False)
        assert farewell.value.reason == Reason.SAVED
    again = await start(None, tmp_path)
    assert again.invite.room == game.invite.room
    async with host_of(again) as later, Client(again.invite, "", token=lin.token) as guest:
        assert (later.match.cells, later.match.status.lives, later.match.status.paused) == (
            ada.match.cells,
            2,
            True,
        )
        assert (later.session.is_host, guest.session.me.name, guest.match.you) == (True, "Lin", 1)
        assert "needs a password" in await refusal_of(Client(again.invite, "Sam"))
        await again.stop(saved=True)


async def test_an_exported_game_opens_elsewhere_down_to_marks_lives_and_time(tmp_path):
    game = await start(COOP, tmp_path / "here")
    async with host_of(game) as ada:
        await make_a_start(ada)
        events = overhear(ada)
        ada.send(Pause())
        ada.send(Export())
        record = read_record((await heard(ada, events, RecordFile)).data)
        await game.stop(saved=False)
    elsewhere = await start(record, tmp_path / "there")
    async with host_of(elsewhere) as later:
        assert (later.match.cells, later.match.status) == (ada.match.cells, ada.match.status)
        later.send(Pause(False))
        await later.turn()
        later.reveal(5)
        await later.turn()
        assert later.match.cells[5] == 1
        await elsewhere.stop(saved=False)


async def test_a_busy_port_is_swapped_for_a_free_one_unless_it_was_asked_for(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(MinematesError, match=f"Port {port} is in use"):
            await start(COOP, tmp_path, port, insist_on_port=True)
        game = await start(COOP, tmp_path, port)
    async with host_of(game) as ada:
        assert (game.invite.port != port, ada.session.is_host, ada.room.saving) == (True, True, True)
        await game.stop(saved=False)


async def test_one_window_owns_a_game_and_nobody_opens_another_room_in_it(tmp_path):
    with pytest.raises(MinematesError, match="can't be continued"):
        await start(None, tmp_path)
    game = await start(COOP, tmp_path)
    with pytest.raises(MinematesError, match="already open in another Minemates window"):
        await start(None, tmp_path)
    assert "player's own game" in await refusal_of(hosting(game.invite, FIELD))
    await game.stop(saved=False)


def test_stopping_in_the_middle_of_making_a_huge_board_leaves_nothing_behind(tmp_path):
    process = psutil.Process()
    children, threads = process.children(), set(threading.enumerate())

    async def host_and_stop():
        game = await start(NewRoom(Rules(Mode.RACE), RandomBoard(1000, 1000, 206_000)), tmp_path)
        async with host_of(game) as ada:
            events = overhear(ada)
            ada.start()
            await heard(ada, events, Preparing)
            assert process.children() != children
            await game.stop(saved=False)
        assert (process.children(), len(asyncio.all_tasks())) == (children, 1)

    asyncio.run(host_and_stop())
    for thread in set(threading.enumerate()) - threads:
        thread.join(5 if "waitpid" in thread.name else 0)  # asyncio's own, which has reported already
        assert not thread.is_alive()
    assert [file for file in process.open_files() if str(tmp_path) in file.path] == []
