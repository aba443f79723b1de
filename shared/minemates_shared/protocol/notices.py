"""Carries the server's phrases in notices, so that each reader gets their own language."""

from minemates_shared.errors import MinematesError, NoBoardFound
from minemates_shared.protocol.to_client import Goodbye, Notice, Reason, Refusal, Words
from minemates_shared.text import printable
from minemates_shared.words import Phrase, translation_of

_LONGEST_TEXT = 500


def words_of(phrase: Phrase) -> Words:
    arguments = ((name, words_of(v) if isinstance(v, Phrase) else v) for name, v in phrase.arguments)
    return Words(phrase.english, phrase.key, tuple(arguments))


def notice(reason: str, phrase: Phrase) -> Notice:
    words = words_of(phrase)
    return Notice(reason, words.text, words.key, words.arguments)


def goodbye(reason: str, phrase: Phrase) -> Goodbye:
    words = words_of(phrase)
    return Goodbye(reason, words.text, words.key, words.arguments)


def notice_of(error: MinematesError) -> Notice:
    no_board = isinstance(error, NoBoardFound)
    reason = error.reason if isinstance(error, Refusal) else Reason.NO_BOARD if no_board else Reason.SETTINGS
    return notice(reason, error.phrase) if error.phrase else Notice(reason, str(error))


def goodbye_of(error: MinematesError) -> Goodbye:
    told = notice_of(error)
    return Goodbye(told.reason, told.text, told.key, told.arguments)


def text_of(told: Notice | Goodbye | Words) -> str:
    """In the reader's language, or else in the server's English."""
    arguments: dict[str, object] = {n: text_of(v) if isinstance(v, Words) else v for n, v in told.arguments}
    translated = translation_of(told.key, arguments) if told.key else None
    return printable((translated or told.text)[:_LONGEST_TEXT])


class Dismissal(Refusal):
    """A server's Goodbye, as the client's error."""

    def __init__(self, told: Goodbye) -> None:
        super().__init__(told.reason, text_of(told))
        # The server's option that was exceeded. A server that sends no arguments only says "limit".
        self.limit = (
            str(dict(told.arguments).get("option", told.reason)) if told.reason == Reason.LIMIT else ""
        )
