"""All the rooms of a server: opening them, bringing them back, and letting them lapse."""

import asyncio
import logging
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from minemates_server.limits import over_limit
from minemates_server.rooms.context import House
from minemates_server.rooms.room import Room
from minemates_server.rooms.stored_room import resume_record, unpack_room
from minemates_server.running.generation_jobs import GenerationJobs
from minemates_server.running.outbox import Outbox
from minemates_server.running.room_actor import Runner, Services, now_ms
from minemates_server.storage.store import Store
from minemates_shared.match.record import Record
from minemates_shared.protocol.room_code import ALPHABET, LENGTH
from minemates_shared.protocol.to_client import Goodbye, Listing, Reason
from minemates_shared.protocol.to_server import Hello, NewRoom

log = logging.getLogger(__name__)


class Lobby:
    def __init__(self, house: House, store: Store | None) -> None:
        self.house = house
        self.runners: dict[str, Runner] = {}
        self.outbox = Outbox(store, self._tell_saving)
        self.jobs = GenerationJobs(house.options)
        self._threads = ThreadPoolExecutor(2, "minemates-room")
        self._small_thread = ThreadPoolExecutor(1, "minemates-small-room")
        self._services = Services(
            self.outbox, self.jobs, self._threads, self._small_thread, set(), self._forget
        )
        self._founders: dict[str, str] = {}  # the address that opened each room
        house.saving = store is None or not store.fault
        if store is not None:
            self._restore(store)

    def listings(self) -> list[Listing]:
        return [listing for runner in self.runners.values() if (listing := runner.room.listing())]

    def has_listing(self) -> bool:
        return any(runner.room.listing() for runner in self.runners.values())

    def open_room(
        self,
        setup: NewRoom,
        host: Hello,
        address: str,
        password_hash: bytes = b"",
        record: Record | None = None,
    ) -> Runner:
        """Opens a room with a seat for its host, who has still to join. A record is a game to go on with."""
        options = self.house.options
        if len(self.runners) >= options.max_rooms:
            raise over_limit("The server has no space for another room", "max_rooms", options.max_rooms)
        if list(self._founders.values()).count(address) >= (most := options.max_rooms_per_address):
            raise over_limit("Your address has opened too many rooms", "max_rooms_per_address", most)
        room = Room(self._unused_code(), self.house, setup)
        room.password_hash = password_hash
        member = room.enrol(host, address, now_ms())
        room.dealer.claim_cells()
        if record is not None:
            resume_record(room, member, record, now_ms())
        self.runners[room.code] = runner = Runner(room, self._services, saved=False)
        self._founders[room.code] = address
        log.info("Room %s opened", room.code, extra={"room": room.code, "address": address})
        return runner

    def tick(self) -> None:
        now = now_ms()
        for runner in list(self.runners.values()):
            if runner.busy:
                continue
            if runner.room.is_abandoned(now):
                runner.submit(partial(_expire, runner.room), quick=True)
            elif runner.room.is_overdue(now):
                runner.submit(runner.room.tick)

    async def close(self, goodbye: Goodbye) -> None:
        """Tells everyone, and leaves every room staged for the last commit."""
        await asyncio.gather(
            *(runner.call(partial(runner.room.stop, goodbye)) for runner in [*self.runners.values()])
        )
        await asyncio.gather(*self._services.tasks, return_exceptions=True)
        await self.idle()

    async def idle(self) -> None:
        while any(runner.busy for runner in self.runners.values()):
            await asyncio.sleep(0.005)

    def release(self) -> None:
        self._threads.shutdown()
        self._small_thread.shutdown()
        self.outbox.close()

    def _restore(self, store: Store) -> None:
        for saved in store.take_rooms():
            try:
                room = unpack_room(*saved, self.house, now_ms())
            except Exception as error:
                self.house.budget.release(saved.code)
                log.error("Room %r is damaged and was not loaded. %s", saved.code, error)
            else:
                # What is read from a failing disk may be out of date, so it is all written again.
                self.runners[room.code] = runner = Runner(room, self._services, saved=not store.fault)
                if room.empty_since is None:
                    runner.submit(room.note_if_empty, quick=True)

    def _unused_code(self) -> str:
        while True:
            code = self.house.options.shard + "".join(secrets.choice(ALPHABET) for _ in range(LENGTH - 1))
            if code not in self.runners:
                return code

    def _forget(self, room: Room) -> None:
        if self.runners.pop(room.code, None):
            self._founders.pop(room.code, None)
            self.house.budget.release(room.code)
            log.info("Room %s closed", room.code, extra={"room": room.code})

    def _tell_saving(self, saving: bool) -> None:
        self.house.saving = saving
        for runner in list(self.runners.values()):
            runner.submit(partial(_announce, runner.room), quick=True)


def _announce(room: Room, now: int) -> None:
    room.roster.changed = True


def _expire(room: Room, now: int) -> None:
    room.stop(Goodbye(Reason.NO_ROOM, "This room has expired."), now)
    room.closed = True
