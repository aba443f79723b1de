"""Makes a no-guess board of a chosen difficulty. This is generator version 2: never change what it makes.

A random layout is repaired until the difficulty's own rules clear it, and is kept if those of the difficulty
below do not. Every allowance is a count, so a seed succeeds or fails alike on every machine.
"""

from collections.abc import Callable, Iterator
from functools import partial

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import BoardSpec, Difficulty
from minemates_shared.errors import NoBoardFound
from minemates_shared.generator.deduction.graded_rules import deduce_graded
from minemates_shared.generator.deduction.grading import stalls
from minemates_shared.generator.no_guess import Repairer
from minemates_shared.generator.ordinary import cleared_by_opening, ordinary_layout
from minemates_shared.generator.randomness import Stream
from minemates_shared.words import phrase

_EFFORT = 20_000
_MOST_DEAD_ENDS = 12
_EASY_DRAWS = 12
# About one beginner board in several hundred is hard. Tiny boards repeat sooner, and large ones cost more.
_DRAWS_PER_CELL = 200
_MOST_CELLS_DRAWN = 1_500_000

# A laid corner keeps its two inner rows and columns free of mines, so that it is met as it was tried.
_CORNER_SIDE = 8
_CORNER_MINED_SIDE = 6
_CORNER_MINES = 7
_CORNER_DRAWS = 20_000
_DRAWS_WITH_CORNER = 8


def graded_layout(
    spec: BoardSpec, difficulty: Difficulty, start: int, stream: Stream, progress: Callable[[float], None]
) -> Layout:
    repairer = Repairer(spec.grid, start, stream, progress, partial(deduce_graded, difficulty), _EFFORT)
    dead_ends = 0
    for drawn in _draws(spec, difficulty, start, stream, repairer.report):
        if _too_easy(drawn, start, difficulty):
            continue  # this is cheaper than a repair, which would leave it as easy
        layout = repairer.repair(drawn)
        if layout is not None and not _too_easy(layout, start, difficulty):
            return layout
        dead_ends += layout is None
        if repairer.exhausted or dead_ends == _MOST_DEAD_ENDS:
            break
    if dead_ends or repairer.exhausted:
        raise NoBoardFound(
            phrase(
                "No {width}×{height} board of this difficulty turned up. "
                "Try fewer mines, or an ordinary board.",
                width=spec.width,
                height=spec.height,
            )
        )
    raise NoBoardFound(
        phrase(
            "Every {width}×{height} board that turned up was too easy. "
            "Try more mines, a larger board or a lower difficulty.",
            width=spec.width,
            height=spec.height,
        )
    )


def _too_easy(layout: Layout, start: int, difficulty: Difficulty) -> bool:
    if difficulty is Difficulty.EASY:
        return cleared_by_opening(layout, start)
    return not stalls(layout, start, Difficulty(difficulty - 1))


def _draws(
    spec: BoardSpec, difficulty: Difficulty, start: int, stream: Stream, report: Callable[[], None]
) -> Iterator[Layout]:
    """Layouts to repair, each with an opening at the start."""
    grid = spec.grid
    if difficulty is Difficulty.EASY:
        for _ in range(_EASY_DRAWS):
            yield ordinary_layout(spec, start, stream, lambda fraction: report())
        return
    opening = {start, *grid.neighbours(start)}
    pool = [cell for cell in range(grid.size) if cell not in opening]
    for _ in range(min(_DRAWS_PER_CELL * grid.size, _MOST_CELLS_DRAWN // grid.size)):
        report()
        yield Layout.from_mines(grid, stream.draw(pool, spec.mines))

    # Sparse mines hardly ever make a hard step by chance, so one is laid in the farthest corner.
    corner = _far_corner(grid, start)
    reserved, other_mines = set(corner), spec.mines - _CORNER_MINES
    pool = [cell for cell in pool if cell not in reserved]
    if corner and opening.isdisjoint(corner) and 0 <= other_mines <= len(pool):
        mines = [corner[cell] for cell in _corner_mines(difficulty, stream, report)]
        for _ in range(_DRAWS_WITH_CORNER * bool(mines)):
            report()
            yield Layout.from_mines(grid, mines + stream.draw(pool, other_mines))


def _far_corner(grid: Grid, start: int) -> list[int]:
    """Its cells, row by row and from the board's corner inwards. A narrow board has none."""
    x, y = grid.xy(start)
    if min(grid.width, grid.height) < _CORNER_SIDE:
        return []
    columns = range(grid.width)[:: -1 if x < grid.width // 2 else 1][:_CORNER_SIDE]
    rows = range(grid.height)[:: -1 if y < grid.height // 2 else 1][:_CORNER_SIDE]
    return [grid.cell(column, row) for row in rows for column in columns]


def _corner_mines(difficulty: Difficulty, stream: Stream, report: Callable[[], None]) -> list[int]:
    """The mines of a small board that has this difficulty when it is opened from its mine-free sides."""
    grid = Grid(_CORNER_SIDE, _CORNER_SIDE)
    pool = [grid.cell(x, y) for y in range(_CORNER_MINED_SIDE) for x in range(_CORNER_MINED_SIDE)]
    start = grid.size - 1
    for _ in range(_CORNER_DRAWS):
        report()
        layout = Layout.from_mines(grid, stream.draw(pool, _CORNER_MINES))
        if not _too_easy(layout, start, difficulty) and not stalls(layout, start, difficulty):
            return layout.mines()
    return []
