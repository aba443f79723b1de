"""The first try at each daily board, and the streak."""

import sqlite3
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import astuple

from minemates_client.store.history.file import HistoryFile
from minemates_shared.fields import Fields
from minemates_shared.match.record import MAX_MS


class DailyResult(Fields, frozen=True):
    percent: Annotated[int, Meta(ge=0, le=100)]
    time_ms: Annotated[int, Meta(ge=0, le=MAX_MS)]
    assisted: bool

    @property
    def cleared(self) -> bool:
        return self.percent == 100


@dataclass(frozen=True, slots=True)
class Daily:
    day: date
    first_try: bytes | None  # which match that is, once it has begun
    result: DailyResult | None  # once it has ended
    streak: int  # days in a row that were cleared. A day that is still open doesn't break it


class Dailies:
    """Any method raises MinematesError if the file can't be used. Any thread may call them."""

    def __init__(self, file: HistoryFile) -> None:
        self._file = file

    def on(self, day: date) -> Daily:
        return self._file.run(lambda database: _read(database, day))

    def note(self, day: date, attempt: bytes, result: DailyResult | None = None) -> Daily:
        """A try has begun, or has ended with this result. Only the day's first is kept."""

        def write(database: sqlite3.Connection) -> Daily:
            key = (day.isoformat(), attempt)
            database.execute("INSERT OR IGNORE INTO dailies (day, first_try) VALUES (?, ?)", key)
            if result is not None:
                database.execute(
                    "UPDATE dailies SET percent = ?, time_ms = ?, assisted = ? "
                    "WHERE day = ? AND first_try = ? AND percent IS NULL",
                    (*astuple(result), *key),
                )
            return _read(database, day)

        return self._file.run(write, writes=True)


def _read(database: sqlite3.Connection, day: date) -> Daily:
    query = "SELECT CAST(first_try AS BLOB), percent, time_ms, assisted FROM dailies WHERE day = ?"
    first_try, *figures = database.execute(query, [day.isoformat()]).fetchone() or [None]
    try:
        result = msgspec.convert(figures, DailyResult, strict=False)
    except msgspec.ValidationError:  # not ended, or damaged
        result = None
    cleared = {row[0] for row in database.execute("SELECT day FROM dailies WHERE percent = 100")}
    last, streak = day if result else day - timedelta(1), 0
    while (last - timedelta(streak)).isoformat().encode() in cleared:
        streak += 1
    return Daily(day, first_try, result, streak)
