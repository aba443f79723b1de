"""Rows of one-character cells, typed or saved from a spreadsheet."""

import re
from collections.abc import Iterable, Iterator

from minemates_shared.engine.grid import MAX_SIDE, Grid
from minemates_shared.formats.decoding import Line, lines_of, quoted
from minemates_shared.text import counted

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
            raise line.fault(f"the file has too many lines for a board, which has at most {MAX_SIDE} rows.")
        if cells_of(line.text[:LONGEST_LINE]) not in ("", "sep="):
            yield line


def cells_of(text: str) -> str:
    # A spreadsheet corrects three dots to an ellipsis.
    return _FILLER.sub("", _COMMENT.sub("", text)).replace("…", "...").lower()


def read_rows(lines: Iterable[Line], symbols: str, advice: str, width: int | None = None) -> tuple[Grid, str]:
    """The cells in reading order, in lower case. `advice` follows the report of an unknown character."""
    rows: list[str] = []
    known = set(symbols)
    gaps: list[int] = []
    for line in lines:
        if len(line.text) > LONGEST_LINE or len(row := cells_of(line.text)) > MAX_SIDE:
            raise line.fault(f"a row has at most {MAX_SIDE} cells.")
        if len(rows) == MAX_SIDE:
            raise line.fault(f"a board has at most {MAX_SIDE} rows.")
        if not known.issuperset(row):
            column = column_of(line, next(at for at, cell in enumerate(row) if cell not in known))
            raise line.fault(f"{quoted(line.text[column - 1])} is not a cell. {advice}", column)
        width = width or len(row)
        if len(row) != width:
            other = f"the first has {width}" if rows else f"should have {width}"
            column = column_of(line, width) if len(row) > width else column_of(line, len(row) - 1) + 1
            raise line.fault(f"this row has {counted(len(row), 'cell')}, and {other}.", column)
        if not rows:
            gaps = _gaps(line)
        elif (own := _gaps(line)) != gaps:
            raise line.fault(
                f"a cell is empty {'here' if own else 'in the first row'}. {advice}", _gap_column(line)
            )
        rows.append(row)
    return Grid(width or 0, len(rows)), "".join(rows)


def column_of(line: Line, cell: int) -> int:
    """Where an editor shows this cell of the row, counted from 1."""
    seen = 0
    for column, char in enumerate(line.text, 1):
        seen += 1 if char == "#" else len(cells_of(char))
        if seen > cell:
            return column
    return len(line.text) + 1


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
