"""Whatever text a player pastes or gives as a board."""

import re

from minemates_shared.errors import FormatError
from minemates_shared.formats.boards.grids.reader import read_grid
from minemates_shared.formats.boards.links import link_without_mines, read_link
from minemates_shared.formats.boards.other_programs import read_other_program
from minemates_shared.formats.recognition import Content, read_content
from minemates_shared.generator.board_code import looks_like_code, read_code
from minemates_shared.settings.board import CodedBoard, MapBoard
from minemates_shared.words import phrase

_LONGEST_CODE = 200
_LONGEST_INVITE = 300
_ADDRESS = re.compile(r"[\w.:-]+(?:/\w*)?", re.A)
_WRAPPING = "`|\"' \t\r\n"


def read_pasted(text: str) -> CodedBoard | Content:
    """Raises FormatError, and nothing else."""
    code, as_a_code = text.strip(_WRAPPING), None
    if not code:
        raise FormatError(phrase("There is no text to read a board from."))
    if len(code) <= _LONGEST_CODE:
        try:
            read_code(code)
        except FormatError as error:
            as_a_code = error
        else:
            return CodedBoard(code)
    try:
        return read_content(text.encode(errors="replace")).content
    except FormatError:
        if as_a_code and not is_written_board(text):
            raise as_a_code from None
        raise


def is_code(text: str) -> bool:
    """Even a mistyped one."""
    return len(text) <= _LONGEST_CODE and looks_like_code(text.strip(_WRAPPING))


def is_written_board(text: str) -> bool:
    """Quickly tells a grid or a board link, even a faulty one, from an invite, a code or a seed."""
    text = text.strip()
    if "\n" in text or len(text) > _LONGEST_INVITE or link_without_mines(text):
        return True
    try:
        if read_other_program(text) or read_link(text):
            return True
    except FormatError:
        return True
    try:
        return not _ADDRESS.fullmatch(text) and bool(read_grid(text))
    except FormatError:
        return False


def read_pasted_board(text: str) -> CodedBoard | MapBoard:
    """Of a game, its board."""
    content = read_pasted(text)
    board = content if isinstance(content, CodedBoard | MapBoard) else content.header.as_map()
    if board is None:
        raise FormatError(phrase("This game was saved before its first click, so it has no mines."))
    return board
