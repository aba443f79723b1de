from hypothesis import given
from hypothesis import strategies as st

from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import COVERED, FLAG, is_flag
from minemates_shared.engine.statistics import ClickTargets
from tests.boards import layout_of, layouts


def test_an_opening_that_flags_have_cut_takes_a_click_for_each_piece():
    layout = layout_of(".........*")
    board, targets = Board(layout.grid, layout), ClickTargets(layout)
    assert targets.bbbv == targets.clicks_left(board.cells) == 1
    board.mark(2, FLAG)
    board.mark(6, FLAG)
    board.reveal(4)
    assert targets.clicks_left(board.cells) == 2


def clicks_to_clear(board):
    """Clicks the zeros, and then the numbers that touch none."""
    layout, clicks = board.layout, 0
    cells = range(layout.grid.size)
    for cell in cells:
        if is_flag(board.cells[cell]):
            board.mark(cell, COVERED)
    zeros = [cell for cell in cells if layout.numbers[cell] == 0]
    rims = {near for cell in zeros for near in layout.grid.neighbours(cell)}
    for cell in zeros + [cell for cell in cells if cell not in rims and not layout.is_mine(cell)]:
        clicks += board.reveal(cell).opened > 0
    return clicks


@given(
    layouts(12), st.lists(st.lists(st.tuples(st.booleans(), st.integers(0, 999)), max_size=20), max_size=3)
)
def test_one_set_of_targets_tells_the_clicks_that_each_board_takes(layout, games):
    targets = ClickTargets(layout)
    for moves in games:
        board = Board(layout.grid, layout)
        for flag, number in moves:
            cell = number % layout.grid.size
            board.mark(cell, FLAG) if flag else board.reveal(cell)
        assert targets.clicks_left(board.cells) == clicks_to_clear(board)
