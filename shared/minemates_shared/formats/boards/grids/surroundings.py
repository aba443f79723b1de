"""Tells a grid's rows from the titles, size lines and labels around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from minemates_shared.engine.layout import Layout
from minemates_shared.formats.boards.grids.symbols import SPELLED_OUT
from minemates_shared.formats.decoding import Line

_NAMED_CELL = re.compile(rf"<?a?:[\w-]{{1,40}}:(?:[0-9]{{1,24}}>)?|\b(?:{SPELLED_OUT})\b", re.I)
_SIZE_LINE = re.compile(
    r"[\s,;\"]*([0-9]{1,4})(?:[\sx×*,;\"]+([0-9]{1,4})(?:[\sx×*,;/:\"]+([0-9]{1,7}))?)?[\s,;\"]*", re.I
)
_MINE_COUNTER = re.compile(r"(?:💣|💥|:bomb:|:boom:) ?[:x×=]? ?([0-9]{1,7})")
_END_LINE = re.compile(r"\s*0(?:\s+0){1,2}\s*")
_SIZE = re.compile(r"(?<![0-9])([0-9]{1,4}) ?[x×] ?([0-9]{1,4})(?![0-9])", re.I)
_WIDTH = re.compile(r"\b(?:width|columns|cols)\W{1,5}([0-9]{1,4})\b", re.I)
_HEIGHT = re.compile(r"\b(?:height|rows)\W{1,5}([0-9]{1,4})\b", re.I)
_MINES = re.compile(
    r"\b(?:mines|bombs)\W{0,2}[:=]\W{0,3}([0-9]{1,7})\b"
    r"|(?<![0-9,x×])([0-9]{1,7}) (?:mines|bombs)\b(?! left|:)",
    re.I,
)
_ROW_LABEL = re.compile(r"""[ |]*"?([0-9]{1,4}|[a-z])"?(?:[:.)]? *(?=\|)| *[,;\t]|[:.)]? |[:)])""", re.I)
_FEWEST_LABELS = 3
_LONGEST_PROSE = 400


@dataclass(frozen=True, slots=True)
class Stated:
    """What the lines around a grid say of it."""

    sides: tuple[int, ...] = ()  # in either order
    width: int | None = None
    height: int | None = None
    mines: int | None = None

    def fits_size(self, width: int, height: int) -> bool:
        sides = self.sides in ((), (width,), (height,), (width, height), (height, width))
        return sides and self.width in (None, width) and self.height in (None, height)

    def fits(self, layout: Layout) -> bool:
        grid = layout.grid
        return self.fits_size(grid.width, grid.height) and self.mines in (None, layout.mine_count)

    def width_for(self, height: int) -> int | None:
        if len(self.sides) == 2 and height in self.sides:
            return sum(self.sides) - height
        return self.width


@dataclass(frozen=True, slots=True)
class Block:
    rows: list[Line]
    stated: Stated
    prose: list[Line]  # above and below


def blocks_of(lines: list[Line]) -> Iterator[Block]:
    """Each way to take these lines, the one that leaves out the least first."""
    prose_at = {at for at, line in enumerate(lines) if _is_prose(line.text)}
    filled = [at for at, line in enumerate(lines) if at not in prose_at and line.text.strip(' \t,;"')]
    if not filled:
        return
    # A row of blank cells belongs to the grid only if no prose stands between them.
    above = max((at for at in prose_at if at < filled[0]), default=-1)
    below = min((at for at in prose_at if at > filled[-1]), default=len(lines))
    prose = [lines[at] for at in sorted(prose_at) if at <= above or at >= below]
    whole = Block(_trimmed(lines[above + 1 : below]), _stated_in(prose), prose)
    sized = list(_under_size_line(whole))
    # Beside short rows with blank cells, `6x5` would pass for one more of them.
    surely_sized = (
        sized
        and _SIZE.search(whole.rows[0].text)
        and not any("x" in row.text.lower() for row in whole.rows[1:])
    )
    for block in sized if surely_sized else (whole, *sized):
        yield block
        if (rows := _without_labels(block.rows)) != block.rows:
            yield replace(block, rows=rows)


def _is_prose(text: str) -> bool:
    """Words have more kinds of letter than any grid has."""
    if _is_heading(text):
        return False
    text = _NAMED_CELL.sub("", text)[:_LONGEST_PROSE]
    letters = [char for char in text.lower() if char.isalpha() and not char.isnumeric()]
    kinds = sum(2 if char >= "\u2e80" and char not in "雷空口旗" else 1 for char in set(letters))
    marks = sum(not char.isspace() and not char.isdigit() and char not in ',;"' for char in text)
    has_word = re.search(r"[^\W\d_]{2}", text) is not None
    return has_word and kinds >= 3 and 2 * len(letters) >= marks


def _stated_in(prose: list[Line]) -> Stated:
    text = "\n".join(line.text[:_LONGEST_PROSE] for line in prose)
    size, width, height, mines = (pattern.search(text) for pattern in (_SIZE, _WIDTH, _HEIGHT, _MINES))
    return Stated(
        tuple(map(int, size.groups())) if size else (),
        int(width[1]) if width else None,
        int(height[1]) if height else None,
        int(mines[1] or mines[2]) if mines else None,
    )


def _under_size_line(block: Block) -> Iterator[Block]:
    """`5 6`, `6x5x3`, or the same numbers each on a line. Programming contests end such input with `0 0`."""
    if block.rows and (counter := _MINE_COUNTER.fullmatch(block.rows[0].text.strip())):
        yield Block(_trimmed(block.rows[1:]), replace(block.stated, mines=int(counter[1])), block.prose)
    numbers: list[int] = []
    for taken, line in enumerate(block.rows[:3], 1):
        found = _SIZE_LINE.fullmatch(line.text) if len(line.text) < 2000 else None
        numbers += [int(number) for number in found.groups() if number] if found else []
        if not found or len(numbers) > 3 or 0 in numbers[:2]:
            return
        stated = replace(block.stated, sides=tuple(numbers[:2]))
        if len(numbers) == 3:
            stated = replace(stated, mines=numbers[2])
        rows = _trimmed(block.rows[taken:])
        yield Block(rows, stated, block.prose)
        last = max((at for at, row in enumerate(rows) if row.text.strip()), default=None)
        if last is not None and _END_LINE.fullmatch(rows[last].text):
            yield Block(_trimmed(rows[:last]), stated, block.prose)


def _without_labels(rows: list[Line]) -> list[Line]:
    headed = bool(rows) and _is_heading(rows[0].text)
    rows = rows[headed:]
    if rows and _is_heading(rows[-1].text):
        rows = rows[:-1]
    rows = _trimmed(rows)
    labels = [found for row in rows if (found := _ROW_LABEL.match(row.text))]
    if len(labels) == len(rows) and _counts([label[1] for label in labels]):
        return [Line(row.number, row.text[label.end() :]) for row, label in zip(rows, labels, strict=True)]
    if headed and _counts([row.text[:1] for row in rows]):
        return [Line(row.number, row.text[1:]) for row in rows]
    return rows


def _is_heading(text: str) -> bool:
    labels = re.findall(r"[^\W_]+", text)
    plain = re.fullmatch(r'[\w\s,;|"]*', text) is not None
    return plain and _counts(list(labels[0]) if len(labels) == 1 else labels)


def _counts(labels: list[str]) -> bool:
    """Whether they go up from the first number or letter, or down to it. Digits may start again after 9."""
    if len(labels) < _FEWEST_LABELS or any(len(label) > 4 or not label.isascii() for label in labels):
        return False
    if all(label.isdigit() for label in labels):
        values = [int(label) for label in labels]
    elif all(label.isalpha() for label in labels):
        values = [sum((ord(c) - 96) * 26**at for at, c in enumerate(label.lower()[::-1])) for label in labels]
    else:
        return False
    return any(
        run[0] in (0, 1) and all(after in (before + 1, (before + 1) % 10) for before, after in pairwise(run))
        for run in (values, values[::-1])
    )


def _trimmed(rows: list[Line]) -> list[Line]:
    filled = [at for at, row in enumerate(rows) if row.text]
    return rows[filled[0] : filled[-1] + 1] if filled else []
