"""Other programs' binary replays, made here and read by the real library in its child process."""

import subprocess
import sys

import pytest

from minemates_client.play.ghost_race import ghost_race
from minemates_client.store.files import open_file
from minemates_client.store.videos import parsing
from minemates_shared.errors import FormatError
from minemates_shared.match.replaying import restore
from minemates_shared.match.state import Ending
from tests.shared.formats.videos import LAYOUT, WINNING, avf, evf, rmv


def opened(tmp_path, data, name="replay.bin"):
    (tmp_path / name).write_bytes(data)
    return open_file(tmp_path / name)


@pytest.mark.parametrize("write", [avf, evf, rmv])
def test_a_replay_is_known_by_its_content_and_can_be_raced(tmp_path, write):
    record = opened(tmp_path, write(WINNING, 2500))
    match = restore(record)
    assert (record.header.layout(), match.ending, match.ms) == (LAYOUT, Ending.CLEARED, 2500)
    assert record.header.players[0].name == "Ada"
    assert ghost_race(record).ghost.time_ms == 2500


@pytest.mark.parametrize(
    ("data", "name", "words"),
    [
        (avf(WINNING, 2500).replace(b"\1\2", b"\xf0\xf0", 1), "mine-off-the-board", "Arbiter .AVF.*damaged"),
        (evf(WINNING, 2500)[:30], "cut.evf", "Metasweeper .EVF.*damaged"),
        (b"\x11Minesweeper Clone\t2004-2007" + bytes(200), "new", "Clone .MVF.*0.96, 2006 and 2007"),
        (
            bytes([16, 16, 0, 10, *(n for x in range(1, 11) for n in (x, 1))]) + bytes(200),
            "old",
            "Clone .MVF",
        ),
    ],
    ids=["avf", "evf", "clone 2007", "clone 0.96"],
)
def test_a_replay_that_the_library_fails_on_is_named(tmp_path, monkeypatch, data, name, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FormatError, match=words):
        opened(tmp_path, data, name)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_child_that_takes_too_long_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(parsing, "MOST_SECONDS", 0.001)
    with pytest.raises(FormatError, match="Metasweeper"):
        opened(tmp_path, evf(WINNING, 2500))


def test_without_the_library_the_format_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    with pytest.raises(FormatError, match=r"Viennasweeper \(RMV\) replay. Reading one needs ms-toollib"):
        opened(tmp_path, rmv(WINNING, 2500))


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS enforces no limit on memory")
def test_a_child_can_bound_its_memory():
    code = (
        "from minemates_shared.process.memory import limit_memory\n"
        "limit_memory(200 * 2**20); bytearray(2**20); print('small', flush=True); bytearray(300 * 2**20)"
    )
    child = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert child.stdout.strip() == "small"
    assert "MemoryError" in child.stderr
