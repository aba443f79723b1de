"""The match that a room is playing, and the updates that its members get."""

from minemates_server.limits import over_limit
from minemates_server.rooms.roster import Member, Roster
from minemates_shared.formats.games.mines_file import write_record
from minemates_shared.match.record import ENTRY, Header, Op
from minemates_shared.match.referee import Referee
from minemates_shared.match.results import Results, results_of
from minemates_shared.match.state import Change, Fate, Phase
from minemates_shared.protocol.feed import Feed
from minemates_shared.protocol.to_client import Notice, Reason, RecordFile, Refusal
from minemates_shared.protocol.to_server import Move
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.prepared_board import PreparedBoard

_MOST_WAITING_MOVES = 256


class Table:
    __slots__ = ("_most_bytes", "_results", "_roster", "id", "referee", "waiting")

    def __init__(self, match_id: int, referee: Referee, roster: Roster, max_entries: int) -> None:
        self.id = match_id
        self.referee = referee
        # Moves that arrived while the first click's mines were being laid.
        self.waiting: list[tuple[Member, Move]] = []
        self._roster = roster
        self._most_bytes = max_entries * ENTRY.size
        self._results: Results | None = None

    @property
    def header(self) -> Header:
        return self.referee.match.header

    @property
    def over(self) -> bool:
        return self.referee.match.phase is Phase.OVER

    @property
    def racing(self) -> bool:
        return self.referee.match.header.rules.mode is Mode.RACE

    @property
    def cells(self) -> int:
        return self.header.board.grid.size * (1 + len(self.header.players) if self.racing else 1)

    @property
    def percent(self) -> int:
        match = self.referee.match
        if self.racing:
            return max((player.percent for player in match.players), default=0)
        return match.percent_of(match.board.opened)

    def is_playing(self, member: Member) -> bool:
        players = self.referee.match.players
        return not self.over and member.player is not None and players[member.player].fate is Fate.PLAYING

    def seat(self, member: Member, now: int) -> None:
        if member.player is not None:
            self.enter(Op.JOIN, now, member.player)
        elif self.referee.has_room:
            change = self.referee.join(member.participant(), now)
            member.player = change.player
            self._roster.changed = True
            self._publish(change, now)

    def unseat(self, member: Member, now: int) -> None:
        if member.player is not None and self.is_playing(member):
            self.enter(Op.LEAVE, now, member.player)

    def show(self, member: Member, now: int) -> None:
        """Brings a member up to date, from nothing."""
        if member.peer is None:
            return
        member.feed = member.feed or Feed(self.id, member.player)
        member.feed.player = member.player
        self._roster.send(member, member.feed.snapshot(self.referee.match, self.referee.status(now)))
        if self.over:
            self._send_results([member])

    def watch(self, member: Member, player: int, now: int) -> None:
        if member.feed is None or player >= len(self.referee.match.players):
            raise Refusal(Reason.NOT_ALLOWED, "There is no such player in this match.")
        member.feed.watching = player
        self._roster.send(member, member.feed.snapshot(self.referee.match, self.referee.status(now)))

    def accepts(self, member: Member, move: Move) -> bool:
        """False for a late click or a resend, which are harmless. Raises for what no client should send."""
        match = self.referee.match
        if move.match != self.id or match.phase is Phase.OVER:
            return False
        if member.player is None:
            raise Refusal(Reason.OUT_OF_TURN, "You are watching this match.")
        if move.op >= Op.DROPPED or move.cell >= len(match.board.cells):
            raise Refusal(Reason.MALFORMED, "That move is not on the board, or is not a move.")
        expected = match.players[member.player].moves + 1
        if self.waiting:
            expected += sum(mover is member for mover, _ in self.waiting)
        if move.number > expected:
            raise Refusal(Reason.OUT_OF_TURN, f"Move {move.number} came before move {expected}.")
        return move.number == expected

    def move(self, member: Member, move: Move, now: int) -> None:
        self.advance(now)
        if member.player is not None and not self.over:
            self._publish(self.referee.move(member.player, move.op, move.cell, move.seen, now), now)

    def defer(self, member: Member, move: Move) -> None:
        if len(self.waiting) >= _MOST_WAITING_MOVES:
            raise Refusal(Reason.OUT_OF_TURN, "The mines are still being laid.")
        self.waiting.append((member, move))

    def lay(self, deal: PreparedBoard | None, now: int) -> None:
        """Takes the moves that waited. Without a deal, their reveals are dropped."""
        if deal is not None:
            self.referee.lay(deal)
            self._roster.changed = True
        waiting, self.waiting = self.waiting, []
        for member, move in waiting:
            self.move(member, move, now)

    def advance(self, now: int) -> None:
        if change := self.referee.advance(now):
            self._publish(change, now)

    def enter(self, op: Op, now: int, player: int = 0) -> None:
        if not self.over:
            self._publish(self.referee.enter(op, now, player), now)

    def pause(self, paused: bool, now: int) -> None:
        if self.racing:
            raise Refusal(Reason.NOT_ALLOWED, "A race can't be paused.")
        if not self.over and paused != self.referee.paused:
            self._roster.changed = True
            self._publish(self.referee.pause(paused, now), now)

    def export(self, member: Member, now: int) -> None:
        if not self.over:
            if self.racing:
                raise Refusal(Reason.NOT_ALLOWED, "A race can't be saved to a file while it is running.")
            self.enter(Op.TRANSFER, now)
            text = f"{member.name} saved this game to a file, which holds the mines."
            self._roster.broadcast(Notice(Reason.INFO, text), but=member)
        self._roster.send(member, RecordFile(write_record(self.referee.record()), member.player, True))

    def _publish(self, change: Change, now: int) -> None:
        match, roster = self.referee.match, self._roster
        status = self.referee.status(now) if change.status_changed else None
        for member in roster.members:
            if member.feed is not None:
                for update in member.feed.follow(match, change, status):
                    roster.send(member, update)
        if match.phase is Phase.OVER:
            self._finish()
        elif len(self.referee.log) >= self._most_bytes:
            limit = over_limit("The match is too long", "max_record_entries", self._most_bytes // ENTRY.size)
            roster.broadcast(Notice(limit.reason, str(limit)))
            self._publish(self.referee.enter(Op.END, now), now)

    def _finish(self) -> None:
        winner = self._send_results(self._roster.online()).winner
        for member in self._roster:
            member.wins += winner is not None and member.player == winner
        self._roster.changed = True

    def _send_results(self, members: list[Member]) -> Results:
        self._results = results = self._results or results_of(self.referee.match)
        file = b""
        for member in members:
            if member.feed is not None:
                self._roster.send(member, member.feed.finished(results))
            if member.wants_records:
                file = file or write_record(self.referee.record())
                self._roster.send(member, RecordFile(file, member.player, False))
        return results
