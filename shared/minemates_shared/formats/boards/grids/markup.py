"""Takes off what chats, forums and programming languages put around a grid."""

import re
import unicodedata

from minemates_shared.engine.grid import MAX_SIDE
from minemates_shared.formats.decoding import Line

# Variation selectors, the keycap of 1️⃣, skin tones, and the marks that chats put between emoji.
_DECORATION = re.compile("[\ufe0e\ufe0f\u20e3\u200c-\u200f\u2060\U0001f3fb-\U0001f3ff]")
_FENCE = re.compile(r"(?:```|\[code\])(?:[a-z]{2,12}(?=\n))?(.*?)(?:```|\[/code\])", re.S)
_SPOILER = re.compile(
    r"\|\|([^|\n]{1,80})\|\||>!([^\n]{1,80}?)!<|\[spoiler\]([^\n]{1,80}?)\[/spoiler\]", re.I
)
_SPOILER_MARK = re.compile(r"\|\||>!|!<|\[/?spoiler\]", re.I)
_QUOTE_MARK = re.compile(r"^> ", re.M)
_ESCAPE = re.compile(r"\\(?=[*_#.|-])")
_LIST_OF_ROWS = re.compile(r"""(?:\w{1,40} ?= ?)?[\[{(]\s*+([\[{("'].*)[\]})];?""", re.S)
_LISTED_ROW = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_QUOTED_ROW = re.compile(r"""["']([^"'\n]*)["']""")
_ENCLOSED_ROW = re.compile(r""" *(?:\[([^\[\]]{2,})\]|"([^"]{2,})"|'([^']{2,})'),? *""")
_ENCLOSED_CELL = re.compile(r"\[([^\[\]]{1,3})\] ?")
_UPRIGHT = str.maketrans("│┃║¦、", "||||,")
_BOX_RULE = re.compile("[ |]*+[\u2500-\u257f][\u2500-\u257f |]*+")
_DASH_RULE = re.compile(r"(?=.*(?:--|==|__|:-|-\+))[-=_+|: ]+")
_SURE_ROW = re.compile(r"\||^(?=.*[.0])(?=.*\*)[0-8.* ]++$")
_DASH_CELL = re.compile("[-=_](?!1)")
_MOST_LINES = 3 * MAX_SIDE
_LONGEST_LINE = 8 * MAX_SIDE
UNSPOILED = "\ue000"  # stands before the one cell that a grid of spoilers leaves in sight


def bare_lines(text: str) -> list[Line]:
    """Every line, blank ones too, since spaces may be cells. Text past the limits has no lines."""
    if _is_too_long(text.split("\n")):
        # Only a list or the like, written on one line, can be this long.
        rows = _rows(text)
        text = "" if _is_too_long(rows) else "\n".join(rows)
    text = unicodedata.normalize("NFKC", _DECORATION.sub("", text)).replace(UNSPOILED, "")
    text = _inside_fence(_QUOTE_MARK.sub("", text))
    text = _without_spoilers(_ESCAPE.sub("", text).replace("`", "")).translate(_UPRIGHT)
    rows = _rows(text)
    if _is_too_long(rows):
        return []
    return _without_rules([Line(number, _unenclosed(row)) for number, row in enumerate(rows, 1)])


def _is_too_long(rows: list[str]) -> bool:
    return len(rows) > _MOST_LINES or max(map(len, rows)) > _LONGEST_LINE


def _inside_fence(text: str) -> str:
    """What is outside is kept only as empty lines, so that lines keep their numbers."""
    fences = [found for found in _FENCE.finditer(text) if found[1].strip()]
    if not fences:
        return text
    return "\n" * text.count("\n", 0, fences[0].start()) + "\n".join(found[1] for found in fences)


def _without_spoilers(text: str) -> str:
    if not _SPOILER.search(text):
        return _SPOILER_MARK.sub("", text) if text.strip().startswith(("||", ">!")) else text
    rows = text.split("\n")
    for at, row in enumerate(rows):
        if _SPOILER.search(row):
            parts = enumerate(_SPOILER.split(row))  # outside, then the pattern's three groups, and so on
            rows[at] = " ".join(
                part if place % 4 else _marked(part) for place, part in parts if part is not None
            )
    text = "\n".join(rows)
    return text if text.count(UNSPOILED) == 1 else text.replace(UNSPOILED, "")


def _marked(outside: str) -> str:
    return UNSPOILED + outside.strip() if outside.strip(" \t,;|") else ""


def _rows(text: str) -> list[str]:
    if listed := _LIST_OF_ROWS.fullmatch(text.strip()):
        pattern = _QUOTED_ROW if listed[1][0] in "\"'" else _LISTED_ROW
        rows: list[str] = pattern.findall(listed[1])
        if not pattern.sub("", listed[1]).strip(", \t\n") and any(len(row) > 1 for row in rows):
            return [row.replace("\n", " ") for row in rows]
    if "\n" not in text.strip():
        rows = re.split(r"\\n|[/|;,]", text.strip("\n"), maxsplit=_MOST_LINES)
        if len(rows[0]) > 1:
            return rows
    return text.split("\n")


def _unenclosed(row: str) -> str:
    if "][" in row.replace(" ", "") and not _ENCLOSED_CELL.sub("", row).strip():
        return "\t".join(_ENCLOSED_CELL.findall(row))
    found = _ENCLOSED_ROW.fullmatch(row)
    return found[found.lastindex or 0] if found else row


def _without_rules(lines: list[Line]) -> list[Line]:
    """A line of dashes is a table's rule, unless dashes are cells in the other lines."""
    lines = [line for line in lines if not _BOX_RULE.fullmatch(line.text)]
    rest = [line for line in lines if not _DASH_RULE.fullmatch(line.text)]
    # Dashes can't be the safe cells of rows that have a frame or another safe symbol, and no dash.
    rows = [line.text for line in rest if _SURE_ROW.search(line.text)]
    rules = [line.text for line in lines if _DASH_RULE.fullmatch(line.text)]
    if rows and len(rules) == 1 and len(rules[0]) == len(rows[0]) and "|" not in rows[0]:
        return lines  # it may be a mistyped row
    return rest if rows and not any(map(_DASH_CELL.search, rows)) else lines
