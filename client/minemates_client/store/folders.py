"""Where the player's files live, and how they are written."""

import os
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs

from minemates_shared.errors import MinematesError
from minemates_shared.words import phrase

_APP = "minemates"
_IN_USE = (5, 32)  # Windows' codes for "access is denied" and "used by another process"
_PATIENCE_S = 2


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def write_atomically(path: Path, data: bytes) -> None:
    """Leaves the old file or the whole new one, whatever happens. Makes the folder if need be."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".minemates-{os.urandom(6).hex()}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _move(draft, target)
    except OSError as error:
        raise MinematesError(
            phrase("Can't write {path}: {cause}.", path=str(path), cause=cause_of(error))
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def keep_aside(path: Path) -> Path:
    """Renames a damaged file, never over an earlier one, and returns its new path."""
    names = (path.with_name(f"{path.stem}.damaged-{number}{path.suffix}") for number in count(1))
    return _move(path, next(name for name in names if not name.exists()))


def cause_of(error: OSError) -> str:
    cause = (error.strerror or str(error)).rstrip(".")
    return cause[:1].lower() + cause[1:]


def _move(source: Path, target: Path) -> Path:
    """Windows refuses while anything has either file open, as another copy or a virus scanner briefly may."""
    deadline = time.monotonic() + _PATIENCE_S
    while True:
        try:
            return source.replace(target)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _home() -> Path | None:
    home = os.environ.get("MINEMATES_HOME")
    return Path(os.path.expanduser(home)) if home else None
