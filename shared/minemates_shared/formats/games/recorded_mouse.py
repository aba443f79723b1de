"""Plays a recorded mouse on a game, through the gestures that the real mouse uses."""

from collections.abc import Sequence
from dataclasses import replace

from minemates_shared.engine.cells import is_open
from minemates_shared.formats.games.transcript import Transcript
from minemates_shared.gestures import Action, Button, Gestures, Habits
from minemates_shared.match.record import Op
from minemates_shared.match.state import Phase

_BUTTONS = {"l": Button.LEFT, "s": Button.LEFT, "r": Button.RIGHT, "m": Button.MIDDLE}
# RAWVF's presses and releases; a flag set before the game; both buttons down; a button that went either way.
CODES = frozenset(("lc", "lr", "rc", "rr", "mc", "mr", "sc", "pf", "cc", "l", "r", "m"))


class RecordedMouse:
    """`edge` is the pixels to a cell."""

    def __init__(self, game: Transcript, habits: Habits, edge: int) -> None:
        self._game, self._grid, self._edge = game, game.board.grid, edge
        cells = game.board.cells
        self._gestures = Gestures(cells.__getitem__, habits)
        self._first_reveal_ms = 0

    def toggle_marks(self) -> None:
        habits = self._gestures.habits
        self._gestures.habits = replace(habits, question_marks=not habits.question_marks)

    def cell_at(self, x: int, y: int) -> int | None:
        x, y = x // self._edge, y // self._edge
        return self._grid.cell(x, y) if self._grid.contains(x, y) else None

    def open_at_the_start(self, cells: Sequence[int]) -> None:
        board = self._game.board
        for cell in cells:
            if not is_open(board.cells[cell]):
                self._act(Action(Op.REVEAL, cell), 0)

    def play(self, ms: int, code: str, cell: int | None) -> None:
        gestures = self._gestures
        if code == "pf":
            self._act(None if cell is None else Action(Op.FLAG, cell), ms)
            return
        if code == "cc":
            gestures.press(Button.LEFT, cell, ms, chord=True)
            gestures.press(Button.RIGHT, cell, ms, chord=True)
            return
        button = _BUTTONS[code[0]]
        if code[1:] == "c" or (len(code) == 1 and button not in gestures.held):
            self._act(gestures.press(button, cell, ms, chord=code == "sc"), ms)
            return
        # Many programs start recording at the first release, after its press.
        if button not in gestures.held and button is not Button.RIGHT:
            gestures.press(button, cell, ms)
        self._act(gestures.release(button, cell), ms)

    def _act(self, action: Action | None, ms: int) -> None:
        game = self._game
        if action is None or game.over:
            return
        if game.match.phase is not Phase.READY:
            game.add(action.op, action.cell, ms - self._first_reveal_ms)
        elif game.add(action.op, action.cell).status_changed:
            self._first_reveal_ms = ms
            game.set_start(action.cell)
