"""What logic alone proves on each side's board. Sending that ahead makes deduced moves instant."""

from typing import NamedTuple

from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import EXPLODED, MINE, is_open, table
from minemates_shared.engine.layout import Layout
from minemates_shared.match.state import Side
from minemates_shared.solver.reachable import reachable

UNKNOWN = 255

_SEEN = table(lambda code: is_open(code) or code == EXPLODED)
_HIDE_UNLESS_SET = table(lambda reached: 0 if reached else UNKNOWN)
_HIDE_MINES = table(lambda number: UNKNOWN if number == MINE else number)


class _Reach(NamedTuple):
    mask: int  # a byte for each cell, 1 where logic has reached
    numbers: bytes


class Foresight:
    __slots__ = ("_checked", "_latest", "_reaches")

    def __init__(self) -> None:
        self._reaches: dict[Side, _Reach] = {}
        self._checked: tuple[Side, int, int] | None = None  # each of a side's players asks in turn
        self._latest: tuple[int, _Reach] | None = None  # all sides start alike, so they share the first

    def of(self, side: Side) -> bytes | None:
        """The number in each cell that is proven safe, and UNKNOWN in the rest. None before the first click.

        It is the same object for as long as nothing more is proven.
        """
        board = side.board
        if board.layout is None:
            return None
        if self._checked == (side, board.opened, side.hits):
            return self._reaches[side].numbers
        seen, reach = int.from_bytes(board.cells.translate(_SEEN)), self._reaches.get(side)
        if reach is None and self._latest and self._latest[0] == seen:
            reach = self._latest[1]
        elif reach is None or seen & ~reach.mask:
            reach = _deduce(board, board.layout, reach)
            self._latest = seen, reach
        self._reaches[side], self._checked = reach, (side, board.opened, side.hits)
        return reach.numbers


def _deduce(board: Board, layout: Layout, before: _Reach | None) -> _Reach:
    size = len(board.cells)
    mask = reachable(layout, board.cells, before.mask.to_bytes(size) if before else None)
    hidden = int.from_bytes(mask.translate(_HIDE_UNLESS_SET))
    numbers = int.from_bytes(layout.numbers.translate(_HIDE_MINES)) | hidden
    return _Reach(int.from_bytes(mask), numbers.to_bytes(size))
