"""The player at this window: their name, their preferences, their servers and their own levels."""

from collections.abc import Callable
from copy import copy
from pathlib import Path

from minemates_client.net.invite import Invite
from minemates_client.store.preferences import load_preferences, save_preferences
from minemates_shared.errors import MinematesError
from minemates_shared.settings.board import RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.words import _


class Profile:
    """`name` stands in for the stored one until the player changes it."""

    def __init__(self, name: str, levels_file: Path | None, on_failure: Callable[[str], object]) -> None:
        self.levels_file = levels_file
        self.preferences, self.trouble = load_preferences()
        self._as_saved = copy(self.preferences)
        self._given_name, self._on_failure = name, on_failure

    @property
    def has_name(self) -> bool:
        return bool(self._given_name or self.preferences.name)

    @property
    def name(self) -> str:
        return self._given_name or self.preferences.name or _("Player")

    def rename(self, name: str) -> None:
        self.preferences.name, self._given_name = name, ""
        self.save()

    def board_for(self, mode: Mode) -> RandomBoard:
        return self.preferences.board_for(mode)

    def remember_board(self, mode: Mode, board: RandomBoard) -> None:
        self.preferences.remember_board(mode, board)
        self.save()

    @property
    def servers(self) -> list[Invite]:
        return [Invite.parse(address) for address in self.preferences.servers]

    def remember_server(self, server: Invite) -> None:
        self.preferences.remember_server(server)
        self.save()

    def forget_server(self, server: Invite) -> None:
        self.preferences.forget_server(server)
        self.save()

    def save_if_changed(self) -> None:
        if self.preferences != self._as_saved:
            self.save()

    def save(self) -> None:
        try:
            save_preferences(self.preferences, since=self._as_saved)
            self._as_saved = copy(self.preferences)
        except MinematesError as error:
            self._on_failure(str(error))
