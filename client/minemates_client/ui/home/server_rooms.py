"""A dedicated server's public rooms, and opening one there."""

import asyncio
from collections.abc import Callable
from functools import partial

from pyglet.window import key

from minemates_client.net.invite import Invite
from minemates_client.net.link import list_rooms
from minemates_client.play.entry import Join, new_room
from minemates_client.ui.app import App
from minemates_client.ui.home.listings import draw_listing
from minemates_client.ui.kit.canvas import ROW, Canvas
from minemates_client.ui.kit.controls import Key
from minemates_client.ui.kit.dialog import Prompt
from minemates_client.ui.kit.layer import Screen
from minemates_client.ui.kit.widgets.buttons import Option, button_row
from minemates_client.ui.kit.widgets.screen_parts import heading, page
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_shared.errors import MinematesError
from minemates_shared.protocol.to_client import Listing, Reason
from minemates_shared.settings.mode import Mode

_REFRESH_S = 3


class ServerRooms(Screen):
    def __init__(self, app: App, server: Invite, password: str = "") -> None:
        self._app, self._server, self._password = app, server, password
        self.rooms: tuple[Listing, ...] | None = None
        self._fault = ""
        self._list = ScrollList("Rooms")
        self._stop: Callable[[], None] = lambda: None

    def wake(self) -> None:
        self._stop()
        self._fault = ""
        self._stop = self._app.background.run(self._keep_listing(), fail=self._failed)

    def close(self) -> None:
        self._stop()

    def draw(self, ui: Canvas) -> None:
        space = page(ui, 820, 620)
        heading(ui, space.top(44, 18), f"Rooms on {self._server}", self._app.back)
        options = [
            Option("Open a race", partial(self._open, Mode.RACE), True),
            Option("Open a co-op board", partial(self._open, Mode.COOP)),
        ]
        button_row(
            ui, space.bottom(ROW + 4, 18), [Option("Try again", self.wake, True)] if self._fault else options
        )
        if self._fault or not self.rooms:
            ui.panel(space.rest)
            empty = (
                "Asking the server for its rooms…"
                if self.rooms is None
                else "No public rooms yet. Open the first one."
            )
            ui.placeholder(space.rest, self._fault or empty)
            return
        for room, row in self._list.rows(ui, space.rest, self.rooms, 54, 8):
            entry = Join(self._server.to_room(room.code), server_password=self._password, from_list=True)
            draw_listing(ui, row, room, partial(self._app.enter, entry))

    def key(self, pressed: Key) -> bool:
        if pressed.symbol == key.ESCAPE:
            self._app.back()
        return pressed.symbol == key.ESCAPE

    async def _keep_listing(self) -> None:
        while True:
            rooms = await list_rooms(self._server, self._password)
            self._app.background.post(partial(setattr, self, "rooms", rooms))
            await asyncio.sleep(_REFRESH_S)

    def _failed(self, error: MinematesError) -> None:
        self._fault = str(error)
        if getattr(error, "reason", "") == Reason.SERVER_PASSWORD and self._app.screen is self:
            self._app.open(Prompt("Server password", str(error), self._retry, secret=True))

    def _retry(self, password: str) -> None:
        self._password = password
        self.wake()

    def _open(self, mode: Mode) -> None:
        room = new_room(mode, self._app.preferences.board_for(mode))
        self._app.enter(Join(self._server, room, server_password=self._password, from_list=True))
