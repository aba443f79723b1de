"""The home screen: one click to a board or a lobby."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from minemates_client.net.invite import Invite
from minemates_client.play.entry import Host, Join, new_room
from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.app import App
from minemates_client.ui.home.listings import draw_listing
from minemates_client.ui.kit.canvas import GAP, LARGE, ROW, SMALL, TITLE, Canvas
from minemates_client.ui.kit.drawing import art
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.layer import Screen
from minemates_client.ui.kit.widgets.buttons import button, link
from minemates_client.ui.kit.widgets.screen_parts import page
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_client.ui.kit.widgets.text_field import TextField
from minemates_shared.errors import MinematesError
from minemates_shared.settings.board import BoardSource, describe
from minemates_shared.settings.mode import Mode

if TYPE_CHECKING:
    from minemates_client.net.lan.discovery import Found
    from minemates_client.store.saves import SavedGame

_CARDS = (
    (Mode.RACE, "Race a friend", "Same board, same opening.\nFastest wins.", "Host"),
    (Mode.COOP, "Clear it together", "One board, shared lives,\neveryone’s cursor.", "Host"),
    (Mode.SOLO, "Play solo", "Classic or no-guess.", "Play"),
)


class Home(Screen):
    """What it opens is imported at the click, to keep it out of the game's start."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.found: list[Found] = []
        self.saves: list[SavedGame] = []
        self._best_ms: int | None = None
        self._searching = True
        self._stop_searching: Callable[[], None] | None = None
        self._list = ScrollList("Games")
        self._invite = TextField("Invite", limit=300, on_enter=self._join, on_change=self._forgive)
        self._fault = ""

    def wake(self) -> None:
        from minemates_client.net.lan.discovery import discovery_enabled, watch_network

        background = self._app.background
        self._searching = discovery_enabled()
        if self._stop_searching is None:
            found = watch_network(lambda games: background.post(partial(setattr, self, "found", games)))
            self._stop_searching = background.run(found)
        self._refresh()

    def close(self) -> None:
        if self._stop_searching is not None:
            self._stop_searching()

    def draw(self, ui: Canvas) -> None:
        space = page(ui, tallest=566)
        self._draw_header(ui, space.top(54, 24))
        cards = space.top(192, 22).columns(3, 16)
        for card, rect in zip(_CARDS, cards, strict=True):
            self._draw_card(ui, rect, *card)
        ui.caption(space.top(18, 8), "Games on your network")
        side = space.right(cards[0].w, 16)
        self._draw_joining(ui, space.rest)
        self._draw_side(ui, side)

    def _draw_header(self, ui: Canvas, rect: Rect) -> None:
        space = Space(rect)
        ui.paint.picture(space.left(rect.h, 16), art.logo)
        ui.label(space.left(260), "Minemates", size=TITLE + 4, bold=True)
        link(ui, space.rest.inset(0, 11), f"Playing as {self._app.name}", self._rename, Align.RIGHT, "Name")

    def _draw_card(self, ui: Canvas, rect: Rect, mode: Mode, title: str, text: str, verb: str) -> None:
        board = self._app.preferences.board_for(mode)
        space = Space(ui.panel(rect, 20))
        if mode is Mode.RACE and not ui.palette.bevelled:
            ui.paint.box(rect, ui.palette.accent, 12, 2)
        if mode is Mode.SOLO and self._best_ms is not None:
            text += f"\nYour best: {wording.clock(self._best_ms, 2)}"
        ui.label(space.top(26, 6), title, size=LARGE, bold=True)
        ui.paragraph(space.top(40), text)
        go = Space(space.bottom(ROW, 8)).left(132)
        button(
            ui, go, verb, lambda: self._app.enter(Host(new_room(mode, board))), mode is Mode.RACE, name=title
        )
        label = f"{wording.board_title(describe(board, mode))} ▾"
        link(
            ui,
            space.bottom(26).inset(-8, 0),
            label,
            partial(self._choose, mode, verb),
            name=f"Board for {mode.label}",
        )

    def _draw_joining(self, ui: Canvas, rect: Rect) -> None:
        space = Space(rect)
        row = Space(space.bottom(42, GAP))
        if self._fault:
            ui.label(space.bottom(16, 6), f"⚠ {self._fault}", ui.palette.bad, SMALL)
        if not self.found:
            ui.panel(space.rest)
            looking = "Looking for games nearby. When a friend hosts one, it appears here."
            ui.placeholder(
                space.rest,
                looking if self._searching else "Finding games is switched off. Paste an invite below.",
            )
        for game, place in self._list.rows(ui, space.rest, self.found, 50, 8):
            draw_listing(ui, place, game.listing, partial(self._app.enter, Join(game.invite)))
        rooms, join = row.right(84, GAP), row.right(76, GAP)
        self._invite.draw(ui, row.rest, "Paste an invite or an address", wrong=bool(self._fault))
        button(ui, join, "Join", self._join)
        button(ui, rooms, "Rooms", self._browse)

    def _draw_side(self, ui: Canvas, rect: Rect) -> None:
        space = Space(rect)
        height = (rect.h + 8) / 5 - 8
        first, note = Space(space.top(height, 8)), self.saves[0].note if self.saves else None
        more = first.right(44, 8) if self.saves else None
        if note is None:
            button(ui, first.rest, "No game to continue", None)
        else:
            label = (
                f"Continue: {note.title}, {wording.clock(note.clock_ms, 0)}"
                if note.hosted
                else f"Rejoin {note.title}"
            )
            button(ui, first.rest, label, self._continue, name="Continue")
        if more:
            button(ui, more, "•••", self._list_saves, name="Saved games")
        button(ui, space.top(height, 8), "Replays and best times", self._history)
        button(ui, space.top(height, 8), "Open a map or a board code", self._open)
        button(ui, space.top(height, 8), "How to play", self._rules)
        button(ui, space.top(height), "Settings", self._settings)

    def _refresh(self) -> None:
        app = self._app

        async def read() -> None:
            import asyncio

            async with app.background.one_room_at_a_time:  # the game just left may still be saving
                await asyncio.to_thread(self._read_files)

        app.background.run(read(), lambda _: None, lambda error: app.toast(str(error)))

    def _read_files(self) -> None:
        from minemates_client.store.history_rows import LevelKey
        from minemates_client.store.saves import saved_games

        self.saves = saved_games()
        board = describe(self._app.preferences.solo_board, Mode.SOLO)
        self._best_ms = self._app.history.best_time(LevelKey.of(board))

    def _typed_invite(self) -> Invite | None:
        if not self._invite.value.strip():
            self._fault = "Paste the invite that the host sent you, or a server’s address."
        else:
            try:
                return Invite.parse(self._invite.value)
            except MinematesError as error:
                self._fault = str(error)
        self._app.window.ui.router.set_focus(self._invite.name)
        return None

    def _forgive(self) -> None:
        self._fault = ""

    def _join(self) -> None:
        if invite := self._typed_invite():
            self._app.enter(Join(invite))

    def _browse(self) -> None:
        from minemates_client.ui.home.server_rooms import ServerRooms

        if invite := self._typed_invite():
            self._app.push(ServerRooms(self._app, invite.to_room("")))

    def _choose(self, mode: Mode, verb: str) -> None:
        from minemates_client.ui.pickers.board_picker import BoardPicker

        self._app.open(
            BoardPicker(self._app, self._app.preferences.board_for(mode), [(verb, mode)], self._play)
        )

    def _open(self) -> None:
        from minemates_client.ui.pickers.board_picker import BoardPicker
        from minemates_client.ui.pickers.game_files import WAYS_TO_PLAY

        app = self._app
        app.open(BoardPicker(app, app.preferences.solo_board, WAYS_TO_PLAY, self._play, app.open_path))

    def _play(self, mode: Mode, board: BoardSource) -> None:
        self._app.enter(Host(new_room(mode, board)))

    def _continue(self) -> None:
        from minemates_client.ui.home.saved_games import continue_game

        continue_game(self._app, self.saves[0])

    def _list_saves(self) -> None:
        from minemates_client.ui.home.saved_games import SavedGames

        self._app.open(SavedGames(self._app, self.saves, self._refresh))

    def _history(self) -> None:
        from minemates_client.ui.history.screen import HistoryScreen

        self._app.push(HistoryScreen(self._app))

    def _rules(self) -> None:
        from minemates_client.ui.settings.welcome import RulesCard

        self._app.open(RulesCard())

    def _rename(self) -> None:
        from minemates_client.ui.settings.welcome import NameDialog

        self._app.open(NameDialog(self._app))

    def _settings(self) -> None:
        from minemates_client.ui.settings.dialog import SettingsDialog

        self._app.open(SettingsDialog(self._app))
