import pytest

from minemates_shared.errors import FormatError
from minemates_shared.formats.conversion import Format, write_content
from minemates_shared.formats.recognition import read_content
from minemates_shared.match.record import MOVES, Op
from minemates_shared.match.replaying import new_match, replay, restore
from minemates_shared.match.state import Ending
from minemates_shared.settings.board import Origin
from minemates_shared.settings.mode import Mode
from tests.boards import layout_of, rows_of
from tests.shared.formats.games import random_game

HEADER = "Width: 4\nHeight: 2\nMines: 2\n"
BOARD = "Board:\n*00*\n0000\n"
OPEN = "0.000 lc (24 8)\n0.000 lr (24 8)\n"
FLAG = "0.500 rc (8 8)\n0.500 rr (8 8)\n"


def read(events, header=""):
    return read_content(f"{header}{HEADER}{BOARD}Events:\n{events}".encode()).content


def moves(record):
    return [(entry.ms, entry.op, entry.cell) for entry in record.entries() if entry.op in MOVES]


def test_a_replay_becomes_an_unfinished_solo_game_on_a_map():
    record = read(OPEN + FLAG, "Player: Дима\nTimestamp: 2023-11-14T22:13:20Z\n")
    header = record.header
    assert (header.rules.mode, header.rules.lives, header.board.origin) == (Mode.SOLO, 1, Origin.MAP)
    assert (header.players[0].name, header.date, header.start) == ("Дима", 1_700_000_000, 1)
    assert (rows_of(restore(record).board), restore(record).ending) == ("F1## ####", None)


def test_the_clock_starts_at_the_first_reveal_that_does_something():
    events = (
        "-2.50 rc (8 8)\n-2.40 rr (8 8)\n-1.0 lc (8 8)\n-0.9 lr (8 8)\n-0.07 lc (24 8)\n-0.01 lr (24 8)\n"
    )
    record = read(events + "1.009 lc (40 8)\n1.019 lr (40 8)\n")
    assert moves(record) == [(0, Op.FLAG, 0), (0, Op.REVEAL, 0), (0, Op.REVEAL, 1), (1029, Op.REVEAL, 2)]


def test_a_first_release_needs_no_press():
    assert moves(read("0.000 lr 2 1 (24 8) ()\n")) == [(0, Op.REVEAL, 1)]


@pytest.mark.parametrize(
    ("codes", "header"),
    [("mc mr", ""), ("sc lr", ""), ("lc rc lr rr", ""), ("rc lc rr lr", ""), ("lc lr", "SuperClick: On\n")],
)
def test_chords(codes, header):
    record = read(OPEN + FLAG + "".join(f"1.00 {code} (24 8)\n" for code in codes.split()), header)
    assert moves(record)[2:] == [(1000, Op.CHORD, 1)]
    assert rows_of(restore(record).board) == "F11# 111#"


def test_plain_and_double_clicks_on_a_number_do_not_chord():
    assert rows_of(restore(read(OPEN + FLAG + "0.6 lc (24 8)\n0.6 lr (24 8)\n" * 2)).board) == "F1## ####"


@pytest.mark.parametrize(
    ("header", "toggle", "second"),
    [
        ("", "", Op.UNMARK),
        ("marks: ON\n", "", Op.QUESTION),
        ("QuestionMarks: on\n", "", Op.QUESTION),
        ("", "0.500 mt\n", Op.QUESTION),
        ("Marks: On\n", "0.500 mt 1 1 (8 8) (l)\n", Op.UNMARK),
    ],
)
def test_question_marks_follow_the_file(header, toggle, second):
    assert [op for _, op, _ in moves(read(FLAG + toggle + FLAG, header))] == [Op.FLAG, second]


def test_the_release_decides_the_cell_and_off_the_board_is_nothing():
    events = "0 lc (8 8)\n0 lr (-1 8)\n0 lc (8 8)\n0 lr (64 8)\n0 lc (8 8)\n0 lr 9 9 (63 31)\n"
    assert moves(read(events)) == [(0, Op.REVEAL, 7)]


def test_square_size():
    assert moves(read("0.000 lr (41 21)\n", "SquareSize: 21\n")) == [(0, Op.REVEAL, 5)]


def test_an_old_file_with_board_events_and_no_events_line():
    text = (
        "RawVF_Version: Rev3\nPlayer: \xff\xfe\x81\nheight : 2\n\nWIDTH:4\nTime: 9.99\nStatus: won\n"
        f"{BOARD}0.000 start\n{OPEN}number1 2 1\n0.10 mv (3 -4)\n0.2 sx 1 -2\n0.30 lc (8 8) (l)\n"
        f"pressed 1 1\n0.40 lr (8 8)\nblast 1 1\n0.40 boom\nlost\n{FLAG}Checksum: 0a1b"
    )
    match = restore(read_content(text.replace("\n", "\r\n").encode("latin-1")).content)
    assert (match.ending, match.ms, rows_of(match.board)) == (Ending.LOST, 400, "X1## ####")


def test_only_the_first_of_several_games_is_read_and_that_is_said():
    game = f"Description:\n{HEADER}{BOARD}Events:\n{OPEN}"
    content, dropped = read_content((game + game + FLAG).encode())
    assert moves(content) == [(0, Op.REVEAL, 1)]
    assert list(map(str, dropped)) == ["Only the first game in the file was read."]


def test_mines_may_move_only_out_of_sight():
    assert read(f"{OPEN}Board:\n*000\n000*\n").header.layout() == layout_of("*... ...*")
    with pytest.raises(FormatError, match="Line 10: the mines move"):
        read(f"{OPEN}Board:\n*0*0\n0000\n")


@pytest.mark.parametrize("line", ["Autoflag: on", "NonoMouse: On", "Lives: 3", "Level: Marathon"])
def test_rule_variants_are_refused(line):
    with pytest.raises(FormatError, match=r"Line 1: .* can't replay"):
        read(OPEN, line + "\n")


def test_variants_that_are_off_are_fine_and_cheating_counts_as_assisted():
    assert restore(read(OPEN, "Autoflag: off\nLives: 1\nMode: Cheat\n")).assisted


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"RawVF_Version: Rev6\n{HEADER}", 'no "Board:" line'),
        (f"Height: 2\n{BOARD}", 'no "Width:" line'),
        (f"Width: 99999\nHeight: 2\n{BOARD}", "Width must be 1 to 1,000"),
        (f"{HEADER}Board:\n*00*\n", "cut short"),
        (f"{HEADER}Board:\n*00*\n000*\n", "says 2 mines, but the board has 3"),
        (f"{HEADER}{BOARD}0.000 lc (24", "Line 7: .* cut short"),
        (f"{HEADER}{BOARD}{OPEN}999999999.0 rc (8 8)", "too long"),
    ],
)
def test_faults(text, message):
    with pytest.raises(FormatError, match=message):
        read_content(text.encode())


def openings(record):
    steps = replay(new_match(record.header), record)
    return [
        (entry.ms, entry.op, entry.cell, change.outcome) for entry, change in steps if change.outcome.opened
    ]


@pytest.mark.parametrize("seed", range(60))
def test_round_trip(seed):
    record = random_game(seed, moves=seed * 3)
    data = write_content(record, Format.RAWVF).data
    again = read_content(data).content
    assert data.endswith(b"\n")
    assert openings(again) == openings(record)
    assert restore(again).board.cells == restore(record).board.cells
    assert restore(again).ending == restore(record).ending
    assert read_content(write_content(again, Format.RAWVF).data).content == again
