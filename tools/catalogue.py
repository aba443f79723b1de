"""`python -m tools.catalogue` refreshes the template of words for players, and compiles each translation."""

import io
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tools.page_words import key_of, page_words

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "shared" / "minemates_shared" / "locale"
TEMPLATE = LOCALE / "minemates.pot"
SOURCES = [ROOT / part / f"minemates_{part}" for part in ("shared", "server", "client")]

_READERS = [("**.py", "python"), ("**.js", "javascript")]
_KEYWORDS = {"_": (1,), "phrase": (1,), "ngettext": (1, 2), "nphrase": (1, 2), "pgettext": ((1, "c"), 2)}
# Babel's own header has the time in it.
_HEADER = r"""# Made from the source by `python -m tools.catalogue`.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"

"""


def extract(folders: list[Path] = SOURCES) -> Catalog:
    catalogue = Catalog()
    for folder in folders:
        for _, _, message, comments, context in extract_from_dir(
            folder, _READERS, keywords=_KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
        ):
            catalogue.add(message, auto_comments=comments, context=context)
    return catalogue


def template_text(catalogue: Catalog) -> str:
    """Sorted, unwrapped and without places in the source, so that only a change of words changes it."""
    ordered = Catalog()
    for message in sorted(catalogue, key=lambda message: (_forms(message.id), message.context or "")):
        if message.id:
            ordered.add(message.id, auto_comments=sorted(message.auto_comments), context=message.context)
    file = io.BytesIO()
    write_po(file, ordered, width=0, omit_header=True)
    return _HEADER + file.getvalue().decode().rstrip() + "\n"


def main() -> None:
    TEMPLATE.write_text(template_text(extract()), encoding="utf-8", newline="\n")
    compile_translations(LOCALE)


def compile_translations(locale: Path) -> None:
    """For the window, and for the page."""
    paths = list(locale.glob("*/LC_MESSAGES/*.po"))
    keys = _keys_for_the_page() if paths else set()
    for path in paths:
        with path.open("rb") as source, path.with_suffix(".mo").open("wb") as compiled:
            translation = read_po(source)
            translation.creation_date = datetime(2000, 1, 1, tzinfo=UTC)  # or each run would differ
            write_mo(compiled, translation)
        words = page_words(translation, keys)
        (path.parents[1] / "page.json").write_text(words, encoding="utf-8", newline="\n")


def _keys_for_the_page() -> set[str]:
    """Its own, which are in the server's folder, and those of any notice. No notice is about a file."""
    shared, server = SOURCES[:2]
    everything, files, own = (set(map(key_of, extract([f]))) for f in (shared, shared / "formats", server))
    return (everything - files) | own


def _forms(key: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (key,) if isinstance(key, str) else tuple(key)


if __name__ == "__main__":
    main()
