"""One stay in a room, for the window: carries messages between its session and the network's thread."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from minemates_client.background import Background
from minemates_client.bots.bot_process import Crew
from minemates_client.bots.skills import Skill
from minemates_client.bots.sponsor import Sponsor
from minemates_client.net.events import Closed, Event, Lost
from minemates_client.net.invite import Invite
from minemates_client.net.lan.addresses import invites_for
from minemates_client.net.link import Link
from minemates_client.net.session import Session, now_ms
from minemates_client.play.autosave import SeatKeeper
from minemates_client.play.entry import Continue, Host, Join, Plan, is_private
from minemates_shared.engine.patch import Patch
from minemates_shared.errors import MinematesError
from minemates_shared.match.state import Phase
from minemates_shared.protocol.to_client import Notice, Reason, RoomState, Snapshot, StatusChanged, Welcome
from minemates_shared.protocol.to_server import DEFAULT_PORT, PROTOCOL_VERSION, ClientMessage, Hello, Leave

if TYPE_CHECKING:
    from minemates_client.net.hosting import HostedGame

_NOTE_EVERY_MS = 20_000
# Not NO_ROOM: the host may be playing something else for now.
_SEAT_IS_GONE = (Reason.NO_SEAT, Reason.KICKED, Reason.HOST_LEFT, Reason.REPLACED)


class Visit:
    """Used from the window's thread. The coroutines, and `_deliver`, run on the background's."""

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
        self._keeper: SeatKeeper | None = None
        self._sponsor: Sponsor | None = None
        self._noted_at = 0
        self._keep: bool | None = None
        self._stop = asyncio.Event()
        background.run(self._stay(), fail=lambda error: self._receive(Closed(error), 0), must_finish=True)

    @property
    def worth_keeping(self) -> bool:
        """Whether a game is known to be here to come back to."""
        mirror = self.session.mirror
        if mirror is None or mirror.over:
            return False
        if self.hosted:
            return not mirror.racing and mirror.status.phase is Phase.PLAYING
        return mirror.you is not None

    def close(self, *, give_up: bool = False) -> None:
        """Where there is a game to come back to, the seat stays taken and the home screen offers it."""
        if self.closed:
            return
        self.closed = True
        if self._keeper is not None:
            self._keeper.follow(self.session)
        if give_up or self.session.has_arrived:
            self._keep = not give_up and self.worth_keeping
        if not self.hosted and not self._will_keep:
            self._send(Leave())
        if self._sponsor is not None:
            self._sponsor.close()
        self._background.call(self._stop.set)

    def add_bot(self, skill: Skill) -> None:
        if self._sponsor is not None:
            self._sponsor.add(skill)

    @property
    def _will_keep(self) -> bool:
        """Until the game has been seen, an old save stays as it was, and no new one is made."""
        return bool(self._keeper and self._keeper.returning) if self._keep is None else self._keep

    def _send(self, message: ClientMessage) -> None:
        if self._link is not None:
            self._background.call(self._link.send, message)

    def _deliver(self, event: Event) -> None:
        if isinstance(event, Welcome) and self._keeper and self._link:
            self._keeper = self._keeper.seated_at(self._link.invite)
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
            self.close(give_up=not self.hosted and getattr(event.error, "reason", "") in _SEAT_IS_GONE)
        elif isinstance(event, Welcome) and self._sponsor is None:
            self._arrive(event.member)
        elif isinstance(event, RoomState) and self._sponsor is not None:
            self._sponsor.follow(event)
        newsworthy = isinstance(event, RoomState | Snapshot | StatusChanged | Lost)
        if newsworthy or now - self._noted_at > _NOTE_EVERY_MS:
            self._noted_at = now
            if not self.closed and self._keeper is not None and self._keeper.follow(self.session):
                self._background.compute(self._keeper.write)
        self._on_event(event, patch)

    def _arrive(self, member_id: int) -> None:
        assert self._keeper is not None
        note = self._keeper.note
        self.invites = self.invites or [note.invite]
        crew = Crew(note.invite, note.token, lambda text: self._deliver(Notice(Reason.INFO, text)))
        self._sponsor = Sponsor(crew, member_id)

    async def _stay(self) -> None:
        async with self._background.one_room_at_a_time:
            plan = self.plan
            self._keeper = keeper = await asyncio.to_thread(SeatKeeper.for_plan, plan)
            hello = _hello_for(plan, self._name, keeper.note.token)
            server: HostedGame | None = None
            try:
                if self.hosted:
                    server = await _start_server(plan, keeper, hello)
                    keeper.note = replace(keeper.note, invite=server.invite)
                    self.invites = invites_for(keeper.note.address, server.invite.port, server.invite.room)
                    await asyncio.to_thread(keeper.write)
                self._link = Link(
                    plan.invite if isinstance(plan, Join) else keeper.note.invite, hello, self._deliver
                )
                link = asyncio.create_task(self._link.run())
                link.add_done_callback(self._link_ended)
                await self._stop.wait()
                link.cancel()
                with suppress(asyncio.CancelledError):
                    await link
            finally:
                if server is not None:
                    await server.stop(saved=self._will_keep)
                await asyncio.to_thread(self._keeper.close, keep=self._will_keep)

    def _link_ended(self, link: asyncio.Task[None]) -> None:
        if not link.cancelled() and link.exception() is not None:
            self._keep = True  # a fault of ours must not cost the player their game
            self._stop.set()


def _hello_for(plan: Plan, name: str, token: bytes) -> Hello:
    hello = Hello(PROTOCOL_VERSION, name, token, resume=isinstance(plan, Continue), wants_records=True)
    if not isinstance(plan, Join):
        return hello
    passwords = {"room_password": plan.room_password, "server_password": plan.server_password}
    return replace(hello, new_room=plan.new_room, spectator=plan.spectator, **passwords)


async def _start_server(plan: Plan, keeper: SeatKeeper, hello: Hello) -> "HostedGame":
    from minemates_client.net.hosting import HostedGame, HostPlan

    assert not isinstance(plan, Join)
    note = keeper.note
    if isinstance(plan, Continue):
        hosting = HostPlan(None, note.address, note.invite.port, server_password=plan.server_password)
    else:
        usual = 0 if is_private(plan) else DEFAULT_PORT
        port, insist = (usual, False) if plan.port is None else (plan.port, True)
        hosting = HostPlan(plan.game, note.address, port, insist, plan.room_password, plan.server_password)
    return await HostedGame.start(hosting, hello, keeper.save.folder)
