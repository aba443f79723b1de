"""What the player is told, and offered, when a room refuses a board or closes its door."""

from dataclasses import replace
from functools import partial

from msgspec.structs import replace as with_fields

from minemates_client.net.events import SeveralRooms
from minemates_client.play.entry import Continue, Host, Join, new_room
from minemates_client.store.saves import delete_save
from minemates_client.ui.app import App
from minemates_client.ui.home.server_rooms import ServerRooms
from minemates_client.ui.kit.dialog import Message, Prompt
from minemates_client.ui.kit.widgets.buttons import Option
from minemates_client.ui.room.common.host_actions import Seat
from minemates_shared.errors import MinematesError
from minemates_shared.protocol.to_client import Reason
from minemates_shared.settings.board import RandomBoard

_TITLES: dict[str, str] = {
    Reason.HOST_LEFT: "The game is over",
    Reason.SAVED: "The game is saved",
    Reason.KICKED: "You were removed",
}


def explain_notice(seat: Seat, reason: str, text: str, *, stranded: bool) -> None:
    """`stranded` is a solo game that could not start, and has no lobby to fall back on."""
    app = seat.app
    if reason == Reason.OUT_OF_TURN:
        return
    if not seat.session.is_host or (reason not in (Reason.NO_BOARD, Reason.SETTINGS) and not stranded):
        app.toast(text)
        return
    source, mode = seat.source, seat.room.rules.mode
    if stranded:
        app.go_home()

    def play(board: RandomBoard) -> None:
        if stranded:
            app.enter(Host(new_room(mode, board)))
        else:
            seat.set_board(board, start=True)

    choices = [Option("OK", None, True)]
    if reason == Reason.NO_BOARD and isinstance(source, RandomBoard):
        # Where a quarter of the cells is not much fewer, the trouble is a narrow shape.
        quarter = source.width * source.height // 4
        fewer = with_fields(
            source, mines=max(1, quarter if source.mines > quarter * 1.2 else source.mines // 4)
        )
        choices = [
            Option("Cancel", None),
            Option("An ordinary board", partial(play, with_fields(source, no_guess=False))),
            Option(f"Try {fewer.mines:,} mines", partial(play, fewer), True),
        ]
    app.open(
        Message(
            "No such board was found" if reason == Reason.NO_BOARD else "That board won’t do",
            text,
            choices,
        )
    )


def explain_closing(seat: Seat, error: MinematesError) -> None:
    """Goes back, and offers whatever might get the player in after all."""
    app, entry, reason = seat.app, seat.connection.entry, getattr(error, "reason", "")
    entered = seat.session.room is not None
    app.go_home()
    if isinstance(entry, Join) and not entered:
        if isinstance(error, SeveralRooms):
            app.push(ServerRooms(app, entry.invite, entry.server_password))
            return
        if entry.from_list and reason != Reason.SERVER_PASSWORD:
            app.push(ServerRooms(app, entry.invite.to_room(""), entry.server_password))
        if reason in (Reason.ROOM_PASSWORD, Reason.SERVER_PASSWORD):
            retry = partial(_with_password, app, entry, reason)
            app.open(
                Prompt(reason.replace("_", " ").capitalize(), str(error), retry, secret=True, verb="Join")
            )
            return
    text, choices = str(error), [Option("OK", None, True)]
    if reason == Reason.NO_ROOM and entered:
        text = "The server no longer has this room."
    if isinstance(entry, Join) and reason == Reason.FULL:
        choices = [
            Option("Cancel", None),
            Option("Watch", partial(app.enter, replace(entry, spectator=True)), True),
        ]
    elif isinstance(entry, Continue) and not entry.note.hosted and not entered and reason != Reason.NO_SEAT:
        if reason in ("", Reason.NO_ROOM):
            why = "" if reason else f"\n\n{error}"
            text = f"That game isn’t running. If its host saved it, try again once they continue it.{why}"
        forget = partial(
            app.background.compute, partial(delete_save, entry.folder), lambda _: app.screen.wake()
        )
        choices = [
            Option("Forget this game", forget),
            Option("Try again", partial(app.enter, entry)),
            *choices,
        ]
    elif not entered and not reason:
        choices = [Option("Try again", partial(app.enter, entry)), *choices]
    failed = "Can’t start the game" if seat.connection.hosted else "Can’t join the game"
    app.open(Message(_TITLES.get(reason, "You are out of the game" if entered else failed), text, choices))


def _with_password(app: App, entry: Join, reason: str, typed: str) -> None:
    room = reason == Reason.ROOM_PASSWORD
    app.enter(replace(entry, room_password=typed) if room else replace(entry, server_password=typed))
