"""Writes moves as the button presses of a RAWVF replay."""

from collections.abc import Iterable
from typing import NamedTuple

from minemates_shared import __version__
from minemates_shared.engine.cells import MINE, QUESTION, can_mark, is_flag, table
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.statistics import clicks_left
from minemates_shared.formats.games.rawvf_reader import SQUARE_SIZE
from minemates_shared.formats.games.transcript import Transcript, seconds_text
from minemates_shared.gestures import Habits, next_mark
from minemates_shared.match.record import Entry, Header, Op
from minemates_shared.match.state import Ending, Match, Phase
from minemates_shared.settings.board import MapBoard, Origin
from minemates_shared.text import printable

_DRAWN = table(lambda number: ord("*" if number == MINE else "0"))
_LEVELS = {(8, 8, 10): "Beginner", (16, 16, 40): "Intermediate", (30, 16, 99): "Expert"}


class Replay(NamedTuple):
    text: str
    match: Match  # as a reader of the text will find it
    moves_left_out: int  # those after the first explosion


def write_rawvf(header: Header, layout: Layout, moves: list[Entry], player: str) -> Replay:
    habits = Habits(question_marks=any(move.op is Op.QUESTION for move in moves))
    game = Transcript(MapBoard.of(layout))
    given = [Entry(0, Op.REVEAL, 0, header.start)] if header.start_given and header.start is not None else []
    waiting = iter(given + moves)
    events: list[str] = []
    origin = 0
    for move in waiting:
        if game.match.phase is Phase.READY:
            origin = move.ms
        ms = move.ms - origin
        x, y = layout.grid.xy(move.cell)
        place = f"{x + 1} {y + 1} ({SQUARE_SIZE * x + SQUARE_SIZE // 2} {SQUARE_SIZE * y + SQUARE_SIZE // 2})"
        for button in _click(game, move.op, move.cell, ms, habits):
            events += (f"{seconds_text(ms)} {button}{edge} {place}" for edge in "cr")
        if game.over:
            break
    lines = [
        *_headings(header, layout, game.match, player, habits),
        "Board:",
        *_rows(layout),
        "Events:",
        *events,
    ]
    return Replay("\n".join([*lines, ""]), game.match, sum(1 for _ in waiting))


def _click(game: Transcript, op: Op, cell: int, ms: int, habits: Habits) -> str:
    """Makes the move, and returns the buttons that it takes. The right one can only go round the marks."""
    cells = game.board.cells
    if op in (Op.REVEAL, Op.CHORD) or not can_mark(cells[cell]):
        game.add(op, cell, ms)
        return "l" if op is Op.REVEAL else "m" if op is Op.CHORD else "r"
    buttons = ""
    while op is not (
        Op.FLAG if is_flag(cells[cell]) else Op.QUESTION if cells[cell] == QUESTION else Op.UNMARK
    ):
        game.add(next_mark(cells[cell], habits), cell, ms)
        buttons += "r"
    return buttons


def _headings(header: Header, layout: Layout, match: Match, player: str, habits: Habits) -> Iterable[str]:
    grid = layout.grid
    yield "RawVF_Version: Rev6"
    yield "Program: Minemates"
    yield f"Version: {__version__}"
    if player:
        yield f"Player: {printable(player)[:200]}"
    if header.date:
        yield f"Timestamp: {header.date}"
    yield f"Level: {_LEVELS.get((grid.width, grid.height, layout.mine_count), 'Custom')}"
    yield f"Width: {grid.width}"
    yield f"Height: {grid.height}"
    yield f"Mines: {layout.mine_count}"
    yield f"Marks: {'On' if habits.question_marks else 'Off'}"
    yield f"Mode: {'classic' if header.board.origin is Origin.SECRET else 'upk'}"
    yield f"Time: {seconds_text(match.ms)}"
    yield f"BBBV: {clicks_left(layout)}"
    if match.ending is not None:
        yield f"Status: {'won' if match.ending is Ending.CLEARED else 'lost'}"


def _rows(layout: Layout) -> Iterable[str]:
    cells, width = layout.numbers.translate(_DRAWN).decode(), layout.grid.width
    return (cells[first : first + width] for first in range(0, len(cells), width))
