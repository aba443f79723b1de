"""What one cell's symbol suggests, before any number is counted."""

import re
import unicodedata
from enum import Enum, auto

BLANK = ""
START = "s"


class Look(Enum):
    MINE = auto()
    FLAG = auto()
    FILLED = auto()  # a mine beside something emptier, and a covered cell beside a mine
    OTHER = auto()
    HOLLOW = auto()  # safe beside most things, but a mine beside a dot
    SAFE = auto()
    HIDDEN = auto()  # says that the cell isn't known


_CHARACTERS = {
    Look.MINE: "*xbm@9×✕✖✗✘❌¤☼✱✲✳✴✶✷✸✹✺∗⁎※雷",
    Look.FLAG: "fp旗",
    Look.FILLED: "#█▓▒h",
    Look.HOLLOW: "oes◯□口░",
    Look.SAFE: ".0-_·•∙⋅・。‧˙–—−~空",
    Look.HIDDEN: "?",
}
# The words of a Unicode name, of a chat's name for an emoji, or of a cell that is spelled out.
_WORDS = {
    Look.MINE: "mine mines bomb boom collision explosion skull firecracker asterisk x true -1",
    Look.FLAG: "flag",
    Look.HIDDEN: "question hidden covered unknown",
    Look.SAFE: "safe empty blank false dot",
    Look.FILLED: "black red",
    Look.HOLLOW: "white green blue",
}
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
SPELLED_OUT = "mine|bomb|safe|empty|true|false"


def symbol_of(written: str) -> str:
    """One spelling for each symbol. A number from 0 to 8 becomes its digit, however it was drawn."""
    if len(written) == 1:
        number = unicodedata.numeric(written, -1)
        return str(int(number)) if number in range(9) else written.lower()
    name = written.lower()
    if ":" not in name:
        return name.removesuffix(".0")
    name = name.split(":")[1]
    last = re.split("[_-]", name)[-1]
    if last in _NUMBER_WORDS:
        return str(_NUMBER_WORDS.index(last))
    digit = re.fullmatch("[a-z_]*([0-8])_?", name)
    return digit[1] if digit and name != "o2" else f":{name}:"


def is_number(symbol: str) -> bool:
    return len(symbol) == 1 and symbol in "012345678"


def look_of(symbol: str) -> Look:
    if symbol == BLANK:
        return Look.SAFE
    if len(symbol) == 1:
        if look := next((look for look, known in _CHARACTERS.items() if symbol in known), None):
            return look
        symbol = "" if symbol.isalnum() else unicodedata.name(symbol, "").lower()
    words = set(re.split("[ _:]", symbol))
    return next((look for look, known in _WORDS.items() if words & set(known.split())), Look.OTHER)
