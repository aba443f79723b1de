"""Looks at a data folder as a kill would leave it, and holds its checkpoints."""

import shutil
import tempfile
import threading
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from minemates_server.storage.database_writer import DatabaseWriter
from minemates_server.storage.store import Store
from tests.network import eventually


def rooms_in(folder):
    with closing(Store(folder)) as store:
        assert not store.fault
        return set(store.take_rooms())


def rooms_after_a_kill(store):
    with tempfile.TemporaryDirectory() as scratch:
        ignore = shutil.ignore_patterns("*.lock", "*-shm")
        folder = shutil.copytree(store.path.parent, Path(scratch, "data"), ignore=ignore)
        rooms = rooms_in(folder)
        assert rooms_in(folder) == rooms
        return rooms


def bytes_in(store, pattern):
    return sum(path.stat().st_size for path in store.path.parent.glob(pattern))


class Hold:
    def __init__(self):
        self.waiting, self.released = threading.Event(), threading.Event()

    def wait(self):
        if threading.current_thread().name.startswith("minemates-disk"):
            self.waiting.set()
            assert self.released.wait(60)

    async def reached(self):
        await eventually(self.waiting.is_set)


@contextmanager
def held_checkpoints(*, after_writing=False):
    hold, write = Hold(), DatabaseWriter.write

    def held(*arguments):
        if after_writing:
            write(*arguments)
        hold.wait()
        if not after_writing:
            write(*arguments)

    with patch.object(DatabaseWriter, "write", held):
        try:
            yield hold
        finally:
            hold.released.set()
