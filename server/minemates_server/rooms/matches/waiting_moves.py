"""The moves that arrive while a first click's mines are being laid."""

from collections import Counter

from minemates_shared.match.record import Op
from minemates_shared.protocol.to_server import Move

_MOST_KEPT = 1000  # for each player
_DROPPED = Move(0, 0, Op.DROPPED, 0)


class WaitingMoves:
    """None is refused, since every move must get its Delta. Past a limit they are only counted."""

    __slots__ = ("_counts", "_moves")

    def __init__(self) -> None:
        self._moves: list[tuple[int, Move]] = []
        self._counts: Counter[int] = Counter()

    def __bool__(self) -> bool:
        return bool(self._moves)

    def count(self, player: int) -> int:
        return self._counts[player] if self._moves else 0

    def add(self, player: int, move: Move) -> None:
        self._counts[player] += 1
        self._moves.append((player, move if self._counts[player] <= _MOST_KEPT else _DROPPED))

    def take(self) -> list[tuple[int, Move]]:
        moves, self._moves = self._moves, []
        self._counts.clear()
        return moves
