"""Cuts rows into cells: at a delimiter, at each symbol, or by position where spaces are cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from minemates_shared.engine.grid import MAX_SIDE, Grid
from minemates_shared.errors import FormatError
from minemates_shared.formats.boards.grids.markup import UNSPOILED
from minemates_shared.formats.boards.grids.surroundings import Block, Stated
from minemates_shared.formats.boards.grids.symbols import BLANK, SPELLED_OUT, is_number, symbol_of
from minemates_shared.formats.decoding import Line, quoted
from minemates_shared.formats.rows import wrong_length
from minemates_shared.words import Phrase, phrase

_NAMED = rf"<a?:\w{{1,40}}:[0-9]{{1,24}}>|:[\w-]{{1,40}}:|\b(?:{SPELLED_OUT})\b"
_SYMBOL = re.compile(rf"""{UNSPOILED}?(?:{_NAMED}|(?<![^\s,;|])-1(?![^\s,;|])|[^\s,;|"'])""", re.I)
_FIELD = re.compile(rf"{UNSPOILED}?(?:{_NAMED}|-1(?:\.0)?|[0-9]\.0|.|)", re.I)
_DELIMITERS = "\t|;,"
_MOST_SYMBOLS = 24
_FEWEST_SPACED = 4
_UNKNOWN_WIDTH = phrase(
    "The rows have blank cells and differ in length, so the width is unknown. "
    "Fill the safe cells with dots, or put the size above them, as in 6x5."
)
_BLANK_BY_TITLE = phrase(
    "this blank line could be a row of safe cells, or a gap beside the words. "
    "Put the size above the grid, as in 6x5."
)
_SPACES_UNCLEAR = phrase(
    "The spaces in these rows could be cells, or gaps between cells. "
    "Fill the safe cells with dots, or put the size above them, as in 6x5."
)


class Unsplit(FormatError):
    """This way of cutting the rows gives no rectangle."""


@dataclass(frozen=True, slots=True)
class Sheet:
    grid: Grid
    symbols: list[str]
    cells: bytes  # indexes into `symbols`
    lines: list[Line]  # one for each row
    unspoiled: int | None

    def fault(self, cell: int, problem: Phrase) -> Phrase:
        x, y = self.grid.xy(cell)
        return phrase(
            "Line {line}, cell {cell}: {problem}", line=self.lines[y].number, cell=x + 1, problem=problem
        )

    def first(self, symbol: str) -> int:
        return self.cells.find(self.symbols.index(symbol))

    def count(self, symbol: str) -> int:
        return self.cells.count(self.symbols.index(symbol))


_Rows = list[tuple[Line, list[str]]]


def sheets_of(block: Block) -> Iterator[Sheet | Unsplit]:
    """Each way to cut the rows, the likeliest first, or why it fails."""
    try:
        for rows in _cuts(block):
            try:
                yield _sheet(rows, block)
            except Unsplit as error:
                yield error
    except Unsplit as error:
        yield error


def _cuts(block: Block) -> Iterator[_Rows]:
    lines = _unframed(block.rows)
    filled = [line for line in lines if line.text.strip()]
    delimiter = next(
        (mark for mark in _DELIMITERS if filled and any(mark in line.text for line in filled)), ""
    )
    if delimiter:
        # Where every row has all its delimiters, a line without any is no row.
        is_whole = len({line.text.count(delimiter) for line in filled}) == 1
        fields = [
            (line, [field.strip(" \t\"'") for field in line.text.split(delimiter)])
            for line in lines
            if not is_whole or delimiter in line.text
        ]
        odd = {
            field for field in {field for _, row in fields for field in row} if not _FIELD.fullmatch(field)
        }
        if not odd:
            yield fields
            inner = _without_margins(fields)
            if all(all(row) for _, row in inner):
                yield inner
            return
        for line, row in fields:
            if sum(map(bool, row)) > 1 and (field := next((field for field in row if field in odd), "")):
                raise Unsplit(line.about(phrase("{text} is not one cell.", text=quoted(field))))
    marks = set().union(*(line.text for line in lines))
    has_blanks = not delimiter and " " in marks
    if len(marks) > 2 or not has_blanks:
        yield [(line, _SYMBOL.findall(line.text)) for line in filled]
    if has_blanks:
        yield from _by_position(lines, block.stated)


def _unframed(lines: list[Line]) -> list[Line]:
    filled = [line.text.strip() for line in lines if line.text.strip()]
    if all(text.startswith("|") for text in filled):
        lines = [Line(line.number, line.text.lstrip()[1:]) for line in lines]
    if all(text.endswith("|") for text in filled):
        lines = [Line(line.number, line.text.rstrip()[:-1]) for line in lines]
    return lines


def _without_margins(rows: _Rows) -> _Rows:
    """A spreadsheet's grid may not begin in its first row and column."""
    rows = [(line, row) for line, row in rows if any(row)]
    left = min((next(at for at, field in enumerate(row) if field) for _, row in rows), default=0)
    right = max((at + 1 for _, row in rows for at, field in enumerate(row) if field), default=0)
    return [(line, row[left:right]) for line, row in rows]


def _by_position(lines: list[Line], stated: Stated) -> Iterator[_Rows]:
    """Spaces are cells, and there may be one more between each cell and the next."""
    rows = [(line, [char.strip() for char in line.text[: 2 * MAX_SIDE + 2]]) for line in lines]
    places = {at % 2 for _, row in rows for at, char in enumerate(row) if char}
    marks = [char for _, row in rows for char in row if char]
    is_wide = len(marks) > 1 and max(len(row) for _, row in rows) >= 2 * len(rows) + 1
    if len(places) == 2 or not (is_wide or len(marks) >= _FEWEST_SPACED):
        yield rows
    elif any(map(is_number, marks)) or stated.width_for(len(rows)):
        yield [(line, row[min(places) :: 2]) for line, row in rows]
        yield rows
    else:
        raise Unsplit(_SPACES_UNCLEAR)


def _sheet(rows: _Rows, block: Block) -> Sheet:
    if len(rows) < 2 or not any(row for _, row in rows):
        raise Unsplit(phrase("A grid has at least two rows."))
    width = max(len(row) for _, row in rows)
    if max(width, len(rows)) > MAX_SIDE:
        raise Unsplit(phrase("A board has at most {most} rows and {most} columns.", most=MAX_SIDE))
    written = {cell for _, row in rows for cell in row}
    spelling = {cell: symbol_of(cell.lstrip(UNSPOILED)) for cell in written}
    symbols = sorted(set(spelling.values()))
    if len(symbols) > _MOST_SYMBOLS:
        raise Unsplit(phrase("These lines have too many different symbols to be a board."))
    if BLANK in written:
        width = _padded_width(rows, block, has_numbers=any(map(is_number, symbols)))
    else:
        _check_lengths(rows)
    index = {cell: symbols.index(symbol) for cell, symbol in spelling.items()}
    # BLANK sorts first, so a short row is padded with it.
    cells = b"".join(bytes(map(index.__getitem__, row)).ljust(width, b"\0") for _, row in rows)
    shown = next((cell for cell in written if cell.startswith(UNSPOILED)), None)
    unspoiled = next(
        (y * width + row.index(shown) for y, (_, row) in enumerate(rows) if shown and shown in row), None
    )
    return Sheet(Grid(width, len(rows)), symbols, cells, [line for line, _ in rows], unspoiled)


def _padded_width(rows: _Rows, block: Block, *, has_numbers: bool) -> int:
    """Editors and chats drop the blanks at the end of a row."""
    lengths = {len(row) for _, row in rows}
    if not block.stated.sides and block.stated.height is None:
        for line, row in (rows[0], rows[-1]):
            if not any(row) and any(abs(words.number - line.number) == 1 for words in block.prose):
                raise Unsplit(line.about(_BLANK_BY_TITLE))
    stated = block.stated.width_for(len(rows))
    if stated is not None and max(lengths) <= stated <= MAX_SIDE:
        return stated
    if len(lengths) > 1 and not has_numbers:
        raise Unsplit(_UNKNOWN_WIDTH)
    return max(lengths)


def _check_lengths(rows: _Rows) -> None:
    width = len(rows[0][1])
    for line, row in rows:
        if len(row) != width:
            raise Unsplit(line.about(wrong_length(len(row), width, is_first=False)))
