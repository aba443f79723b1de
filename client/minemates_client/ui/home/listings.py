"""A public room as a row of a list."""

from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.kit.canvas import GAP, SMALL, Canvas
from minemates_client.ui.kit.widgets.buttons import Callback, button
from minemates_shared.protocol.to_client import Listing
from minemates_shared.words import _


def draw_listing(ui: Canvas, rect: Rect, room: Listing, join: Callback) -> None:
    ui.surface(rect, ui.palette.panel, 10)
    space = Space(rect.inset(16, 6))
    button(
        ui,
        space.right(80, GAP).centred(80, 32)._replace(x=rect.right - 90),
        f"join:{room.code}",
        _("Join"),
        join,
    )
    state = _("waiting") if room.percent is None else wording.cleared(room.percent)
    details = wording.dotted(
        room.mode.label,
        wording.listed_board(room),
        wording.players(room.players),
        state,
        room.password and _("password"),
    )
    ui.label(space.top(space.rest.h * 0.55), wording.room_name(room), bold=True)
    ui.note(space.rest, details, SMALL)
