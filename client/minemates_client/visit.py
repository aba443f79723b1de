"""One stay in a room, for the window: its link, the server if it hosts one, its bots and its save."""

import asyncio
import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from minemates_client import phrases
from minemates_client.addresses import invites_for
from minemates_client.background import Background
from minemates_client.bots.crew import Crew
from minemates_client.bots.skills import Skill
from minemates_client.events import Closed, Event, Lost
from minemates_client.invite import Invite
from minemates_client.link import Link
from minemates_client.plans import Continue, Host, Join, Plan, is_private
from minemates_client.saves import Save, saved_seat_at
from minemates_client.seat_note import SeatNote
from minemates_client.session import Session, now_ms
from minemates_shared.engine.patch import Patch
from minemates_shared.errors import MinematesError
from minemates_shared.match.settings import Mode
from minemates_shared.match.state import Phase
from minemates_shared.protocol.to_client import Notice, Reason, RoomState, Snapshot, StatusChanged, Welcome
from minemates_shared.protocol.to_server import DEFAULT_PORT, PROTOCOL_VERSION, ClientMessage, Hello, Leave

if TYPE_CHECKING:
    from minemates_client.hosting import HostedGame

_LOOPBACK = "127.0.0.1"
_NOTE_EVERY_MS = 20_000
# Not NO_ROOM: the host may be playing something else for now.
_SEAT_IS_GONE = (Reason.NO_SEAT, Reason.KICKED, Reason.HOST_LEFT, Reason.REPLACED)


