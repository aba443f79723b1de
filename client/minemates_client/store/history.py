"""Every match that the player has finished, and their best times."""

import json
import sqlite3
from dataclasses import astuple, dataclass
from itertools import groupby
from typing import Any

import msgspec

from minemates_client.replay.ghost import Ghost
from minemates_client.store.history_file import HistoryFile
from minemates_shared.errors import MinematesError
from minemates_shared.formats.games.mines_file import read_record, write_record
from minemates_shared.match.record import ENTRY, Op, Record
from minemates_shared.match.results import Results, Score
from minemates_shared.settings.board import BoardInfo, Origin
from minemates_shared.settings.mode import Mode

_BEST_KEPT = 10
_OP_OFFSET = 4
_PLAYED = "SELECT id, date, mode, board, won, time_ms, bbbv, players, seat, why_not FROM games"
_AT_LEVEL = f"width = ? AND height = ? AND mines = ? AND no_guess = ? AND mode != {Mode.COOP:d}"


@dataclass(frozen=True, slots=True)
class LevelKey:
    width: int
    height: int
    mines: int
    no_guess: bool

    @classmethod
    def of(cls, board: BoardInfo) -> "LevelKey":
        return cls(board.width, board.height, board.mines, board.no_guess)

    @property
    def label(self) -> str:
        level = BoardInfo(self.width, self.height, self.mines).level
        return f"{level}, no-guess" if self.no_guess else level


@dataclass(frozen=True, slots=True)
class Played:
    id: int
    date: int  # Unix seconds
    mode: Mode
    board: BoardInfo
    won: bool  # in a race, came first
    time_ms: int
    bbbv: int
    players: tuple[str, ...]
    you: int
    why_not: str  # a few words on why it sets no best time, or empty if it may


@dataclass(frozen=True, slots=True)
class Summary:
    games: int
    wins: int
    current_streak: int
    best_streak: int
    best: list[Played]
    chart: list[tuple[int, int]]  # the date and time_ms of each win, oldest first

    @property
    def win_rate(self) -> float:
        """From 0 to 1."""
        return self.wins / self.games if self.games else 0.0


class History:
    """Any method raises MinematesError if the file can't be used. Any thread may call them."""

    def __init__(self) -> None:
        self._file = HistoryFile()

    def take_notice(self) -> str:
        """What to tell the player, once, after a damaged file has been kept aside."""
        notice, self._file.notice = self._file.notice, ""
        return notice

    def add(self, record: Record, you: int, results: Results, ghost: Ghost | None = None) -> bool:
        """Returns whether this is a new personal best. A match that is already there changes nothing."""
        header, level = record.header, LevelKey.of(record.header.board)
        score = next((score for score in results.scores if score.player == you), None)
        if score is None:
            raise MinematesError("Only a match that you played in can go into your history.")
        won = results.winner == you if header.rules.mode is Mode.RACE else score.cleared
        won = won and not (ghost and ghost.beats(score))
        why_not, data = _why_no_best(record, score), write_record(record)
        names = json.dumps([player.name for player in header.players])
        row = (
            *(header.uid, you, header.date, header.rules.mode, *astuple(level)),
            *(msgspec.json.encode(header.board).decode(), won, score.cleared, score.time_ms, results.bbbv),
            *(names, why_not),
        )

        def insert(database: sqlite3.Connection) -> bool:
            best = _best_time(database, level)
            added = database.execute(f"INSERT OR IGNORE INTO games VALUES (NULL{', ?' * len(row)})", row)
            if not added.rowcount:
                return False
            database.execute("INSERT INTO records VALUES (?, ?)", (added.lastrowid, data))
            return not why_not and (best is None or score.time_ms < best)

        return self._file.run(insert, writes=True)

    def recent(self, limit: int, offset: int = 0) -> list[Played]:
        """Newest first."""
        return list(map(_played, self._rows(f"{_PLAYED} ORDER BY id DESC LIMIT ? OFFSET ?", limit, offset)))

    def record(self, id: int) -> Record:
        rows = self._rows("SELECT data FROM records WHERE id = ?", id)
        if not rows:
            raise MinematesError("That game is no longer in your history.")
        return read_record(rows[0][0])

    def levels(self) -> list[LevelKey]:
        """Those with a solo game or a race, smallest first."""
        rows = self._rows(
            "SELECT DISTINCT width, height, mines, no_guess FROM games WHERE mode != ? "
            "ORDER BY width * height, width, mines, no_guess",
            Mode.COOP,
        )
        return [LevelKey(width, height, mines, bool(no_guess)) for width, height, mines, no_guess in rows]

    def summary(self, level: LevelKey) -> Summary:
        key = astuple(level)
        games = self._rows(
            f"SELECT won, cleared, date, time_ms FROM games WHERE {_AT_LEVEL} ORDER BY id", *key
        )
        best = self._rows(
            f"{_PLAYED} WHERE {_AT_LEVEL} AND why_not = '' ORDER BY time_ms, id LIMIT ?", *key, _BEST_KEPT
        )
        streaks = [sum(run) for _, run in groupby(won for won, *_ in games)] or [0]
        chart = [(date, time_ms) for won, cleared, date, time_ms in games if won and cleared]
        return Summary(len(games), sum(streaks), streaks[-1], max(streaks), list(map(_played, best)), chart)

    def best_time(self, level: LevelKey) -> int | None:
        return self._file.run(lambda database: _best_time(database, level))

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._file.run(lambda database: database.execute(query, values).fetchall())


def _best_time(database: sqlite3.Connection, level: LevelKey) -> int | None:
    query = f"SELECT min(time_ms) FROM games WHERE {_AT_LEVEL} AND why_not = ''"
    best: int | None = database.execute(query, astuple(level)).fetchone()[0]
    return best


def _why_no_best(record: Record, score: Score) -> str:
    header, ops = record.header, record.log[_OP_OFFSET :: ENTRY.size]
    mode = header.rules.mode
    reasons = (
        (not score.cleared, "not cleared"),
        (mode is Mode.COOP or (mode is Mode.SOLO and len(header.players) > 1), "played in co-op"),
        (score.hits > 0, "a mine was hit"),
        (Op.ASSIST in ops, "assisted"),
        (header.board.origin is not Origin.SECRET, "the board was known"),
        (Op.TRANSFER in ops, "exported or imported while running"),
    )
    return next((words for applies, words in reasons if applies), "")


def _played(row: Any) -> Played:
    id, date, mode, board, won, time_ms, bbbv, players, you, why_not = row
    try:
        info, names = msgspec.json.decode(board, type=BoardInfo), tuple(json.loads(players))
        return Played(id, date, Mode(mode), info, bool(won), time_ms, bbbv, names, you, why_not)
    except (ValueError, TypeError, msgspec.DecodeError):
        raise MinematesError(f"Game {id} in your history is damaged.") from None
