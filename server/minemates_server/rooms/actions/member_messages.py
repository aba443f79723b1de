"""What each message from a member does to its room."""

from typing import assert_never

from minemates_server.limits import over_limit
from minemates_server.passwords import hash_password
from minemates_server.rooms.matches.live_match import Table
from minemates_server.rooms.room import Room
from minemates_server.rooms.roster import Member
from minemates_shared.match.record import Op
from minemates_shared.protocol import to_server as said
from minemates_shared.protocol.to_client import CursorMoved, Goodbye, Pointed, Reason, Refusal, Said
from minemates_shared.settings.board import MapBoard
from minemates_shared.text import printable

# Past either of these, a snapshot, a flood or the results take long enough to be felt by other rooms.
_LARGE_CELLS = 20_000
_LONG_LOG_BYTES = 200_000
_MOST_BANS = 256


def obey(room: Room, member: Member, message: said.ClientMessage, now: int) -> None:
    """Raises a MinematesError, for the sender alone, if the message can't be carried out."""
    if isinstance(message, said.Move):
        room.dealer.move(member, message, now)
    elif isinstance(message, said.Hello):
        raise Refusal(Reason.OUT_OF_TURN, "You have already joined.")
    elif isinstance(message, said.MemberMessage):
        _obey_member(room, member, message, now)
    elif member.id == room.host:
        _obey_host(room, member, message, now)
    else:
        raise Refusal(Reason.NOT_ALLOWED, "Only the host can do that.")


def is_large(room: Room) -> bool:
    planned, table = room.dealer.board, room.dealer.table
    if table and (
        len(table.referee.match.board.cells) > _LARGE_CELLS or len(table.referee.log) > _LONG_LOG_BYTES
    ):
        return True
    return planned.width * planned.height > _LARGE_CELLS


def is_slow(room: Room, member: Member, message: said.ClientMessage) -> bool:
    """Whether to obey this on a worker thread."""
    if isinstance(message, said.Move):
        return _is_slow_move(room, member, message)
    match message:
        case said.MoveCursor() | said.Point() | said.Say() | said.Ready():
            return False
        case said.Start():
            return True  # making even a small board takes milliseconds, and many may be asked for at once
        case said.SetAccess():
            return bool(message.password)
        case said.Configure() if isinstance(message.board, MapBoard):
            return True
    return is_large(room)


def _is_slow_move(room: Room, member: Member, move: said.Move) -> bool:
    table = room.dealer.table
    if table is None or member.player is None:
        return False
    if not is_large(room):
        return table.referee.match.board.layout is None and move.op is Op.REVEAL
    on_board = move.cell < len(table.referee.match.board.cells)
    return on_board and not table.referee.is_small(member.player, move.op, move.cell)


def _obey_member(room: Room, member: Member, message: said.MemberMessage, now: int) -> None:
    roster, table = room.roster, room.dealer.table
    # Where someone is looking would tell a rival where the safe cells are.
    teammate = table is not None and not table.racing and table.is_playing(member)
    match message:
        case said.MoveCursor():
            if teammate:
                roster.broadcast(CursorMoved(member.id, message.x, message.y), but=member)
        case said.Point():
            if teammate and not member.muted and message.cell < _table(room).header.board.grid.size:
                roster.broadcast(Pointed(member.id, message.cell))
        case said.Assist():
            if not teammate:
                raise Refusal(Reason.NOT_ALLOWED, "Hints are for the players of a solo or co-op game.")
            if message.match == _table(room).id and not _table(room).referee.match.assisted:
                _table(room).enter(Op.ASSIST, now)
        case said.Ready():
            roster.changed |= member.ready != message.ready
            member.ready = message.ready
        case said.Spectate():
            _spectate(room, member, message.spectator, now)
        case said.Watch():
            _table(room).watch(member, message.player, now)
        case said.Say():
            _say(room, member, message.text)
        case said.Leave():
            if member.id == room.host and not room.house.dedicated:
                raise Refusal(Reason.NOT_ALLOWED, "This game ends when its host's window closes it.")
            room.remove(member, now)


def _obey_host(room: Room, host: Member, message: said.HostMessage, now: int) -> None:
    dealer = room.dealer
    match message:
        case said.Configure():
            dealer.configure(message.rules, message.board, now)
            for member in room.roster:
                member.ready = member.ready and bool(member.bot)
        case said.Start():
            dealer.start(host, message.retry, now)
        case said.Cancel():
            dealer.cancel(now)
        case said.Pause():
            _table(room).pause(message.paused, now)
        case said.End():
            if message.match == _table(room).id:
                dealer.cancel(now)
                _table(room).enter(Op.END, now)
        case said.ToLobby():
            dealer.clear_table(now)
            dealer.claim_cells()
        case said.Export():
            _table(room).export(host, now)
        case said.SetAccess():
            _set_access(room, message)
        case said.Kick():
            _kick(room, room.roster.with_id(message.member), message.ban, now)
        case said.Mute():
            room.roster.with_id(message.member).muted = message.muted
            room.roster.changed = True
        case _:
            assert_never(message)


def _table(room: Room) -> Table:
    if room.dealer.table is None:
        raise Refusal(Reason.OUT_OF_TURN, "No match is being played.")
    return room.dealer.table


def _spectate(room: Room, member: Member, spectator: bool, now: int) -> None:
    if spectator == member.spectator:
        return
    room.make_space(spectator, now)
    if not spectator and any(other.colour == member.colour for other in room.roster.players()):
        room.roster.give_colour(member)
    member.spectator, member.ready = spectator, False
    room.roster.changed = True
    room.update_seat(member, now)
    if room.dealer.table and not room.dealer.table.over:
        room.dealer.table.show(member, now)


def _say(room: Room, member: Member, text: str) -> None:
    longest = room.house.options.max_chat_length
    if member.muted:
        raise Refusal(Reason.NOT_ALLOWED, "The host has muted you.")
    if len(text) > longest:
        raise over_limit("That message is too long", "max_chat_length", longest)
    if line := printable(text):
        room.roster.broadcast(Said(member.id, line))


def _set_access(room: Room, message: said.SetAccess) -> None:
    if message.public is not None:
        room.public = message.public and not room.private
    if message.locked is not None:
        room.locked = message.locked
    if message.password is not None:
        room.password_hash = hash_password(message.password)
    room.roster.changed = True


def _kick(room: Room, member: Member, ban: bool, now: int) -> None:
    if member.id == room.host:
        raise Refusal(Reason.NOT_ALLOWED, "You can't remove yourself. Leave the room instead.")
    if ban and member.address:
        room.banned = [*room.banned, member.address][-_MOST_BANS:]
    room.remove(member, now, Goodbye(Reason.KICKED, "The host removed you from the room."))
