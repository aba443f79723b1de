"""Chooses the language of the words for players."""

import gettext
import struct
from contextlib import suppress
from pathlib import Path

from minemates_client.store.folders import config_folder
from minemates_shared import words

_DOMAIN = "minemates"
_BUNDLED = Path(words.__file__).with_name("locale")


def load_language() -> None:
    """The one that LANGUAGE, LC_ALL, LC_MESSAGES or LANG names, if it has a catalogue that can be read.

    The player's own folder comes first, so that a translator can try their work.
    """
    for folder in (config_folder() / "locale", _BUNDLED):
        with suppress(OSError, ValueError, LookupError, struct.error):
            words.use_language(gettext.translation(_DOMAIN, folder))
            return
