"""The invite to give to friends, and who may use it."""

from functools import partial

from minemates_client.play.room_connection import RoomConnection
from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.kit.canvas import LARGE, ROW, SMALL, TITLE, Canvas
from minemates_client.ui.kit.dialog import Menu
from minemates_client.ui.kit.widgets.buttons import Option, button, link
from minemates_client.ui.room.common.people import RoomDialog, copy_invite
from minemates_client.ui.shell.popups import Popups
from minemates_shared.words import _

_MOST_OTHERS = 8


def draw_invite(ui: Canvas, rect: Rect, connection: RoomConnection, popups: Popups) -> None:
    room, space = connection.room, Space(ui.panel(rect))
    invite, *others = map(str, connection.invites)
    buttons = Space(space.right(150, 16))
    button(ui, buttons.top(ROW + 2, 8), "copy-invite", _("Copy invite"), partial(copy_invite, popups, invite))
    button(ui, buttons.rest, "people", _("Who can join"), lambda: popups.open(RoomDialog(connection, popups)))
    access = _("locked") if room.locked else _("listed") if room.public else _("unlisted")
    ui.caption(
        space.top(16), wording.dotted(wording.room_name(room), access, room.password and _("password"))
    )
    size = TITLE if ui.paint.text_width(invite, TITLE, True) <= space.rest.w else LARGE
    ui.label(space.top(40), invite, ui.palette.accent, size, bold=True)
    if others:
        label = _("Not working? Try this computer’s other addresses") + " ▾"
        link(ui, space.rest.inset(-8, -2), "other-addresses", label, partial(_offer, popups, others))
    elif connection.hosted and invite.startswith(("127.", "[::1]")):
        ui.note(space.rest, _("This invite works only on this computer."), SMALL)
    else:
        ui.note(space.rest, _("Send this to a friend, who pastes it on their home screen."), SMALL)


def _offer(popups: Popups, invites: list[str]) -> None:
    entries = [
        Option(f"invite:{number}", invite, partial(copy_invite, popups, invite))
        for number, invite in enumerate(invites[:_MOST_OTHERS])
    ]
    menu = Menu(_("Copy another invite"), entries)
    menu.width = 460
    popups.open(menu)
