"""The ways into a room."""

from dataclasses import dataclass
from pathlib import Path

from minemates_client.net.invite import Invite
from minemates_client.replay.ghost import Ghost
from minemates_client.store.seat_note import SeatNote
from minemates_shared.errors import InvalidSettings, MinematesError
from minemates_shared.match.record import Record
from minemates_shared.match.replaying import restore
from minemates_shared.match.results import results_of
from minemates_shared.protocol.to_server import NewRoom
from minemates_shared.settings.board import BoardSource, CodedBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.prepared_board import PreparedBoard, for_race
from minemates_shared.settings.rules import Rules, default_rules
from minemates_shared.words import phrase


@dataclass(frozen=True, slots=True)
class Host:
    game: NewRoom | Record
    address: str | None = None
    port: int | None = None
    room_password: str = ""
    server_password: str = ""
    ghost: Ghost | None = None
    internet: bool = False  # ask the router to open the port


@dataclass(frozen=True, slots=True)
class Join:
    invite: Invite
    new_room: NewRoom | None = None
    room_password: str = ""
    server_password: str = ""
    spectator: bool = False
    from_list: bool = False  # of the server's rooms, where a refusal leads back


@dataclass(frozen=True, slots=True)
class Continue:
    folder: Path
    note: SeatNote
    server_password: str = ""


RoomEntry = Host | Join | Continue


def is_private(entry: RoomEntry) -> bool:
    """Whether this starts a game that nobody else can join."""
    if not isinstance(entry, Host):
        return False
    game = entry.game
    rules = game.header.rules if isinstance(game, Record) else game.rules
    return rules.traits.private or (isinstance(game, NewRoom) and game.private)


def ghost_of(entry: RoomEntry) -> Ghost | None:
    if isinstance(entry, Continue):
        return entry.note.ghost
    return entry.ghost if isinstance(entry, Host) else None


def new_room(mode: Mode, board: BoardSource) -> NewRoom:
    return NewRoom(default_rules(mode), board)


def chosen_board(entry: RoomEntry) -> BoardSource | None:
    """The board of the room that this opens, if it opens a new one."""
    setup = None if isinstance(entry, Continue) else entry.game if isinstance(entry, Host) else entry.new_room
    return setup.board if isinstance(setup, NewRoom) else None


def ghost_race(record: Record) -> Host:
    """The record's board as a race for one, against its winner, or against its whole team."""
    header, match = record.header, restore(record)
    results, layout = results_of(match), match.board.layout
    board = CodedBoard(header.code) if header.code else header.as_map()
    if board is None or layout is None or not results.scores:
        raise MinematesError(phrase("This game ended before its first click, so there is nothing to race."))
    try:
        for_race(PreparedBoard(layout, header.start))
    except InvalidSettings:
        raise MinematesError(
            phrase("The first click clears this board, so there is nothing to race.")
        ) from None
    best = results.scores[0]
    rules = header.rules
    ranked, team = rules.traits.ranked, len(results.scores) > 1
    player = "" if team and not ranked else header.players[best.player].name
    ghost = Ghost("", best.timeline if ranked else results.timeline, best.time_ms, best.cleared, player)
    return Host(NewRoom(Rules(Mode.RACE, sudden_death=rules.sudden_death), board, private=True), ghost=ghost)
