"""The player's settings, kept as JSON in the config folder."""

import json
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import asdict

from minemates_client.folders import cause_of, config_folder, keep_aside, write_atomically
from minemates_shared.engine.spec import BEGINNER, EXPERT, INTERMEDIATE, Level
from minemates_shared.errors import MinematesError
from minemates_shared.formats.decoding import decode_text
from minemates_shared.gestures import Habits
from minemates_shared.match.settings import Mode, RandomBoard, describe
from minemates_shared.text import printable

VERSION = 1
_MAX_BYTES = 2**16
_BOARDS = ("solo_board", "race_board", "coop_board")


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"
    CLASSIC = "classic"


def _board_of(level: Level) -> RandomBoard:
    return RandomBoard(level.width, level.height, level.mines)


class Preferences(msgspec.Struct):
    name: str = ""
    theme: Theme = Theme.DARK
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 60
    reduced_motion: bool = False
    question_marks: bool = False
    click_chords: bool = True
    solo_board: RandomBoard = _board_of(BEGINNER)
    race_board: RandomBoard = _board_of(INTERMEDIATE)
    coop_board: RandomBoard = _board_of(EXPERT)

    @property
    def habits(self) -> Habits:
        return Habits(self.question_marks, self.click_chords)

    def board_for(self, mode: Mode) -> RandomBoard:
        board: RandomBoard = getattr(self, f"{mode.name.lower()}_board")
        return board

    def remember_board(self, mode: Mode, board: RandomBoard) -> None:
        """A seed is left out, or every later game would be the same known board."""
        setattr(self, f"{mode.name.lower()}_board", msgspec.structs.replace(board, seed=""))


class _NamedBoard(RandomBoard, frozen=True, array_like=False, tag=False):
    """A board's settings with their names, for people who read the file."""


def load_preferences() -> tuple[Preferences, str | None]:
    """The settings, and what to tell the player if they couldn't be read."""
    path = _path()
    try:
        fields = _read(path)
        if _is_newer(fields):
            return Preferences(), f"{path} is from a newer Minemates, so changes to settings won't be kept."
        return _from_fields(fields), None
    except FileNotFoundError:
        return Preferences(), None
    except OSError as error:
        return Preferences(), f"Can't read the settings in {path}: {cause_of(error)}."
    except (ValueError, msgspec.ValidationError, MinematesError):
        try:
            kept = f"The old file is kept as {keep_aside(path)}."
        except OSError as error:
            kept = f"Can't move {path} aside: {cause_of(error)}."
        return (
            Preferences(),
            f"The settings file was damaged, so the settings are back to their defaults. {kept}",
        )


def peek_preferences() -> Preferences:
    """Leaves a damaged file for `load_preferences` to report."""
    try:
        return _from_fields(_read(_path()))
    except (OSError, ValueError, msgspec.ValidationError, MinematesError):
        return Preferences()


def save_preferences(preferences: Preferences) -> None:
    """Does nothing if the file is from a newer version. Raises MinematesError if it can't be written."""
    path = _path()
    with suppress(OSError, ValueError):
        if _is_newer(_read(path)):
            return
    fields = {"version": VERSION} | asdict(preferences)
    fields |= {key: asdict(getattr(preferences, key)) for key in _BOARDS}
    write_atomically(path, (json.dumps(fields, indent=2, ensure_ascii=False) + "\n").encode(errors="replace"))


def _path() -> Path:
    return config_folder() / "settings.json"


def _read(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        text = decode_text(file.read(_MAX_BYTES))
    try:
        fields = json.loads(text)
    except RecursionError:
        fields = None
    if not isinstance(fields, dict) or not isinstance(fields.get("version", VERSION), int):
        raise ValueError("not a settings file")
    return fields


def _is_newer(fields: dict[str, Any]) -> bool:
    return bool(fields.get("version", VERSION) > VERSION)


def _from_fields(fields: dict[str, Any]) -> Preferences:
    preferences = msgspec.convert({key: fields[key] for key in fields if key not in _BOARDS}, Preferences)
    preferences.name = printable(preferences.name)
    for key in fields.keys() & _BOARDS:
        board = RandomBoard(**asdict(msgspec.convert(fields[key], _NamedBoard)))
        describe(board, Mode.SOLO)
        setattr(preferences, key, board)
    return preferences
