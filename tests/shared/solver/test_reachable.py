import random
from collections import defaultdict
from itertools import combinations

import pytest

from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import COVERED, FLAG, QUESTION, is_open
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import BoardSpec
from minemates_shared.generator.generation import Recipe, generate
from minemates_shared.solver import reachable as module
from minemates_shared.solver.reachable import reachable
from tests.boards import layout_of
from tests.shared.grading import deducible


def played(layout, *clicks):
    board = Board(layout.grid, layout)
    for cell in clicks:
        board.reveal(cell)
    return board


def cells_in(mask):
    return {cell for cell, bit in enumerate(mask) if bit}


def contents(layout, mask):
    return tuple(number if bit else None for number, bit in zip(layout.numbers, mask, strict=True))


def random_games(amount):
    chance = random.Random(1)
    for _ in range(amount):
        grid = Grid(chance.choice([1, 2, 3, 9, 16]), chance.choice([2, 9, 12]))
        cells = range(grid.size)
        layout = Layout.from_mines(grid, chance.sample(cells, int(grid.size * chance.uniform(0.1, 0.3))))
        yield layout, played(layout, *chance.sample(cells, 1 + grid.size // 12)), chance
    # Three numbers are seldom of use, except along the wide frontiers of a larger board.
    for _ in range(amount // 2):
        layout = generate(Recipe(BoardSpec(30, 16, 105), chance.randbytes(16), 255))
        yield layout, played(layout, 255), chance


def test_nothing_follows_from_an_untouched_board():
    layout = layout_of("... ... ..*")
    assert reachable(layout, played(layout).cells) == bytes(9)


def test_it_stops_at_a_coin_flip():
    layout = layout_of("...* ....")
    assert reachable(layout, played(layout, 0).cells) == b"\1\1\1\0" * 2


def test_an_exploded_mine_counts_and_marks_do_not():
    layout = layout_of("...* ....")
    board = played(layout, 0)
    board.mark(3, FLAG)
    board.mark(7, QUESTION)
    assert reachable(layout, board.cells) == b"\1\1\1\0" * 2
    assert reachable(layout, played(layout, 0, 3).cells) == b"\1" * 8


def test_a_flood_goes_on_under_a_wrong_flag():
    layout = layout_of(".....*")
    board = played(layout)
    board.mark(2, FLAG)
    board.reveal(0)
    assert reachable(layout, board.cells) == b"\1" * 6


def test_it_finds_all_that_two_numbers_give_and_no_more_than_three_do():
    beyond_two = 0
    for layout, board, _ in random_games(300):
        seen = {cell for cell, code in enumerate(board.cells) if code != COVERED}
        found, by_two = cells_in(reachable(layout, board.cells)), deducible(layout, seen, 2)
        assert by_two <= found <= deducible(layout, by_two, 3)
        beyond_two += found != by_two
    assert beyond_two > 10


def test_the_previous_mask_changes_nothing_but_the_work():
    for layout, board, chance in random_games(100):
        previous = reachable(layout, board.cells)
        board.reveal(chance.randrange(layout.grid.size))
        assert reachable(layout, board.cells, previous) == reachable(layout, board.cells)


@pytest.mark.parametrize("most_work", [20, module._MOST_WORK])
def test_every_layout_that_fits_what_is_sent_is_sent_the_same(monkeypatch, most_work):
    monkeypatch.setattr(module, "_MOST_WORK", most_work)
    grid = Grid(4, 4)
    sent_by_view = defaultdict(list)
    for mines in (mines for amount in range(2, 6) for mines in combinations(range(4, 16), amount)):
        layout = Layout.from_mines(grid, mines)
        cells = bytes(played(layout, 0, 1, 2, 3).cells)
        sent_by_view[cells].append((layout, reachable(layout, cells)))
    twins = 0
    for cases in sent_by_view.values():
        for (layout, mask), (other, other_mask) in combinations(cases, 2):
            if contents(layout, mask) == contents(other, mask):
                assert mask == other_mask
                twins += 1
    assert twins > 1000


def test_mines_that_logic_cannot_place_may_move_without_changing_what_is_sent():
    twins = 0
    for layout, board, chance in random_games(200):
        mask = reachable(layout, board.cells)
        hidden = [cell for cell, bit in enumerate(mask) if not bit]
        for _ in range(30 * (len(hidden) > 1)):
            flipped = set(chance.sample(hidden, chance.choice([1, 2])))
            other = Layout.from_mines(layout.grid, set(layout.mines()) ^ flipped)
            if contents(other, mask) == contents(layout, mask):
                assert reachable(other, board.cells) == mask
                twins += 1
    assert twins > 1000


@pytest.mark.parametrize("size", [(9, 9, 10), (30, 16, 99), (100, 100, 2060), (1000, 10, 2000)])
def test_a_no_guess_board_is_reached_whole(size):
    layout = generate(Recipe(BoardSpec(*size, no_guess=True), bytes(16), 0))
    assert all(reachable(layout, played(layout, 0).cells))


def test_work_is_bounded_and_another_call_goes_further(monkeypatch):
    monkeypatch.setattr(module, "_MOST_WORK", 5000)
    layout = generate(Recipe(BoardSpec(30, 16, 99, no_guess=True), bytes(16), 0))
    cells = played(layout, 0).cells
    first = reachable(layout, cells)
    assert sum(map(is_open, cells)) < sum(first) < sum(reachable(layout, cells, first)) < 480
