"""Connects one room to the event loop: its timer, its board orders, its saving, and one action at a time."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from minemates_server.rooms.actions.member_messages import is_large, is_slow, obey
from minemates_server.rooms.matches.match_setup import Order, notice_of
from minemates_server.rooms.room import Room
from minemates_server.rooms.roster import Member
from minemates_server.rooms.stored_room import pack_room
from minemates_server.running.generation_jobs import GenerationJobs
from minemates_server.running.outbox import Outbox
from minemates_shared.engine.layout import Layout
from minemates_shared.errors import MinematesError
from minemates_shared.protocol.to_client import Notice, Preparing, Reason, Refusal
from minemates_shared.protocol.to_server import ClientMessage, Watch
from minemates_shared.settings.prepared_board import BoardRequest

log = logging.getLogger(__name__)
T = TypeVar("T")
Action = Callable[[int], object]
_MOST_WAITING = 1000


def now_ms() -> int:
    return time.perf_counter_ns() // 1_000_000


@dataclass(slots=True)
class Services:
    outbox: Outbox
    jobs: GenerationJobs
    threads: Executor
    small_thread: Executor  # so that a small room never waits behind a huge flood
    tasks: set[asyncio.Task[None]]
    on_closed: Callable[[Room], None]


class _Work(NamedTuple):
    action: Action
    is_slow: Callable[[], bool]
    arrived: int
    sender: Member | None = None
    is_watch: bool = False


class Runner:
    """Slow actions run on a thread. The room's other actions wait their turn, and other rooms carry on."""

    __slots__ = (
        "_alarm",
        "_due",
        "_job",
        "_order",
        "_saved",
        "_saved_match",
        "_saved_state",
        "_services",
        "_waiting",
        "room",
    )

    def __init__(self, room: Room, services: Services, *, saved: bool) -> None:
        self.room = room
        self._services = services
        self._waiting: list[_Work] | None = None  # a list while a thread has the room
        self._alarm: asyncio.TimerHandle | None = None
        self._due: int | None = None
        self._order: Order | None = None
        self._job: asyncio.Task[None] | None = None
        table = room.dealer.table if saved else None
        self._saved_state: int | None = None  # a hash
        self._saved_match = table.id if table else None
        self._saved = len(table.referee.log) if table else 0

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    def receive(self, member: Member, message: ClientMessage) -> None:
        waiting = self._waiting
        if waiting is None and not is_slow(self.room, member, message):
            self._obey(member, message, now_ms())
            self._settle()
        elif waiting and len(waiting) > _MOST_WAITING and _count(waiting, member) > _MOST_WAITING // 4:
            raise Refusal(Reason.LIMIT, "You sent messages faster than this board can take them.")
        else:
            slow, is_watch = partial(is_slow, self.room, member, message), isinstance(message, Watch)
            if waiting and is_watch:
                # Only the last matters, and each snapshot would keep the players waiting.
                waiting[:] = [work for work in waiting if not (work.is_watch and work.sender is member)]
            self._take(_Work(partial(self._obey, member, message), slow, now_ms(), member, is_watch))

    def submit(self, action: Action, *, quick: bool = False) -> None:
        self._take(_Work(action, lambda: not quick and is_large(self.room), now_ms()))

    async def call(self, action: Callable[[int], T]) -> T:
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()

        def run(now: int) -> None:
            try:
                loop.call_soon_threadsafe(outcome.set_result, action(now))
            except Exception as error:
                loop.call_soon_threadsafe(outcome.set_exception, error)

        self.submit(run)
        return await asyncio.shield(outcome)

    def _obey(self, member: Member, message: ClientMessage, now: int) -> None:
        if member.peer is None:
            return
        try:
            obey(self.room, member, message, now)
        except MinematesError as error:
            self.room.roster.send(member, notice_of(error))
        except Exception:
            log.exception("Room %s failed on a %s message", self.room.code, type(message).__name__)
            self.room.roster.send(member, Notice(Reason.FAULT, "The server failed to do that."))

    def _take(self, work: _Work) -> None:
        if self._waiting is not None:
            self._waiting.append(work)
        elif work.is_slow():
            self._waiting = []
            loop, services = asyncio.get_running_loop(), self._services
            threads = services.threads if is_large(self.room) else services.small_thread
            loop.run_in_executor(threads, self._perform, work).add_done_callback(self._resume)
        else:
            self._perform(work)
            self._settle()

    def _perform(self, work: _Work) -> None:
        try:
            # A move is timed from when it arrived, so that waiting for a rival's flood costs nothing.
            work.action(work.arrived if work.sender else now_ms())
        except Exception:
            log.exception("Room %s failed", self.room.code)

    def _resume(self, _: object) -> None:
        waiting, self._waiting = self._waiting or [], None
        self._settle()
        for work in waiting:
            self._take(work)

    def _settle(self) -> None:
        room, roster, services = self.room, self.room.roster, self._services
        if roster.changed:
            roster.broadcast(room.state())
        self._stage()
        roster.changed = False
        services.outbox.post(roster.outbox, room.code)
        roster.outbox.clear()
        table = None if room.closed else room.dealer.table
        if (due := table.referee.due() if table else None) != self._due:
            self._set_alarm(due)
        if room.dealer.order is not self._order:
            self._set_job(room.dealer.order)
        if room.closed:
            services.on_closed(room)

    def _stage(self) -> None:
        room, store = self.room, self._services.outbox.store
        if store is None:
            return
        table = None if room.closed else room.dealer.table
        if room.closed:
            store.stage_state(room.code, None)
        elif room.roster.changed and hash(state := pack_room(room)) != self._saved_state:
            # Ready marks and comings and goings aren't stored, and a map would be written again for each.
            store.stage_state(room.code, state)
            self._saved_state = hash(state)
        if (match_id := table.id if table else None) != self._saved_match:
            store.stage_new_log(room.code)
            self._saved_match, self._saved = match_id, 0
        if table and len(table.referee.log) > self._saved:
            store.stage_log(room.code, table.referee.log, self._saved)
            self._saved = len(table.referee.log)

    def _set_alarm(self, due: int | None) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        self._due, self._alarm = due, None
        if due is not None:
            self._alarm = asyncio.get_running_loop().call_later((due - now_ms()) / 1000, self._ring)

    def _ring(self) -> None:
        self._due = None  # a timer may fire a little early, and is then set again
        self.submit(self.room.dealer.advance)

    def _set_job(self, order: Order | None) -> None:
        if self._job is not None:
            self._job.cancel()
        self._order, self._job = order, None
        if order is not None:
            self._job = asyncio.create_task(self._fill(order))
            self._services.tasks.add(self._job)
            self._job.add_done_callback(self._services.tasks.discard)

    async def _fill(self, order: Order) -> None:
        def report(percent: int) -> None:
            self.submit(lambda now: self.room.roster.broadcast(Preparing(percent)), quick=True)

        result: Layout | MinematesError
        try:
            result = (
                await self._services.jobs.generate(BoardRequest(order.recipe), order.address, report)
            ).layout
        except MinematesError as error:
            result = error
        self._job = None
        self.submit(partial(self.room.dealer.deliver, order, result))


def _count(waiting: list[_Work], member: Member) -> int:
    return sum(work.sender is member for work in waiting)
