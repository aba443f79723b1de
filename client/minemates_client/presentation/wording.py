"""Figures and settings in the words that the window shows."""

from datetime import datetime

from minemates_shared.settings.board import BoardInfo, Origin
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import UNLIMITED_LIVES, Rules
from minemates_shared.text import counted

_KNOWN = {
    Origin.SEED: "from a typed seed",
    Origin.CODE: "from a board code",
    Origin.MAP: "a map",
    Origin.RETRY: "a retry",
}


def clock(ms: int, decimals: int = 1) -> str:
    """`1:02.4`, or past an hour `1:01:02.4`."""
    seconds, thousandths = divmod(max(ms, 0), 1000)
    hours, minutes = divmod(seconds // 60, 60)
    whole = f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
    return f"{whole}.{thousandths:03}"[: len(whole) + 1 + decimals] if decimals else whole


def seconds_left(ms: int) -> str:
    return f"{-(-ms // 1000)} s"


def odds(chance: float, exact: bool = True) -> str:
    """Never rounds a risk to 0% or 100%."""
    percent = round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
    return f"{percent}%" if exact else f"about {percent}%"


def day(date: int) -> str:
    try:
        moment = datetime.fromtimestamp(date)
    except (OverflowError, OSError, ValueError):
        return ""
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def dotted(*parts: object) -> str:
    """Joins the parts that aren't empty or false."""
    return " · ".join(str(part) for part in parts if part)


def board_title(board: BoardInfo) -> str:
    return dotted(board.label, board.no_guess and "no-guess")


def known_board(board: BoardInfo) -> str:
    return f"known board: {_KNOWN[board.origin]}" if board.origin in _KNOWN else ""


def rules_summary(rules: Rules) -> str:
    if rules.mode is not Mode.RACE:
        return "Unlimited lives" if rules.lives == UNLIMITED_LIVES else counted(rules.lives, "life", "lives")
    return dotted(
        "A mine puts you out" if rules.sudden_death else "A mine freezes you",
        f"{rules.grace_s} s to finish after the first",
        rules.watch_boards and "spectators and finishers can watch boards",
    )
