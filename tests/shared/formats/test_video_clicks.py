import pytest

from minemates_shared.errors import FormatError
from minemates_shared.formats.games.videos import Click, Video, VideoFormat, record_of
from minemates_shared.formats.recognition import read_content
from minemates_shared.match.replaying import restore
from minemates_shared.match.state import Ending
from tests.shared.formats.videos import LAYOUT, WINNING

OPENING = WINNING[:2]


def played(clicks, ms, cleared=False):
    pixels = [Click(at, code, 10 * x, 10 * y) for at, code, x, y in clicks]
    match = restore(record_of(Video(5, 3, LAYOUT.mines(), 10, pixels, ms, cleared), VideoFormat.EVF))
    return match.ending, match.ms


def test_the_programs_own_clock_gives_the_time():
    assert played(WINNING, 2490) == (Ending.CLEARED, 2490)


def test_a_flag_before_the_game_and_both_buttons_at_once():
    clicks = [(0, "pf", 1, 0), *OPENING, (500, "cc", 0, 1), (600, "r", 0, 1)]
    assert played(clicks, 600) == (Ending.CLEARED, 600)


def test_question_marks_are_known_by_the_games_end():
    three_times = [(100, code, 0, 0) for code in ("rc", "rr") * 3]
    assert played([*OPENING, *three_times, (900, "lr", 0, 0)], 900) == (Ending.CLEARED, 900)


def test_a_win_that_the_clicks_dont_bear_out_is_refused():
    assert played(OPENING, 900) == (None, 0)
    with pytest.raises(FormatError, match="says that it was won"):
        played(OPENING, 900, cleared=True)


RAWVF = "Width: 3\nHeight: 1\nTimestamp: 17.4.2018.19:45:57:5503\nBoard:\n0*0\nEvents:\n"


def test_arbiters_timestamp():
    assert read_content(RAWVF.encode()).content.header.date == 1523994357


@pytest.mark.parametrize(
    "events", ["number1 1 1\n", "-0.001\nnumber1 1 1\n0.000 start\n", "number1 1 1\n0.00 lr (8 8)\n"]
)
def test_cells_that_start_open(events):
    match = restore(read_content(f"{RAWVF}{events}1.5 lc (40 8)\n1.5 lr (40 8)\n".encode()).content)
    assert (match.ending, match.ms, match.players[0].clicks) == (Ending.CLEARED, 1500, 2)


def test_a_text_game_with_no_break_spaces():
    text = "Minemates game, version 1\nSize: 3x1\nMines: 1\nSeconds: 2.000\nFirst click: 1,0\n.1*\n"
    assert read_content(text.replace(" ", "\xa0").encode()) == read_content(text.encode())
