"""Whatever text a player pastes or gives as a board."""

from minemates_shared.errors import FormatError
from minemates_shared.formats.recognition import Content, read_content
from minemates_shared.generator.board_code import looks_like_code, read_code
from minemates_shared.settings.board import CodedBoard, MapBoard
from minemates_shared.words import phrase

_LONGEST_CODE = 200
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
        if as_a_code and "\n" not in code and (looks_like_code(code) or code.replace("-", "").isalnum()):
            raise as_a_code from None
        raise


def read_pasted_board(text: str) -> CodedBoard | MapBoard:
    """Of a game, its board."""
    content = read_pasted(text)
    board = content if isinstance(content, CodedBoard | MapBoard) else content.header.as_map()
    if board is None:
        raise FormatError(phrase("This game was saved before its first click, so it has no mines."))
    return board
