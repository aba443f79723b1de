"""The binary replays of other programs, which their players call videos.

A library takes them apart, in a process of its own. Here they are recognised, and their clicks are played.
"""

import re
from enum import StrEnum

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.errors import FormatError
from minemates_shared.fields import Fields
from minemates_shared.formats.games.recorded_mouse import CODES, RecordedMouse
from minemates_shared.formats.games.transcript import Transcript
from minemates_shared.gestures import Habits
from minemates_shared.match.record import ENTRY, Record
from minemates_shared.match.state import Ending
from minemates_shared.settings.board import MapBoard
from minemates_shared.words import Phrase, phrase

MAX_VIDEO_BYTES = 8 * 2**20
_LONGEST_SIDE = 256
_CLOCKS_AGREE_MS = 1000
_LAST_DATE = 2**32
_ARBITER_HEADING = re.compile(rb"\[[0-3]\|(?:W[0-9]|[0-9]{1,2}\.[0-9])")
_CLONE = b"\x11Minesweeper Clone"


class VideoFormat(StrEnum):
    AVF = ".avf"
    RMV = ".rmv"
    MVF = ".mvf"
    EVF = ".evf"

    @property
    def program(self) -> str:
        return _PROGRAMS[self]


_PROGRAMS = {
    VideoFormat.AVF: "Minesweeper Arbiter (AVF)",
    VideoFormat.RMV: "Viennasweeper (RMV)",
    VideoFormat.MVF: "Minesweeper Clone (MVF)",
    VideoFormat.EVF: "Metasweeper (EVF)",
}


class Click(Fields, frozen=True):
    ms: int
    code: str
    x: int  # in pixels
    y: int


class Video(Fields, frozen=True):
    width: int
    height: int
    mines: list[int]
    edge: int  # of a cell, in pixels
    clicks: list[Click]
    time_ms: int  # as the program's own clock had it
    cleared: bool  # False where the format doesn't say
    player: str = ""
    date: int = 0


def video_format(data: bytes, suffix: str = "") -> VideoFormat | None:
    """By the content. The suffix only names a file that is too damaged to tell."""
    if data.startswith(b"*rmv"):
        return VideoFormat.RMV
    if data.startswith(_CLONE):
        return VideoFormat.MVF
    if data[5:6] in (b"\3", b"\4", b"\5", b"\6") and _ARBITER_HEADING.search(data, 0, 2**18):
        return VideoFormat.AVF
    if _is_evf(data):
        return VideoFormat.EVF
    if _is_early_clone(data):
        return VideoFormat.MVF
    return next((format for format in VideoFormat if format == suffix.lower() and b"\0" in data), None)


def unreadable(format: VideoFormat) -> Phrase:
    if format is VideoFormat.MVF:
        return phrase(
            "This Minesweeper Clone (MVF) replay is damaged, or from a version that can't be read. "
            "Replays of Clone 0.97 open, and those of 0.96, 2006 and 2007 don't."
        )
    return phrase(
        "This {format} replay is damaged, or from a version that can't be read.", format=format.program
    )


def record_of(video: Video, format: VideoFormat) -> Record:
    size = video.width * video.height
    sides_fit = 0 < video.width <= _LONGEST_SIDE and 0 < video.height <= _LONGEST_SIDE
    sound = sides_fit and video.edge > 0 and all(0 <= mine < size for mine in video.mines)
    if not sound or not video.clicks:
        raise FormatError(unreadable(format))
    board = MapBoard.of(Layout.from_mines(Grid(video.width, video.height), video.mines))
    # The library doesn't tell whether question marks were on. The game's own end does.
    games = [_played(video, board, question_marks=marks) for marks in (False, True)]
    ended = [game for game in games if game.over and abs(game.match.ms - video.time_ms) <= _CLOCKS_AGREE_MS]
    game = max(ended or games, key=lambda game: game.match.ending is Ending.CLEARED)
    if ended:
        return _ending_at(game.record(), max(video.time_ms, 0))
    if video.cleared and game.match.ending is not Ending.CLEARED:
        raise FormatError(
            phrase(
                "This {format} replay says that it was won, but its clicks don't clear the board. "
                "It is damaged, or uses a rule that Minemates lacks.",
                format=format.program,
            )
        )
    return game.record()


def _played(video: Video, board: MapBoard, *, question_marks: bool) -> Transcript:
    game = Transcript(board, player=video.player, date=video.date if 0 < video.date < _LAST_DATE else 0)
    habits = Habits(question_marks, click_chords=False, double_click_chords=False)
    mouse = RecordedMouse(game, habits, video.edge)
    for click in video.clicks:
        if click.code in CODES:
            mouse.play(click.ms, click.code, mouse.cell_at(click.x, click.y))
    return game


def _ending_at(record: Record, ms: int) -> Record:
    """Clicks are timed a little apart from the program's clock, whose time is the one that rankings show."""
    *earlier, last = record.entries()
    if last.ms == 0:
        return record  # the first click ended it, and the clock never ran
    entries = [*(entry._replace(ms=min(entry.ms, ms)) for entry in earlier), last._replace(ms=ms)]
    return Record(record.header, b"".join(ENTRY.pack(*entry) for entry in entries))


def _is_evf(data: bytes) -> bool:
    """It has no signature: a version, flags, from version 2 or 3 more flags, then the board's measures."""
    if len(data) < 40 or data[0] > 7 or data[1] & 0x07:
        return False
    for at in (2, 3):
        height, width, mines, edge = (
            data[at],
            data[at + 1],
            int.from_bytes(data[at + 2 : at + 4]),
            data[at + 4],
        )
        if 0 < mines < width * height and edge >= 5:
            return True
    return False


def _is_early_clone(data: bytes) -> bool:
    """Up to 0.96 it begins like an MBF board that counts from 1, and goes on."""
    count = int.from_bytes(data[2:4])
    if count < 10 or len(data) < 4 + 2 * count + 100:
        return False
    places = set(zip(data[4 : 4 + 2 * count : 2], data[5 : 4 + 2 * count : 2], strict=True))
    return len(places) == count and all(0 < x <= data[0] and 0 < y <= data[1] for x, y in places)
