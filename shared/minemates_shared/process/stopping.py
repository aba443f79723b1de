"""Hears that the process should stop: Ctrl+C, a request from the system, or the closing of its terminal."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
_CTRL_CLOSE_EVENT = 2  # the lower ones are Ctrl+C and Ctrl+Break, and the higher ones end the session
_console_handlers: list[object] = []  # Windows may call one for as long as the process lives


@contextmanager
def stop_requests(stop: Callable[[], object]) -> Iterator[None]:
    """Calls `stop`, on any thread. Clean up inside the block: after it, Windows may end the process at once.

    Requests that come after the block are ignored, since the process is ending anyway.
    """
    finished = threading.Event()
    for number in _SIGNALS:
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda *_: stop())
    _listen_to_console(stop, finished)
    try:
        yield
    finally:
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        finished.set()


def _listen_to_console(stop: Callable[[], object], finished: threading.Event) -> None:
    """Python's own handlers wait for the main thread to wake, and a closed console doesn't wait for them."""
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if not finished.is_set():
                stop()
            if event >= _CTRL_CLOSE_EVENT:
                finished.wait()  # Windows allows five seconds
            return True

        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)
