"""A room: who is in it, who hosts it, and how they come and go. It has no sockets and is handed the time."""

from minemates_server.limits import over_limit
from minemates_server.passwords import hash_token
from minemates_server.rooms.context import House
from minemates_server.rooms.matches.match_setup import FORFEIT_MS, Dealer
from minemates_server.rooms.roster import Member, Peer, Roster
from minemates_shared.match.record import Op
from minemates_shared.match.state import Phase
from minemates_shared.protocol.to_client import Goodbye, Listing, Reason, Refusal, RoomState, Welcome
from minemates_shared.protocol.to_server import PROTOCOL_VERSION, Hello, NewRoom
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import MAX_PLAYERS
from minemates_shared.text import printable

IDLE_SEAT_MS = 10 * 60_000
MAX_ROOM_NAME = 40
_MAX_SKILL_NAME = 16


class Room:
    def __init__(self, code: str, house: House, setup: NewRoom) -> None:
        self.code = code
        self.house = house
        self.roster = Roster()
        self.dealer = Dealer(code, house, self.roster, setup.rules, setup.board)
        self.name = printable(setup.name[:MAX_ROOM_NAME])
        self.host = 0
        self.private = setup.private or setup.rules.mode is Mode.SOLO
        self.public = setup.public and not self.private
        self.locked = False
        self.password_hash = b""
        self.banned: list[str] = []
        self.closed = False
        self.empty_since: int | None = None  # Unix seconds, so that a restart doesn't put off the expiry

    def state(self) -> RoomState:
        dealer = self.dealer
        members = tuple(member.info() for member in self.roster)
        match = dealer.table.id if dealer.table else None
        access = (self.public, self.private, self.locked, bool(self.password_hash))
        plan = (dealer.rules, dealer.board, match, dealer.order is not None)
        return RoomState(self.code, self.title, self.host, members, *plan, *access, self.house.saving)

    @property
    def title(self) -> str:
        host = next((member.name for member in self.roster if member.id == self.host), "Someone")
        return self.name or f"{host}’s {'race' if self.dealer.rules.mode is Mode.RACE else 'board'}"

    def listing(self) -> Listing | None:
        if not self.public or self.locked or not self.roster.online():
            return None
        dealer, table = self.dealer, self.dealer.table
        percent = table.percent if table and not table.over else None
        players, password = len(self.roster.players()), bool(self.password_hash)
        return Listing(
            self.code, self.title, dealer.rules.mode, dealer.board.label, players, percent, password
        )

    def vouches_for(self, hello: Hello) -> bool:
        """A seat's own token, or the host's on behalf of a bot, needs no password."""
        return self.roster.with_token(hash_token(hello.token)) is not None or self._sponsor(hello) is not None

    def join(self, hello: Hello, peer: Peer, now: int) -> Member:
        if self.closed:
            raise Refusal(Reason.NO_ROOM, "That room has just closed.")
        member = self.roster.with_token(hash_token(hello.token))
        if member is None:
            if hello.resume:
                raise Refusal(Reason.NO_SEAT, "Your seat in this room is gone. Join again with the invite.")
            member = self.enrol(hello, peer.address, now)
        if self.dealer.table and self.dealer.table.referee.held:
            # The game has stood still, so the others' time to come back starts now.
            for other in self.roster:
                other.offline_since = now
        self.roster.dismiss(member, Goodbye(Reason.REPLACED, "You joined this game from somewhere else."))
        member.peer, member.address, member.wants_records = peer, peer.address, hello.wants_records
        self.empty_since = None
        self.roster.changed = True
        self.roster.send(member, Welcome(PROTOCOL_VERSION, self.code, member.id))
        self.roster.send(member, self.state())
        if table := self.dealer.table:
            table.referee.hold(False, now)
            self.update_seat(member, now)
            table.show(member, now)
        return member

    def check_door(self, hello: Hello, address: str) -> None:
        """Refuses a newcomer whom no password would let in."""
        sponsor = self._sponsor(hello)
        if self.private and self.roster.members:
            raise Refusal(Reason.LOCKED, "That is a solo game, so nobody else can join it.")
        if sponsor is None and address in self.banned:
            raise Refusal(Reason.BANNED, "The host has banned your address from this room.")
        if sponsor is None and self.locked:
            raise Refusal(Reason.LOCKED, "The host has locked this room. Ask them to unlock it.")

    def enrol(self, hello: Hello, address: str, now: int) -> Member:
        self.check_door(hello, address)
        sponsor, options = self._sponsor(hello), self.house.options
        name = printable(hello.name) or "Player"
        if len(name) > options.max_name_length:
            raise over_limit("Your name is too long", "max_name_length", options.max_name_length)
        self.make_space(hello.spectator, now)
        member = self.roster.add(name, hash_token(hello.token), spectator=hello.spectator)
        member.offline_since = now
        member.bot = printable(hello.bot[:_MAX_SKILL_NAME]) or ("bot" if sponsor else "")
        member.sponsor = sponsor.id if sponsor else None
        return member

    def make_space(self, spectator: bool, now: int) -> None:
        """Only someone long gone is moved out for a newcomer."""
        most = self.house.options.max_spectators if spectator else MAX_PLAYERS
        present = [member for member in self.roster if member.spectator == spectator]
        if len(present) < most:
            return
        gone = [m for m in present if m.id != self.host and self._away_ms(m, now) >= IDLE_SEAT_MS]
        if gone:
            self.remove(min(gone, key=lambda member: member.offline_since), now)
        elif spectator:
            raise over_limit("This room has no space for another spectator", "max_spectators", most)
        else:
            raise Refusal(Reason.FULL, f"This room is full: it has {most} players. You can still watch.")

    def update_seat(self, member: Member, now: int) -> None:
        """Co-op takes players in and lets them go at any time. A race only lets them go."""
        table = self.dealer.table
        if table is None or table.over:
            return
        if member.spectator:
            table.unseat(member, now)
        elif not table.racing and not table.is_playing(member):
            table.seat(member, now)

    def disconnect(self, member: Member, peer: Peer, now: int) -> None:
        if member.peer is peer:
            member.peer = member.feed = None
            member.offline_since, member.ready = now, False
            self._after_departure(now)

    def remove(self, member: Member, now: int, goodbye: Goodbye | None = None) -> None:
        self.roster.dismiss(member, goodbye)
        if self.dealer.table:
            self.dealer.table.unseat(member, now)
        self.roster.members.remove(member)
        for bot in [other for other in self.roster if other.sponsor == member.id]:
            self.remove(bot, now, Goodbye(Reason.HOST_LEFT, "Whoever added this bot has left."))
        if member.id == self.host:
            self._pass_host(self.roster.online() or self.roster.members)
        self.closed = not self.roster.members
        self._after_departure(now)

    def is_overdue(self, now: int) -> bool:
        """Whether `tick` may have anything to do."""
        table = self.dealer.table
        racing = table is not None and table.racing and not table.over and not table.referee.held
        away = any(self._away_ms(member, now) >= FORFEIT_MS for member in self.roster)
        return away and (racing or bool(self.roster.online()))

    def tick(self, now: int) -> None:
        """Deals with those who have been away too long."""
        table, online = self.dealer.table, self.roster.online()
        waits = table is not None and not table.referee.held
        for member in [member for member in self.roster if self._away_ms(member, now) >= FORFEIT_MS]:
            if table and table.racing and waits:
                table.unseat(member, now)
            if member.id == self.host:
                if self.house.dedicated:
                    self._pass_host([other for other in online if not other.bot])
            elif online and self._may_lose_seat(member, now):
                self.remove(member, now)

    def is_abandoned(self, now: int) -> bool:
        table = self.dealer.table
        patience = self.house.options.expire_hours * 3_600_000
        if table is None or table.over:
            patience = min(patience, IDLE_SEAT_MS)
        if self.empty_since is not None and 1000 * (self.house.date() - self.empty_since) >= patience:
            patience = min(patience, IDLE_SEAT_MS)  # after a restart, everyone still gets a chance to return
        return self.house.dedicated and all(self._away_ms(member, now) >= patience for member in self.roster)

    def note_if_empty(self, now: int) -> None:
        if self.empty_since is None and not self.roster.online():
            self.empty_since, self.roster.changed = int(self.house.date()), True

    def stop(self, goodbye: Goodbye, now: int) -> None:
        """Keeps the clock's reading for when the room comes back. If it won't, a race is scored now."""
        table = self.dealer.table
        for_good = goodbye.reason == Reason.HOST_LEFT
        if for_good and table and table.racing and table.referee.match.phase is Phase.PLAYING:
            table.enter(Op.END, now)
        for member in self.roster:
            self.roster.dismiss(member, goodbye)
        self.dealer.cancel(now)
        self._hold(now)

    def _sponsor(self, hello: Hello) -> Member | None:
        sponsor = self.roster.with_token(hash_token(hello.sponsor)) if hello.sponsor else None
        return sponsor if sponsor and sponsor.id == self.host else None

    def _away_ms(self, member: Member, now: int) -> int:
        return -1 if member.peer is not None else now - member.offline_since

    def _may_lose_seat(self, member: Member, now: int) -> bool:
        table = self.dealer.table
        between_matches = table is None or table.over
        return between_matches and member in self.roster and self._away_ms(member, now) >= IDLE_SEAT_MS

    def _pass_host(self, candidates: list[Member]) -> None:
        if candidates:
            self.host = min(candidates, key=lambda member: (bool(member.bot), member.spectator, member.id)).id
            self.roster.changed = True

    def _after_departure(self, now: int) -> None:
        self.roster.changed = True
        self.note_if_empty(now)
        if not self.roster.online():
            self.dealer.cancel(now)
            if self.dealer.table and not self.dealer.table.racing:
                self._hold(now)

    def _hold(self, now: int) -> None:
        if (table := self.dealer.table) and not table.referee.held:
            table.referee.hold(True, now)
            table.enter(Op.TICK, now)
