"""Keeps rooms in SQLite. Changes are staged in memory and committed in groups."""

import logging
import sqlite3
import zlib
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from minemates_server.storage.database import (
    DATABASE,
    PIECE_BYTES,
    SCHEMA,
    SCHEMA_VERSION,
    SavedRoom,
    read_contents,
    stored_version,
)
from minemates_shared.errors import MinematesError

_PUT_PIECE = "INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?)"

log = logging.getLogger(__name__)


class FolderInUse(MinematesError):
    pass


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
        self._found: list[SavedRoom] = []
        self._damaged = False
        try:
            self._load()
        except MinematesError:
            self.close()
            raise
        except (OSError, sqlite3.Error) as error:
            self._fail(error)

    @property
    def has_changes(self) -> bool:
        return bool(self._pieces or self._states or self._cleared)

    def take_rooms(self) -> list[SavedRoom]:
        """The rooms that were found intact. A damaged one is reported and left where it is."""
        found, self._found = self._found, []
        return found

    def stage_state(self, code: str, state: bytes | None) -> None:
        self._states[code] = state

    def stage_new_log(self, code: str) -> None:
        self._cleared.add(code)
        self._pieces = {key: piece for key, piece in self._pieces.items() if key[0] != code}

    def stage_log(self, code: str, entries: bytes | bytearray, saved: int) -> None:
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
        if self._database is None:
            return
        with suppress(sqlite3.Error), closing(self._connect()) as database:
            database.execute("PRAGMA wal_checkpoint(PASSIVE)")
            if restart:
                # The first write after a full checkpoint rewinds the WAL and syncs: take that here.
                database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def close(self) -> None:
        if self._database is not None:
            with suppress(sqlite3.Error):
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

    def _load(self) -> None:
        with suppress(OSError):  # where nothing can be written, the games can still be read
            self._claim()
        contents = read_contents(self.path)
        self._found, self._damaged = contents.rooms, not contents.intact
        if self._damaged:
            for room in contents.rooms:
                self.stage_state(room.code, room.state)
                self.stage_log(room.code, room.log, 0)
        self._open()
        if self.has_changes:
            self.commit()

    def _claim(self) -> None:
        folder = self.path.parent
        if stored_version(self.path) > SCHEMA_VERSION:
            raise MinematesError(
                f"The games in {folder} were saved by a newer Minemates. Update it to go on."
            )
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            if not self._lock.is_locked:
                self._lock.acquire(blocking=False)
        except Timeout:
            raise FolderInUse(
                f"Another Minemates is using {folder}. Stop it, or pass another --data."
            ) from None

    def _open(self) -> sqlite3.Connection:
        self._claim()
        if self._damaged:
            self._set_aside()
        database = self._connect()
        try:
            database.execute("PRAGMA page_size = 1024")
            database.execute("PRAGMA journal_mode = WAL")
            if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                database.executescript(SCHEMA)
        except sqlite3.Error:
            database.close()
            raise
        self._database = database
        return database

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"{DATABASE}.damaged-{number}") for number in count(1))
        kept = next(name for name in names if not name.exists())
        for suffix in ("-shm", "-wal", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
        self._damaged = False
        log.error(
            "%s is damaged. It was kept as %s, and the rooms that could be read go on.", self.path, kept
        )

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.path, isolation_level=None, timeout=0.02, check_same_thread=False)
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA wal_autocheckpoint = 0")
        database.execute("PRAGMA journal_size_limit = 16777216")
        return database

    def _fail(self, error: Exception) -> None:
        if not self.fault:
            log.error("Games are not being saved to %s: %s. Play goes on.", self.path.parent, error)
        self.fault = str(error)
