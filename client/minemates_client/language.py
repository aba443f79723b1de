"""Chooses the language of the words for players."""

import gettext
import os
import re
import struct
from contextlib import suppress
from pathlib import Path

from minemates_client.platform.current import PLATFORM
from minemates_client.store.folders import config_folder
from minemates_client.store.preferences import peek_preferences
from minemates_shared import words

ENGLISH = "en"
_BUNDLED = Path(words.__file__).with_name("locale")
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_TRADITIONAL = {"hant", "tw", "hk", "mo"}


class Language:
    def __init__(self, code: str, translations: gettext.NullTranslations) -> None:
        self.code = code  # the name of its folder, in lower case
        self._translations = translations

    @property
    def name(self) -> str:
        """In the language itself."""
        # Translators: the name of your own language, in that language. Settings lists it.
        name = self._translations.pgettext("this language", "English")
        return self.code if name == "English" and self.code != ENGLISH else name

    def use(self) -> None:
        words.use_language(self._translations)


def languages() -> dict[str, Language]:
    """Those whose catalogue can be read. The player's own folder wins, so a translator can try their work."""
    found = {ENGLISH: Language(ENGLISH, gettext.NullTranslations())}
    for folder in (_BUNDLED, config_folder() / "locale"):
        with suppress(OSError):
            for path in sorted(folder.glob("*/LC_MESSAGES/minemates.mo")):
                with suppress(OSError, ValueError, LookupError, struct.error), path.open("rb") as file:
                    code = path.parents[1].name.lower()
                    found[code] = Language(code, gettext.GNUTranslations(file))
    return found


def choose_language(chosen: str) -> Language:
    """The one with this code, or failing that the system's."""
    known = languages()
    for wanted in filter(None, (chosen, *_system_languages())):
        alike = (code for code in known if _written_form(code) == _written_form(wanted))
        exact = "_".join(_parts(wanted))
        if code := exact if exact in known else next(alike, None):
            return known[code]
    return known[ENGLISH]


def load_language() -> None:
    choose_language(peek_preferences().language).use()


def _system_languages() -> list[str]:
    """A variable comes first on every platform, as it does for other programs that use gettext."""
    variable = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    return variable.split(":") if variable else PLATFORM.languages()


def _parts(tag: str) -> list[str]:
    """Of `zh_CN.UTF-8`, `zh-Hans-CN` or `de_DE@euro`."""
    return re.split("[-_]", re.split("[.@]", tag.lower())[0])


def _written_form(tag: str) -> tuple[str, bool]:
    """Any region's catalogue will do, but the two Chinese scripts don't stand in for each other."""
    language, *rest = _parts(tag)
    return language, language == "zh" and "hans" not in rest and not _TRADITIONAL.isdisjoint(rest)
