"""Rows of one-character cells, typed or saved from a spreadsheet."""

import re
from collections.abc import Iterable, Iterator

from minemates_shared.engine.grid import MAX_SIDE, Grid
from minemates_shared.formats.decoding import Line, lines_of, quoted
from minemates_shared.words import Phrase, nphrase, phrase

_FILLER = re.compile("[\\s,;\"'“”，；]+")
_DELIMITER = re.compile("[,;\t]")
# A # that touches a cell is more likely meant as a mine, and must not cut its row short.
_COMMENT = re.compile(r'(?<![^\s,;"])#.*')
LONGEST_LINE = 20 * MAX_SIDE
_MOST_LINES = 20 * MAX_SIDE


def content_lines(text: str) -> Iterator[Line]:
    """Without comments, empty rows, and the line in which a spreadsheet names its separator."""
    for seen, line in enumerate(lines_of(text)):
        if seen == _MOST_LINES:
            raise line.fault(
                phrase(
                    "the file has too many lines for a board, which has at most {most} rows.", most=MAX_SIDE
                )
            )
        if cells_of(line.text[:LONGEST_LINE]) not in ("", "sep="):
            yield line


def cells_of(text: str) -> str:
    # A spreadsheet corrects three dots to an ellipsis.
    return _FILLER.sub("", _COMMENT.sub("", text)).replace("…", "...").lower()


def read_rows(
    lines: Iterable[Line], symbols: str, advice: Phrase, width: int | None = None
) -> tuple[Grid, str]:
    """The cells in reading order, in lower case. `advice` follows the report of an unknown character."""
    rows: list[str] = []
    known = set(symbols)
    gaps: list[int] = []
    for line in lines:
        if len(line.text) > LONGEST_LINE or len(row := cells_of(line.text)) > MAX_SIDE:
            raise line.fault(phrase("a row has at most {most} cells.", most=MAX_SIDE))
        if len(rows) == MAX_SIDE:
            raise line.fault(phrase("a board has at most {most} rows.", most=MAX_SIDE))
        if not known.issuperset(row):
            column = column_of(line, next(at for at, cell in enumerate(row) if cell not in known))
            raise line.fault(not_a_cell(line.text[column - 1], advice), column)
        width = width or len(row)
        if len(row) != width:
            column = column_of(line, width) if len(row) > width else column_of(line, len(row) - 1) + 1
            raise line.fault(wrong_length(len(row), width, is_first=not rows), column)
        if not rows:
            gaps = _gaps(line)
        elif (own := _gaps(line)) != gaps:
            here = phrase("a cell is empty here. {advice}", advice=advice)
            above = phrase("a cell is empty in the first row. {advice}", advice=advice)
            raise line.fault(here if own else above, _gap_column(line))
        rows.append(row)
    return Grid(width or 0, len(rows)), "".join(rows)


def not_a_cell(char: str, advice: Phrase) -> Phrase:
    return phrase("{char} is not a cell. {advice}", char=quoted(char), advice=advice)


def column_of(line: Line, cell: int) -> int:
    """Where an editor shows this cell of the row, counted from 1."""
    seen = 0
    for column, char in enumerate(line.text, 1):
        seen += 1 if char == "#" else len(cells_of(char))
        if seen > cell:
            return column
    return len(line.text) + 1


def wrong_length(cells: int, width: int, *, is_first: bool) -> Phrase:
    if is_first:
        return nphrase(
            "this row has {count:,} cell, and should have {width}.",
            "this row has {count:,} cells, and should have {width}.",
            cells,
            width=width,
        )
    return nphrase(
        "this row has {count:,} cell, and the first has {width}.",
        "this row has {count:,} cells, and the first has {width}.",
        cells,
        width=width,
    )


def _gaps(line: Line) -> list[int]:
    """The empty fields in a spreadsheet's row. Unless whole columns are empty, they would shift mines."""
    content = _COMMENT.sub("", line.text)
    if "," in content or ";" in content:
        content = content.replace("\t", "")
    fields = [bool(field.strip(' "')) for field in _DELIMITER.split(content.strip().rstrip(',; "'))]
    return [at for at, filled in enumerate(fields) if not filled]


def _gap_column(line: Line) -> int:
    gap = re.search('(?:^|[,;\t])[ "]*([,;\t])', line.text)
    return gap.start(1) + 1 if gap else 1
