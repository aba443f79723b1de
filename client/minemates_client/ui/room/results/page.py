"""After a match: who did what, the chart, the finished board, and what to play next."""

from collections.abc import Callable
from functools import partial

from pyglet.window import key

from minemates_client.play.post_game import PostGame, verdict
from minemates_client.play.room_connection import RoomConnection
from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.board.standings import series_score
from minemates_client.ui.kit.canvas import BODY, ROW, SMALL, TITLE, Canvas
from minemates_client.ui.kit.controls import Key
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.layer import Layer
from minemates_client.ui.kit.widgets.buttons import Callback, Option, button_row, link, row_button
from minemates_client.ui.kit.widgets.screen_parts import content_area
from minemates_client.ui.room.common.chat import Chat
from minemates_client.ui.room.common.host_actions import HostActions
from minemates_client.ui.room.game.play_area import PlayArea
from minemates_client.ui.room.results.headline import headline
from minemates_client.ui.room.results.progress_chart import draw_progress
from minemates_client.ui.room.results.score_table import ScoreTable
from minemates_client.ui.shell.popups import Popups
from minemates_shared.match.record import Record
from minemates_shared.match.results import Results
from minemates_shared.protocol.to_server import Ready, Spectate, ToLobby
from minemates_shared.words import _


class ResultsPage(Layer):
    def __init__(
        self,
        area: PlayArea,
        connection: RoomConnection,
        host: HostActions,
        chat: Chat,
        popups: Popups,
        *,
        watch: Callable[[Record], object],
        leave: Callback,
        show_board: Callback,
    ) -> None:
        mirror = area.mirror
        assert mirror.results is not None
        self.results: Results = mirror.results
        self.post_game: PostGame | None = None
        self._area, self._mirror, self._ghost = area, mirror, connection.ghost
        self._connection, self._session, self._host = connection, connection.session, host
        self._chat, self._popups = chat, popups
        self._watch, self._leave, self._show_board = watch, leave, show_board
        self._table = ScoreTable(mirror, mirror.results, connection.ghost)

    def take_post_game(self, found: PostGame) -> None:
        self.post_game = found
        self._area.missed_move = found.review.safe_move if found.review else None
        if found.trouble:
            self._popups.toast(found.trouble)

    def draw(self, ui: Canvas) -> None:
        mirror, room, space = self._mirror, self._connection.room, content_area(ui, 1100)
        ui.label(space.top(40), headline(mirror, self.results, self._ghost), size=TITLE, bold=True)
        ui.note(space.top(22, 10), self._subtitle())
        if self.post_game and self.post_game.review:
            text = verdict(self.post_game.review)
            ui.paragraph(
                space.top(ui.paint.paragraph_height(text, space.rest.w, BODY), 10), text, ui.palette.text
            )
        footer = space.bottom(ROW + 4, 12)
        chat_row = None if room.private else Space(space.bottom(32, 10))
        self._table.draw(ui, space.top(min(self._table.height, space.rest.h * 0.52), 12))
        wanted = (space.rest.h - 50) * mirror.grid.width / mirror.grid.height + 28
        board = space.right(min(max(wanted, 250), space.rest.w * 0.5), 12)
        draw_progress(ui, space.rest, mirror, self.results, self._ghost)
        self._draw_board(ui, board)
        if chat_row:
            self._chat.draw_field(ui, chat_row.right(board.w, 12), in_game=False)
            ui.note(chat_row.rest, self._waiting_note(), SMALL + 1)
        self._draw_buttons(ui, footer)

    def key(self, pressed: Key) -> bool:
        if pressed.symbol in (key.R, key.F2):
            self._again()
        elif pressed.symbol == key.ESCAPE:
            self._show_board()
        else:
            return False
        return True

    def _subtitle(self) -> str:
        mirror, series = self._mirror, series_score(self._connection.room)
        return wording.dotted(
            wording.board_title(mirror.board),
            self.results.bbbv and _("3BV {clicks:,}", clicks=self.results.bbbv),
            self.post_game and self.post_game.personal_best and _("a personal best"),
            mirror.status.assisted and _("assisted"),
            wording.known_board(mirror.board),
            mirror.traits.ranked and series and _("series {score}", score=series),
        )

    def _waiting_note(self) -> str:
        me = self._session.me
        if me and me.ready and not self._session.is_host:
            return _("You are ready. Waiting for the host to start the next game.")
        ready = [member.name for member in self._connection.other_people if member.ready]
        return "✓ " + _("Ready for another: {names}", names=wording.listed(ready)) if ready else ""

    def _draw_board(self, ui: Canvas, rect: Rect) -> None:
        space = Space(ui.panel(rect, 14))
        header = space.top(16, 6)
        ui.caption(header, _("The board"))
        if self.results.code:
            copy = partial(self._popups.copy, self.results.code, _("Board code copied"))
            link(ui, header.inset(-8, -5), "copy-code", _("Copy its code"), copy, Align.RIGHT)
        row_button(ui, space.rest.inset(-3), "see-board", self._show_board)
        self._area.draw_thumbnail(ui, space.rest)

    def _draw_buttons(self, ui: Canvas, rect: Rect) -> None:
        space, options = Space(rect), [Option("again", self._again_label(), self._again, True)]
        if self._session.is_host and not self._ghost:
            host, room = self._host, self._connection.room
            retry = partial(host.new_game, True) if self.results.bbbv else None
            options.append(Option("retry", _("Retry this board"), retry))
            if room.private:
                options.append(
                    Option("another-board", _("Another board"), partial(host.choose_board, start=True))
                )
            else:
                options.append(Option("lobby", _("Lobby"), partial(self._session.send, ToLobby())))
        watch = partial(self._watch, self.post_game.record) if self.post_game else None
        options.append(Option("replay", _("Watch replay"), watch))
        leave = space.right(96, 24)
        button_row(ui, space.rest, options)
        button_row(ui, leave, [Option("leave", _("Leave"), self._leave)], Align.RIGHT)

    def _again_label(self) -> str:
        me, traits = self._session.me, self._mirror.traits
        if me and not self._session.is_host and (me.spectator or me.ready):
            return _("Play the next one (R)") if me.spectator else _("Not ready (R)")
        return _("Rematch (R)") if traits.ranked else _("New game (R)")

    def _again(self) -> None:
        session = self._session
        if session.is_host:
            self._host.new_game()
        elif session.me and session.me.spectator:
            session.send(Spectate(False))
        elif session.me:
            session.send(Ready(not session.me.ready))
