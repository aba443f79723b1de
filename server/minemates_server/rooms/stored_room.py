"""A room as it is kept in the database, and as it is made from a saved game."""

import msgpack
import msgspec

from minemates_server.rooms.context import House
from minemates_server.rooms.room import Room
from minemates_server.rooms.roster import Member
from minemates_shared.errors import FormatError
from minemates_shared.fields import Fields
from minemates_shared.match.record import Header, Op, Record
from minemates_shared.match.state import Phase
from minemates_shared.protocol.codec import encode
from minemates_shared.protocol.to_server import NewRoom
from minemates_shared.settings.board import BoardSource, Origin, RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import MAX_PLAYERS, Rules


class StoredMember(Fields, frozen=True):
    """The first fields of Member, in its order."""

    id: int
    name: str
    token_hash: bytes
    colour: int
    bot: str
    sponsor: int | None
    spectator: bool
    muted: bool
    wins: int
    player: int | None


class StoredRoom(Fields, frozen=True):
    name: str
    rules: Rules
    source: BoardSource
    public: bool
    private: bool
    locked: bool
    password_hash: bytes
    banned: list[str]
    host: int
    next_member: int
    members: list[StoredMember]
    matches: int
    header: Header | None
    paused: bool
    empty_since: int | None = None


def pack_room(room: Room) -> bytes:
    dealer, table = room.dealer, room.dealer.table
    members = [
        StoredMember(
            m.id, m.name, m.token_hash, m.colour, m.bot, m.sponsor, m.spectator, m.muted, m.wins, m.player
        )
        for m in room.roster
    ]
    access = (room.public, room.private, room.locked, room.password_hash, room.banned)
    match = (dealer.matches, table.header if table else None, bool(table and table.referee.paused))
    return encode(
        StoredRoom(
            room.name,
            dealer.rules,
            dealer.source,
            *access,
            room.host,
            room.roster.next_id,
            members,
            *match,
            room.empty_since,
        )
    )


def unpack_room(code: str, state: bytes, log: bytes, house: House, now: int) -> Room:
    """Raises a MinematesError if the room is damaged."""
    try:
        stored = msgspec.convert(msgpack.unpackb(state), StoredRoom, builtin_types=(bytes,))
    except (ValueError, TypeError, msgspec.ValidationError):
        raise FormatError("Its settings can't be read.") from None
    room = Room(code, house, NewRoom(stored.rules, stored.source, stored.name, stored.public, stored.private))
    room.locked, room.password_hash, room.banned = stored.locked, stored.password_hash, stored.banned
    room.host, room.roster.next_id, room.dealer.matches = stored.host, stored.next_member, stored.matches
    room.roster.members = [Member(*msgspec.structs.astuple(member)) for member in stored.members]
    room.empty_since = stored.empty_since
    seats = 0
    if stored.header is not None:
        table = room.dealer.set_table(stored.matches, Record(stored.header, log), paused=stored.paused)
        seats = len(table.referee.match.players)
        if not house.dedicated:
            _wait_for_host(room)
    for member in room.roster:
        member.offline_since = now
        if member.player is not None and member.player >= seats:
            raise FormatError("Its record is missing a player.")
    room.dealer.claim_cells(force=True)
    return room


def setup_for(record: Record) -> NewRoom:
    """A room in which this game can go on, and whose next match is of the same kind."""
    header, board = record.header, record.header.board
    if header.rules.mode is Mode.RACE:
        raise FormatError("A race can't be continued from a file.")
    source = header.as_map() if board.origin is Origin.MAP else None
    if source is None:
        source_of_kind = RandomBoard(board.width, board.height, board.mines, board.no_guess, board.protection)
        return NewRoom(header.rules, msgspec.structs.replace(source_of_kind, name=board.name))
    return NewRoom(header.rules, source)


def resume_record(room: Room, host: Member, record: Record, now: int) -> None:
    """The host takes the seat that has their name, or else a new one in co-op and the only one in solo."""
    # A new id, since the same file can be played to its end more than once.
    header = msgspec.structs.replace(record.header, uid=room.house.random_bytes(16))
    table = room.dealer.set_table(1, Record(header, record.log))
    players = header.players[: len(table.referee.match.players)]
    table.referee.match.header = msgspec.structs.replace(header, players=players)
    seats = range(len(players))
    host.player = min(seats, key=lambda n: (players[n].name != host.name, bool(players[n].bot)), default=None)
    newcomer = all(player.name != host.name for player in players)
    if newcomer and header.rules.mode is Mode.COOP and table.referee.has_room:
        host.player = None
        host.colour = min(range(MAX_PLAYERS), key=[player.colour for player in players].count)
    if host.player is not None:
        host.colour = players[host.player].colour
    for seat in seats:
        if seat != host.player:
            table.enter(Op.LEAVE, now, seat)
    room.update_seat(host, now)
    table.enter(Op.TRANSFER, now)
    _wait_for_host(room)


def _wait_for_host(room: Room) -> None:
    """A continued game opens paused, so that its clock doesn't run while the player finds their feet."""
    table = room.dealer.table
    if table and not table.racing and table.referee.match.phase is Phase.PLAYING:
        table.referee.paused = True
