"""A room's chat, mixed with its feed of who did what."""

import time
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from minemates_client.net.session import Session
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.kit.canvas import SMALL, Canvas
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_client.ui.kit.widgets.text_field import TextField
from minemates_shared.protocol.to_server import Say

_KEPT = 100
_LONGEST = 300
_TYPING_S = 10
_SIZE = SMALL + 1


class LineKind(Enum):
    SPEECH = auto()
    NEWS = auto()
    BAD_NEWS = auto()


class Line(NamedTuple):
    text: str
    tone: LineKind
    player: int | None = None  # whose shape goes beside it


class Chat:
    def __init__(self, session: Session) -> None:
        self.lines: list[Line] = []
        self.field = TextField("Chat", limit=_LONGEST, on_enter=self._send, on_change=self._typed)
        self._typed_at = 0.0
        self._session = session
        self._list = ScrollList("Messages", from_end=True)
        self._wrapped: tuple[object, list[Line]] = (None, [])
        self._added = 0
        self._after_sending: Callable[[], None] = lambda: None

    @property
    def is_being_typed(self) -> bool:
        return bool(self.field.value) and time.perf_counter() - self._typed_at < _TYPING_S

    def add(self, text: str, tone: LineKind = LineKind.NEWS, player: int | None = None) -> None:
        self.lines = [*self.lines[1 - _KEPT :], Line(text, tone, player)]
        self._added += 1

    def forget_news(self) -> None:
        self.lines = [line for line in self.lines if line.tone is LineKind.SPEECH]
        self._added += 1

    def draw(self, ui: Canvas, rect: Rect, *, in_game: bool) -> None:
        space = Space(rect)
        field = space.bottom(32, 8)
        colours = {
            LineKind.SPEECH: ui.palette.text,
            LineKind.NEWS: ui.palette.dim,
            LineKind.BAD_NEWS: ui.palette.bad,
        }
        for line, row in self._list.rows(ui, space.rest, self._wrap(ui, rect.w - 28), 19):
            text = Space(row)
            mark = text.left(10, 6)
            if line.player is not None:
                ui.badge(mark, line.player, 10)
            ui.label(text.rest, line.text, colours[line.tone], _SIZE)
        self.draw_field(ui, field, in_game=in_game)

    def draw_field(self, ui: Canvas, rect: Rect, *, in_game: bool) -> None:
        """In a game, sending hands the keyboard back to the board."""
        self._after_sending = (lambda: ui.router.set_focus("")) if in_game else lambda: None
        me = self._session.me
        self.field.draw(
            ui,
            rect,
            "The host muted you" if me and me.muted else "Enter to chat" if in_game else "Say something",
        )

    def _wrap(self, ui: Canvas, width: float) -> list[Line]:
        if self._wrapped[0] != (key := (self._added, width, ui.paint.scale)):
            rows = [
                Line(text, line.tone, None if number else line.player)
                for line in self.lines
                for number, text in enumerate(ui.paint.lines_of(line.text, width, _SIZE))
            ]
            self._wrapped = key, rows
        return self._wrapped[1]

    def _typed(self) -> None:
        self._typed_at = time.perf_counter()

    def _send(self) -> None:
        if not self._session.online:
            return
        if self.field.value.strip():
            self._session.send(Say(self.field.value))
        self.field.line.set("")
        self._after_sending()