class Visit:
    """Used from the window's thread. The coroutines run on the background's."""

    def __init__(
        self, plan: Plan, name: str, background: Background, on_event: Callable[[Event, Patch], None]
    ) -> None:
        self.plan = plan
        self.session = Session(self._send)
        self.hosted = isinstance(plan, Host) or (isinstance(plan, Continue) and plan.note.hosted)
        self.invites: list[Invite] = []  # to give to friends, likeliest first
        self.closed = False
        self._name, self._background, self._on_event = name, background, on_event
        self._link: Link | None = None
        self._save: Save | None = None
        self._note: SeatNote | None = None
        self._noted_at = 0
        self._keep = isinstance(plan, Continue)
        self._stop = asyncio.Event()
        self._crew: Crew | None = None
        self._recruited: set[str] = set()
        self._awaited: set[str] = set()  # bots that are on their way in
        background.run(self._stay(), fail=lambda error: self._receive(Closed(error), 0), must_finish=True)

    @property
    def worth_keeping(self) -> bool:
        """Whether there is a game here to come back to."""
        mirror = self.session.mirror
        if self.session.room is None:
            return self._keep
        if mirror is None or mirror.over or mirror.you is None:
            return False
        return not self.hosted or (not mirror.racing and mirror.status.phase is Phase.PLAYING)

    def close(self, *, keep: bool) -> None:
        """With `keep`, the seat stays taken and the home screen offers it."""
        if self.closed:
            return
        self.closed, self._keep = True, keep
        self._update_note()
        if not keep and not self.hosted:
            self._send(Leave())
        if self._crew is not None:
            self._crew.close()
        self._background.call(self._stop.set)

    def add_bot(self, skill: Skill) -> None:
        taken = self._awaited | {
            member.name for member in (self.session.room.members if self.session.room else ())
        }
        names = (f"Bot · {skill}" + (f" {number}" if number > 1 else "") for number in count(1))
        self._recruit(skill, next(name for name in names if name not in taken))

    def _recruit(self, skill: Skill, name: str) -> None:
        if self._link is None or self._note is None:
            return
        self._crew = self._crew or Crew(self._link.invite, self._note.token, on_trouble=self._relay_trouble)
        self._recruited.add(name)
        self._awaited.add(name)
        self._crew.add(skill, name)

    def _relay_trouble(self, text: str) -> None:
        self._deliver(Notice(Reason.INFO, text))

    def _send(self, message: ClientMessage) -> None:
        if self._link is not None:
            self._background.call(self._link.send, message)

    def _deliver(self, event: Event) -> None:
        self._background.post(partial(self._receive, event, now_ms()))

    def _receive(self, event: Event, now: int) -> None:
        if self.closed:
            return
        patch: Patch = []
        try:
            patch = self.session.receive(event, now)
        except MinematesError as error:
            event = Closed(error)
        if isinstance(event, Closed):
            gone = not self.hosted and getattr(event.error, "reason", "") in _SEAT_IS_GONE
            self.close(keep=self.worth_keeping and not gone)
        elif isinstance(event, RoomState):
            self._muster_bots(event)
        elif isinstance(event, Welcome) and self._link is not None:
            self.invites = self.invites or [self._link.invite]
        if (
            isinstance(event, RoomState | Snapshot | StatusChanged | Lost)
            or now - self._noted_at > _NOTE_EVERY_MS
        ):
            self._noted_at = now
            if not self.closed and self._update_note() and self._save and self._note:
                self._background.compute(partial(self._save.write, self._note))
        self._on_event(event, patch)

    def _muster_bots(self, room: RoomState) -> None:
        """Brings back the bots of a game that is being continued."""
        self._awaited -= {member.name for member in room.members if member.online}
        for member in room.members:
            mine = member.sponsor == self.session.member_id and member.bot in tuple(Skill)
            if mine and not member.online and member.name not in self._recruited:
                self._recruit(Skill(member.bot), member.name)

    def _update_note(self) -> bool:
        room, mirror, note = self.session.room, self.session.mirror, self._note
        if room is None or note is None or self._link is None:
            return False
        board = mirror.board if mirror else room.board
        kind = room.rules.mode.label if self.hosted else room.name
        title = phrases.dotted(room.rules.mode is not Mode.SOLO and kind, board.label)
        progress = (mirror.percent, max(mirror.clock_ms(now_ms()), 0)) if mirror else (0, 0)
        self._note = replace(
            note, invite=self._link.invite, title=title, percent=progress[0], clock_ms=progress[1]
        )
        if self._note == note:
            return False
        self._note = replace(self._note, date=int(time.time()))
        return True

    async def _stay(self) -> None:
        async with self._background.one_room_at_a_time:
            save, hello, note = await asyncio.to_thread(self._take_seat)
            server: HostedGame | None = None
            try:
                if self.hosted:
                    server = await self._start_server(save, hello, note)
                    note = replace(note, invite=server.invite)
                    self.invites = invites_for(note.address, server.invite.port, server.invite.room)
                    await asyncio.to_thread(save.write, note)
                self._save, self._note = save, note
                self._link = Link(note.invite, hello, self._deliver)
                link = asyncio.create_task(self._link.run())
                link.add_done_callback(self._link_ended)
                await self._stop.wait()
                link.cancel()
                with suppress(asyncio.CancelledError):
                    await link
            finally:
                if server is not None:
                    await server.stop(saved=self._keep)
                if self._keep and self._note is not None:
                    await asyncio.to_thread(save.write, self._note)
                await asyncio.to_thread(save.close, keep=self._keep)

    def _link_ended(self, link: asyncio.Task[None]) -> None:
        if not link.cancelled() and link.exception() is not None:
            self._keep = True  # a fault of ours must not cost the player their game
            self._stop.set()

    def _take_seat(self) -> tuple[Save, Hello, SeatNote]:
        plan = self.plan
        hello = Hello(PROTOCOL_VERSION, self._name, secrets.token_bytes(16), wants_records=True)
        if isinstance(plan, Continue):
            return Save(plan.folder), replace(hello, token=plan.note.token, resume=True), plan.note
        now = int(time.time())
        if isinstance(plan, Host):
            guarded = bool(plan.server_password)
            return (
                Save(),
                hello,
                SeatNote(hello.token, Invite(_LOOPBACK), True, _address_for(plan), guarded, date=now),
            )
        passwords = {"room_password": plan.room_password, "server_password": plan.server_password}
        hello = replace(hello, new_room=plan.new_room, spectator=plan.spectator, **passwords)
        saved = None if plan.new_room else saved_seat_at(plan.invite)
        if saved is None or saved.note is None:
            return Save(), hello, SeatNote(hello.token, plan.invite, False, date=now)
        self._keep = True
        return (
            Save(saved.folder),
            replace(hello, token=saved.note.token),
            replace(saved.note, invite=plan.invite),
        )

    async def _start_server(self, save: Save, hello: Hello, note: SeatNote) -> "HostedGame":
        from minemates_client.hosting import HostedGame, HostPlan

        plan = self.plan
        assert not isinstance(plan, Join)
        if isinstance(plan, Continue):
            hosting = HostPlan(None, note.address, note.invite.port, server_password=plan.server_password)
        else:
            usual = 0 if is_private(plan) else DEFAULT_PORT
            port, insist = (usual, False) if plan.port is None else (plan.port, True)
            hosting = HostPlan(
                plan.game, note.address, port, insist, plan.room_password, plan.server_password
            )
        return await HostedGame.start(hosting, hello, save.folder)


def _address_for(plan: Host) -> str | None:
    return _LOOPBACK if is_private(plan) else plan.address or os.environ.get("MINEMATES_HOST") or None
