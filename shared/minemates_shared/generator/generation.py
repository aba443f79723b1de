"""From a recipe to its mines. A released version's boards never change: a new method is a new version."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import BoardSpec, Difficulty, level_of
from minemates_shared.errors import InvalidSettings, NoBoardFound
from minemates_shared.generator.graded import graded_layout
from minemates_shared.generator.no_guess import Repairer
from minemates_shared.generator.ordinary import cleared_by_opening, ordinary_layout
from minemates_shared.generator.randomness import SEED_BYTES, Stream
from minemates_shared.words import nphrase, phrase

NEWEST_VERSION = 2

Progress = Callable[[float], None]

_NO_GUESS_DRAWS = 12


@dataclass(frozen=True, slots=True)
class Recipe:
    """Everything that a board follows from."""

    spec: BoardSpec
    seed: bytes
    start: int
    version: int = 0  # of the generator; left out, it follows from the spec

    def __post_init__(self) -> None:
        if self.version > NEWEST_VERSION:
            raise InvalidSettings(
                phrase("This board was made by a newer Minemates. Update the game to play it.")
            )
        version = 1 if self.spec.difficulty is None else 2
        if self.version not in (0, version):
            raise InvalidSettings(
                phrase("Generator {version} doesn't make this kind of board.", version=self.version)
            )
        object.__setattr__(self, "version", version)
        if len(self.seed) != SEED_BYTES:
            raise InvalidSettings(
                phrase("A seed has {needed} bytes, not {given}.", needed=SEED_BYTES, given=len(self.seed))
            )
        if not 0 <= self.start < self.spec.grid.size:
            raise InvalidSettings(
                phrase(
                    "The start cell is off the {width}×{height} board.",
                    width=self.spec.width,
                    height=self.spec.height,
                )
            )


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
    key = b"mines" + recipe.seed + struct.pack("<BHHIBBI", *fields)
    if spec.difficulty is not None:
        return graded_layout(
            spec, spec.difficulty, recipe.start, Stream(key + bytes([spec.difficulty])), progress
        )
    return (_no_guess if spec.no_guess else ordinary_layout)(spec, recipe.start, Stream(key), progress)


def is_quick(spec: BoardSpec) -> bool:
    """Whether `generate` can be relied on to return within about 15 ms."""
    size = spec.grid.size
    if spec.difficulty is not None:
        # Other boards may take hundreds of draws to be hard enough.
        return spec.difficulty is not Difficulty.HARD and level_of(spec.grid, spec.mines) is not None
    if spec.no_guess:
        return min(spec.width, spec.height) >= 8 and size <= 480 and 0.1 <= spec.mines / size <= 0.21
    # The first click tends to clear a nearly empty or nearly full board, which is then drawn many times.
    return size <= 10_000 and 0.1 <= spec.mines / size <= 0.6


def _no_guess(spec: BoardSpec, start: int, stream: Stream, progress: Progress) -> Layout:
    repairer = Repairer(spec.grid, start, stream, progress)
    for _ in range(_NO_GUESS_DRAWS):
        layout = repairer.repair(ordinary_layout(spec, start, stream, lambda fraction: repairer.report()))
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
