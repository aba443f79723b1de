"""Being in a room: takes its events, and shows the lobby, the game or the results."""

import time
from collections.abc import Callable
from functools import partial

from pyglet.window import key

from minemates_client.net.events import Closed, Event
from minemates_client.play.entry import Continue, Join, RoomEntry
from minemates_client.play.room_connection import RoomConnection
from minemates_client.presentation.synthesis import Sound
from minemates_client.ui.app import App
from minemates_client.ui.kit.canvas import Canvas
from minemates_client.ui.kit.controls import Key
from minemates_client.ui.kit.drawing.theme import faded
from minemates_client.ui.kit.layer import Layer, Screen
from minemates_client.ui.kit.widgets.screen_parts import waiting
from minemates_client.ui.pickers.game_files import save_record
from minemates_client.ui.room.common.chat import LineKind
from minemates_client.ui.room.common.host_actions import Seat
from minemates_client.ui.room.game.page import Game
from minemates_client.ui.room.lobby.page import Lobby
from minemates_client.ui.room.refusals import explain_closing, explain_notice
from minemates_client.ui.room.results.page import ResultsPage
from minemates_shared.engine.patch import Patch
from minemates_shared.formats.games.mines_file import read_record
from minemates_shared.protocol import to_client as heard
from minemates_shared.protocol.to_server import Cancel, Start
from minemates_shared.settings.board import MapBoard
from minemates_shared.text import printable

_BLINK_S = 0.3


