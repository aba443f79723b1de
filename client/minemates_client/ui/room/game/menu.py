"""The menu that Esc opens in a game."""

from functools import partial

from minemates_client.ui.kit.dialog import Menu
from minemates_client.ui.kit.widgets.buttons import Option
from minemates_client.ui.room.common.host_actions import Seat
from minemates_client.ui.room.common.people import RoomDialog
from minemates_client.ui.settings.dialog import SettingsDialog
from minemates_client.ui.settings.welcome import ControlsCard
from minemates_shared.protocol.mirror import Mirror
from minemates_shared.protocol.to_server import End, Pause, ToLobby


def game_menu(seat: Seat, mirror: Mirror) -> Menu:
    app, send, shared = seat.app, seat.session.send, not seat.room.private
    entries = []
    if seat.session.is_host:
        if not mirror.racing:
            paused = mirror.status.paused
            entries.append(Option("Resume (P)" if paused else "Pause (P)", partial(send, Pause(not paused))))
        entries.append(Option("New game (F2)", seat.new_game))
        if shared:
            end = End(mirror.match) if mirror.racing else ToLobby()
            label = "End the race" if mirror.racing else "End it and go to the lobby"
            entries.append(Option(label, partial(seat.abandoning, partial(send, end), "End it")))
        elif not mirror.racing:
            entries.append(Option("Another board…", partial(seat.choose_board, start=True)))
        if not mirror.racing:
            entries.append(Option("Save to a file…", seat.export))
    if shared:
        entries.append(Option("Players and invite", lambda: app.open(RoomDialog(app, seat.connection))))
    saves = seat.connection.hosted and seat.connection.worth_keeping and seat.room.saving
    entries += [
        Option("Settings", lambda: app.open(SettingsDialog(app))),
        Option("Controls (F1)", lambda: app.open(ControlsCard(app))),
        Option("Save and leave" if saves else "Leave", seat.leave),
    ]
    return Menu("Menu", entries, "Back to the game")
