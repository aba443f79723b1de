"""The host's controls over who is in the room."""

from functools import partial

from minemates_client.bots.skills import Skill
from minemates_client.net.session import Session
from minemates_client.play.room_connection import RoomConnection
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.app import App
from minemates_client.ui.kit.canvas import GAP, ROW, SMALL, Canvas
from minemates_client.ui.kit.dialog import Dialog, Menu, Prompt, question
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.widgets.buttons import Option, button, link, switch
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_shared.protocol.to_client import MemberInfo, RoomState
from minemates_shared.protocol.to_server import Kick, Mute, SetAccess
from minemates_shared.settings.mode import Mode


def bot_menu(connection: RoomConnection) -> Menu:
    return Menu("Add a bot", [Option(skill.title(), partial(connection.add_bot, skill)) for skill in Skill])


def draw_members(ui: Canvas, app: App, session: Session, rect: Rect, scroll: ScrollList) -> None:
    room = session.room
    assert room is not None
    members = sorted(room.members, key=lambda member: member.spectator)
    scored = room.rules.mode is Mode.RACE and any(member.wins for member in members)
    for member, row in scroll.rows(ui, rect, members, 30, 2):
        space, mine = Space(row), member.id == session.member_id
        ui.badge(space.left(16, GAP), member.colour)
        if session.is_host:
            slot = space.right(44)
            if not mine:
                manage = partial(_manage, app, session, member)
                link(ui, slot, "×" if member.bot else "•••", manage, Align.RIGHT, f"Manage {member.name}")
        state = _state_of(member, room)
        colour = ui.palette.good if "ready" in state and member.ready else ui.palette.dim
        space.right(ui.label(space.rest, state, colour, SMALL, align=Align.RIGHT), GAP)
        if scored:
            space.right(
                ui.label(space.rest, f"{member.wins} won", size=SMALL, bold=True, align=Align.RIGHT), GAP
            )
        ui.label(
            space.rest, member.name + " (you)" * mine, None if member.online else ui.palette.dim, bold=mine
        )


def _state_of(member: MemberInfo, room: RoomState) -> str:
    if not member.online:
        state = "offline"
    elif member.spectator:
        state = "watching"
    elif room.match is not None or member.id == room.host:
        state = ""
    else:
        state = "✓ ready" if member.ready else "not ready"
    roles = ["host"] * (member.id == room.host) + ["bot"] * bool(member.bot) + ["muted"] * member.muted
    return " · ".join(filter(None, [*roles, state]))


def _manage(app: App, session: Session, member: MemberInfo) -> None:
    kick, ban = partial(session.send, Kick(member.id)), partial(session.send, Kick(member.id, ban=True))
    if member.bot:
        kick()
        return
    warning = (
        "Everyone who shares that address, in a home or a classroom, is then kept from joining this room."
    )
    entries = [
        Option(
            "Unmute" if member.muted else "Mute", partial(session.send, Mute(member.id, not member.muted))
        ),
        Option("Remove from the room", kick),
        Option(
            "Remove and ban their address",
            lambda: app.open(question("Ban this address?", warning, "Ban", ban)),
        ),
    ]
    app.open(Menu(member.name, entries))


class RoomDialog(Dialog):
    """The invite, who is here, and who else may come. Only the host can change anything."""

    title = "This room"
    width = 560.0

    def __init__(self, app: App, connection: RoomConnection) -> None:
        self._app, self._connection = app, connection
        self._list = ScrollList("Room members")

    def body_height(self, ui: Canvas, width: float) -> float:
        room = self._connection.session.room
        return 190 + 32 * min(len(room.members) if room else 1, 7)

    def body(self, ui: Canvas, rect: Rect) -> None:
        app, session, space = self._app, self._connection.session, Space(rect)
        room, invite = session.room, str(self._connection.invites[0])
        assert room is not None
        row = Space(space.top(ROW, GAP))
        button(ui, row.right(130, GAP), "Copy invite", partial(app.copy, invite, "Invite"))
        ui.label(row.rest, invite, bold=True)
        host, send = session.is_host, session.send
        listed = "Listed: shown to anyone on the network or the server"
        switch(
            ui, space.top(32), listed, room.public, (lambda on: send(SetAccess(public=on))) if host else None
        )
        locked = "Locked: nobody new can join"
        switch(
            ui,
            space.top(32, 6),
            locked,
            room.locked,
            (lambda on: send(SetAccess(locked=on))) if host else None,
        )
        row = Space(space.top(ROW, 14))
        label = "Change password" if room.password else "Set a password"
        button(ui, row.right(170, GAP), label, self._ask_password if host else None)
        ui.note(row.rest, "New players need a password." if room.password else "There is no password.")
        ui.paint.box(space.top(1, GAP), ui.palette.line)
        draw_members(ui, app, session, space.rest, self._list)

    def _ask_password(self) -> None:
        def keep(typed: str) -> None:
            self._connection.session.send(SetAccess(password=typed))

        self._app.open(Prompt("Room password", "Leave it empty to have none.", keep, secret=True))
