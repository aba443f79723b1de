"""Between matches: the invite, who is here, and what will be played."""

from functools import partial

from pyglet.window import key

from minemates_client.bots.skills import Skill
from minemates_client.play.room_connection import RoomConnection
from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.kit.canvas import GAP, ROW, SMALL, Canvas
from minemates_client.ui.kit.controls import Key
from minemates_client.ui.kit.dialog import Menu
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.layer import Layer
from minemates_client.ui.kit.widgets.buttons import Callback, Option, button, button_row
from minemates_client.ui.kit.widgets.screen_parts import content_area
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_client.ui.room.common.chat import Chat
from minemates_client.ui.room.common.host_actions import HostActions
from minemates_client.ui.room.common.menus import usual_entries
from minemates_client.ui.room.common.people import copy_invite, draw_members
from minemates_client.ui.room.lobby.invite_panel import draw_invite
from minemates_client.ui.room.lobby.settings_panel import SettingsPanel
from minemates_client.ui.shell.navigator import Navigator
from minemates_client.ui.shell.popups import Popups
from minemates_shared.protocol.to_client import RoomState
from minemates_shared.protocol.to_server import Ready, Spectate, Start
from minemates_shared.settings.rules import MAX_PLAYERS
from minemates_shared.words import _


class LobbyPage(Layer):
    def __init__(
        self,
        connection: RoomConnection,
        host: HostActions,
        chat: Chat,
        navigator: Navigator,
        popups: Popups,
        leave: Callback,
    ) -> None:
        self._connection, self._session, self._chat = connection, connection.session, chat
        self._navigator, self._popups, self._leave = navigator, popups, leave
        self._settings = SettingsPanel(connection.session, host.choose_board)
        self._members = ScrollList("members")

    def draw(self, ui: Canvas) -> None:
        room, space = self._connection.room, content_area(ui, tallest=620)
        draw_invite(ui, space.top(108, 14), self._connection, self._popups)
        footer = space.bottom(ROW + 6, 14)
        left, right = space.rest.columns(2, 14)
        column = Space(left)
        self._draw_players(ui, column.top(left.h * 0.56, 14), room)
        self._settings.draw(ui, right, room)
        self._chat.draw(ui, ui.panel(column.rest, 12), in_game=False)
        self._draw_footer(ui, footer, room)

    def key(self, pressed: Key) -> bool:
        popups = self._popups
        if pressed.symbol == key.ESCAPE:
            entries = [
                *usual_entries(self._navigator, popups),
                Option("leave", _("Leave the room"), self._leave),
            ]
            popups.open(Menu(_("Menu"), entries, _("Back to the lobby")))
        elif pressed.with_command and pressed.symbol == key.C:
            copy_invite(popups, str(self._connection.invites[0]))
        else:
            return False
        return True

    def _draw_players(self, ui: Canvas, rect: Rect, room: RoomState) -> None:
        space = Space(ui.panel(rect, 14))
        header = Space(space.top(28, 6))
        players = sum(not member.spectator for member in room.members)
        if self._session.is_host:
            add = self._offer_bots if players < MAX_PLAYERS else None
            button(ui, header.right(104), "add-bot", _("Add a bot"), add)
        ui.caption(header.rest, _("Players · {count} of {most}", count=players, most=MAX_PLAYERS))
        draw_members(ui, space.rest, self._session, self._popups, self._members)

    def _offer_bots(self) -> None:
        add = self._connection.add_bot
        skills = [Option(f"skill:{skill}", skill.label.capitalize(), partial(add, skill)) for skill in Skill]
        self._popups.open(Menu(_("Add a bot"), skills))

    def _draw_footer(self, ui: Canvas, rect: Rect, room: RoomState) -> None:
        session, me, space = self._session, self._session.me, Space(rect)
        if me is None:
            return
        if session.is_host:
            awaited = [
                m.name for m in room.members if m.online and not (m.ready or m.spectator or m.id == room.host)
            ]
            note, label = _readiness(room, awaited), _("Start anyway") if awaited else _("Start")
            button(ui, space.left(170, GAP), "start", label, partial(session.send, Start()), True)
        else:
            note = _("Waiting for the host to start") if me.ready or me.spectator else ""
            label = _("Not ready") if me.ready else _("I’m ready")
            ready = None if me.spectator else partial(session.send, Ready(not me.ready))
            button(ui, space.left(170, GAP), "ready", label, ready, not me.ready, default=True)
        label = _("Play") if me.spectator else _("Just watch")
        watch = Option("spectate", label, partial(session.send, Spectate(not me.spectator)))
        button_row(ui, space.right(230, GAP), [watch, Option("leave", _("Leave"), self._leave)], Align.RIGHT)
        ui.note(space.right(56, GAP), wording.ping(session.ping_ms), SMALL, Align.RIGHT)
        ui.note(space.rest, note if room.saving else "⚠ " + _("This game is not being saved"))


def _readiness(room: RoomState, awaited: list[str]) -> str:
    if len(room.members) == 1:
        return _("Waiting for a friend, or add a bot")
    if all(member.spectator for member in room.members):
        return _("Everyone is watching")
    return _("Not ready: {names}", names=wording.listed(awaited)) if awaited else _("Everyone is ready")
