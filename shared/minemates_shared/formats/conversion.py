"""Writes a board or a game in any format, and says what that format has no place for."""

from enum import StrEnum
from typing import NamedTuple

from minemates_shared.engine.layout import Layout
from minemates_shared.errors import FormatError
from minemates_shared.formats.boards.mbf import write_mbf
from minemates_shared.formats.boards.text_map import write_map
from minemates_shared.formats.games.mines_file import write_record
from minemates_shared.formats.games.rawvf_writer import write_rawvf
from minemates_shared.formats.games.text_game import write_game
from minemates_shared.formats.games.transcript import Transcript
from minemates_shared.formats.recognition import MAX_FILE_BYTES, Content
from minemates_shared.match.record import MOVES, Header, Record
from minemates_shared.match.replaying import restore
from minemates_shared.match.results import results_of
from minemates_shared.match.state import Match, Phase
from minemates_shared.settings.board import MapBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.text import counted


class Format(StrEnum):
    MINES = ".mines"
    TEXT = ".txt"
    MBF = ".mbf"
    RAWVF = ".rawvf"


class Written(NamedTuple):
    data: bytes
    dropped: list[str]  # sentences


def write_content(content: Content, format: Format) -> Written:
    written = _write_map(content, format) if isinstance(content, MapBoard) else _write_game(content, format)
    if len(written.data) > MAX_FILE_BYTES:
        raise FormatError(f"This game is too long for a {format} file. Save it as .mines.")
    return written


def _write_map(board: MapBoard, format: Format) -> Written:
    if format is Format.TEXT:
        return Written(write_map(board).encode(), [])
    if format is Format.MBF:
        lost = _present((board.start is not None, "the start cell"), (board.name, "the map's name"))
        return Written(write_mbf(board), _sentence("MBF holds only the mines", lost))
    return _write_game(Transcript(board).record(), format)


def _write_game(record: Record, format: Format) -> Written:
    if format is Format.MINES:
        return Written(write_record(record), [])
    header = record.header
    board = header.as_map()
    if board is None:
        raise FormatError("This game has no mines until its first click, so it can be saved only as .mines.")
    match = restore(record)
    if format is Format.RAWVF:
        return _as_rawvf(record, match, board.layout())
    lost = _present((header.code, "the board code"))
    played = any(player.clicks for player in match.players)
    if format is Format.TEXT and match.phase is not Phase.OVER and played:
        followed, others = _followed(match)
        lost += ["the order and times of the moves", *others, *_present((match.assisted, "the use of hints"))]
        text = write_game(match, match.players[followed or 0].board)
        return Written(text.encode(), _sentence("A game in text holds only the position", lost))
    lost += _present((played, "the moves, the time, the result and the players"))
    if format is Format.TEXT:
        text = write_map(MapBoard(board.width, board.height, board.mines, board.start, header.board.name))
        return Written(text.encode(), _sentence("A text map holds only the mines and the start", lost))
    lost += _present((header.start is not None, "the start cell"), (header.board.name, "the board's name"))
    return Written(write_mbf(board), _sentence("MBF holds only the mines", lost))


def _as_rawvf(record: Record, match: Match, layout: Layout) -> Written:
    header = record.header
    followed, lost = _followed(match)
    moves = [entry for entry in record.entries() if entry.op in MOVES and followed in (None, entry.player)]
    replay = write_rawvf(header, layout, moves, _names(header, followed))
    ms = match.ms if followed is None else moves[-1].ms if moves else 0
    cut = replay.moves_left_out
    lost += _present(
        (cut, f"the {counted(cut, 'move')} after the first mine that was hit"),
        (not cut and replay.match.ms < ms, "the time after the last move"),
        (header.rules.mode is not Mode.RACE and header.rules.lives != 1, "the spare lives"),
        (match.assisted, "the use of hints"),
        (header.code, "the board code"),
        (header.board.name, "the board's name"),
    )
    return Written(replay.text.encode(), _sentence("RAWVF holds one player's game with one life", lost))


def _followed(match: Match) -> tuple[int | None, list[str]]:
    """The racer whose board is kept, or None for a shared board, and what is lost by that."""
    header = match.header
    if header.rules.mode is not Mode.RACE or not match.players:
        return None, _present((len(header.players) > 1, "who made each move"))
    best = results_of(match).scores[0].player
    return best, _present((len(match.players) > 1, f"every racer but {header.players[best].name}"))


def _names(header: Header, followed: int | None) -> str:
    return ", ".join(player.name for at, player in enumerate(header.players) if followed in (None, at))


def _present(*parts: tuple[object, str]) -> list[str]:
    return [words for value, words in parts if value]


def _sentence(reason: str, lost: list[str]) -> list[str]:
    return [f"{reason}. Dropped: {'; '.join(lost)}."] if lost else []
