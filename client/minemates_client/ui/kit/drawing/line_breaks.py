"""Where a line may end: at a space, and between the characters of a script that is written without spaces."""

from unicodedata import category, east_asian_width

_NEVER_FIRST = frozenset("，。、；：！？．…‥—·・ー～％々ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.;:!?%")


def line_end(text: str, fitting: int) -> int:
    """The last break within the first `fitting` characters. A word that is longer than the line is cut."""
    return next((at for at in range(fitting, 0, -1) if _may_break(text[at - 1], text[at])), fitting)


def _may_break(before: str, after: str) -> bool:
    if after == " ":
        return True
    if not any(east_asian_width(char) in "WF" for char in (before, after)):
        return False
    closes = after in _NEVER_FIRST or category(after) in ("Pe", "Pf", "Mn", "Me")
    return not closes and category(before) not in ("Ps", "Pi")
