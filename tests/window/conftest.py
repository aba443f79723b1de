from contextlib import ExitStack

import pytest

from benchmarks.processes import running
from tests.window.desktop import Window, home_of


@pytest.fixture
def open_game(tmp_path):
    """Opens the game for a player, each with a home folder of their own. None may write to the terminal."""
    windows = []

    def open_game(*arguments, player="Ada", settings=None, **options):
        home = tmp_path / (player or "newcomer")
        if player and not home.exists():
            home_of(player, home, **(settings or {}))
        windows.append(Window(*arguments, home=home, **options))
        return windows[-1].ready()

    yield open_game
    errors = [window.errors for window in windows]
    for window in windows:
        window.kill()
    assert not any(errors), "\n".join(errors)


@pytest.fixture
def map_file(tmp_path):
    def map_file(picture):
        path = tmp_path / "field.txt"
        path.write_text("\n".join(picture.split()) + "\n")
        return path

    return map_file


class Dedicated:
    def __init__(self, data):
        self._data, self._alive, self.port = data, ExitStack(), 0

    def start(self, *options):
        flags = ("--host=127.0.0.1", f"--port={self.port}", f"--data={self._data}", *options)
        self.port = self._alive.enter_context(running("minemates_server", *flags)).port
        return f"127.0.0.1:{self.port}"

    def kill(self):
        self._alive.close()


@pytest.fixture
def dedicated(tmp_path):
    server = Dedicated(tmp_path / "server")
    yield server
    server.kill()
