"""Changing the rules of the next match, with a question first where that would undo something."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from minemates_client.play.room_connection import RoomConnection
from minemates_client.ui.kit.dialog import question
from minemates_client.ui.shell.popups import Popups
from minemates_shared.protocol.to_server import Configure, NewSeries
from minemates_shared.settings.rules import Rules
from minemates_shared.words import _, ngettext


class RuleChanges:
    def __init__(self, connection: RoomConnection, popups: Popups) -> None:
        self._connection, self._session, self._popups = connection, connection.session, popups

    def setter(self, field: str) -> Callable[[object], None] | None:
        """None for anyone but the host."""
        return partial(self._change, field) if self._session.is_host else None

    def new_series(self) -> None:
        restart, room = partial(self._session.send, NewSeries()), self._connection.room
        if room.champions:
            restart()
        else:
            text = _("Everyone’s wins and points go back to nothing.")
            self._popups.open(question(_("Start a new series?"), text, _("New series"), restart))

    def _change(self, field: str, value: object) -> None:
        def send() -> None:
            self._session.send(Configure(replace(self._connection.room.rules, **{field: value})))

        room = self._connection.room
        rules = replace(room.rules, **{field: value})
        if rules == room.rules:
            return  # the server would still clear the ready marks
        if warning := self._warning(rules):
            self._popups.open(question(_("Change the rules?"), warning, _("Change"), send))
        else:
            send()

    def _warning(self, rules: Rules) -> str:
        room = self._connection.room
        old, most_wins = room.rules, max((member.wins for member in room.members), default=0)
        if rules.first_to != old.first_to and 0 < rules.first_to <= most_wins:
            return ngettext(
                "Someone has {count} win already, so the series starts again from nothing.",
                "Someone has {count} wins already, so the series starts again from nothing.",
                most_wins,
            )
        if rules.teams != old.teams and self._connection.other_people:
            return _("Everyone is dealt to a team afresh, whichever they picked.")
        return ""
