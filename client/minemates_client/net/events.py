"""What a link delivers: the server's messages, and news of the link itself."""

from dataclasses import dataclass

from minemates_shared.errors import MinematesError
from minemates_shared.protocol.to_client import Listing, ServerMessage
from minemates_shared.words import nphrase, phrase


@dataclass(frozen=True, slots=True)
class Lost:
    """The link is down, and is being tried again."""

    why: str
    limit: str = ""  # the server's option that this client exceeded, if that is why


@dataclass(frozen=True, slots=True)
class Closed:
    """The link is down for good."""

    error: MinematesError


@dataclass(frozen=True, slots=True)
class Latency:
    ms: int


@dataclass(frozen=True, slots=True)
class Shown:
    """The player's own instant move changed the board, ahead of its Delta. This comes from the session."""

    cell: int
    opened: int


Event = ServerMessage | Lost | Closed | Latency | Shown


class SeveralRooms(MinematesError):
    """The invite named no room, and the server doesn't have exactly one."""

    def __init__(self, rooms: tuple[Listing, ...]) -> None:
        several = nphrase(
            "This server has {count} public room. Add a room code to the invite.",
            "This server has {count} public rooms. Add a room code to the invite.",
            len(rooms),
        )
        none = phrase("This server has no public room. Add a room code to the invite.")
        super().__init__(several if rooms else none)
        self.rooms = rooms
