"""Reads the community's RAWVF replays, by pressing their buttons on the gestures that the mouse uses."""

import calendar
import re
from collections.abc import Iterator
from itertools import islice

from minemates_shared.engine.cells import EXPLODED, is_open, table
from minemates_shared.engine.grid import MAX_SIDE, Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.errors import FormatError
from minemates_shared.formats.decoding import Line, lines_of, quoted
from minemates_shared.formats.games.recorded_mouse import RecordedMouse
from minemates_shared.formats.games.transcript import Transcript, milliseconds
from minemates_shared.formats.rows import read_rows
from minemates_shared.gestures import Habits
from minemates_shared.match.record import Op, Record
from minemates_shared.settings.board import MapBoard
from minemates_shared.words import nphrase, phrase

SQUARE_SIZE = 16

_SIGNS = re.compile(r"^[^\S\n]*(rawvf_version|width|height|board)[^\S\n]*:", re.I | re.M)
_LONGEST_HEADER = 2**16
_TIME = r"-?[0-9]{1,9}(?:[.,][0-9]{1,9})?"
_MOUSE = re.compile(
    rf"({_TIME})\s+([lrm][cr]|sc|mv)\s*(?:-?[0-9]+\s+-?[0-9]+\s*)?"
    r"\(\s*(-?[0-9]{1,10})\s+(-?[0-9]{1,10})\s*\)(?:\s*\([lrms\s]*\))?"
)
_OTHER_EVENT = re.compile(rf"(?:{_TIME}\s+)?([a-z][a-z0-9_]+)(?:\s[-0-9lrm()\s]*)?")
_OPENED = re.compile(r"number[0-8]\s+([0-9]{1,9})\s+([0-9]{1,9})")
_ENDINGS = frozenset(("won", "boom", "lost", "blast", "defeat"))
_SKIPPED = re.compile(
    "number[0-8]|closed|flag|pressed|questionmark|pressedqm|reset|start|nonstandard|sx|sy|"
    + "|".join(_ENDINGS)
)
_VARIANTS = ("Lives", "Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")
_OFF = ("", "off", "0", "no", "false", "none")
_ISO_DATE = re.compile(
    r"([12][0-9]{3})-(0[1-9]|1[0-2])-([0-3][0-9])[t ]([0-9]{2}):([0-9]{2}):([0-9]{2})", re.I
)
_ARBITER_DATE = re.compile(
    r"([0-3]?[0-9])\.(0?[1-9]|1[0-2])\.([12][0-9]{3})[. ]([0-9]{1,2}):([0-9]{1,2}):([0-9]{1,2})"
)
_IS_MINE = table(lambda char: char == ord("*"))
_SHOWN = table(lambda code: 255 if is_open(code) or code == EXPLODED else 0)

_Headings = dict[str, Line]


def is_rawvf(text: str) -> bool:
    found = {key.lower() for key in _SIGNS.findall(text, 0, _LONGEST_HEADER)}
    return "rawvf_version" in found or ("board" in found and len(found) > 1)


def read_rawvf(text: str) -> tuple[Record, bool]:
    """The file's first game, and whether more follow it."""
    lines = lines_of(text)
    headings = _read_header(lines)
    _refuse_variants(headings)
    grid = Grid(_number(headings, "Width", 1, MAX_SIDE), _number(headings, "Height", 1, MAX_SIDE))
    mines = _number(headings, "Mines", 0, grid.size - 1) if "mines" in headings else None
    layout = _read_board(lines, grid, mines)
    game = Transcript(
        MapBoard.of(layout), player=_text(headings, "player"), date=_date(_text(headings, "timestamp"))
    )
    if _text(headings, "mode").lower().startswith("cheat"):
        game.add(Op.ASSIST)
    mouse = _mouse_for(game, headings)
    ended = clicked = False
    preopened: list[int] = []
    for line in lines:
        content = line.text.strip().lower()
        key, colon, _ = content.partition(":")
        if event := _MOUSE.fullmatch(content):
            if event[2] == "mv":
                continue
            ms, cell = milliseconds(event[1]), mouse.cell_at(int(event[3]), int(event[4]))
            # Some programs list the cells of the first click before the click itself.
            if not clicked and not (ms <= 0 and cell in preopened):
                mouse.open_at_the_start(preopened)
            clicked = True
            mouse.play(ms, event[2], cell)
        elif not clicked and (event := _OPENED.fullmatch(content)):
            preopened.append(_opened_cell(event, layout, line))
        elif re.fullmatch(_TIME, content) and not clicked:
            continue  # the time of the cells that start open
        elif colon:
            key = key.strip()
            if key in ("description", "rawvf_version", "width") or (key == "board" and ended):
                return game.record(), True
            if key == "board":
                _move_mines(game, _read_board(lines, grid, layout.mine_count), line)
        elif (event := _OTHER_EVENT.fullmatch(content)) and event[1] == "mt":
            mouse.toggle_marks()
        elif event and _SKIPPED.fullmatch(event[1]):
            ended = ended or event[1] in _ENDINGS
        else:
            raise line.fault(
                phrase(
                    "{text} is not a RAWVF event. The file may be cut short or damaged.", text=quoted(content)
                )
            )
    return game.record(), False


