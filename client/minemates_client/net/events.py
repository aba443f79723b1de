"""What a link delivers: the server's messages, and news of the link itself."""

from dataclasses import dataclass

from minemates_shared.errors import MinematesError
from minemates_shared.protocol.to_client import Listing, ServerMessage


@dataclass(frozen=True, slots=True)
class Lost:
    """The link is down, and is being tried again."""

    why: str


@dataclass(frozen=True, slots=True)
class Closed:
    """The link is down for good."""

    error: MinematesError


@dataclass(frozen=True, slots=True)
class Latency:
    ms: int


Event = ServerMessage | Lost | Closed | Latency


class SeveralRooms(MinematesError):
    """The invite named no room, and the server doesn't have exactly one."""

    def __init__(self, rooms: tuple[Listing, ...]) -> None:
        found = f"{len(rooms)} public rooms" if rooms else "no public room"
        super().__init__(f"This server has {found}. Add a room code to the invite.")
        self.rooms = rooms
