"""What is left in the window after an exception that nothing expected."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from minemates_client.fault_log import where_to_look
from minemates_client.ui.kit.canvas import Canvas
from minemates_client.ui.kit.dialog import Message
from minemates_client.ui.kit.layer import Screen
from minemates_client.ui.kit.widgets.buttons import Callback, Option
from minemates_shared.words import _


class FaultScreen(Screen):
    def __init__(
        self,
        log: Path | None,
        copy: Callable[[str], object],
        go_home: Callback,
        quit: Callback,
        *,
        kept: bool,
    ) -> None:
        paragraphs = [where_to_look(log)]
        if kept:
            paragraphs.insert(0, _("Your game is saved. Continue it from the home screen."))
        self._card = Message(
            _("Something went wrong in the game"),
            "\n\n".join(paragraphs),
            [
                *([Option("copy-path", _("Copy the path"), partial(copy, str(log)))] if log else []),
                Option("quit", _("Quit"), quit),
                Option("home", _("Home screen"), go_home, True),
            ],
        )
        self._card.close = lambda: None  # there is nothing under it

    def draw(self, ui: Canvas) -> None:
        self._card.draw(ui)
