from random import Random

import ms_toollib
from hypothesis import given
from hypothesis import strategies as st

from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import COVERED, EXPLODED, FLAG, MINE, QUESTION, bands, can_reveal, draw
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.patch import Block, apply_patch, changed_cells
from minemates_shared.engine.statistics import Statistics, clicks_left, measure
from tests.boards import layout_of, layouts, rows_of


def board_of(picture):
    layout = layout_of(picture)
    return Board(layout.grid, layout)


def test_a_zero_opens_its_area_and_rim():
    board = board_of("..... ..... ...*.")
    assert board.reveal(0).opened == 13
    assert rows_of(board) == "..... ..111 ..1##"
    assert not board.cleared
    board.reveal(14)
    assert board.cleared


def test_a_flood_neither_opens_nor_passes_a_flag_but_ignores_a_question_mark():
    board = board_of("......*")
    board.mark(1, QUESTION)
    board.mark(3, FLAG)
    board.reveal(0)
    assert rows_of(board) == "...F###"
    assert board.reveal(3).patch == []


def test_a_chord_on_a_zero_opens_a_cell_whose_flag_was_removed():
    board = board_of("......*")
    board.mark(3, FLAG)
    board.reveal(0)
    board.mark(3, COVERED)
    board.chord(2)
    assert rows_of(board) == ".....1#"


def test_a_chord_needs_its_number_of_flags_and_exploded_mines():
    board = board_of("*.* ... ...")
    board.reveal(4)
    board.mark(0, FLAG)
    assert board.chord(4).opened == 0
    board.reveal(2)
    assert board.chord(4).opened == 6
    assert rows_of(board) == "F2X 121 ..."


def test_the_end_shows_mines_the_fatal_one_and_wrong_flags():
    board = board_of("*.*.*.*")
    board.mark(0, FLAG)
    board.mark(1, FLAG)
    board.reveal(2)
    board.reveal(4)
    assert draw(board.grid, board.uncovered(fatal=4)) == "F!X#@#*"


def test_a_chord_that_floods_widely_and_explodes_reports_both():
    board = board_of("." * 20 + " *" + "." * 19 + (" " + "." * 20) * 4)
    board.reveal(41)
    board.mark(21, FLAG)
    outcome = board.chord(41)
    assert isinstance(outcome.patch, Block)
    assert list(outcome.exploded) == [20]
    assert 20 in changed_cells(outcome.patch)
    assert board.cells[20] == EXPLODED


def plain_reveal(layout, cells, cell):
    waiting = [cell]
    while waiting:
        cell = waiting.pop()
        if can_reveal(cells[cell]):
            cells[cell] = EXPLODED if layout.is_mine(cell) else layout.numbers[cell]
            if cells[cell] == 0:
                waiting += layout.grid.neighbours(cell)


@given(layouts(24), st.lists(st.tuples(st.booleans(), st.integers(0, 10_000)), max_size=30))
def test_reveals_equal_a_plain_flood_and_their_patches_say_exactly_what_changed(layout, moves):
    board = Board(layout.grid, layout)
    expected = bytearray(board.cells)
    for flag, cell in moves:
        cell %= layout.grid.size
        before = bytearray(board.cells)
        if flag:
            outcome = board.mark(cell, FLAG)
            apply_patch(expected, outcome.patch)
        else:
            outcome = board.reveal(cell)
            plain_reveal(layout, expected, cell)
        assert board.cells == expected
        assert sorted(changed_cells(outcome.patch)) == [
            n for n, old in enumerate(before) if old != expected[n]
        ]
        assert board.opened == sum(code <= 8 for code in expected)


@given(layouts())
def test_numbers_count_neighbouring_mines_and_survive_packing(layout):
    for cell, number in enumerate(layout.numbers):
        assert number in (MINE, sum(map(layout.is_mine, layout.grid.neighbours(cell))))
    assert Layout.unpack(layout.grid, layout.pack()) == layout


def test_statistics_of_a_known_board():
    assert measure(layout_of("...*.*... ...*.*...")) == Statistics(bbbv=4, openings=2, islands=1)


@given(layouts(20))
def test_statistics_equal_an_independent_library(layout):
    width = layout.grid.width
    numbers = [-1 if number == MINE else number for number in layout.numbers]
    rows = [numbers[first : first + width] for first in range(0, len(numbers), width)]
    assert measure(layout).bbbv == clicks_left(layout) == ms_toollib.cal_bbbv(rows)
    assert measure(layout).openings == ms_toollib.cal_op(rows)


def test_clicks_left_fall_as_the_board_is_opened():
    board = board_of("...*.*... ...*.*...")
    board.reveal(0)
    board.reveal(4)
    assert clicks_left(board.layout, board.cells) == 2


def test_numbers_and_the_end_are_right_where_the_bands_of_a_large_board_meet():
    grid = Grid(1000, 70)
    mines = set(Random(1).sample(range(grid.size), 14_000))
    layout = Layout.from_mines(grid, mines)
    assert len(list(bands(grid))) == 3 and layout.mine_count == len(mines)
    cells = range(grid.size)
    around = [len(mines.intersection(grid.neighbours(cell))) for cell in cells]
    assert layout.numbers == bytes(MINE if cell in mines else around[cell] for cell in cells)
    assert Board(grid, layout).uncovered() == bytes(MINE if cell in mines else COVERED for cell in cells)
