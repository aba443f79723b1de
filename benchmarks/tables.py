"""A real room without sockets, for timing the server's work apart from the kernel's."""

import secrets

from minemates_server.config.options import Options
from minemates_server.limits import CellBudget
from minemates_server.rooms.actions.member_messages import obey
from minemates_server.rooms.context import House
from minemates_server.rooms.room import Room
from minemates_shared.engine.layout import Layout
from minemates_shared.protocol.to_server import PROTOCOL_VERSION, Hello, NewRoom, Start
from minemates_shared.settings.board import MapBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import UNLIMITED_LIVES, Rules


class _Nowhere:
    address = ""

    def post(self, messages: list[bytes]) -> None:
        pass

    def hang_up(self) -> None:
        pass


def coop_on(layout: Layout) -> NewRoom:
    return NewRoom(Rules(Mode.COOP, UNLIMITED_LIVES), MapBoard.of(layout))


def started_room(layout: Layout, players: int) -> Room:
    options = Options()
    room = Room("AAAAAA", House(options, CellBudget(options.max_cells)), coop_on(layout))
    for _ in range(players):
        room.join(Hello(PROTOCOL_VERSION, "Player", secrets.token_bytes(16)), _Nowhere(), 0)
    obey(room, room.roster.members[0], Start(), 0)
    room.roster.outbox.clear()
    return room
