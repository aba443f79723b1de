"""Reads any file of a board or a game, knowing it by its content."""

from typing import NamedTuple

from minemates_shared.errors import FormatError
from minemates_shared.formats.boards.mbf import has_mbf_length, read_mbf
from minemates_shared.formats.boards.text_map import read_map
from minemates_shared.formats.decoding import decode_text, is_binary
from minemates_shared.formats.games.mines_file import SIGNATURE, read_record
from minemates_shared.formats.games.rawvf_reader import is_rawvf, read_rawvf
from minemates_shared.formats.games.text_game import is_text_game, read_game
from minemates_shared.match.record import Record
from minemates_shared.match.replaying import restore
from minemates_shared.settings.board import MapBoard
from minemates_shared.words import Phrase, phrase

MAX_FILE_BYTES = 64 * 2**20

Content = MapBoard | Record


class Reading(NamedTuple):
    content: Content
    dropped: tuple[Phrase, ...] = ()


def read_content(data: bytes) -> Reading:
    """Raises FormatError, and nothing else, for a file that can't be used."""
    if len(data) > MAX_FILE_BYTES:
        raise FormatError(
            phrase("The file is too large: the limit is {most} MB.", most=MAX_FILE_BYTES // 2**20)
        )
    if not data:
        raise FormatError(phrase("The file is empty."))
    if data.startswith(SIGNATURE):
        record = read_record(data)
        restore(record)
        return Reading(record)
    if SIGNATURE.startswith(data) or data.startswith(SIGNATURE.rstrip()):
        raise FormatError(phrase("This game file is cut short or damaged. Copy or download it again."))
    text = decode_text(data)
    if has_mbf_length(data):
        try:
            return Reading(read_mbf(data))
        except FormatError:
            if is_binary(text) or len(data) < 2**12:  # a long text may have that length by chance
                raise
    if is_text_game(text):
        return Reading(read_game(text))
    if is_rawvf(text):
        record, more = read_rawvf(text)
        return Reading(record, (phrase("Only the first game in the file was read."),) if more else ())
    if is_binary(text):
        raise FormatError(
            phrase(
                "This is not a map or a game that Minemates can read (.mines, .txt, .mbf or .rawvf), "
                "or it is cut short."
            )
        )
    return Reading(read_map(text))
