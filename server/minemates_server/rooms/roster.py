"""The people and bots in a room, and the messages waiting to go to them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from minemates_shared.fields import Fields
from minemates_shared.match.record import Participant
from minemates_shared.protocol.codec import encode
from minemates_shared.protocol.feed import Feed
from minemates_shared.protocol.to_client import Goodbye, MemberInfo, Reason, Refusal
from minemates_shared.settings.rules import MAX_PLAYERS


class Peer(Protocol):
    """A connection, as far as a room needs to know."""

    address: str

    def post(self, messages: list[bytes]) -> None: ...

    def hang_up(self) -> None: ...


# None closes the connection.
Letter = tuple[Peer, bytes | None]


@dataclass(slots=True, eq=False)
class Member:
    id: int
    name: str
    token_hash: bytes
    colour: int = 0
    bot: str = ""
    sponsor: int | None = None
    spectator: bool = False
    muted: bool = False
    wins: int = 0
    player: int | None = None
    ready: bool = False
    address: str = ""
    wants_records: bool = False
    peer: Peer | None = None
    feed: Feed | None = None
    offline_since: int = 0

    def info(self) -> MemberInfo:
        online = self.peer is not None
        flags = (self.spectator, self.ready, online, self.muted)
        return MemberInfo(
            self.id, self.name, self.colour, self.bot, *flags, self.wins, self.sponsor, self.player
        )

    def participant(self) -> Participant:
        return Participant(self.name, self.colour, self.bot)


class Roster:
    __slots__ = ("changed", "members", "next_id", "outbox")

    def __init__(self) -> None:
        self.members: list[Member] = []
        self.next_id = 0
        self.changed = False  # the room's state is due to be announced and saved
        self.outbox: list[Letter] = []

    def __iter__(self) -> Iterator[Member]:
        return iter(self.members)

    def online(self) -> list[Member]:
        return [member for member in self.members if member.peer is not None]

    def players(self) -> list[Member]:
        return [member for member in self.members if not member.spectator]

    def with_token(self, token_hash: bytes) -> Member | None:
        return next((member for member in self.members if member.token_hash == token_hash), None)

    def with_id(self, member_id: int) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise Refusal(Reason.NOT_ALLOWED, "That player is no longer in the room.")

    def add(self, name: str, token_hash: bytes, *, spectator: bool) -> Member:
        member = Member(self.next_id, self._distinct(name), token_hash, spectator=spectator)
        self.next_id += 1
        self.give_colour(member)
        self.members.append(member)
        self.changed = True
        return member

    def give_colour(self, member: Member) -> None:
        """No two players share a colour. Spectators take what is least used."""
        others = [other for other in self.members if other is not member]
        taken = {other.colour for other in others if not other.spectator}
        uses = Counter(other.colour for other in others)
        member.colour = min(range(MAX_PLAYERS), key=lambda colour: (colour in taken, uses[colour]))

    def send(self, member: Member, message: Fields) -> None:
        if member.peer is not None:
            self.outbox.append((member.peer, encode(message)))

    def broadcast(self, message: Fields, but: Member | None = None) -> None:
        data = encode(message)
        self.outbox += [(m.peer, data) for m in self.members if m.peer is not None and m is not but]

    def dismiss(self, member: Member, goodbye: Goodbye | None = None) -> None:
        if member.peer is None:
            return
        if goodbye is not None:
            self.send(member, goodbye)
        self.outbox.append((member.peer, None))
        member.peer = member.feed = None

    def _distinct(self, name: str) -> str:
        taken = {member.name.casefold() for member in self.members}
        candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(candidate for candidate in candidates if candidate.casefold() not in taken)
