"""Runs under Wine: the tests' puppet, in a console of its own that it can interrupt or close."""

import ctypes
import os
import subprocess
import sys
import threading

import run

_CTRL_C_EVENT, _CTRL_CLOSE_EVENT = 0, 2
_IDLE_S = 2  # asking wakes the window, which must be asleep again when the event comes


def interrupt_soon() -> None:
    threading.Timer(_IDLE_S, ctypes.windll.kernel32.GenerateConsoleCtrlEvent, [_CTRL_C_EVENT, 0]).start()


def close_soon() -> None:
    threading.Timer(_IDLE_S, _close).start()


def _close() -> None:
    """What Windows does when a console is closed. Wine 8 would kill the process without telling it."""
    ctypes.windll.kernelbase.CtrlRoutine(_CTRL_CLOSE_EVENT)
    os._exit(1)


if __name__ == "__main__":
    game = run.start_on_windows(
        [run.PYTHON, "-m", "tests.window.puppet", *sys.argv[1:]],
        stdin=sys.stdin,
        stdout=sys.stdout,
        stderr=sys.stderr,
        creationflags=subprocess.CREATE_NEW_CONSOLE,
        startupinfo=subprocess.STARTUPINFO(dwFlags=subprocess.STARTF_USESHOWWINDOW),  # hidden
    )
    sys.exit(game.wait())
