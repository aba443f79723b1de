"""Boards, and moves that are sure to change them."""

from functools import cache
from random import Random
from typing import NamedTuple

from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import FLAG, can_reveal
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.patch import Patch
from minemates_shared.generator.generation import generate
from minemates_shared.match.record import Op
from minemates_shared.settings.board import RandomBoard, describe
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.prepared_board import recipe_for
from minemates_shared.solver.reachable import reachable

EXPERT_DENSITY = 99 / 480


class Step(NamedTuple):
    op: Op
    cell: int
    patch: Patch


def expert(number: int) -> RandomBoard:
    return RandomBoard(30, 16, 99, no_guess=False, seed=f"load {number}")


@cache
def plan_for(source: RandomBoard) -> list[Step]:
    """A click on each opening and each lone number, and a flag for every three of those.

    They are shuffled, except that a cell is guessed only when logic has stalled, as in real play.

    Each changes the board in whatever order they arrive. One click is left out, so the match goes on.
    """
    recipe = recipe_for(source, describe(source, Mode.COOP), b"")
    layout, dice = generate(recipe), Random(source.seed)
    board = Board(layout.grid, layout)
    board.reveal(recipe.start)
    safe = sorted(set(range(layout.grid.size)) - set(layout.mines()), key=layout.numbers.__getitem__)
    steps = [
        Step(Op.REVEAL, cell, board.reveal(cell).patch) for cell in safe if can_reveal(board.cells[cell])
    ][:-1]
    steps += [Step(Op.FLAG, cell, [cell, FLAG]) for cell in dice.sample(layout.mines(), len(steps) // 3)]
    dice.shuffle(steps)
    return _proven_first(steps, layout, recipe.start)


def _proven_first(steps: list[Step], layout: Layout, start: int) -> list[Step]:
    board, ordered = Board(layout.grid, layout), list[Step]()
    board.reveal(start)
    while steps:
        proven = reachable(layout, board.cells)
        reveals = [step for step in steps if step.op is Op.REVEAL]
        turn = [step for step in steps if proven[step.cell]] or reveals[:1] or steps
        for step in turn:
            if step.op is Op.REVEAL:
                board.reveal(step.cell)
        ordered += turn
        steps = [step for step in steps if step not in turn]
    return ordered


def scattered(grid: Grid, density: float) -> Layout:
    return Layout.from_mines(grid, Random(1).sample(range(grid.size), round(grid.size * density)))


def numbered_cells(layout: Layout) -> list[int]:
    """Shuffled. Revealing one opens just that cell."""
    cells = [cell for cell, number in enumerate(layout.numbers) if 1 <= number <= 8]
    Random(1).shuffle(cells)
    return cells


def winding(grid: Grid) -> Layout:
    """One corridor that runs down and up the whole board: the worst case for a flood that works by rows."""
    mines = []
    for turn, x in enumerate(range(3, grid.width - 1, 4)):
        rows = range(3, grid.height) if turn % 2 else range(grid.height - 3)
        mines += (grid.cell(x, y) for y in rows)
    # Two mines that hide a corner, so that the opening doesn't end the match.
    return Layout.from_mines(grid, [*mines, 1, grid.width])
