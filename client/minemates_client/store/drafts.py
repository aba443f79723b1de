"""The editor's drawings, each in a file of its own, so that starting another loses none."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from minemates_client.store.folders import cause_of, data_folder, write_atomically
from minemates_shared.engine.grid import MAX_SIDE
from minemates_shared.errors import FormatError, MinematesError
from minemates_shared.settings.board import MAX_BOARD_NAME, MapBoard
from minemates_shared.text import printable
from minemates_shared.words import Phrase, phrase

VERSION = 1
_MOST_BYTES = 2**18
_DAMAGED = phrase("This drawing is damaged.")


class _Versioned(msgspec.Struct):
    version: int


class _Stored(_Versioned):
    width: int
    height: int
    mines: bytes
    start: int | None = None
    name: str = ""


class KeptDraft(NamedTuple):
    path: Path
    date: int
    board: MapBoard | None
    fault: Phrase | str = ""  # why there is no board


class DraftFile:
    """Where one drawing is kept while one window draws on it. Any thread may save.

    It never writes to the file that the drawing came from, since another window may be drawing on that too.
    """

    def __init__(self, came_from: Path | None = None) -> None:
        self.path = _folder() / f"{os.urandom(8).hex()}.json"
        self._came_from = came_from
        self._lock, self._revision = threading.Lock(), -1

    @property
    def paths(self) -> tuple[Path | None, ...]:
        return self.path, self._came_from

    def save(self, board: MapBoard, revision: int) -> None:
        """A revision that arrives after a later one is dropped."""
        stored = _Stored(VERSION, board.width, board.height, board.mines, board.start, board.name)
        with self._lock:
            if revision < self._revision:
                return
            write_atomically(self.path, msgspec.json.encode(stored))
            self._revision = revision
            if self._came_from is not None:
                with suppress(OSError):
                    self._came_from.unlink()
                self._came_from = None


def kept_drafts() -> list[KeptDraft]:
    """The latest first. One that can't be read is listed, and left alone."""
    found: list[tuple[int, KeptDraft]] = []
    for path in _folder().glob("*.json"):
        with suppress(OSError), path.open("rb") as file:
            changed = os.fstat(file.fileno()).st_mtime_ns
            try:
                draft = KeptDraft(path, changed // 10**9, read_draft(file.read(_MOST_BYTES)))
            except FormatError as error:
                draft = KeptDraft(path, changed // 10**9, None, error.words)
            found.append((changed, draft))
    return [draft for _, draft in sorted(found, key=lambda pair: -pair[0])]


def read_draft(data: bytes) -> MapBoard:
    """The board may be all mines."""
    try:
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise FormatError(phrase("This drawing is from a newer Minemates."))
        stored = msgspec.json.decode(data, type=_Stored)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise FormatError(_DAMAGED) from None
    size, start = stored.width * stored.height, stored.start
    sides_fit = 0 < stored.width <= MAX_SIDE and 0 < stored.height <= MAX_SIDE
    if not sides_fit or len(stored.mines) != (size + 7) // 8:
        raise FormatError(_DAMAGED)
    if start is not None and (not 0 <= start < size or stored.mines[start // 8] << start % 8 & 0x80):
        raise FormatError(_DAMAGED)
    return MapBoard(stored.width, stored.height, stored.mines, start, printable(stored.name[:MAX_BOARD_NAME]))


def delete_draft(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise MinematesError(
            phrase("Can't delete {path}: {cause}.", path=str(path), cause=cause_of(error))
        ) from None


def _folder() -> Path:
    return data_folder() / "drafts"
