"""What the packaged program runs. It is the game, the server, and each of their child processes."""

import os
import runpy
import sys

from minemates_shared.process.children import CHILD_FLAG


def main() -> None:
    # After a double click on Windows there are no streams, and elsewhere nobody sees them.
    unseen = sys.stderr is None or not sys.stderr.isatty()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    match sys.argv[1:]:
        case [flag, module] if flag == CHILD_FLAG:
            _run_child(module)
        case ["server", *_]:
            from minemates_server.cli import main as serve

            del sys.argv[1]
            serve()
        case [file] if os.path.isfile(file):
            _play(unseen=unseen)
        case arguments:
            _play(unseen=unseen and not arguments)  # a script must never wait for a click


def _run_child(module: str) -> None:
    del sys.argv[1:]
    try:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    except Exception as error:  # on Windows, PyInstaller would show it in a box and wait
        sys.exit(repr(error))


def _play(*, unseen: bool) -> None:
    from minemates_client import cli
    from minemates_client.platform.current import PLATFORM

    try:
        cli.main()
    except SystemExit as stop:
        if unseen and isinstance(stop.code, str):
            PLATFORM.alert(stop.code)
        raise


main()
