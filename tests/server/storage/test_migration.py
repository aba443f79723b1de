"""From the first release's database to today's."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count

from minemates_server.storage.database import DATABASE, SCHEMA_VERSION, read_contents, stored_version
from minemates_server.storage.store import Store
from tests.server.storage.disks import rooms_in
from tests.surface.samples import copy_of

# Dies as the process would at a kill: before the given SQL statement, of those that are not queries.
OPEN_AND_DIE = """
import os, pathlib, sqlite3, sys
from minemates_server.storage.store import Store

left, connect = int(sys.argv[2]), sqlite3.connect

def count_down(statement):
    global left
    left -= not statement.startswith("SELECT")
    if left < 0:
        os._exit(9)

def traced(*arguments, **options):
    database = connect(*arguments, **options)
    database.set_trace_callback(count_down)
    return database

sqlite3.connect = traced
Store(pathlib.Path(sys.argv[1])).close()
"""


def test_version_1_is_migrated_whole_before_anything_is_played(tmp_path):
    path = copy_of("server", tmp_path) / DATABASE
    before = set(read_contents(path).rooms.values())
    assert len(before) == 3 and stored_version(path) == 1
    with closing(Store(path.parent)) as store:
        assert stored_version(path) == SCHEMA_VERSION > 1
        assert set(store.take_rooms()) == before
    assert rooms_in(path.parent) == before
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA auto_vacuum").fetchone() == (1,)


def test_what_a_killed_first_release_left_in_its_wal_is_migrated_too(tmp_path):
    path = copy_of("server", tmp_path) / DATABASE
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("INSERT INTO rooms VALUES ('LATEST', x'', 0)")
        killed = shutil.copytree(path.parent, tmp_path / "killed")
    assert "LATEST" in {room.code for room in rooms_in(killed)} & {room.code for room in rooms_in(killed)}


def test_a_kill_anywhere_in_the_migration_loses_nothing(tmp_path):
    original = copy_of("server", tmp_path)
    before, versions = set(read_contents(original / DATABASE).rooms.values()), set()
    for statements in count(0, 3):
        folder = shutil.copytree(original, tmp_path / str(statements))
        if not (status := subprocess.call([sys.executable, "-c", OPEN_AND_DIE, folder, str(statements)])):
            break
        assert status == 9
        versions.add(stored_version(folder / DATABASE))
        assert rooms_in(folder) == before == rooms_in(folder)
        assert not list(folder.glob("*.new*"))
    assert versions == {1, SCHEMA_VERSION}
