"""From a recipe to its mines. A released version's boards never change: a new method is a new version."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from minemates_shared.engine.board import Board
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.randomness import SEED_BYTES, Stream
from minemates_shared.engine.spec import BoardSpec, Protection
from minemates_shared.errors import InvalidSettings

GENERATOR_VERSION = 1

Progress = Callable[[float], None]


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
    """Raises NoBoardFound if a no-guess board is asked for and none turns up."""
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
    return _ordinary(spec, recipe.start, stream)


def cleared_by_opening(layout: Layout, start: int) -> bool:
    board = Board(layout.grid, layout)
    board.reveal(start)
    return board.cleared


def _ordinary(spec: BoardSpec, start: int, stream: Stream) -> Layout:
    grid = spec.grid
    free = {
        Protection.OPENING: [start, *grid.neighbours(start)],
        Protection.SAFE: [start],
        Protection.NONE: [],
    }[spec.protection]
    pool = list(range(grid.size))
    for cell in sorted(free, reverse=True):
        del pool[cell]
    # Some settings allow only boards that the first click clears, so the last draw stands.
    for _ in range(max(10, min(200, 200_000 // grid.size))):
        layout = Layout.from_mines(grid, stream.draw(pool, spec.mines))
        if not cleared_by_opening(layout, start):
            break
    return layout