def _mouse_for(game: Transcript, headings: _Headings) -> RecordedMouse:
    marks = _is_on(headings, "marks") or _is_on(headings, "questionmarks")
    habits = Habits(marks, click_chords=_is_on(headings, "superclick"), double_click_chords=False)
    edge = _number(headings, "SquareSize", 1, 1000) if _text(headings, "squaresize") else SQUARE_SIZE
    return RecordedMouse(game, habits, edge)


def _opened_cell(event: re.Match[str], layout: Layout, line: Line) -> int:
    grid, x, y = layout.grid, int(event[1]) - 1, int(event[2]) - 1
    if not grid.contains(x, y) or layout.is_mine(grid.cell(x, y)):
        raise line.fault(phrase("this cell starts open, but it is not a safe cell of the board."))
    return grid.cell(x, y)


def _read_header(lines: Iterator[Line]) -> _Headings:
    headings: _Headings = {}
    for line in islice(lines, _LONGEST_HEADER):
        written, _, value = line.text.partition(":")
        key = written.strip().lower()
        if key == "board":
            return headings
        headings[key] = Line(line.number, value.strip())
    raise FormatError(phrase('This RAWVF replay has no "Board:" line. The file may be cut short.'))


def _text(headings: _Headings, key: str) -> str:
    return headings[key].text if key in headings else ""


def _is_on(headings: _Headings, key: str) -> bool:
    return _text(headings, key).lower() not in _OFF


def _number(headings: _Headings, name: str, least: int, most: int) -> int:
    line = headings.get(name.lower())
    if line is None:
        raise FormatError(phrase('This RAWVF replay has no "{key}:" line.', key=name))
    if not re.fullmatch("[0-9]{1,9}", line.text) or not least <= int(line.text) <= most:
        raise line.fault(
            phrase(
                "{key} must be {least} to {most:,}, not {text}.",
                key=name,
                least=least,
                most=most,
                text=quoted(line.text),
            )
        )
    return int(line.text)


def _refuse_variants(headings: _Headings) -> None:
    for name in _VARIANTS:
        key = name.lower()
        if _is_on(headings, key) and (key, headings[key].text) != ("lives", "1"):
            raise headings[key].fault(
                phrase("this game uses the {rule} rule, which Minemates can't replay.", rule=name)
            )
    if _text(headings, "level").lower() == "marathon":
        raise headings["level"].fault(phrase("this is a Marathon game, which Minemates can't replay."))


def _date(timestamp: str) -> int:
    if found := _ISO_DATE.match(timestamp):
        return max(0, calendar.timegm(tuple(map(int, found.groups()))))
    if found := _ARBITER_DATE.match(timestamp):
        day, month, year, *clock = map(int, found.groups())
        return max(0, calendar.timegm((year, month, day, *clock)))
    # Seconds, milliseconds and microseconds since 1970 all begin with the seconds.
    return int(timestamp[:10]) if re.fullmatch("[0-9]{9,10}|[0-9]{13}|[0-9]{16}", timestamp) else 0


def _read_board(lines: Iterator[Line], grid: Grid, mines: int | None) -> Layout:
    advice = nphrase(
        "The board has {count:,} row of * for a mine and 0 for a safe cell.",
        "The board has {count:,} rows of * for a mine and 0 for a safe cell.",
        grid.height,
    )
    found, cells = read_rows(islice(lines, grid.height), "*0", advice, grid.width)
    if found != grid:
        raise FormatError(
            phrase(
                "This RAWVF replay is cut short: its board has {found} of {height} rows.",
                found=found.height,
                height=grid.height,
            )
        )
    layout = Layout.from_mask(grid, cells.encode().translate(_IS_MINE))
    if mines is not None and layout.mine_count != mines:
        raise FormatError(
            nphrase(
                "The header says {count:,} mine, but the board has {found:,}.",
                "The header says {count:,} mines, but the board has {found:,}.",
                mines,
                found=layout.mine_count,
            )
        )
    return layout


def _move_mines(game: Transcript, layout: Layout, line: Line) -> None:
    """A record has one layout, which will do as long as no cell in sight changes."""
    board = game.board
    assert board.layout is not None
    changed = int.from_bytes(board.layout.numbers) ^ int.from_bytes(layout.numbers)
    if changed & int.from_bytes(board.cells.translate(_SHOWN)):
        raise line.fault(
            phrase("the mines move under open cells during this game, which Minemates can't replay.")
        )
    game.set_layout(layout)
