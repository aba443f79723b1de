"""The menu that Esc opens in a game."""

from functools import partial

from minemates_client.play.room_connection import RoomConnection
from minemates_client.ui.kit.dialog import Menu
from minemates_client.ui.kit.widgets.buttons import Callback, Option
from minemates_client.ui.room.common.host_actions import HostActions
from minemates_client.ui.room.common.menus import usual_entries
from minemates_client.ui.room.common.people import RoomDialog
from minemates_client.ui.shell.navigator import Navigator
from minemates_client.ui.shell.popups import Popups
from minemates_shared.protocol.to_server import Pause
from minemates_shared.protocol.updates.mirror import Mirror
from minemates_shared.words import _


class GameMenu:
    def __init__(
        self,
        connection: RoomConnection,
        host: HostActions,
        navigator: Navigator,
        popups: Popups,
        leave: Callback,
    ) -> None:
        self._connection, self._session, self._host = connection, connection.session, host
        self._navigator, self._popups, self._leave = navigator, popups, leave

    def open(self, mirror: Mirror) -> None:
        connection, popups = self._connection, self._popups
        entries = self._host_entries(mirror) if self._session.is_host else []
        if not connection.room.private:
            people = partial(popups.open, RoomDialog(connection, popups))
            entries.append(Option("people", _("Players and invite"), people))
        saves = connection.hosted and connection.worth_keeping and connection.room.saving
        entries += usual_entries(self._navigator, popups)
        entries.append(Option("leave", _("Save and leave") if saves else _("Leave"), self._leave))
        popups.open_for_match(Menu(_("Menu"), entries, _("Back to the game")))

    def _host_entries(self, mirror: Mirror) -> list[Option]:
        host, room, traits, entries = self._host, self._connection.room, mirror.traits, []
        if traits.pausing:
            paused = mirror.status.paused
            toggle = partial(self._session.send, Pause(not paused))
            entries.append(Option("pause", _("Resume (P)") if paused else _("Pause (P)"), toggle))
        entries.append(Option("new-game", _("New game (F2)"), host.new_game))
        if not room.private:
            label = _("End the race") if traits.ranked else _("End it and go to the lobby")
            entries.append(Option("end", label, partial(host.end_match, mirror)))
        elif not traits.ranked:  # a ghost belongs to its board
            entries.append(
                Option("another-board", _("Another board…"), partial(host.choose_board, start=True))
            )
        if traits.saving:
            entries.append(Option("export", _("Save to a file…"), host.export))
        return entries
