"""Runs a check in Linux namespaces of its own, with networks and disks that nothing else sees."""

import os
import subprocess
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
# Whatever the check starts ends with it, since it is the first process of its namespace.
_UNSHARE = (
    "unshare",
    "--map-root-user",
    "--net",
    "--mount",
    "--pid",
    "--fork",
    "--kill-child",
    "--mount-proc",
)
_PREPARE = "mount -t tmpfs run /run && ip link set lo up"
_PROBE = "ip netns add probe && ip link add near type veth peer name far && ip link add hub type bridge"


def why_not() -> str:
    """Empty where namespaces can be made."""
    if sys.platform != "linux":
        return "Network namespaces need Linux."
    try:
        tried = subprocess.run(
            [*_UNSHARE, "sh", "-c", f"{_PREPARE} && {_PROBE}"],
            capture_output=True,
            text=True,
            env=_environment(),
        )
    except OSError as error:
        return f"Network namespaces need unshare, from util-linux: {error.strerror}."
    return (
        f"Network namespaces can't be made here. Try as root, with iproute2: {tried.stderr.strip()}"
        if tried.returncode
        else ""
    )


def run_isolated(check: Callable[[Path], Coroutine[Any, Any, None]], folder: Path, seconds: float) -> int:
    """Calls a module's own coroutine function with the folder, and returns the exit status."""
    program = (
        f"import asyncio, pathlib, sys; from {check.__module__} import {check.__name__} as check; "
        "asyncio.run(check(pathlib.Path(sys.argv[1])))"
    )
    command = [
        *_UNSHARE,
        "sh",
        "-c",
        f'{_PREPARE} && exec "$@"',
        "sh",
        sys.executable,
        "-c",
        program,
        str(folder),
    ]
    environment = {**_environment(), "MINEMATES_HOME": str(folder), "MINEMATES_DISCOVERY": "on"}
    return subprocess.run(command, cwd=ROOT, env=environment, timeout=seconds).returncode


def _environment() -> dict[str, str]:
    return {**os.environ, "PATH": f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/sbin"}
