"""Boards drawn as text: `*` is a mine."""

from hypothesis import strategies as st

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout


def layout_of(picture):
    rows = picture.split()
    return Layout.from_mask(Grid(len(rows[0]), len(rows)), bytes(char == "*" for char in "".join(rows)))


def rows_of(board):
    return str(board).replace("\n", " ")


@st.composite
def layouts(draw, longest_side=14):
    grid = Grid(draw(st.integers(1, longest_side)), draw(st.integers(1, longest_side)))
    return Layout.from_mines(grid, draw(st.sets(st.integers(0, grid.size - 1), max_size=grid.size // 4)))