class RoomScreen(Screen):
    def __init__(self, app: App, entry: RoomEntry) -> None:
        self._app = app
        self.seat = Seat(app, RoomConnection(entry, app.name, app.background, self._on_event))
        self.lobby = Lobby(self.seat)
        self.game: Game | None = None
        self.results: ResultsPage | None = None
        self._known: heard.RoomState | None = None
        self._percent: int | None = None
        self._preparing_since: float | None = None

    @property
    def page(self) -> Layer | None:
        session = self.seat.session
        if self.game is not None:
            return self.results if self.results is not None and self.game.results_are_due else self.game
        in_lobby = session.room is not None and session.room.match is None and not session.room.private
        return self.lobby if in_lobby else None

    @property
    def shows_a_board(self) -> bool:
        return self.game is not None and self.page is self.game

    @property
    def _preparing_shows(self) -> bool:
        """A wait that is over in a blink neither flashes up nor takes the player's clicks."""
        return self._preparing_since is not None and time.perf_counter() - self._preparing_since > _BLINK_S

    def wake(self) -> None:
        self._app.sounds  # noqa: B018 (they take a moment to load)

    def draw(self, ui: Canvas) -> None:
        seat, page = self.seat, self.page
        session, preparing = seat.session, self._preparing_shows
        if session.room is not None and seat.room.preparing and not preparing:
            ui.redraw_in(_BLINK_S / 3)
        covered = page is None or preparing or not session.online
        ui.live, live = ui.live and not covered, ui.live
        if page is not None:
            page.draw(ui)
        ui.live = live
        if not covered:
            return
        ui.router.begin_layer()
        ui.paint.box(ui.area, faded(ui.palette.background, 0.6))
        if session.room is not None and not session.online:
            detail = f"{session.trouble}\nYour seat is kept, and the game keeps trying."
            waiting(ui, "Reconnecting…", detail, cancel=self._app.go_home)
        elif preparing:
            detail = "Finding one that needs no guess." if seat.room.board.no_guess else ""
            waiting(ui, "Making the board…", detail, self._percent, self._cancel if session.is_host else None)
        else:
            waiting(ui, _waiting_for(seat.connection.entry), cancel=self._app.go_home)

    def key(self, pressed: Key) -> bool:
        page, session = self.page, self.seat.session
        router = self._app.window.ui.router
        if pressed.symbol == key.ESCAPE and router.focus == self.seat.chat.field.name:
            router.set_focus("")
            return True
        if page is not None and session.online and not self._preparing_shows:
            return page.key(pressed)
        if pressed.symbol == key.ESCAPE and page is None:
            self._app.go_home()
        elif pressed.symbol == key.ESCAPE and session.online and session.is_host:
            self._cancel()
        return pressed.symbol == key.ESCAPE

    def lose_focus(self) -> None:
        if self.game is not None:
            self.game.playing.gestures.lose_focus()

    def take_map(self, board: MapBoard) -> bool:
        seat = self.seat
        if self.page is not self.lobby or not seat.session.is_host:
            return False
        seat.set_board(board)
        return True

    def before_leaving(self, leave: Callable[[], object], *, for_another: bool) -> None:
        self.seat.before_leaving(leave, for_another=for_another)

    def close(self) -> None:
        self.seat.connection.close()

    def _cancel(self) -> None:
        if self.game is None and self.seat.room.private:
            self._app.go_home()
        else:
            self.seat.session.send(Cancel())

    def _on_event(self, event: Event, patch: Patch) -> None:
        self._follow_match()
        match event:
            case Closed():
                explain_closing(self.seat, event.error)
            case heard.RoomState():
                self._room_changed(event)
            case heard.Preparing():
                self._percent = event.percent
            case heard.Notice():
                explain_notice(self.seat, event.reason, printable(event.text), stranded=self.page is None)
            case heard.Said():
                self._said(event)
            case heard.RecordFile() if event.exported:
                if path := self.seat.export_path:
                    self._app.background.compute(
                        partial(read_record, event.data), partial(save_record, self._app, path)
                    )
            case heard.RecordFile() if self.results is not None:
                self.results.study(event)
            case heard.Finished() if self.game is not None and self.results is None:
                self.seat.withdraw_questions()
                self.results = ResultsPage(self.seat, self.game)
        if self.game is not None:
            self.game.on_event(event, patch)

    def _follow_match(self) -> None:
        mirror, old = self.seat.session.mirror, self.game
        if mirror is (old.mirror if old else None):
            return
        self.results = None
        self.seat.chat.forget_news()
        self.game = None if mirror is None else Game(self.seat, mirror, old)
        if not self.seat.room.private:
            self._app.return_to(self)
        if mirror is not None and mirror.racing and not mirror.over:
            self._app.close_dialogs()
        # The rest of a sentence must not turn into shortcuts and moves.
        chat = self.seat.chat
        self._app.window.ui.router.set_focus(chat.field.name if chat.is_being_typed else "")

    def _room_changed(self, room: heard.RoomState) -> None:
        before, self._known = self._known, room
        if room.preparing:
            self._preparing_since = self._preparing_since or time.perf_counter()
        else:
            self._percent = self._preparing_since = None
        if before is None:
            if room.private and room.match is None:
                self.seat.session.send(Start())
            return
        was = {member.id: member for member in before.members}
        for member in room.members:
            old = was.pop(member.id, None)
            if old is None:
                self._tell(f"{member.name} joined", member.colour)
                self._app.sounds.play(Sound.CHIME)
            elif old.online != member.online and member.id != self.seat.session.member_id:
                self._tell(f"{member.name} {'is back' if member.online else 'went offline'}", member.colour)
            if member.id == room.host != before.host:
                self._tell(f"{member.name} is now the host", member.colour)
        for member in was.values():
            self._tell(f"{member.name} left", member.colour)

    def _said(self, said: heard.Said) -> None:
        member = self.seat.session.member(said.member)
        if member is None:
            return
        self._tell(f"{member.name}: {printable(said.text)}", member.colour, LineKind.SPEECH)
        if member.id != self.seat.session.member_id:
            self._app.sounds.play(Sound.CHIME)

    def _tell(self, text: str, colour: int, tone: LineKind = LineKind.NEWS) -> None:
        """In the chat, and as a toast where that is out of sight."""
        self.seat.chat.add(text, tone, colour)
        if (self.results is not None and self.page is self.results) or self._app.screen is not self:
            self._app.toast(text)


def _waiting_for(entry: RoomEntry) -> str:
    if isinstance(entry, Join):
        return f"Connecting to {entry.invite.host}…"
    if isinstance(entry, Continue):
        return "Opening the saved game…" if entry.note.hosted else f"Connecting to {entry.note.invite.host}…"
    return "Starting the game…"
