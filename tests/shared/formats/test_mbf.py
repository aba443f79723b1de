import pytest
from hypothesis import given

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.errors import FormatError
from minemates_shared.formats.boards.mbf import read_mbf, write_mbf
from minemates_shared.formats.recognition import read_content
from minemates_shared.settings.board import MapBoard
from tests.boards import layout_of, layouts


def test_mines_are_written_row_by_row_and_read_in_any_order():
    board = MapBoard.of(layout_of("..* *.."))
    assert write_mbf(board) == bytes([3, 2, 0, 2, 2, 0, 0, 1])
    assert read_mbf(bytes([3, 2, 0, 2, 0, 1, 2, 0])) == board


@given(layouts())
def test_round_trip(layout):
    assert read_content(write_mbf(MapBoard.of(layout))).content == MapBoard.of(layout)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (255, 255), (255, 254), (254, 255), (46, 42)])
def test_sizes_that_look_like_text_or_a_byte_order_mark(width, height):
    board = MapBoard.of(Layout.from_mines(Grid(width, height), range(1, width * height, 3)))
    assert read_content(write_mbf(board)).content == board


def test_a_text_map_that_happens_to_have_an_mbf_length_is_a_map():
    data = (b"." * 100 + b"\n") * 100
    assert read_content(data.ljust(4 + 2 * int.from_bytes(b".."), b"\n")).content.width == 100


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([3, 2, 0], "cut short"),
        ([3, 2, 0, 2, 0, 0], "has 8 bytes, not 6"),
        ([0, 2, 0, 0], "size of 0×2"),
        ([3, 2, 0, 1, 0, 2], "outside"),
        ([3, 2, 0, 2, 1, 1, 1, 1], "twice"),
        ([1, 1, 0, 1, 0, 0], "no safe cell"),
    ],
)
def test_faults(data, message):
    with pytest.raises(FormatError, match=message):
        read_mbf(bytes(data))


def test_a_board_too_wide_for_the_format_is_refused():
    with pytest.raises(FormatError, match="up to 255×255"):
        write_mbf(MapBoard.of(layout_of("." * 256)))
