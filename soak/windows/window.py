"""The game's window under Wine, driven like the tests' own."""

import os
from pathlib import Path

from PIL import Image

from soak.windows.wine import GAME, GAME_PYTHON, variables, windows_path, wine
from tests.window.desktop import Window

# Python under Wine takes a pipe for a stream, but not a file. Wine's search for a sound card is noisy.
_PIPING_ERRORS = ("bash", "-c", 'exec "$@" 2> >(grep --line-buffered -av ^ALSA >&2)', "bash")
_PICTURE = "__import__('pyglet').image.get_buffer_manager().get_color_buffer()"


class WindowsWindow(Window):
    """On the display that Wine was started with, since Wine measures its screen only once."""

    folder = GAME

    def __init__(self, *arguments: object, home: Path) -> None:
        self.program = (*_PIPING_ERRORS, *wine(windows_path(GAME_PYTHON), "-m", "soak.windows.with_console"))
        own = {"MINEMATES_HOME": windows_path(home), "DISPLAY": os.environ["DISPLAY"]}
        super().__init__(*arguments, **variables() | own)

    def ready(self) -> "WindowsWindow":
        self.until("window.frames", 120)
        self._left, self._top = self.ask("window.get_location()")
        self.xdo("search", "--sync", "--onlyvisible", "--name", "^Minemates", "windowfocus")
        return self

    def control(self, id: str) -> list[int]:
        x, y = super().control(id)
        return [x + self._left, y + self._top]

    def at_each(self, cells: list[int]) -> list[tuple[str, int, int]]:
        return [(move, x + self._left, y + self._top) for move, x, y in super().at_each(cells)]

    def settled(self, *words: object) -> None:
        """Wine passes input on in its own time, so this waits for a frame that follows it."""
        frames = self.ask("window.frames")
        self.xdo(*words)
        self.until(f"window.frames > {frames} and not window._stale")

    def screenshot(self) -> Image.Image:
        """Wine's OpenGL picture never reaches Xvfb, so the frame is read back from OpenGL."""
        path = GAME / "frame.png"
        self.ask(f"window.render(), {_PICTURE}.save({windows_path(path)!r})")
        return Image.open(path).convert("RGB")

    def console(self, action: str) -> None:
        self.ask(f"__import__('soak.windows.with_console').windows.with_console.{action}()")
