"""How to start one of the project's modules as a process of its own, from source or in a packaged game."""

import subprocess
import sys

# A packaged game has no Python to start, so it starts itself with this argument and a module's name.
CHILD_FLAG = "--child-process"


def child_command(module: str) -> list[str]:
    """The module runs as `__main__`. Talk to it through pipes, since a packaged game has no console."""
    if getattr(sys, "frozen", False):
        return [sys.executable, CHILD_FLAG, module]
    return [sys.executable, "-P", "-m", module]  # -P keeps files in the current folder from being imported


def creation_flags(*, low_priority: bool = False) -> int:
    """For `creationflags`. Without them Windows would give the child a console window of its own."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS * low_priority
    return flags
