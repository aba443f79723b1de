import json
import os
import signal
import subprocess
import sys

import pytest

from tests.window.desktop import Window


@pytest.fixture
def open_game(tmp_path):
    """Opens the game for a player, each with a home folder of their own. None may write to the terminal."""
    windows = []

    def open_game(*arguments, player="Ada", settings=None, **options):
        home = tmp_path / (player or "newcomer")
        if player and not home.exists():
            home.mkdir()
            (home / "settings.json").write_text(json.dumps({"name": player, **(settings or {})}))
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
        self._data, self.process, self.port = data, None, 0

    def start(self, *options):
        command = [sys.executable, "-m", "minemates_server", "--host", "127.0.0.1", "--port", str(self.port)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        self.process = subprocess.Popen([*command, "--data", self._data, *options], **pipes)
        self.port = int(self.process.stdout.readline().replace(":", " ").split()[-1])
        return f"127.0.0.1:{self.port}"

    def kill(self):
        if self.process and self.process.poll() is None:
            os.kill(self.process.pid, signal.SIGKILL)
            self.process.communicate()


@pytest.fixture
def dedicated(tmp_path):
    server = Dedicated(tmp_path / "server")
    yield server
    server.kill()
