"""Searches every line of play, once the arrangements are few.

All arrangements are equally likely, so the best guess is the one that goes on to win in the most of them.
A position is the set of arrangements that still fit, and opening a cell parts it by the number shown.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from minemates_shared.solver.guessing.arrangements import Arrangements
from minemates_shared.solver.weighing.counting import Budget, OverBudget

# The arrangements in which a cell is safe, and the same parted by the number that it shows.
_Move = tuple[int, list[int]]


class Endgame:
    def __init__(self, listed: Arrangements, around: Callable[[int], list[int]], budget: Budget) -> None:
        self._budget = budget
        self._moves: dict[int, _Move] = {}
        for cell, mined in listed.mined.items():
            safe = listed.every ^ mined
            # A cell that can show only one number is never worth a risk before it becomes certain.
            if len(parts := listed.split(safe, around(cell))) > 1:
                self._moves[cell] = safe, list(parts.values())
        self._exactly: dict[int, int] = {}
        self._at_most: dict[int, int] = {}

    def best_guess(self, first: Iterable[int] = ()) -> int | None:
        """Starts with `first`, and keeps the best so far if the budget ends.

        None if no cell tells anything, or the budget didn't cover even one.
        """
        moves = list(self._moves.values())
        safest = sorted(self._moves, key=lambda cell: -self._moves[cell][0].bit_count())
        best, most = None, 0
        with suppress(OverBudget):
            for cell in dict.fromkeys([*first, *safest]):
                if cell in self._moves and (wins := self._after(self._moves[cell][1], moves, most)) > most:
                    best, most = cell, wins
        return best

    def _after(self, parts: list[int], moves: list[_Move], to_beat: int) -> int:
        """The wins in all these positions. Like `_wins`, it stops once they can't be more than `to_beat`."""
        parts = sorted(parts, key=int.bit_count, reverse=True)
        hope = sum(map(int.bit_count, parts))
        for part in parts:
            size = part.bit_count()
            if hope <= to_beat or size == 1:
                break
            hope -= size
            hope += self._wins(part, moves, to_beat - hope)
        return hope

    def _wins(self, position: int, moves: list[_Move], to_beat: int) -> int:
        """In how many of these arrangements the best play wins. Up to `to_beat`, only an upper bound."""
        if known := self._exactly.get(position):
            return known
        if (bound := self._at_most.get(position)) and bound <= to_beat:
            return bound
        self._budget.spend(6 + len(moves) // 2)
        guesses, parts = [], [position]
        for move in moves:
            safe = move[0] & position
            if safe == position:
                parts = [both for part in parts for shown in move[1] if (both := part & shown)]
            elif safe:
                guesses.append(move)
        if len(parts) > 1:
            wins = self._after(parts, guesses, to_beat)
        else:
            wins = self._by_guessing(position, guesses, to_beat)
        (self._exactly if wins > to_beat or wins == 1 else self._at_most)[position] = wins
        return wins

    def _by_guessing(self, position: int, moves: list[_Move], to_beat: int) -> int:
        most = 1  # with nothing to learn, one arrangement can be bet on
        sizes = [(safe & position).bit_count() for safe, _ in moves]
        for at in sorted(range(len(moves)), key=sizes.__getitem__, reverse=True):
            if sizes[at] <= max(most, to_beat):
                return max(most, sizes[at])
            self._budget.spend(4)
            parts = [both for shown in moves[at][1] if (both := shown & position)]
            if len(parts) > 1:
                most = max(most, self._after(parts, moves, max(most, to_beat)))
        return most
