"""What the server may say. A released message keeps its tag and its fields; new fields go at the end."""

from enum import StrEnum

from minemates_shared.errors import MinematesError
from minemates_shared.fields import Fields
from minemates_shared.match.results import Results
from minemates_shared.match.visibility import Standing, Status
from minemates_shared.settings.board import BoardInfo
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules


class Reason(StrEnum):
    """Why something was refused. On the wire it is a plain string, so that later versions can add more."""

    VERSION = "version"
    MALFORMED = "malformed"
    NO_ROOM = "no_room"
    FULL = "full"
    LOCKED = "locked"
    BANNED = "banned"
    ROOM_PASSWORD = "room_password"
    SERVER_PASSWORD = "server_password"
    NO_SEAT = "no_seat"
    REPLACED = "replaced"
    KICKED = "kicked"
    HOST_LEFT = "host_left"
    SAVED = "saved"
    STOPPING = "stopping"
    LIMIT = "limit"
    SETTINGS = "settings"
    NO_BOARD = "no_board"
    NOT_ALLOWED = "not_allowed"
    OUT_OF_TURN = "out_of_turn"
    FAULT = "fault"
    INFO = "info"


class Refusal(MinematesError):
    def __init__(self, reason: str, text: str) -> None:
        super().__init__(text)
        self.reason = reason


class Welcome(Fields, frozen=True, tag=0):
    version: int
    room: str
    member: int


class Goodbye(Fields, frozen=True, tag=1):
    """The last message on a connection."""

    reason: str
    text: str


class Notice(Fields, frozen=True, tag=2):
    reason: str
    text: str


class Listing(Fields, frozen=True):
    code: str
    name: str
    mode: Mode
    board: str
    players: int
    percent: int | None  # None unless a match is running
    password: bool


class RoomList(Fields, frozen=True, tag=3):
    rooms: tuple[Listing, ...]


class MemberInfo(Fields, frozen=True):
    id: int
    name: str
    colour: int
    bot: str
    spectator: bool
    ready: bool
    online: bool
    muted: bool
    wins: int
    sponsor: int | None
    player: int | None  # this member's number in the current match


class RoomState(Fields, frozen=True, tag=4):
    code: str
    name: str
    host: int
    members: tuple[MemberInfo, ...]
    rules: Rules  # of the next match
    board: BoardInfo
    match: int | None  # None in the lobby
    preparing: bool
    public: bool
    private: bool
    locked: bool
    password: bool
    saving: bool


class Preparing(Fields, frozen=True, tag=5):
    percent: int


class Snapshot(Fields, frozen=True, tag=6):
    update: int
    match: int
    rules: Rules
    board: BoardInfo
    status: Status
    standings: tuple[Standing, ...]
    you: int | None
    move: int  # the number of your last move that was taken
    owner: int | None
    cells: bytes | None  # zlib


class Delta(Fields, frozen=True, tag=7):
    update: int
    player: int
    move: int  # confirms your move of this number; 0 for anyone else's
    opened: int
    cells: list[int] | bytes


class StatusChanged(Fields, frozen=True, tag=8):
    update: int
    status: Status


class StandingChanged(Fields, frozen=True, tag=9):
    update: int
    player: int
    standing: Standing


class Exploded(Fields, frozen=True, tag=10):
    update: int
    player: int
    cell: int
    flag_owners: list[int]


class Finished(Fields, frozen=True, tag=11):
    update: int
    results: Results


class RecordFile(Fields, frozen=True, tag=12):
    data: bytes  # a .mines file
    you: int | None
    exported: bool  # the answer to Export, and not the record that comes with the results


class Said(Fields, frozen=True, tag=13):
    member: int
    text: str


class CursorMoved(Fields, frozen=True, tag=14):
    member: int
    x: int
    y: int


class Pointed(Fields, frozen=True, tag=15):
    member: int
    cell: int


Update = Snapshot | Delta | StatusChanged | StandingChanged | Exploded | Finished
RoomMessage = Welcome | Goodbye | Notice | RoomList | RoomState | Preparing | Said | CursorMoved | Pointed
ServerMessage = RoomMessage | Update | RecordFile
