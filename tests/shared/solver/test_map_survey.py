import random
from itertools import combinations

import pytest

from minemates_shared.engine.board import Board
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.solver import map_survey
from minemates_shared.solver.map_survey import survey
from tests.boards import layout_of


def random_layout(seed, width, height, mines):
    return Layout.from_mines(Grid(width, height), random.Random(seed).sample(range(width * height), mines))


def cleared_by_logic(layout, *given):
    """By trying every arrangement of the mines."""
    grid, board = layout.grid, Board(layout.grid, layout)
    worlds = [Layout.from_mines(grid, mines) for mines in combinations(range(grid.size), layout.mine_count)]
    safe = set(given)
    while safe:
        for cell in safe:
            board.reveal(cell)
        seen = [cell for cell in range(grid.size) if board.cells[cell] <= 8]
        worlds = [
            world for world in worlds if all(world.numbers[cell] == layout.numbers[cell] for cell in seen)
        ]
        safe = set(range(grid.size)).difference(seen, *(world.mines() for world in worlds))
    return board.cleared


@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_trying_every_arrangement(seed):
    layout = random_layout(seed, 5, 3, 3)
    found = survey(layout, None, find_guesses=True)
    assert found.needs_guess == (not cleared_by_logic(layout, found.start)) == bool(found.guesses)
    assert not any(map(layout.is_mine, found.guesses))
    assert cleared_by_logic(layout, found.start, *found.guesses)
    if found.needs_guess:
        assert not any(cleared_by_logic(layout, cell) for cell in range(15) if layout.numbers[cell] == 0)


def test_the_count_of_mines_is_part_of_logic():
    assert survey(layout_of("..*..\n"), 0).needs_guess is False


def test_out_of_work_it_claims_only_what_it_can_prove(monkeypatch):
    layouts = [random_layout(seed, 9, 6, 12) for seed in range(150)]
    starts = [survey(layout, None) for layout in layouts]
    monkeypatch.setattr(map_survey, "_MOST_WORK", 0)
    hurried = [survey(layout, whole.start) for layout, whole in zip(layouts, starts, strict=True)]
    assert {found.needs_guess for found in hurried} == {True, None}
    assert all(whole.needs_guess for whole, found in zip(starts, hurried, strict=True) if found.needs_guess)
