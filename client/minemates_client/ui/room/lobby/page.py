"""Before a match: the invite, who is here, and what will be played."""

from functools import partial

from msgspec.structs import replace
from pyglet.window import key

from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.kit.canvas import GAP, LARGE, ROW, SMALL, TITLE, Canvas
from minemates_client.ui.kit.controls import Key
from minemates_client.ui.kit.dialog import Menu
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.layer import Layer
from minemates_client.ui.kit.widgets.buttons import Option, button, button_row, choice, link, switch
from minemates_client.ui.kit.widgets.screen_parts import page
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_client.ui.room.common.host_actions import Seat
from minemates_client.ui.room.common.people import RoomDialog, bot_menu, draw_members
from minemates_client.ui.settings.dialog import SettingsDialog
from minemates_client.ui.settings.welcome import ControlsCard
from minemates_shared.protocol.to_server import Configure, Ready, Spectate, Start
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import MAX_PLAYERS, UNLIMITED_LIVES
from minemates_shared.text import counted

_LIVES = (("1", 1), ("3", 3), ("5", 5), ("10", 10), ("No limit", UNLIMITED_LIVES))
_GRACE = (("30 s", 30), ("1 min", 60), ("2 min", 120), ("5 min", 300))


class Lobby(Layer):
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._members = ScrollList("Members")

    def draw(self, ui: Canvas) -> None:
        space = page(ui, tallest=620)
        self._draw_invite(ui, space.top(108, 14))
        footer = space.bottom(ROW + 6, 14)
        left, right = space.rest.columns(2, 14)
        column = Space(left)
        self._draw_players(ui, column.top(left.h * 0.56, 14))
        self._draw_settings(ui, right)
        self._seat.chat.draw(ui, ui.panel(column.rest, 12), in_game=False)
        self._draw_footer(ui, footer)

    def key(self, pressed: Key) -> bool:
        seat, app = self._seat, self._seat.app
        if pressed.symbol == key.ESCAPE:
            entries = [
                Option("Settings", lambda: app.open(SettingsDialog(app))),
                Option("Controls (F1)", lambda: app.open(ControlsCard(app))),
                Option("Leave the room", seat.leave),
            ]
            app.open(Menu("Menu", entries, "Back to the lobby"))
        elif pressed.command and pressed.symbol == key.C:
            app.copy(str(seat.connection.invites[0]), "Invite")
        else:
            return False
        return True

    def _draw_invite(self, ui: Canvas, rect: Rect) -> None:
        seat, app, room = self._seat, self._seat.app, self._seat.room
        invite, *others = map(str, seat.connection.invites)
        space = Space(ui.panel(rect))
        buttons = Space(space.right(150, 16))
        button(ui, buttons.top(ROW + 2, 8), "Copy invite", partial(app.copy, invite, "Invite"))
        button(ui, buttons.rest, "Who can join", lambda: app.open(RoomDialog(app, seat.connection)))
        access = (
            "locked" if room.locked else "listed" if room.public else "unlisted",
            room.password and "password",
        )
        ui.caption(space.top(16), wording.dotted(room.name, *access))
        size = TITLE if ui.paint.text_width(invite, TITLE, True) <= space.rest.w else LARGE
        ui.label(space.top(40), invite, ui.palette.accent, size, bold=True)
        if others:
            menu = Menu(
                "Copy another invite",
                [Option(other, partial(app.copy, other, "Invite")) for other in others[:8]],
            )
            menu.width = 460
            link(
                ui,
                space.rest.inset(-8, -2),
                "Not working? Try this computer’s other addresses ▾",
                partial(app.open, menu),
                name="Other addresses",
            )
        elif seat.connection.hosted and invite.startswith(("127.", "[::1]")):
            ui.note(space.rest, "This invite works only on this computer.", SMALL)
        else:
            ui.note(space.rest, "Send this to a friend, who pastes it on their home screen.", SMALL)

    def _draw_players(self, ui: Canvas, rect: Rect) -> None:
        seat, space = self._seat, Space(ui.panel(rect, 14))
        header = Space(space.top(28, 6))
        players = sum(not member.spectator for member in seat.room.members)
        if seat.session.is_host:
            add = (lambda: seat.app.open(bot_menu(seat.connection))) if players < MAX_PLAYERS else None
            button(ui, header.right(104), "Add a bot", add)
        ui.caption(header.rest, f"Players · {players} of {MAX_PLAYERS}")
        draw_members(ui, seat.app, seat.session, space.rest, self._members)

    def _draw_settings(self, ui: Canvas, rect: Rect) -> None:
        seat, space = self._seat, Space(ui.panel(rect))
        rules, board, host = seat.room.rules, seat.room.board, seat.session.is_host

        def setter(field: str) -> partial[None] | None:
            return partial(self._set_rule, field) if host else None

        ui.caption(space.top(16, 8), "The game" if host else "The game · set by the host")
        choice(
            ui, space.top(ROW, 14), (("Race", Mode.RACE), ("Co-op", Mode.COOP)), rules.mode, setter("mode")
        )
        row = Space(space.top(42, 14))
        if host:
            button(ui, row.right(96, GAP).centred(96, ROW), "Change", seat.choose_board, name="Change board")
        ui.label(row.top(22), wording.board_title(board), bold=True)
        size = f"{board.width}×{board.height}, {counted(board.mines, 'mine')}"
        details = wording.known_board(board) or (
            "a new secret board each time" if size == board.label else size
        )
        ui.label(
            row.rest, details, ui.palette.accent if wording.known_board(board) else ui.palette.dim, SMALL
        )
        if rules.mode is Mode.RACE:
            ui.caption(space.top(16, 6), "Time to finish after the winner")
            choice(ui, space.top(32, 10), _GRACE, rules.grace_s, setter("grace_s"))
            switch(
                ui,
                space.top(30),
                "Sudden death: a mine puts you out",
                rules.sudden_death,
                setter("sudden_death"),
            )
            switch(
                ui,
                space.top(30, 8),
                "Spectators and finishers see boards",
                rules.watch_boards,
                setter("watch_boards"),
            )
            mine = "" if rules.sudden_death else " Each mine freezes you: 10 s, then 20 s, and so on."
            about = f"Everyone gets the same mines and the same opening.{mine}"
        else:
            ui.caption(space.top(16, 6), "Shared lives")
            choice(ui, space.top(32, 14), _LIVES, rules.lives, setter("lives"))
            about = (
                "Everyone plays on one board, and can join or leave at any time. Press Q to point at a cell."
            )
        ui.paragraph(space.rest, about, size=SMALL + 1)

    def _draw_footer(self, ui: Canvas, rect: Rect) -> None:
        seat, space = self._seat, Space(rect)
        session, room, me = seat.session, seat.room, seat.session.me
        if me is None:
            return
        waited = [
            m.name for m in room.members if m.online and not (m.ready or m.spectator or m.id == room.host)
        ]
        if session.is_host:
            note = f"Not ready: {', '.join(waited)}" if waited else "Everyone is ready"
            if len(room.members) == 1:
                note = "Waiting for a friend, or add a bot"
            elif all(member.spectator for member in room.members):
                note = "Everyone is watching"
            button(
                ui,
                space.left(170, GAP),
                "Start anyway" if waited else "Start",
                partial(session.send, Start()),
                True,
                name="Start",
            )
        else:
            note = "Waiting for the host to start" if me.ready or me.spectator else ""
            ready = None if me.spectator else partial(session.send, Ready(not me.ready))
            button(
                ui,
                space.left(170, GAP),
                "Not ready" if me.ready else "I’m ready",
                ready,
                not me.ready,
                name="Ready",
                default=True,
            )
        watch = Option(
            "Play" if me.spectator else "Just watch", partial(session.send, Spectate(not me.spectator))
        )
        button_row(ui, space.right(230, GAP), [watch, Option("Leave", seat.leave)], Align.RIGHT)
        ping = "" if session.ping_ms is None else f"{session.ping_ms} ms"
        ui.note(space.right(56, GAP), ping, SMALL, Align.RIGHT)
        ui.note(space.rest, note if room.saving else "⚠ This game is not being saved")

    def _set_rule(self, field: str, value: object) -> None:
        self._seat.session.send(Configure(replace(self._seat.room.rules, **{field: value})))
