import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.errors import FormatError
from minemates_shared.formats.boards.text_map import write_map
from minemates_shared.formats.recognition import read_content
from minemates_shared.settings.board import MapBoard
from tests.boards import layout_of, layouts

PLAIN = "..*..\n.s...\n*...*\n"
BOARD = MapBoard.of(layout_of(PLAIN), 6)
TITLED = MapBoard.of(layout_of(PLAIN), 6, "Café Дима")


def read(text):
    return read_content(text.encode()).content


@pytest.mark.parametrize(
    "text",
    [
        "00X00\n0S000\nx000*",
        ". . * . .\n. s . . .\n* . . . *\n",
        ".\t.\t*\t.\t.\t\r\n.\ts\t.\t.\t.\t\r\n*\t.\t.\t.\t*\t\r\n\t\t\t\t\t\r\n",
        "., ., *, ., .\r., s, ., ., .\r*, ., ., ., *\r",
        "sep=;\n;;;;;\n;0;0;x;0;0\n;0;s;0;0;0\n;x;0;0;0;x\n",
        '"0","0","x","0","0"\n"0","s","0","0","0"\n"x","0","0","0","x"\n',
        "# a comment\n\n  ..*..  # the top\n\n  .s...\n  # more\n  *...*\n\n",
        "#####\n# 0\n..*..\n.s...\n*...*\n#####\n",
        "..*..\n.s…\n*…*\n",
    ],
)
def test_a_map_is_read_as_people_type_it(text):
    assert read(text) == BOARD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings(encoding):
    assert read_content(f"{TITLED.name}\r\n{PLAIN}".encode(encoding)).content == TITLED


def test_big_endian_with_a_mark_and_windows_western():
    assert read_content(codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be")).content == BOARD
    assert read_content(f"Größe élevée\n{PLAIN}".encode("cp1252")).content.name == "Größe élevée"


@pytest.mark.parametrize("title", ["Heart", "Cross", "Boxes", "Map 1", "Map #2", "迷宫", "My map v1.0", "A"])
def test_titles(title):
    assert read(f"{title}\n{PLAIN}") == MapBoard.of(layout_of(PLAIN), 6, title)


def test_a_spreadsheets_title_loses_its_separators():
    assert read("Heart,,\n.,*,.\n").name == "Heart"


@pytest.mark.parametrize(
    "row", ["..o..", "oo*oo", "ooooo", "..q", "-----", "11111", ".abc*", "xxzxx", "..*.....8", "o o x o o"]
)
def test_a_mistyped_first_row_is_never_a_title(row):
    with pytest.raises(FormatError, match=r"Line 1, (column|cell) \d"):
        read(f"{row}\n{PLAIN}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\n...\n. ? .\n", 'Line 4, column 3: "\\?" is not a cell'),
        ("...\n..\n", "Line 2, column 3: this row has 2 cells, and the first has 3"),
        ("...\n.,.,.,*\n", "Line 2, column 7: this row has 4 cells"),
        ("s..\n..S\n", "Line 2, column 3: this is a second start"),
        ("#...\n....\n.*..\n", 'Line 1, column 1: "#" is not a cell'),
        ("s . . #\n. * . #\n", 'Line 1, column 7: "#" is not a cell'),
        ("x,.,,\n.,,x,\n", "Line 2, column 3: a cell is empty"),
        ("**\n**\n", "no safe cell"),
        ("." * 1001, "at most 1000 cells"),
        (".\n" * 1001, "Line 1001: a board has at most 1000 rows"),
        ("Only a title\n# and a comment\n", "not a map"),
        ("", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_say_where(text, message):
    with pytest.raises(FormatError, match=message):
        read(text)


@given(layouts(), st.booleans(), st.sampled_from(["", "Heart", "SOS", "xx", "0", "# one", "迷宫"]))
def test_round_trip_whatever_the_name(layout, has_start, name):
    start = next(cell for cell in range(layout.grid.size) if not layout.is_mine(cell)) if has_start else None
    again = read(write_map(MapBoard.of(layout, start, name)))
    assert (again.layout(), again.start) == (layout, start)


def test_the_largest_map():
    board = MapBoard.of(Layout.from_mines(Grid(1000, 1000), range(0, 10**6, 7)), 1, "Large")
    assert read(write_map(board)) == board
