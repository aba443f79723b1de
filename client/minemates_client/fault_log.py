"""Writes down an exception that nothing expected, for a bug report."""

import sys
import time
from pathlib import Path

from minemates_client.store.folders import data_folder
from minemates_shared import __version__
from minemates_shared.words import _

_MOST_BYTES = 2**20  # then it starts afresh, so a fault that repeats can't fill the disk


def write_fault_log(error: BaseException) -> Path | None:
    """Returns the file, or None if there is nowhere to write one."""
    import tempfile
    import traceback

    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Minemates {__version__} on {sys.platform}"
    entry = f"{heading}, Python {sys.version}\n{''.join(traceback.format_exception(error))}\n"
    data = entry.encode(errors="backslashreplace")
    try:
        path = data_folder() / "faults.log"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb" if path.exists() and path.stat().st_size > _MOST_BYTES else "ab") as file:
            file.write(data)
        return path
    except OSError:
        pass
    try:
        with tempfile.NamedTemporaryFile(prefix="minemates-fault-", suffix=".log", delete=False) as spare:
            spare.write(data)
        return Path(spare.name)
    except OSError:
        return None


def where_to_look(log: Path | None) -> str:
    if log is None:
        return _("The details could not be written to a file.")
    return _("The details are in {path}. Please send that file with a bug report.", path=log)
