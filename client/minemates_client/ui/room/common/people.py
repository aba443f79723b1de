"""The host's controls over who is in the room."""

from functools import partial

from minemates_client.net.session import Session
from minemates_client.play.room_connection import RoomConnection
from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.kit.canvas import GAP, ROW, SMALL, Canvas
from minemates_client.ui.kit.dialog import Dialog, Menu, Prompt, question
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.widgets.buttons import Option, button, link, switch
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_client.ui.shell.popups import Popups
from minemates_shared.protocol.to_client import MemberInfo, RoomState
from minemates_shared.protocol.to_server import Kick, Mute, SetAccess
from minemates_shared.words import _, phrase


def copy_invite(popups: Popups, invite: str) -> None:
    popups.copy(invite, _("Invite copied"))


def draw_members(ui: Canvas, rect: Rect, session: Session, popups: Popups, scroll: ScrollList) -> None:
    room = session.room
    assert room is not None
    members = sorted(room.members, key=lambda member: member.spectator)
    rules = room.rules
    scored = rules.traits.ranked and any(member.wins for member in members)
    for member, row in scroll.rows(ui, rect, members, 30, 2):
        space, mine = Space(row), member.id == session.member_id
        ui.badge(space.left(16, GAP), member.colour)
        if session.is_host:
            slot = space.right(44)
            if not mine:
                manage = partial(_manage, popups, session, member)
                link(ui, slot, f"manage:{member.id}", "×" if member.bot else "•••", manage, Align.RIGHT)
        state = _state_of(member, room)
        colour = ui.palette.good if member.ready and _is_awaited(member, room) else ui.palette.dim
        space.right(ui.label(space.rest, state, colour, SMALL, align=Align.RIGHT), GAP)
        if scored:
            space.right(
                ui.label(
                    space.rest, _("{count} won", count=member.wins), size=SMALL, bold=True, align=Align.RIGHT
                ),
                GAP,
            )
        ui.label(
            space.rest,
            wording.own_name(member.name) if mine else member.name,
            None if member.online else ui.palette.dim,
            bold=mine,
        )


def _is_awaited(member: MemberInfo, room: RoomState) -> bool:
    """Whether it matters if they are ready."""
    return member.online and not member.spectator and room.match is None and member.id != room.host


def _state_of(member: MemberInfo, room: RoomState) -> str:
    if _is_awaited(member, room):
        state = "✓ " + _("ready") if member.ready else _("not ready")
    else:
        state = _("offline") if not member.online else _("watching") if member.spectator else ""
    return wording.dotted(
        member.id == room.host and _("host"), member.bot and _("bot"), member.muted and _("muted"), state
    )


def _manage(popups: Popups, session: Session, member: MemberInfo) -> None:
    kick, ban = partial(session.send, Kick(member.id)), partial(session.send, Kick(member.id, ban=True))
    if member.bot:
        kick()
        return
    warning = _(
        "Everyone who shares that address, in a home or a classroom, is then kept from joining this room."
    )
    mute = partial(session.send, Mute(member.id, not member.muted))
    ask_to_ban = partial(popups.open, question(_("Ban this address?"), warning, _("Ban"), ban))
    entries = [
        Option("mute", _("Unmute") if member.muted else _("Mute"), mute),
        Option("kick", _("Remove from the room"), kick),
        Option("ban", _("Remove and ban their address"), ask_to_ban),
    ]
    popups.open(Menu(member.name, entries))


class RoomDialog(Dialog):
    """The invite, who is here, and who else may come. Only the host can change anything."""

    title = phrase("This room")
    width = 560.0

    def __init__(self, connection: RoomConnection, popups: Popups) -> None:
        self._connection, self._session, self._popups = connection, connection.session, popups
        self._list = ScrollList("room-members")

    def body_height(self, ui: Canvas, width: float) -> float:
        room = self._session.room
        return 190 + 32 * min(len(room.members) if room else 1, 7)

    def body(self, ui: Canvas, rect: Rect) -> None:
        popups, session, space = self._popups, self._session, Space(rect)
        room, invite = session.room, str(self._connection.invites[0])
        assert room is not None
        row = Space(space.top(ROW, GAP))
        button(ui, row.right(130, GAP), "copy-invite", _("Copy invite"), partial(copy_invite, popups, invite))
        ui.label(row.rest, invite, bold=True)
        host, send = session.is_host, session.send
        listed = _("Listed: shown to anyone on the network or the server")
        switch(
            ui,
            space.top(32),
            "listed",
            listed,
            room.public,
            (lambda on: send(SetAccess(public=on))) if host else None,
        )
        locked = _("Locked: nobody new can join")
        switch(
            ui,
            space.top(32, 6),
            "locked",
            locked,
            room.locked,
            (lambda on: send(SetAccess(locked=on))) if host else None,
        )
        row = Space(space.top(ROW, 14))
        label = _("Change password") if room.password else _("Set a password")
        button(ui, row.right(170, GAP), "password", label, self._ask_password if host else None)
        ui.note(row.rest, _("New players need a password.") if room.password else _("There is no password."))
        ui.paint.box(space.top(1, GAP), ui.palette.line)
        draw_members(ui, space.rest, session, popups, self._list)

    def _ask_password(self) -> None:
        def keep(typed: str) -> None:
            self._session.send(SetAccess(password=typed))

        self._popups.open(Prompt(_("Room password"), _("Leave it empty to have none."), keep, secret=True))
