"""The `.mines` file: a match's record, for saves and replays alike."""

import zlib

import msgpack
import msgspec
from msgspec.structs import replace

from minemates_shared.errors import FormatError, InvalidSettings
from minemates_shared.match.record import ENTRY, Record
from minemates_shared.settings.board import MAX_BOARD_NAME
from minemates_shared.text import printable

SIGNATURE = b"\x89MINES\r\n"
VERSION = 1
MAX_ENTRIES = 5_000_000
_MAX_BODY = MAX_ENTRIES * ENTRY.size + 2**20
_LONGEST_TEXT = 200
_LAST_DATE = 10**10  # any platform can show a date before this


def write_record(record: Record) -> bytes:
    body = msgpack.packb(msgspec.to_builtins(record, builtin_types=(bytes,)))
    return SIGNATURE + bytes([VERSION]) + zlib.compress(body, 3)


def read_record(data: bytes) -> Record:
    """Checks the file's form. Whether its moves are possible shows when they are replayed."""
    if not data.startswith(SIGNATURE):
        raise FormatError("This is not a Minemates game file.")
    version, packed = data[len(SIGNATURE) : len(SIGNATURE) + 1], data[len(SIGNATURE) + 1 :]
    if version and version[0] > VERSION:
        raise FormatError("This game was saved by a newer Minemates. Update the game to open it.")
    unpacker = zlib.decompressobj()
    try:
        body = unpacker.decompress(packed, _MAX_BODY + 1)
        if len(body) > _MAX_BODY:
            raise FormatError(f"This game file is too large: the limit is {MAX_ENTRIES:,} moves.")
        if not unpacker.eof:
            raise FormatError("This game file is cut short. Copy or download it again.")
        fields = msgpack.unpackb(body, max_array_len=1024, max_map_len=1024)
        return _fit_to_show(msgspec.convert(fields, Record, builtin_types=(bytes,)))
    except (zlib.error, ValueError, TypeError, msgspec.ValidationError, InvalidSettings):
        raise FormatError("This game file is damaged.") from None


def _fit_to_show(record: Record) -> Record:
    def plain(text: str, longest: int = _LONGEST_TEXT) -> str:
        return printable(text[:longest])

    header = record.header
    players = tuple(
        replace(player, name=plain(player.name), bot=plain(player.bot)) for player in header.players
    )
    board = replace(header.board, name=plain(header.board.name, MAX_BOARD_NAME))
    date = header.date if 0 <= header.date < _LAST_DATE else 0
    header = replace(header, date=date, players=players, board=board, code=plain(header.code))
    return replace(record, header=header)
