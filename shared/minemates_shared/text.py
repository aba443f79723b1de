"""Keeps players' text as text, wherever it is shown."""

import unicodedata

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these two.
_UNPRINTABLE = frozenset(("Cc", "Cf", "Cs"))


def printable(text: str) -> str:
    """One line, without control characters, direction overrides or lone surrogates."""
    kept = (
        char
        for char in text
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in _UNPRINTABLE
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split())).strip(_JOINERS + " ")


def counted(amount: int, one: str, many: str = "") -> str:
    """`1 life`, `3 lives`, `2,000 mines`."""
    return f"{amount:,} {one if amount == 1 else many or one + 's'}"
