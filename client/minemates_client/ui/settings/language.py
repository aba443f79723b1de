"""Changing the language while the window is open."""

from collections.abc import Callable
from functools import partial

from minemates_client.language import ENGLISH, Language, choose_language, languages
from minemates_client.platform.current import PLATFORM
from minemates_client.ui.kit.dialog import Menu, Message
from minemates_client.ui.kit.widgets.buttons import Option
from minemates_shared.words import _


def apply_language(code: str) -> Message | None:
    """Where the system has no font for it, the game speaks English, and this returns what to do about it."""
    language = choose_language(code)
    if _can_draw(language):
        language.use()
        return None
    choose_language(ENGLISH).use()
    text = _(
        "This computer has no font for your language ({code}), so the game is in English. {advice}",
        code=language.code,
        advice=PLATFORM.font_advice,
    )
    return Message(_("A font is missing"), text)


def language_label(code: str) -> str:
    language = languages().get(code)
    return _label(language) if language else _("Same as the system")


def language_menu(choose: Callable[[str], object]) -> Menu:
    labels = {"": language_label("")} | {code: _label(language) for code, language in languages().items()}
    entries = [Option(f"language:{code}", label, partial(choose, code)) for code, label in labels.items()]
    return Menu(_("Language"), entries)


def _label(language: Language) -> str:
    return language.name if _can_draw(language) else language.code


def _can_draw(language: Language) -> bool:
    return language.name.isascii() or PLATFORM.can_draw(language.name)
