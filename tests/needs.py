"""Skips a test that this machine can't run, saying what would fix it. With CI=true a skip is a failure."""

import os
import shutil
from typing import NoReturn

import pytest


def unavailable(reason: str) -> NoReturn:
    pytest.skip(reason, allow_module_level=True)


def need(program: str, package: str | None = None) -> str:
    """The program's path. `package` is the Debian package that has it."""
    folders = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"])
    found = shutil.which(program, path=folders)
    if found is None:
        unavailable(f"{program} is missing. On Debian or Ubuntu: sudo apt-get install {package or program}")
    return found
