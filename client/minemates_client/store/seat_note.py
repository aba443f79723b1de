"""What is kept of a seat, to take it again."""

from msgspec import Struct

from minemates_client.net.invite import Invite
from minemates_client.replay.ghost import Ghost

VERSION = 1


class SeatNote(Struct, frozen=True):
    token: bytes
    invite: Invite
    hosted: bool  # the room's database is in the same folder
    address: str | None = None  # that a hosted game listened on; None is every address
    guarded: bool = False  # it had a server password, which is not kept
    title: str = "A game"
    percent: int = 0
    clock_ms: int = 0
    date: int = 0
    ghost: Ghost | None = None
    version: int = VERSION
