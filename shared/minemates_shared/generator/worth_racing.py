"""Chooses among seeds for a board that the opening doesn't give away. The generators stay as they are."""

import hashlib
from dataclasses import replace

from minemates_shared.engine.board import Board
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import BEGINNER, EXPERT, INTERMEDIATE, BoardSpec, Level, level_of
from minemates_shared.engine.statistics import clicks_left
from minemates_shared.errors import NoBoardFound
from minemates_shared.generator.generation import Progress, Recipe, generate, start_for
from minemates_shared.generator.randomness import SEED_BYTES

LARGEST_OPENING = 0.25  # of the safe cells
# The community sets a least 3BV only for its levels, so a custom size is judged by its opening alone.
LEAST_BBBV: dict[Level | None, int] = {BEGINNER: 10, INTERMEDIATE: 30, EXPERT: 100}

_MOST_DRAWS = 250
_MOST_CELLS_DRAWN = 40_000


def most_draws(spec: BoardSpec) -> int:
    """Larger boards get fewer, so that choosing never costs much more than one board of 200×200."""
    return max(1, min(_MOST_DRAWS, _MOST_CELLS_DRAWN // spec.grid.size))


def draw_for_race(recipe: Recipe, progress: Progress) -> tuple[Recipe, Layout]:
    """The first board worth racing, of this recipe's and those that follow from its seed, or the nearest."""
    best = recipe, generate(recipe, progress)
    if (draws := most_draws(recipe.spec)) == 1:
        return best
    least = _shortfall(*best)
    secret = recipe.seed
    for draw in range(1, draws):
        if not least:
            break
        # Each seed comes from the secret, so the code that players get tells nothing of the others.
        seed = hashlib.shake_256(b"race" + secret + bytes([draw])).digest(SEED_BYTES)
        recipe = replace(recipe, seed=seed, start=start_for(recipe.spec.grid, seed))
        try:
            layout = generate(recipe, lambda fraction: progress(1))
        except NoBoardFound:
            break  # a failure is the dearest draw of all, and there is already a board to play
        if (shortfall := _shortfall(recipe, layout)) < least:
            best, least = (recipe, layout), shortfall
    return best


def opening_share(layout: Layout, start: int) -> float:
    return Board(layout.grid, layout).reveal(start).opened / layout.safe_count


def _shortfall(recipe: Recipe, layout: Layout) -> float:
    """0 for a board worth racing. Otherwise the sum of the fractions by which it misses each bound."""
    shortfall = max(0.0, opening_share(layout, recipe.start) / LARGEST_OPENING - 1)
    if least := LEAST_BBBV.get(level_of(layout.grid, layout.mine_count)):
        shortfall += max(0.0, 1 - clicks_left(layout) / least)
    return shortfall
