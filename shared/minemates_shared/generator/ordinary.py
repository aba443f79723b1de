"""Lays mines at random. Every generator version starts from this: never change what it makes."""

from collections.abc import Callable

from minemates_shared.engine.board import Board
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import BoardSpec, Protection
from minemates_shared.generator.randomness import Stream


def cleared_by_opening(layout: Layout, start: int) -> bool:
    board = Board(layout.grid, layout)
    board.reveal(start)
    return board.cleared


def ordinary_layout(spec: BoardSpec, start: int, stream: Stream, progress: Callable[[float], None]) -> Layout:
    grid = spec.grid
    free = {
        Protection.OPENING: [start, *grid.neighbours(start)],
        Protection.SAFE: [start],
        Protection.NONE: [],
    }[spec.protection]
    pool = list(range(grid.size))
    for cell in sorted(free, reverse=True):
        del pool[cell]
    for _ in range(max(10, min(200, 200_000 // grid.size))):
        progress(0)
        layout = Layout.from_mines(grid, stream.draw(pool, spec.mines))
        if not cleared_by_opening(layout, start):
            return layout

    # A few mines on a huge board hardly ever hide a cell by chance, so one is laid where it must.
    pairs = [(cell, mine) for cell, mine in _edge_pairs(grid) if cell != start and mine not in free]
    if not pairs or spec.mines == len(pool):
        return layout  # these settings allow only boards that the first click clears
    hidden, mine = pairs[stream.below(len(pairs))]
    pool = [cell for cell in pool if cell not in (hidden, mine)]
    return Layout.from_mines(grid, [mine, *stream.draw(pool, spec.mines - 1)])


def _edge_pairs(grid: Grid) -> list[tuple[int, int]]:
    """Each edge cell with the cell just inside it. A mine there keeps every flood from the edge cell."""
    width, size = grid.width, grid.size
    pairs: list[tuple[int, int]] = []
    if grid.height > 1:
        pairs += ((cell, cell + width) for cell in range(width))
        pairs += ((cell, cell - width) for cell in range(size - width, size))
    if width > 1:
        pairs += ((cell, cell + 1) for cell in range(0, size, width))
        pairs += ((cell, cell - 1) for cell in range(width - 1, size, width))
    return pairs
