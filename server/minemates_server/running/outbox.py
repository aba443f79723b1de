"""Stores first and sends second, so that no client ever sees a move that a crash could lose."""

import asyncio
from collections.abc import Callable

from minemates_server.rooms.roster import Letter, Peer
from minemates_server.storage.store import Store

_CHECKPOINT_S = 2.0
# A move that comes this soon after a commit waits to share the next. On a quiet server none does.
_COMMIT_GAP_S = 0.008


class Outbox:
    def __init__(self, store: Store | None, on_saving: Callable[[bool], None]) -> None:
        self.store = store
        self._on_saving = on_saving
        self._loop = asyncio.get_running_loop()
        self._letters: list[Letter] = []
        self._scheduled = False
        self._checkpointing = False
        self._next_commit = 0.0

    def post(self, letters: list[Letter]) -> None:
        """Everything posted in one turn of the event loop, or soon after a commit, shares the next commit."""
        self._letters += letters
        if not self._scheduled:
            self._scheduled = True
            if self._loop.time() < self._next_commit:
                self._loop.call_at(self._next_commit, self.flush)
            else:
                self._loop.call_soon(self.flush)

    def flush(self) -> None:
        if self._checkpointing:
            return
        self._scheduled = False
        store = self.store
        if store is not None and store.has_changes and not store.fault:
            self._commit(store)
        letters, self._letters = self._letters, []
        batches: dict[Peer, list[bytes]] = {}
        for peer, message in letters:
            if message is None:
                peer.post(batches.pop(peer, []))
                peer.hang_up()
            else:
                batches.setdefault(peer, []).append(message)
        for peer, messages in batches.items():
            peer.post(messages)

    async def keep_durable(self, stopping: asyncio.Event) -> None:
        """Syncs to the disk every few seconds, off the event loop, and tries again after a failure."""
        store, synced = self.store, 0
        while store is not None and not await _within(stopping, _CHECKPOINT_S):
            if store.commits != synced or store.fault:
                await asyncio.to_thread(store.checkpoint, restart=False)
                # The WAL only rewinds once a checkpoint has caught up, which steady play never allows.
                self._checkpointing, synced = True, store.commits
                await asyncio.to_thread(store.checkpoint, restart=True)
                self._checkpointing = False
            if store.fault:
                self._commit(store)
            self.flush()

    def close(self) -> None:
        if self.store is not None and self.store.has_changes:
            self.store.commit()
        self.flush()
        if self.store is not None:
            self.store.close()
            self.store = None

    def _commit(self, store: Store) -> None:
        was_saving = not store.fault
        store.commit()
        self._next_commit = self._loop.time() + _COMMIT_GAP_S
        if was_saving != (not store.fault):
            self._on_saving(not store.fault)


async def _within(event: asyncio.Event, seconds: float) -> bool:
    try:
        async with asyncio.timeout(seconds):
            return await event.wait()
    except TimeoutError:
        return False
