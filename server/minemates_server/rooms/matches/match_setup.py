"""Gets each of a room's matches its board, and opens the table."""

from dataclasses import dataclass

from msgspec.structs import replace

from minemates_server.rooms.context import House
from minemates_server.rooms.matches.live_match import Table
from minemates_server.rooms.roster import Member, Roster
from minemates_shared.engine.layout import Layout
from minemates_shared.errors import MinematesError, NoBoardFound
from minemates_shared.generator.generation import Recipe, generate, is_quick
from minemates_shared.generator.randomness import SEED_BYTES
from minemates_shared.match.record import Header, Op, Record
from minemates_shared.match.referee import Referee, with_deal
from minemates_shared.match.state import Phase
from minemates_shared.protocol.to_client import Notice, Reason, Refusal
from minemates_shared.protocol.to_server import Move
from minemates_shared.settings.board import BoardInfo, BoardSource, MapBoard, Origin, describe
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.prepared_board import PreparedBoard, for_race, recipe_for
from minemates_shared.settings.rules import Rules

FORFEIT_MS = 60_000


@dataclass(frozen=True, slots=True, eq=False)
class Order:
    """A board that is too slow to generate on the event loop."""

    recipe: Recipe
    first_click: bool
    address: str  # of whoever asked for it


class Dealer:
    __slots__ = ("_code", "_house", "_roster", "board", "matches", "order", "rules", "source", "table")

    def __init__(self, code: str, house: House, roster: Roster, rules: Rules, source: BoardSource) -> None:
        self._code, self._house, self._roster = code, house, roster
        self.rules, self.source, self.board = rules, source, describe(source, rules.mode)
        self.table: Table | None = None
        self.order: Order | None = None
        self.matches = 0

    def claim_cells(self, planned: int = 0, *, force: bool = False) -> None:
        held = self.table.cells if self.table else 0
        self._house.budget.claim(self._code, max(planned or self.board.grid.size, held), force=force)

    def configure(self, rules: Rules | None, source: BoardSource | None, now: int) -> None:
        rules, source = rules or self.rules, source or self.source
        if (rules.mode is Mode.SOLO) != (self.rules.mode is Mode.SOLO):
            raise Refusal(Reason.SETTINGS, "A solo game can't become a shared one, or the other way round.")
        board = describe(source, rules.mode)
        self.claim_cells(board.grid.size)
        self.cancel(now)
        self.rules, self.source, self.board = rules, source, board
        self._roster.changed = True

    def start(self, host: Member, retry: bool, now: int) -> None:
        self._entrants(now)
        self.cancel(now)
        last = self.table.referee.match if self.table else None
        if retry and last and last.board.layout:
            deal = PreparedBoard(last.board.layout, last.header.start, last.header.code)
            self._open(replace(last.header.board, origin=Origin.RETRY), deal, now)
        elif isinstance(self.source, MapBoard):
            self._open(self.board, PreparedBoard(self.source.layout(), self.source.start), now)
        elif self.board.origin is Origin.SECRET and self.rules.mode is not Mode.RACE:
            self._open(self.board, None, now)
        else:
            secret = self._house.random_bytes(SEED_BYTES)
            recipe = recipe_for(self.source, self.board, secret)
            self._place(Order(recipe, first_click=False, address=host.address), now)

    def move(self, member: Member, move: Move, now: int) -> None:
        table = self.table
        if table is None or not table.accepts(member, move):
            return
        assert member.player is not None
        if table.waiting:
            table.defer(member, move)
        elif self.order is None and table.referee.needs_mines(member.player, move.op, move.cell):
            table.defer(member, move)
            recipe = Recipe(table.header.board.spec(), self._house.random_bytes(SEED_BYTES), move.cell)
            self._place(Order(recipe, first_click=True, address=member.address), now)
        else:
            table.move(member, move, now)

    def advance(self, now: int) -> None:
        if self.table:
            self.table.advance(now)

    def deliver(self, order: Order, result: Layout | MinematesError, now: int) -> None:
        if order is not self.order:
            return
        try:
            if isinstance(result, MinematesError):
                raise result
            deal = PreparedBoard.of(order.recipe, result)
            if not order.first_click:
                self._open(self.board, deal, now)
            elif self.table:
                self.table.lay(deal, now)
        except MinematesError as error:
            self._roster.broadcast(notice_of(error))
        self.cancel(now)

    def cancel(self, now: int) -> None:
        if self.order is not None:
            self.order = None
            self._roster.changed = True
            if self.table:
                self.table.lay(None, now)

    def clear_table(self, now: int) -> None:
        self.cancel(now)
        if self.table and self.table.referee.match.phase is Phase.PLAYING:
            self.table.enter(Op.END, now)
        self.table = None
        for member in self._roster:
            member.player = member.feed = None
        self._roster.changed = True

    def set_table(self, match_id: int, record: Record, *, paused: bool = False) -> Table:
        most = self._house.options.max_record_entries
        self.table = Table(match_id, Referee(record, paused=paused), self._roster, most)
        self.matches = match_id
        self.claim_cells(force=True)
        return self.table

    def _place(self, order: Order, now: int) -> None:
        self.order = order
        self._roster.changed = True
        if is_quick(order.recipe.spec):
            try:
                self.deliver(order, generate(order.recipe), now)
            except NoBoardFound as error:
                self.deliver(order, error, now)

    def _entrants(self, now: int) -> list[Member]:
        """A racer who dropped a moment ago keeps a lane. In co-op they get their place when they return."""
        grace = FORFEIT_MS if self.rules.mode is Mode.RACE else 0
        entrants = [m for m in self._roster.players() if m.peer is not None or now - m.offline_since < grace]
        if not entrants:
            raise Refusal(Reason.NOT_ALLOWED, "Everyone is watching. A match needs at least one player.")
        return entrants

    def _open(self, board: BoardInfo, deal: PreparedBoard | None, now: int) -> None:
        entrants, racing = self._entrants(now), self.rules.mode is Mode.RACE
        self.claim_cells(board.grid.size * (1 + len(entrants) if racing else 1))
        header = Header(self._house.random_bytes(16), int(self._house.date()), self.rules, board)
        if deal is not None:
            deal = for_race(deal) if racing else deal
            safe_start = deal.start is not None and not deal.layout.is_mine(deal.start)
            # A board that its start alone would clear is left for the players to click.
            given = racing or (safe_start and not deal.cleared_by_start())
            header = with_deal(header, deal, start_given=given)
        self.clear_table(now)
        table = self.set_table(self.matches + 1, Record(header, b""))
        for member in entrants:
            table.seat(member, now)
        table.referee.hold(not racing and not self._roster.online(), now)
        self.claim_cells(force=True)
        for member in self._roster:
            member.ready = False
            table.show(member, now)


def notice_of(error: MinematesError) -> Notice:
    if isinstance(error, Refusal):
        return Notice(error.reason, str(error))
    return Notice(Reason.NO_BOARD if isinstance(error, NoBoardFound) else Reason.SETTINGS, str(error))
