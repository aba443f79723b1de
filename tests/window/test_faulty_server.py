"""A real window and a real client, against a server that says impossible things."""

import threading
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from minemates_client.api import Client
from minemates_shared.errors import MinematesError
from minemates_shared.protocol import to_client as heard
from minemates_shared.protocol.codec import encode
from tests.shared.protocol.conversation import RACE, changed, first


def race_with(kind, path, value):
    return [changed(message, path, value) if message is first(kind) else message for message in RACE]


SCRIPTS = {
    "Snapshot.you": race_with(heard.Snapshot, "you", 7),
    "Snapshot.owner": race_with(heard.Snapshot, "owner", 7),
    "Snapshot.board": race_with(heard.Snapshot, "board.mines", 6),
    "Snapshot.order": [message for message in RACE if not isinstance(message, heard.RoomState)],
    "Delta.cells": race_with(heard.Delta, "cells", [0, 999]),
    "Exploded.player": race_with(heard.Exploded, "player", 7),
    "Finished.winner": race_with(heard.Finished, "results.winner", 7),
    "Finished.scores": race_with(heard.Finished, "results.scores", ()),
}


class ScriptedServer:
    def __init__(self):
        self.script = []
        self._server = serve(self._say_it, "127.0.0.1", 0)
        self.invite = f"127.0.0.1:{self._server.socket.getsockname()[1]}/AK7M2X"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def _say_it(self, connection):
        with suppress(ConnectionClosed):
            connection.recv()
            for message in self.script:
                connection.send(encode(message))
            for _ in connection:
                pass

    def close(self):
        self._server.shutdown()


@pytest.fixture
def server():
    with closing(ScriptedServer()) as server:
        yield server


def test_the_window_names_the_fault_and_goes_on(open_game, server):
    ada = open_game()
    for field, server.script in SCRIPTS.items():
        ada.fill("invite", server.invite)
        ada.key("Return")
        ada.sees(f"({field})")
        ada.press("ok")
    server.script = RACE
    ada.fill("invite", server.invite)
    ada.key("Return")
    ada.until("mirror and mirror.results")


@pytest.mark.parametrize("field", SCRIPTS)
async def test_a_script_gets_an_error_that_it_can_catch(server, field):
    server.script = SCRIPTS[field]
    with pytest.raises(MinematesError, match=field):
        async with Client(server.invite, "Ada") as client:
            await client.until(lambda: False)
