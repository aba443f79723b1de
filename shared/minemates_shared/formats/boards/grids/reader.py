"""Tries each way to take a text as a grid, and accepts it only if they give one board."""

from itertools import pairwise

from minemates_shared.engine.grid import MAX_SIDE
from minemates_shared.errors import FormatError
from minemates_shared.formats.boards.grids.markup import bare_lines
from minemates_shared.formats.boards.grids.meaning import Contradiction, OneSymbol, board_of
from minemates_shared.formats.boards.grids.splitting import Sheet, Unsplit, sheets_of
from minemates_shared.formats.boards.grids.surroundings import Block, blocks_of
from minemates_shared.formats.boards.grids.symbols import is_number
from minemates_shared.settings.board import MapBoard
from minemates_shared.words import nphrase, phrase

_LONGEST_TEXT = 4 * MAX_SIDE**2
_MOST_FENCES = 20


class NoGrid(FormatError):
    """Nothing in the text looks like rows of cells."""


def read_grid(text: str) -> MapBoard:
    if len(text) > _LONGEST_TEXT or text.count("[code]") > _MOST_FENCES:
        raise NoGrid(phrase("This text is too long to be a board."))
    boards: list[MapBoard] = []
    faults: list[FormatError] = []
    for block in blocks_of(bare_lines(text)):
        result = _read_block(block)
        if isinstance(result, MapBoard):
            boards.append(result)
        else:
            faults.append(result)
    if len(set(boards)) > 1:
        raise Contradiction(
            phrase(
                "The numbers at this grid's edge could be cells, or labels, or its size. "
                "Leave out any that are not cells."
            )
        )
    if boards:
        return boards[0]
    # The last block has had the most taken off it, so its fault is the nearest to the truth.
    raise min(reversed(faults), key=_vagueness, default=NoGrid(phrase("This text has no rows of cells.")))


def _read_block(block: Block) -> MapBoard | FormatError:
    faults: list[FormatError] = []
    for sheet in sheets_of(block):
        if isinstance(sheet, Unsplit):
            faults.append(sheet)
            continue
        try:
            board = board_of(sheet, block.stated)
            _check(board, sheet, block)
        except FormatError as error:
            faults.append(error)
        else:
            return board
    return min(faults, key=_vagueness)


def _vagueness(fault: FormatError) -> int:
    return (Contradiction, FormatError, Unsplit, OneSymbol).index(type(fault))


def _check(board: MapBoard, sheet: Sheet, block: Block) -> None:
    layout = board.layout()
    if not block.stated.fits(layout):
        raise Contradiction(
            nphrase(
                "The grid is {width}×{height} with {count:,} mine, but the text beside it says otherwise.",
                "The grid is {width}×{height} with {count:,} mines, but the text beside it says otherwise.",
                layout.mine_count,
                width=board.width,
                height=board.height,
            )
        )
    symbols = {symbol for symbol in sheet.symbols if len(symbol) == 1}
    for line in block.prose:
        cells = "".join(line.text.lower().split())
        if len(cells) == board.width and any(not cell.isalnum() and cell in symbols for cell in cells):
            raise FormatError(line.about(phrase("this could be a title or a mistyped row.")))
    checked = block.stated.sides or any(is_number(symbol) and symbol > "1" for symbol in symbols)
    gaps = [after.number - before.number for before, after in pairwise(sheet.lines)]
    breaks = [at for at, gap in enumerate(gaps) if gap > min(gaps) and 0 < at < len(gaps) - 1]
    if breaks and not checked:
        line = sheet.lines[breaks[0] + 1]
        raise Contradiction(
            line.about(phrase("a second grid may begin here. Give one grid, with no gap in it."))
        )
