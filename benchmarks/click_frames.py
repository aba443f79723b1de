"""From releasing the real mouse button to handing over the frame that shows the opened cell."""

import ctypes
import ctypes.util
import random
import statistics
import time
from collections.abc import Iterable
from typing import Any

from benchmarks.figure import Figure
from benchmarks.in_window import game, inside

_FRAME_S = 1 / 60


class Mouse:
    """The X server's test mouse, without the time that starting xdotool takes."""

    def __init__(self, display: str) -> None:
        self._x11, self._test = (ctypes.CDLL(ctypes.util.find_library(name)) for name in ("X11", "Xtst"))
        self._x11.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x11.XOpenDisplay(display.encode()))

    def set_button(self, down: bool) -> None:
        self._test.XTestFakeButtonEvent(self._display, 1, down, 0)
        self._x11.XFlush(self._display)

    def close(self) -> None:
        self._x11.XCloseDisplay(self._display)


def measure(quick: bool) -> Iterable[Figure]:
    delays: list[float] = []
    for board in range(1 if quick else 4):
        with game("solo", "--level", "expert", "--seed", f"clicks {board}") as window:
            window.until("session and session.may_move() and len(app.background._tasks) == 1")
            delays += _play(window, random.Random(board), 100)
    p95, median = statistics.quantiles(delays, n=20)[-1], 1000 * statistics.median(delays)
    note = f"p95 of {len(delays)} clicks is {1000 * p95:.1f} ms; median {median:.1f} ms"
    yield Figure("click_frames", round(p95 / _FRAME_S, 2), "frames", note)


def _play(window: Any, dice: random.Random, clicks: int) -> list[float]:
    """At up to about ten moves a second, so that clicks also land while an opening is still rippling."""
    mouse, released = Mouse(window.display.name), []
    inside(window, "note_results")
    while len(released) < clicks and not window.ask("mirror.over"):
        window.xdo(*window.at(window.analysis()[0][0]))
        mouse.set_button(True)
        time.sleep(dice.uniform(0.02, 0.06))
        released.append(time.monotonic())
        mouse.set_button(False)
        time.sleep(0.05)
        while len(inside(window, "shown_at")) < len(released):
            time.sleep(0.02)
    mouse.close()
    return [shown - start for start, shown in zip(released, inside(window, "shown_at"), strict=True)]
