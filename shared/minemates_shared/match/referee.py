"""Runs a live match: keeps its clock, decides which commands count, and writes its record."""

from msgspec.structs import replace

from minemates_shared.engine.cells import MAX_OWNERS, can_reveal, claimed_around
from minemates_shared.match.clock import Clock
from minemates_shared.match.modes.coop import CoopMatch
from minemates_shared.match.modes.race import COUNTDOWN_MS
from minemates_shared.match.record import ENTRY, MAX_MS, Entry, Header, Op, Participant, Record
from minemates_shared.match.replaying import restore
from minemates_shared.match.state import Change, Match, Phase
from minemates_shared.match.visibility import Status, status_of
from minemates_shared.settings.prepared_board import PreparedBoard


def with_deal(header: Header, deal: PreparedBoard, *, start_given: bool) -> Header:
    mines = deal.layout.pack()
    return replace(header, mines=mines, start=deal.start, start_given=start_given, code=deal.code)


class Referee:
    __slots__ = ("_clock", "held", "log", "match", "paused")

    def __init__(self, record: Record, *, paused: bool = False) -> None:
        """Starts held: the clock waits for `hold(False)`."""
        self.match: Match = restore(record)
        self.log = bytearray(record.log)
        self.paused = paused
        self.held = True
        self._clock = Clock(-COUNTDOWN_MS if self.match.phase is Phase.COUNTDOWN else self.match.ms)

    def record(self) -> Record:
        return Record(self.match.header, bytes(self.log))

    def status(self, now: int) -> Status:
        if self.match.phase is Phase.OVER:
            return status_of(self.match)
        return status_of(self.match, self._clock.read(now), running=self._clock.running, paused=self.paused)

    @property
    def has_room(self) -> bool:
        return len(self.match.header.players) < MAX_OWNERS

    def join(self, participant: Participant, now: int) -> Change:
        header = self.match.header
        self.match.header = replace(header, players=(*header.players, participant))
        return self.enter(Op.JOIN, now, len(header.players))

    def needs_mines(self, player: int, op: Op, cell: int) -> bool:
        """Whether this move is the first reveal, for which the mines must be laid."""
        board = self.match.board
        if board.layout is not None or op is not Op.REVEAL or self.paused:
            return False
        return can_reveal(board.cells[cell]) and self.match.may_move(self.match.players[player], 0)

    def lay(self, deal: PreparedBoard) -> None:
        self.match.header = with_deal(self.match.header, deal, start_given=False)
        self.match.board.layout = deal.layout

    def move(self, player: int, op: Op, cell: int, seen: int, now: int) -> Change:
        """`seen` is a chord's flags, as `claimed_around` gives them, or whether a reveal saw the opening."""
        return self.enter(op if self._counts(player, op, cell, seen, now) else Op.DROPPED, now, player, cell)

    def enter(self, op: Op, now: int, player: int = 0, cell: int = 0) -> Change:
        match = self.match
        ms = match.ms
        if match.phase is Phase.PLAYING:
            ms = min(max(ms, self._clock.read(now)), MAX_MS)
        if op is Op.TIME_UP and match.deadline is not None:
            ms = max(match.ms, match.deadline)
        self.log += ENTRY.pack(ms, op, player, cell)
        change = match.apply(Entry(ms, op, player, cell))
        if change.status_changed:
            self._set_clock(now)
        return change

    def hold(self, held: bool, now: int) -> None:
        """Keeps the time that nobody is there to play off the clock."""
        self.held = held
        self._set_clock(now)

    def pause(self, paused: bool, now: int) -> Change:
        self.paused = paused
        return self.enter(Op.TICK, now)

    def due(self) -> int | None:
        """When the countdown or the race will run out."""
        match = self.match
        if match.phase is Phase.COUNTDOWN:
            return self._clock.when(0)
        if match.deadline is not None and match.phase is Phase.PLAYING:
            return self._clock.when(match.deadline)
        return None

    def advance(self, now: int) -> Change | None:
        due = self.due()
        if due is None or now < due:
            return None
        return self.enter(Op.START if self.match.phase is Phase.COUNTDOWN else Op.TIME_UP, now)

    def is_small(self, player: int, op: Op, cell: int) -> bool:
        """Whether this move can neither flood nor end the match, and so costs the same on any board."""
        if op is not Op.REVEAL and op is not Op.CHORD:
            return True
        board = self.match.players[player].board
        if board.layout is None or board.layout.safe_count - board.opened <= 8:
            return False
        targets = [cell] if op is Op.REVEAL else board.chord_targets(cell)
        return all(1 <= board.layout.numbers[target] <= 8 for target in targets)

    def _counts(self, number: int, op: Op, cell: int, seen: int, now: int) -> bool:
        match = self.match
        player = match.players[number]
        if self.paused or not match.may_move(player, self._clock.read(now)):
            return False
        if op is Op.CHORD:
            return seen == claimed_around(player.board.grid, player.board.cells, cell)
        if op is Op.REVEAL and player.board.layout is None:
            return False
        if op is Op.REVEAL and not seen and isinstance(match, CoopMatch) and not match.header.start_given:
            return match.first_revealer in (None, number)
        return True

    def _set_clock(self, now: int) -> None:
        timed = self.match.phase in (Phase.COUNTDOWN, Phase.PLAYING)
        self._clock.run(timed and not self.paused and not self.held, now)
