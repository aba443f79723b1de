"""Which screen and dialogs are showing, and what they all share.

Screens and the network are imported when they are first needed, so that the home screen comes up quickly.
"""

import time
from collections.abc import Callable
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyglet
from pyglet.window import key

from minemates_client.play.entry import RoomEntry, is_private
from minemates_client.store.preferences import load_preferences, save_preferences
from minemates_client.ui.kit.canvas import Canvas
from minemates_client.ui.kit.controls import Key
from minemates_client.ui.kit.dialog import Dialog, Message
from minemates_client.ui.kit.layer import Screen
from minemates_client.ui.shell.toasts import Toasts
from minemates_shared.errors import MinematesError
from minemates_shared.match.record import Record

if TYPE_CHECKING:
    from minemates_client.background import Background
    from minemates_client.store.history import History
    from minemates_client.ui.shell.sounds import Sounds

_NOT_TYPED = (key.ESCAPE, key.F1, key.F2, key.ENTER, key.NUM_ENTER)


class App:
    def __init__(self, window: Any, name: str, levels_file: Path | None) -> None:
        self.window = window
        self.levels_file = levels_file
        self.preferences, self._settings_trouble = load_preferences()
        self._as_saved = copy(self.preferences)
        self.dialogs: list[Dialog] = []
        self.screens: list[Screen] = [Screen()]  # those beneath the last live on: a room under its replay
        self._guest_name = name
        self._toasts = Toasts()

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def name(self) -> str:
        return self._guest_name or self.preferences.name or "Player"

    @cached_property
    def background(self) -> "Background":
        from minemates_client.background import Background

        return Background(self.window.post, self.report)

    @cached_property
    def history(self) -> "History":
        from minemates_client.store.history import History

        return History()

    @cached_property
    def sounds(self) -> "Sounds":
        from minemates_client.ui.shell.sounds import Sounds

        return Sounds(self.preferences, self.background)

    def start(self, first: RoomEntry | Record | None) -> None:
        from minemates_client.ui.settings.welcome import NameDialog

        self.go_home()
        if isinstance(first, Record):
            self.watch(first)
        elif self._guest_name or self.preferences.name or (first and is_private(first)):
            if first:
                self.enter(first)
        else:
            self.open(NameDialog(self, then=partial(self.enter, first) if first else None, first_run=True))
        if self._settings_trouble:
            self.tell("Your settings", str(self._settings_trouble))

    def show(self, screen: Screen) -> None:
        for old in reversed(self.screens):
            old.close()
        self.screens = []
        self.push(screen)

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.close_dialogs()
        self.window.ui.router.set_focus("")
        if self.window.frames:
            screen.wake()

    def return_to(self, screen: Screen) -> None:
        while self.screen is not screen and screen in self.screens:
            self.back()

    def back(self) -> None:
        self.screens.pop().close()
        self.push(self.screens.pop())

    def go_home(self) -> None:
        from minemates_client.ui.home.screen import Home

        self.show(Home(self))

    def enter(self, entry: RoomEntry) -> None:
        from minemates_client.ui.room.screen import RoomScreen

        self.when_free(lambda: self.show(RoomScreen(self, entry)), for_another=True)

    def watch(self, record: Record) -> None:
        from minemates_client.ui.replay.screen import ReplayScreen

        self.push(ReplayScreen(self, record))

    def open_path(self, path: Path) -> None:
        from minemates_client.ui.pickers.game_files import open_path

        open_path(self, path)

    def when_free(self, action: Callable[[], object], *, for_another: bool = False) -> None:
        """Does something that leaves the current game, once the player has agreed to that."""
        self.screens[0].before_leaving(action, for_another=for_another)

    def open(self, dialog: Dialog) -> None:
        dialog.close = partial(self._dismiss, dialog)
        self.dialogs.append(dialog)
        self.screen.lose_focus()
        self.window.ui.router.set_focus("")

    def close_dialogs(self) -> None:
        for dialog in self.dialogs[::-1]:
            dialog.close()

    def tell(self, title: str, text: str) -> None:
        self.open(Message(title, text))

    def report(self, error: MinematesError) -> None:
        self.tell("That didn’t work", str(error))

    def toast(self, text: str) -> None:
        self._toasts.add(text, time.perf_counter())

    def copy(self, text: str, what: str) -> None:
        self.window.set_clipboard_text(text)
        self.toast(f"{what} copied")

    def rename(self, name: str) -> None:
        self.preferences.name, self._guest_name = name, ""
        self.save_preferences()

    def save_preferences(self) -> None:
        try:
            save_preferences(self.preferences, since=self._as_saved)
            self._as_saved = copy(self.preferences)
        except MinematesError as error:
            self.toast(str(error))

    def draw(self, ui: Canvas) -> None:
        layers = [self.screen, *self.dialogs[-1:]]
        for layer in layers:
            ui.live = layer is layers[-1]
            ui.router.begin_layer()
            layer.draw(ui)
        self._toasts.draw(ui, low=self.screen.shows_a_board)

    def key(self, pressed: Key) -> bool:
        focused = self.window.ui.router.focused
        if focused and focused.takes_text and pressed.symbol not in _NOT_TYPED:
            return False
        if pressed.symbol == key.F1:
            from minemates_client.ui.settings.welcome import ControlsCard

            if self.dialogs and isinstance(self.dialogs[-1], ControlsCard):
                self.dialogs[-1].close()
            else:
                self.open(ControlsCard(self))
            return True
        return (self.dialogs[-1] if self.dialogs else self.screen).key(pressed)

    def ask_to_quit(self) -> None:
        self.when_free(self.quit)

    def quit(self) -> None:
        self.close()  # at once, since on macOS the loop's end can be the process's too
        pyglet.app.exit()

    def close(self) -> None:
        self.show(Screen())
        if "background" in self.__dict__:
            self.__dict__.pop("background").close()

    def _dismiss(self, dialog: Dialog) -> None:
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)
            self.window.ui.router.set_focus("")
            dialog.closed()
