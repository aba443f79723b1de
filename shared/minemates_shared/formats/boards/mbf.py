"""The community's MBF file: a board's size and its mines."""

import struct

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.errors import FormatError
from minemates_shared.settings.board import MapBoard
from minemates_shared.words import nphrase, phrase

_HEAD = struct.Struct(">BBH")
_LONGEST_SIDE = 255


def has_mbf_length(data: bytes) -> bool:
    """MBF has no signature, so this is all that tells it from other files."""
    return len(data) == _HEAD.size + 2 * int.from_bytes(data[2:4])


def read_mbf(data: bytes) -> MapBoard:
    if len(data) < _HEAD.size:
        raise FormatError(phrase("This MBF board is cut short."))
    width, height, count = _HEAD.unpack_from(data)
    if not has_mbf_length(data):
        length = _HEAD.size + 2 * count
        raise FormatError(
            nphrase(
                "An MBF board with {count:,} mine has {length:,} bytes, not {found:,}.",
                "An MBF board with {count:,} mines has {length:,} bytes, not {found:,}.",
                count,
                length=length,
                found=len(data),
            )
        )
    if not width or not height:
        raise FormatError(
            phrase("This MBF board has a size of {width}×{height}.", width=width, height=height)
        )
    grid = Grid(width, height)
    mask = bytearray(grid.size)
    for x, y in struct.iter_unpack("BB", data[_HEAD.size :]):
        if not grid.contains(x, y):
            raise FormatError(
                phrase(
                    "This MBF board has a mine at {x},{y}, outside its {width}×{height} cells.",
                    x=x,
                    y=y,
                    width=width,
                    height=height,
                )
            )
        if mask[grid.cell(x, y)]:
            raise FormatError(phrase("This MBF board has the mine at {x},{y} twice.", x=x, y=y))
        mask[grid.cell(x, y)] = 1
    if count == grid.size:
        raise FormatError(phrase("This MBF board has no safe cell."))
    return MapBoard.of(Layout.from_mask(grid, mask))


def write_mbf(board: MapBoard) -> bytes:
    if max(board.width, board.height) > _LONGEST_SIDE:
        raise FormatError(
            phrase(
                "MBF holds boards up to {most}×{most}, and this one is {width}×{height}. "
                "Save it as .txt or .mines.",
                most=_LONGEST_SIDE,
                width=board.width,
                height=board.height,
            )
        )
    layout = board.layout()
    pairs = bytes(part for mine in layout.mines() for part in layout.grid.xy(mine))
    return _HEAD.pack(board.width, board.height, layout.mine_count) + pairs
