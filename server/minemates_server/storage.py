"""Keeps rooms in SQLite. Changes are staged in memory and committed in groups."""

import logging
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from minemates_shared.errors import MinematesError
from minemates_shared.match.record import ENTRY

SCHEMA_VERSION = 1
DATABASE = "rooms.sqlite3"
# A commit rewrites a whole page anyway, so the log's last piece is replaced until it is full.
PIECE_BYTES = 32 * ENTRY.size
_SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (code TEXT PRIMARY KEY, state BLOB NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE logs (
    room TEXT, piece INTEGER, entries BLOB NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (room, piece)
) WITHOUT ROWID;
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_PUT_PIECE = "INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?)"

log = logging.getLogger(__name__)


class SavedRoom(NamedTuple):
    code: str
    state: bytes
    log: bytes


class Store:
    """Raises a MinematesError if the folder is in use or newer. Any other trouble only stops the saving."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE
        self.fault = ""  # why nothing is being saved
        self.commits = 0
        self._lock = FileLock(folder / "rooms.lock", thread_local=False)
        self._database: sqlite3.Connection | None = None
        self._states: dict[str, bytes | None] = {}  # None deletes the room
        self._cleared: set[str] = set()
        self._pieces: dict[tuple[str, int], bytes] = {}
        try:
            self._open()
        except MinematesError:
            self.close()
            raise
        except (OSError, sqlite3.Error) as error:
            self._fail(error)

    @property
    def has_changes(self) -> bool:
        return bool(self._pieces or self._states or self._cleared)

    def load(self) -> Iterator[SavedRoom]:
        """The rooms that are intact. A damaged one is reported and left where it is."""
        if not self.path.is_file():
            return
        try:
            with closing(self._reader()) as database:
                for (code,) in database.execute("SELECT code FROM rooms").fetchall():
                    try:
                        yield _read_room(database, code)
                    except (sqlite3.Error, ValueError, TypeError) as error:
                        log.error("Room %r is damaged and was not loaded: %s", code, error)
        except sqlite3.Error as error:
            log.error("%s can't be read: %s", self.path, error)

    def stage_state(self, code: str, state: bytes | None) -> None:
        self._states[code] = state

    def stage_new_log(self, code: str) -> None:
        self._cleared.add(code)
        self._pieces = {key: piece for key, piece in self._pieces.items() if key[0] != code}

    def stage_log(self, code: str, entries: bytearray, saved: int) -> None:
        for piece in range(saved // PIECE_BYTES, (len(entries) - 1) // PIECE_BYTES + 1):
            self._pieces[code, piece] = bytes(entries[piece * PIECE_BYTES : (piece + 1) * PIECE_BYTES])

    def commit(self) -> None:
        """What fails stays staged, so a later commit makes up for it."""
        try:
            database = self._database or self._open()
            pieces = [(code, piece, data, zlib.crc32(data)) for (code, piece), data in self._pieces.items()]
            if len(pieces) == 1 and not self._states and not self._cleared:
                database.execute(_PUT_PIECE, pieces[0])
            else:
                with database:
                    database.execute("BEGIN")
                    self._write_rooms(database)
                    database.executemany(_PUT_PIECE, pieces)
        except (OSError, sqlite3.Error, MinematesError) as error:
            self._fail(error)
            return
        self._pieces.clear()
        self._states.clear()
        self._cleared.clear()
        self.commits += 1
        if self.fault:
            self.fault = ""
            log.info("Games are being saved again.")

    def checkpoint(self, *, restart: bool) -> None:
        """Waits for the disk, so it belongs on a thread. With `restart`, no commit may run meanwhile."""
        with suppress(sqlite3.Error), closing(self._connect()) as database:
            database.execute("PRAGMA wal_checkpoint(PASSIVE)")
            if restart:
                # The first write after a full checkpoint rewinds the WAL and syncs: take that here.
                database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None
        self._lock.release()

    def _write_rooms(self, database: sqlite3.Connection) -> None:
        database.executemany("DELETE FROM logs WHERE room = ?", [(code,) for code in self._cleared])
        for code, state in self._states.items():
            if state is None:
                database.execute("DELETE FROM rooms WHERE code = ?", (code,))
            else:
                database.execute(
                    "INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)", (code, state, zlib.crc32(state))
                )

    def _open(self) -> sqlite3.Connection:
        folder = self.path.parent
        version = self._stored_version()
        if version is not None and version > SCHEMA_VERSION:
            raise MinematesError(
                f"The games in {folder} were saved by a newer Minemates. Update it to go on."
            )
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            if not self._lock.is_locked:
                self._lock.acquire(blocking=False)
        except Timeout:
            raise MinematesError(
                f"Another Minemates is using {folder}. Stop it, or pass another --data."
            ) from None
        if version is None:
            self._set_aside()
        database = self._connect()
        try:
            database.execute("PRAGMA page_size = 1024")
            database.execute("PRAGMA journal_mode = WAL")
            if database.execute("PRAGMA user_version").fetchone()[0] == 0:
                database.executescript(_SCHEMA)
        except sqlite3.Error:
            database.close()
            raise
        self._database = database
        return database

    def _stored_version(self) -> int | None:
        """Read without touching the file. None if it is not a database at all."""
        if not self.path.is_file():
            return 0
        try:
            with closing(self._reader()) as database:
                return int(database.execute("PRAGMA user_version").fetchone()[0])
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                return None
            raise

    def _set_aside(self) -> None:
        kept = self.path.with_name(f"{DATABASE}.damaged-{int(time.time())}")
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
        log.error(
            "%s is damaged. It was kept as %s, and the server starts without its rooms.", self.path, kept
        )

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.path, isolation_level=None, timeout=0.02, check_same_thread=False)
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA wal_autocheckpoint = 0")
        database.execute("PRAGMA journal_size_limit = 16777216")
        return database

    def _reader(self) -> sqlite3.Connection:
        address = self.path.resolve().as_uri()
        database = sqlite3.connect(f"{address}?mode=ro", uri=True)
        try:
            database.execute("SELECT count(*) FROM sqlite_master")
        except sqlite3.OperationalError:
            # On a read-only or full disk, SQLite can't make the index that reading a WAL takes.
            database.close()
            return sqlite3.connect(f"{address}?immutable=1", uri=True)
        except sqlite3.Error:
            database.close()
            raise
        return database

    def _fail(self, error: Exception) -> None:
        if not self.fault:
            log.error("Games are not being saved to %s: %s. Play goes on.", self.path.parent, error)
        self.fault = str(error)


def _read_room(database: sqlite3.Connection, code: str) -> SavedRoom:
    state, checksum = database.execute("SELECT state, checksum FROM rooms WHERE code = ?", (code,)).fetchone()
    query = "SELECT piece, entries, checksum FROM logs WHERE room = ? ORDER BY piece"
    pieces = database.execute(query, (code,)).fetchall()
    whole = all(
        number == piece and zlib.crc32(data) == crc for number, (piece, data, crc) in enumerate(pieces)
    )
    if zlib.crc32(state) != checksum or not whole:
        raise ValueError("a checksum is wrong or a piece is missing")
    return SavedRoom(code, state, b"".join(data for _, data, _ in pieces))
