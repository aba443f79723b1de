"""What numbers say about covered cells, and what follows from one number at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minemates_shared.errors import MinematesError


class ImpossiblePosition(MinematesError):
    def __init__(self) -> None:
        super().__init__("No arrangement of the mines fits the numbers on this board.")


class Clue(NamedTuple):
    """Exactly `mines` of these cells are mines."""

    cells: frozenset[int]
    mines: int


class Simplified(NamedTuple):
    decided: dict[int, bool]  # True for a mine
    clues: list[Clue]  # about the other cells


def simplify(clues: Sequence[Clue]) -> Simplified:
    """Applies each clue that is empty or full, until none is left."""
    decided: dict[int, bool] = {}
    rest = list(clues)
    waiting = [at for at, (cells, mines) in enumerate(rest) if not 0 < mines < len(cells)]
    touching = _index(rest) if waiting else {}
    while waiting:
        cells, mines = rest[waiting.pop()]
        if mines not in (0, len(cells)):
            raise ImpossiblePosition
        is_mine = mines > 0
        for cell in cells:
            decided[cell] = is_mine
            for at in touching[cell]:
                rest[at] = clue = Clue(rest[at].cells - {cell}, rest[at].mines - is_mine)
                if not 0 < clue.mines < len(clue.cells):
                    waiting.append(at)
    return Simplified(decided, [clue for clue in dict.fromkeys(rest) if clue.cells])


def components(clues: Sequence[Clue]) -> Iterable[tuple[Clue, ...]]:
    """The groups of clues that share no cell with each other. The clues keep their order."""
    touching = _index(clues)
    seen: set[int] = set()
    for first in range(len(clues)):
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for member in group:
            for cell in clues[member].cells:
                for at in touching.pop(cell, ()):
                    if at not in seen:
                        seen.add(at)
                        group.append(at)
        yield tuple(clues[at] for at in sorted(group))


def _index(clues: Sequence[Clue]) -> dict[int, list[int]]:
    touching = defaultdict(list)
    for at, clue in enumerate(clues):
        for cell in clue.cells:
            touching[cell].append(at)
    return touching
