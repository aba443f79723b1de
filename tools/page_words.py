"""A translation as the browser's page reads it. docs/translating.md has the format."""

import gettext
import json

from babel.messages.catalog import Catalog, Message

# A page may not run a formula. Past 200, every language's plurals repeat each hundred.
_PLURALS_LISTED = 200


def key_of(message: Message) -> str:
    singular = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}\x04{singular}" if message.context else singular


def page_words(translation: Catalog, keys: set[str]) -> str:
    form_of = gettext.c2py(translation.plural_expr)
    words = {key_of(each): each.string for each in translation if key_of(each) in keys and _is_finished(each)}
    table = {"plural": [form_of(count) for count in range(_PLURALS_LISTED)], "words": words}
    return json.dumps(table, ensure_ascii=False, sort_keys=True, separators=(",", ":")) + "\n"


def _is_finished(message: Message) -> bool:
    return bool(message.id and message.string and all(message.string)) and not message.fuzzy
