import pytest
from msgspec.structs import replace

from minemates_shared.errors import FormatError
from minemates_shared.formats.conversion import Format, write_content
from minemates_shared.formats.recognition import read_content
from minemates_shared.match.record import Op
from minemates_shared.match.replaying import restore
from minemates_shared.match.state import Ending
from minemates_shared.settings.board import MapBoard
from minemates_shared.settings.mode import Mode
from tests.boards import layout_of, rows_of
from tests.shared.formats.games import random_game, record_of

LAYOUT = layout_of("..*.*.")


def convert(content, format):
    data, dropped = write_content(content, format)
    return read_content(data).content, " ".join(map(str, dropped))


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("picture", [".", "*.", "*.. ... ..*"])
def test_a_bare_map_goes_into_every_format_whole(picture, format):
    again, dropped = convert(MapBoard.of(layout_of(picture)), format)
    board = again if isinstance(again, MapBoard) else again.header.as_map()
    assert (board.layout(), board.start, dropped) == (layout_of(picture), None, "")


@pytest.mark.parametrize("format", Format)
def test_a_start_is_kept_or_reported(format):
    again, dropped = convert(MapBoard.of(LAYOUT, 0), format)
    start = again.start if isinstance(again, MapBoard) else again.header.start
    assert (start, "start" in dropped) == ((None, True) if format is Format.MBF else (0, False))


@pytest.mark.parametrize("mode", Mode)
def test_mines_files_keep_everything(mode):
    record = random_game(1, mode, players=1 if mode is Mode.SOLO else 3)
    assert convert(record, Format.MINES) == (record, "")


@pytest.mark.parametrize("format", [Format.TEXT, Format.MBF])
def test_a_finished_game_becomes_a_map(format):
    again, dropped = convert(record_of(LAYOUT, [(0, Op.REVEAL, 0, 2)]), format)
    assert again.layout() == LAYOUT
    assert "the moves, the time, the result" in dropped


def test_a_coop_game_in_rawvf_ends_at_its_first_mine():
    entries = [(0, Op.REVEAL, 0, 0), (5, Op.REVEAL, 1, 2), (9, Op.REVEAL, 0, 3), (12, Op.REVEAL, 1, 5)]
    again, dropped = convert(record_of(LAYOUT, entries, Mode.COOP, players=2, lives=3), Format.RAWVF)
    assert (restore(again).ending, restore(again).ms) == (Ending.LOST, 5)
    assert "who made each move; the 2 moves after the first mine" in dropped


def test_a_race_in_rawvf_is_the_winners_game_timed_from_the_signal():
    entries = [(400, Op.FLAG, 0, 2), (500, Op.REVEAL, 1, 3), (900, Op.REVEAL, 1, 5), (2000, Op.END)]
    again, dropped = convert(record_of(LAYOUT, entries, Mode.RACE, players=2, start=0), Format.RAWVF)
    match = restore(again)
    assert (rows_of(match.board), match.ending, match.ms) == (".1#2#1", Ending.CLEARED, 900)
    assert dropped.endswith("Dropped: every racer but 小明.")


@pytest.mark.parametrize("format", [Format.TEXT, Format.MBF, Format.RAWVF])
def test_a_game_without_mines_yet_is_only_for_mines_files(format):
    record = record_of(LAYOUT, [])
    with pytest.raises(FormatError, match="no mines until its first click"):
        write_content(replace(record, header=replace(record.header, mines=None)), format)
