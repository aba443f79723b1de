"""Keeps a translation's `.po` file in step with the template, and says what a translator has left to do."""

import io
import re
from collections.abc import Iterator

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from tools.page_words import key_of

# Or a lone brace, which `str.format` would refuse.
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")


def read(text: str) -> Catalog:
    return read_po(io.StringIO(text))


def in_step(text: str, template: Catalog) -> str:
    """With an empty entry for each new text, and none for a text that has gone. The header stays as it is."""
    old = read(text)
    new = Catalog(locale=old.locale)
    for wanted in filter(key_of, template):
        message = old.get(wanted.id, wanted.context)
        if message is None or message.pluralizable != wanted.pluralizable:
            blank = ("",) * old.num_plurals if wanted.pluralizable else ""
            message = Message(wanted.id, blank, context=wanted.context)
        elif message.id != wanted.id:  # only its plural changed
            message.id = wanted.id
            message.flags.add("fuzzy")
        message.auto_comments = wanted.auto_comments
        new[message.id] = message
    file = io.BytesIO()
    write_po(file, new, width=0, omit_header=True)
    header = text.partition("\n\n")[0].rstrip()
    return f"{header}\n\n{file.getvalue().decode().rstrip()}\n"


def faults(text: str, template: Catalog) -> Iterator[str]:
    """Each begins with its line's number."""
    translation = read(text)
    for message in filter(key_of, template):
        if translation.get(message.id, message.context) is None:
            yield f"1: {message.id!r} has no entry. Run `python -m tools.catalogue` to add an empty one."
    for message in filter(key_of, translation):
        if advice := _advice(message, template):
            yield f"{message.lineno}: {message.id!r} {advice}"


def _advice(message: Message, template: Catalog) -> str:
    wanted = template.get(message.id, message.context)
    if wanted is None or wanted.id != message.id:
        return "is stale. Run `python -m tools.catalogue`."
    translated = forms(message.string or "")
    if not all(translated):
        return "is not translated. Fill in its msgstr."
    if message.fuzzy:
        return "is fuzzy. Check its msgstr, and take `fuzzy` off the line above."
    needed = _placeholders(forms(message.id)[-1])
    found = [_placeholders(form) for form in translated]
    # A form for one count alone, such as "a mine", may leave the number out.
    optional = {each for each in needed if each.startswith("{count")} if len(found) > 1 else set()
    if any(not needed - optional <= each <= needed for each in found):
        return f"must have exactly these placeholders in its msgstr: {' '.join(sorted(needed)) or 'none'}"
    return ""


def forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text))
