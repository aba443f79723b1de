"""Text as people save it: any of the usual encodings, and any line ends."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from minemates_shared.errors import FormatError
from minemates_shared.words import Phrase, phrase

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE = 4096
_BINARY = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_INVISIBLE = "\ufeff\u200b\x1a"
# Western text has accents inside words, and hardly ever three in a row.
_CHINESE = re.compile(rb"[\x81-\xfe]{3}|(?<![A-Za-z])[\xa1-\xfe]{2}(?![a-z])")
_NOT_BLANK = re.compile(r"\S[^\n]*")
_LONGEST_QUOTE = 30


class Line(NamedTuple):
    number: int
    text: str

    def about(self, problem: Phrase, column: int | None = None) -> Phrase:
        if column is None:
            return phrase("Line {line}: {problem}", line=self.number, problem=problem)
        return phrase(
            "Line {line}, column {column}: {problem}", line=self.number, column=column, problem=problem
        )

    def fault(self, problem: Phrase, column: int | None = None) -> FormatError:
        return FormatError(self.about(problem, column))


def decode_text(data: bytes) -> str:
    """Never fails: bytes that mean nothing are replaced. Every line end becomes a line feed."""
    text = _decode(data)
    for invisible in _INVISIBLE:
        text = text.replace(invisible, "")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0")


def is_binary(text: str) -> bool:
    return _BINARY.search(text, 0, _SAMPLE) is not None


def lines_of(text: str) -> Iterator[Line]:
    """The lines that aren't blank, numbered from 1, with their indentation."""
    number, counted_to = 1, 0
    for found in _NOT_BLANK.finditer(text):
        number += text.count("\n", counted_to, found.start())
        counted_to = found.end()
        yield Line(number, text[text.rfind("\n", 0, found.start()) + 1 : found.end()].rstrip())


def quoted(text: str) -> str:
    """A piece of a file, short and safe enough for a message."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:_LONGEST_QUOTE])
    return f'"{shown}..."' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:_SAMPLE].rstrip(b"\0") + b"\0"
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if len(data) % 2 == 0 and b"\0" in data and 4 * max(even, odd) > len(sample):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    if _CHINESE.search(data):
        with suppress(UnicodeDecodeError):
            return data.decode("gb18030")
    return data.decode("cp1252", "replace")
