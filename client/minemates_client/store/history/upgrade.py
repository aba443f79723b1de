"""Brings a history of version 1 up to version 2."""

import sqlite3

from minemates_client.store.history.rows import NoBest, ops_of
from minemates_shared.errors import FormatError
from minemates_shared.formats.games.mines_file import read_record
from minemates_shared.match.record import Op
from minemates_shared.match.replaying import restore
from minemates_shared.match.state import Fate

_RACE = 2  # the only mode of version 1 that had places
_REASONS = {
    "not cleared": NoBest.NOT_CLEARED,
    "played in co-op": NoBest.TOGETHER,
    "a mine was hit": NoBest.MINE_HIT,
    "assisted": NoBest.ASSISTED,
    "the board was known": NoBest.KNOWN_BOARD,
    "exported or imported while running": NoBest.TRANSFERRED,
}


def upgrade_from_1(database: sqlite3.Connection) -> None:
    """Version 1 has English in `why_not`, and keeps an aborted race as a loss."""
    database.executemany(
        "UPDATE games SET why_not = ? WHERE why_not = ?", [(key, words) for words, key in _REASONS.items()]
    )
    database.execute("ALTER TABLE games ADD COLUMN aborted INTEGER DEFAULT 0")
    lost = database.execute(
        "SELECT id, data FROM games JOIN records USING (id) WHERE mode = ? AND NOT won AND NOT cleared",
        [_RACE],
    )
    aborted = [[id] for id, data in lost if isinstance(data, bytes) and _was_aborted(data)]
    database.executemany("UPDATE games SET aborted = 1 WHERE id = ?", aborted)


def _was_aborted(data: bytes) -> bool:
    try:
        record = read_record(data)
        if ops_of(record)[-1:] != bytes([Op.END]):
            return False
        return all(player.fate is not Fate.CLEARED for player in restore(record).players)
    except FormatError:
        return False
