"""Makes an ordinary record of a game that was played somewhere else."""

import hashlib

from msgspec.structs import replace

from minemates_shared.engine.layout import Layout
from minemates_shared.errors import FormatError, InvalidSettings
from minemates_shared.formats.games.mines_file import MAX_ENTRIES
from minemates_shared.match.record import ENTRY, MAX_MS, Entry, Header, Op, Participant, Record
from minemates_shared.match.replaying import new_match
from minemates_shared.match.state import Change, Phase
from minemates_shared.settings.board import MapBoard, describe
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules
from minemates_shared.text import printable
from minemates_shared.words import phrase

UNNAMED = "Player"
_LONGEST_NAME = 40


class Transcript:
    """A solo game on a map, which is played while it is written down. The map's start is opened for it."""

    def __init__(self, board: MapBoard, *, player: str = "", lives: int = 1, date: int = 0) -> None:
        try:
            info = describe(board, Mode.SOLO)
        except InvalidSettings as error:
            raise FormatError(error.words) from None
        who = Participant(printable(player[:_LONGEST_NAME]) or UNNAMED)
        given = board.start is not None
        header = Header(b"", date, Rules(Mode.SOLO, lives), info, (who,), board.mines, board.start, given)
        self.match = new_match(header)
        self.board = self.match.board
        self._log = bytearray()
        self.add(Op.JOIN)

    @property
    def over(self) -> bool:
        return self.match.phase is Phase.OVER

    def add(self, op: Op, cell: int = 0, ms: int = 0) -> Change:
        if ms > MAX_MS:
            raise FormatError(phrase("This game is too long: the limit is 49 days."))
        if len(self._log) == MAX_ENTRIES * ENTRY.size:
            raise FormatError(phrase("This game is too long: the limit is {most:,} moves.", most=MAX_ENTRIES))
        entry = Entry(max(ms, self.match.ms), op, 0, cell)
        self._log += ENTRY.pack(*entry)
        return self.match.apply(entry)

    def set_start(self, cell: int) -> None:
        self.match.header = replace(self.match.header, start=cell)

    def set_layout(self, layout: Layout) -> None:
        self.board.layout = layout
        self.match.header = replace(self.match.header, mines=layout.pack())

    def record(self) -> Record:
        header = self.match.header
        uid = hashlib.shake_256((header.mines or b"") + self._log).digest(16)
        return Record(replace(header, uid=uid), bytes(self._log))


def milliseconds(seconds: str) -> int:
    """From digits such as `-1.25`, and not through a float."""
    whole, _, fraction = seconds.lstrip("-").replace(",", ".").partition(".")
    ms = 1000 * int(whole) + int(fraction[:3].ljust(3, "0"))
    return -ms if seconds.startswith("-") else ms


def seconds_text(ms: int) -> str:
    return f"{ms // 1000}.{ms % 1000:03}"
