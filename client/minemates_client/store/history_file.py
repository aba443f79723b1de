"""The SQLite file behind the history. Each use opens it anew, so threads and processes can share it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from minemates_client.store.folders import cause_of, data_folder, keep_aside
from minemates_shared.errors import MinematesError

VERSION = 1

_WAIT_S = 10
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, uid BLOB, seat INTEGER, date INTEGER, mode INTEGER,
        width INTEGER, height INTEGER, mines INTEGER, no_guess INTEGER, board TEXT,
        won INTEGER, cleared INTEGER, time_ms INTEGER, bbbv INTEGER, players TEXT, why_not TEXT,
        UNIQUE (uid, seat)
    )""",
    "CREATE INDEX games_by_level ON games (width, height, mines, no_guess)",
    "CREATE TABLE records (id INTEGER PRIMARY KEY REFERENCES games, data BLOB)",
    f"PRAGMA user_version = {VERSION}",
)

Result = TypeVar("Result")


class HistoryFile:
    def __init__(self) -> None:
        self.path = data_folder() / "history.sqlite"
        self.notice = ""

    def run(self, work: Callable[[sqlite3.Connection], Result], *, writes: bool = False) -> Result:
        """Does the work in one transaction."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                return self._transact(work, writes)
            except sqlite3.DatabaseError as error:
                if not _is_damage(error):
                    raise
            return self._after_damage(work, writes)
        except OSError as error:
            raise MinematesError(f"Can't use the history in {self.path}: {cause_of(error)}.") from None
        except (sqlite3.Error, OverflowError) as error:
            raise MinematesError(f"Can't use the history in {self.path}: {error}.") from None

    def _transact(self, work: Callable[[sqlite3.Connection], Result], writes: bool) -> Result:
        with closing(sqlite3.connect(self.path, timeout=_WAIT_S, isolation_level=None)) as database:
            is_new = self._version(database) == 0
            database.execute("BEGIN IMMEDIATE" if writes or is_new else "BEGIN")
            if self._version(database) == 0:  # another copy may have got there first
                for statement in _SCHEMA:
                    database.execute(statement)
            result = work(database)
            database.execute("COMMIT")
            return result

    def _version(self, database: sqlite3.Connection) -> int:
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise MinematesError(f"The history in {self.path} is from a newer Minemates. Update the game.")
        return version

    def _after_damage(self, work: Callable[[sqlite3.Connection], Result], writes: bool) -> Result:
        from filelock import FileLock  # slow to import, and hardly ever needed

        with FileLock(self.path.with_suffix(".lock"), timeout=_WAIT_S):
            try:
                return self._transact(work, writes)  # another copy may have replaced the file by now
            except sqlite3.DatabaseError as error:
                if not _is_damage(error):
                    raise
            kept = keep_aside(self.path)
            self.notice = (
                f"The history was damaged, so a new one was started. The old file is kept as {kept}."
            )
            return self._transact(work, writes)


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
