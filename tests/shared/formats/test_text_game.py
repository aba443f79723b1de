import pytest

from minemates_shared.errors import FormatError
from minemates_shared.formats.conversion import Format, write_content
from minemates_shared.formats.games.text_game import read_game, write_game
from minemates_shared.formats.recognition import read_content
from minemates_shared.match.record import Op
from minemates_shared.match.replaying import restore
from minemates_shared.settings.mode import Mode
from tests.boards import layout_of, rows_of
from tests.shared.formats.games import random_game, record_of

GAME = """\
Minemates game, version 1
Size: 5x3
Mines: 3
Seconds: 12.5
First click: 0,0
Lives left: 2
001FW
.01?Q
000.!
"""


def test_a_game_is_rebuilt_with_its_marks_time_and_lives():
    record = read_content(GAME.encode()).content
    match = restore(record)
    assert rows_of(match.board) == "..1FF #.1?? ...#X"
    assert (match.ms, match.lives, match.ending, record.header.start) == (12_500, 2, None, 0)


def test_it_survives_an_editor():
    edited = "\n" + GAME.upper().replace("\n", " \r\n\r\n").replace("12.5", "12,5")
    assert read_content(edited.encode("utf-16")) == read_content(GAME.encode())


def test_a_flood_that_a_removed_flag_stopped_stays_stopped():
    record = record_of(
        layout_of(".....*."), [(0, Op.FLAG, 0, 2), (0, Op.REVEAL, 0, 0), (70, Op.UNMARK, 0, 2)]
    )
    again = restore(read_content(write_content(record, Format.TEXT).data).content)
    assert (rows_of(again.board), again.ms) == ("..#####", 70)


@pytest.mark.parametrize("lives", [0, 1, 3])
@pytest.mark.parametrize("seed", range(30))
def test_round_trip(seed, lives):
    match = restore(random_game(seed, Mode.COOP, players=2, moves=seed * 5, care=0.8, lives=lives))
    again = restore(read_game(write_game(match, match.board)))
    assert (str(again.board), again.board.layout) == (str(match.board), match.board.layout)
    assert (again.ms, again.lives, again.ending) == (match.ms, match.lives, match.ending)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version 1", "version 2", "newer Minemates"),
        ("5x3", "5x4", "Line 2: .* 3 rows"),
        ("Mines: 3", "Mines: 5", "Line 3: the rows hold 3 mines"),
        ("12.5", "soon", "Line 4:"),
        ("Seconds: 12.5\n", "", "lacks a line"),
        ("0,0", "5,0", "off the board"),
        ("001FW", "002FW", "Line 7, column 3: this cell shows 2, but touches 1 mine"),
        ("001FW", "001FZ", "Line 7, column 5"),
    ],
)
def test_faults(old, new, message):
    with pytest.raises(FormatError, match=message):
        read_content(GAME.replace(old, new).encode())
