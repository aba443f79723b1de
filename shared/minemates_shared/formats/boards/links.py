"""Boards that are written into a link or a game ID. Nothing is fetched."""

import hashlib
import re
from itertools import count
from urllib.parse import unquote

from minemates_shared.engine.grid import MAX_SIDE, Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.errors import FormatError
from minemates_shared.settings.board import MapBoard
from minemates_shared.words import Phrase, phrase

_LONGEST = 2**19
_MOST_LINES = 6
_LINK_SIZE = re.compile(r"(?:^|[?&#])b=([0-9]{1,8})(?![0-9])", re.M)
_LINK_MINES = re.compile(r"(?:^|[?&#;])m=([0-9a-zA-Z]*)", re.M)
_LINK_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_TATHAM_SIZE = r"(?<![0-9a-z])([0-9]{1,4})x([0-9]{1,4})(?:n[0-9]{1,7})?a?"
_TATHAM_ID = re.compile(rf"{_TATHAM_SIZE}:(?:([0-9]{{1,4}}),([0-9]{{1,4}}),([mu]?)|([mu]))([0-9a-fA-F]+)\b")
_TATHAM_SAVE = re.compile(r"^PARAMS *:[0-9]+:(\S+)$.*?^DESC *:[0-9]+:(\S+)$", re.M | re.S)
_WITHOUT_MINES = (
    (
        re.compile(rf"{_TATHAM_SIZE}(?:#[0-9]|:r[0-9])"),
        phrase(
            "This is a random seed of Simon Tatham's Mines, which holds no mines. "
            "Make the first click there, then copy the game ID."
        ),
    ),
    (
        re.compile(r"[?&]board=[0-9]+x[0-9]+x[0-9]+"),
        phrase("This link is to a JSMinesweeper position or seed, which doesn't say where the mines are."),
    ),
    (
        re.compile(r"\b(?:minesweeper\.online|minesweepergame\.com|saolei\.wang|openms\.top)/"),
        phrase(
            "This link is to a page of a Minesweeper site. It holds no mines, and Minemates fetches nothing. "
            "Download the replay or the board there, and open that file."
        ),
    ),
)


def read_link(text: str) -> MapBoard | None:
    """None if the text has no link or ID of a known kind. It may stand in a short message."""
    if text.startswith("SAVEFILE:") and (saved := _TATHAM_SAVE.search(text, 0, 2**16)):
        text = f"{saved[1]}:{saved[2]}"
    if len(text) > _LONGEST or text.strip().count("\n") >= _MOST_LINES:
        return None
    text = unquote(text)
    if (size := _LINK_SIZE.search(text)) and (mines := _LINK_MINES.search(text)):
        return _board_link(size[1], mines[1].lower())
    if found := _TATHAM_ID.search(text):
        return _tatham_id(found)
    return None


def link_without_mines(text: str) -> Phrase | None:
    """The refusal for a link or an ID that is known, and can't be played."""
    text = unquote(text[:_LONGEST])
    return next((refusal for pattern, refusal in _WITHOUT_MINES if pattern.search(text)), None)


def _board_link(size: str, mines: str) -> MapBoard:
    damaged = FormatError(phrase("This board link is cut short or damaged. Copy it again."))
    half = len(size) // 2
    if size not in _LINK_LEVELS and len(size) % 2:
        raise damaged
    grid = _grid(*_LINK_LEVELS.get(size) or (int(size[:half]), int(size[half:])))
    if len(mines) != -(-grid.size // 5) or max(mines) > "v":
        raise damaged
    bits, spare = int(mines, 32), -grid.size % 5
    if bits % (1 << spare):
        raise damaged
    return _board(grid, _packed(bits >> spare, grid), None)


def _tatham_id(found: re.Match[str]) -> MapBoard:
    width, height, x, y, kind, kind_alone, digits = found.groups()
    damaged = FormatError(
        phrase("This game ID of Simon Tatham's Mines is cut short or damaged. Copy it again.")
    )
    grid = _grid(int(width), int(height))
    if len(digits) != -(-grid.size // 4) or (x and not grid.contains(int(x), int(y))):
        raise damaged
    bits = _packed(int(digits, 16) >> -grid.size % 4, grid)
    board = _board(
        grid,
        _unmasked(bits, grid) if "m" in (kind, kind_alone) else bits,
        grid.cell(int(x), int(y)) if x else None,
    )
    if board.start is not None and board.layout().is_mine(board.start):
        raise damaged
    return board


def _unmasked(bits: bytes, grid: Grid) -> bytes:
    """Each half was XORed with a stream made from the other: the first half first, so it is undone last."""
    first, second = bits[: len(bits) // 2], bits[len(bits) // 2 :]
    spare = -grid.size % 8
    second = (_xor_with_stream(second, first) >> spare << spare).to_bytes(len(second))
    return _xor_with_stream(first, second).to_bytes(len(first)) + second


def _xor_with_stream(data: bytes, seed: bytes) -> int:
    """The stream is the SHA-1 of the seed followed by 0, then by 1, and so on, in decimal."""
    seeded, stream = hashlib.sha1(seed, usedforsecurity=False), bytearray()
    for number in count():
        if len(stream) >= len(data):
            break
        block = seeded.copy()
        block.update(b"%d" % number)
        stream += block.digest()
    return int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])


def _grid(width: int, height: int) -> Grid:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise FormatError(phrase("A board has at most {most} rows and {most} columns.", most=MAX_SIDE))
    return Grid(width, height)


def _packed(bits: int, grid: Grid) -> bytes:
    return (bits << -grid.size % 8).to_bytes((grid.size + 7) // 8)


def _board(grid: Grid, bits: bytes, start: int | None) -> MapBoard:
    return MapBoard.of(Layout.unpack(grid, bits), start)
