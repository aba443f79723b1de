"""From a recipe to its mines. A released version's boards never change: a new method is a new version."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from minemates_shared.engine.board import Board
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import BoardSpec, Protection
from minemates_shared.errors import InvalidSettings, NoBoardFound
from minemates_shared.generator.no_guess import Repairer
from minemates_shared.generator.randomness import SEED_BYTES, Stream
from minemates_shared.words import nphrase

GENERATOR_VERSION = 1

Progress = Callable[[float], None]

_NO_GUESS_DRAWS = 12


@dataclass(frozen=True, slots=True)
class Recipe:
    """Everything that a board follows from."""

    spec: BoardSpec
    seed: bytes
    start: int
    version: int = GENERATOR_VERSION

    def __post_init__(self) -> None:
        if self.version != GENERATOR_VERSION:
            raise InvalidSettings("This board was made by a newer Minemates. Update the game to play it.")
        if len(self.seed) != SEED_BYTES:
            raise InvalidSettings(f"A seed has {SEED_BYTES} bytes, not {len(self.seed)}.")
        if not 0 <= self.start < self.spec.grid.size:
            raise InvalidSettings(f"The start cell is off the {self.spec.width}×{self.spec.height} board.")


def start_for(grid: Grid, seed: bytes) -> int:
    """The start cell that a seed fixes. It keeps off the edge, where openings are small."""
    stream = Stream(b"start" + seed + struct.pack("<HH", grid.width, grid.height))
    x, y = (1 + stream.below(side - 2) if side > 2 else 0 for side in (grid.width, grid.height))
    return grid.cell(x, y)


def generate(recipe: Recipe, progress: Progress = lambda fraction: None) -> Layout:
    """Raises NoBoardFound if a no-guess board is asked for and none turns up.

    `progress` hears the fraction done many times a second, and may raise to cancel.
    """
    spec = recipe.spec
    fields = (
        recipe.version,
        spec.width,
        spec.height,
        spec.mines,
        spec.no_guess,
        spec.protection,
        recipe.start,
    )
    stream = Stream(b"mines" + recipe.seed + struct.pack("<BHHIBBI", *fields))
    return (_no_guess if spec.no_guess else _ordinary)(spec, recipe.start, stream, progress)


def is_quick(spec: BoardSpec) -> bool:
    """Whether `generate` can be relied on to return within about 15 ms."""
    size = spec.grid.size
    if spec.no_guess:
        return min(spec.width, spec.height) >= 8 and size <= 480 and 0.1 <= spec.mines / size <= 0.21
    # The first click tends to clear a nearly empty or nearly full board, which is then drawn many times.
    return size <= 10_000 and 0.1 <= spec.mines / size <= 0.6


def cleared_by_opening(layout: Layout, start: int) -> bool:
    board = Board(layout.grid, layout)
    board.reveal(start)
    return board.cleared


def _no_guess(spec: BoardSpec, start: int, stream: Stream, progress: Progress) -> Layout:
    repairer = Repairer(spec.grid, start, stream, progress)
    for _ in range(_NO_GUESS_DRAWS):
        layout = repairer.repair(_ordinary(spec, start, stream, lambda fraction: repairer.report()))
        if layout is not None and not cleared_by_opening(layout, start):
            return layout
        if repairer.exhausted:
            break
    raise NoBoardFound(
        nphrase(
            "No {width}×{height} board with {count:,} mine turned up that needs no guess. "
            "Try fewer mines, or an ordinary board.",
            "No {width}×{height} board with {count:,} mines turned up that needs no guess. "
            "Try fewer mines, or an ordinary board.",
            spec.mines,
            width=spec.width,
            height=spec.height,
        )
    )


def _ordinary(spec: BoardSpec, start: int, stream: Stream, progress: Progress) -> Layout:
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
    shelters = [(cell, mine) for cell, mine in _shelters(grid) if cell != start and mine not in free]
    if not shelters or spec.mines == len(pool):
        return layout  # these settings allow only boards that the first click clears
    sheltered, mine = shelters[stream.below(len(shelters))]
    pool = [cell for cell in pool if cell not in (sheltered, mine)]
    return Layout.from_mines(grid, [mine, *stream.draw(pool, spec.mines - 1)])


def _shelters(grid: Grid) -> list[tuple[int, int]]:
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
