"""A game in progress as text that a person can read: a few headings, then one character a cell."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import EXPLODED, FLAG, MINE, QUESTION, is_flag, is_open, table
from minemates_shared.engine.grid import MAX_SIDE, Grid
from minemates_shared.engine.layout import Layout, count_around
from minemates_shared.errors import FormatError
from minemates_shared.formats.decoding import Line, quoted
from minemates_shared.formats.games.mines_file import NEWER
from minemates_shared.formats.games.transcript import Transcript, milliseconds, seconds_text
from minemates_shared.formats.rows import column_of, content_lines, read_rows
from minemates_shared.match.record import Op, Record
from minemates_shared.match.state import Match
from minemates_shared.settings.board import MapBoard
from minemates_shared.settings.rules import MAX_LIVES, UNLIMITED_LIVES
from minemates_shared.text import printable
from minemates_shared.words import nphrase, phrase

VERSION = 1

_SIGNATURE = re.compile(r"^\W{0,9}minemates game,? +(?:version +)?([0-9]{1,9})\W*?$", re.I | re.M | re.A)
_LEGEND = (
    "# 0-8 open    . covered    * covered mine    ! exploded mine",
    "# F flag on a mine    W flag on a safe cell    Q question mark on a mine    ? on a safe cell",
)
_SYMBOLS = "012345678.*!fwq?"
_ADVICE = phrase("Use 0 to 8 or one of . * ! F W Q ?")
_IS_MINE = table(lambda char: char in b"*!fq")
_IS_OPEN_ZERO = table(lambda char: char == ord("0"))
_MINE_MASK = table(lambda number: 255 if number == MINE else 0)
_OVER_SAFE = table(
    lambda code: ord(
        str(code) if is_open(code) else "W" if is_flag(code) else "?" if code == QUESTION else "."
    )
)
_OVER_MINE = table(
    lambda code: ord("!" if code == EXPLODED else "F" if is_flag(code) else "Q" if code == QUESTION else "*")
)
_NUMBER = "([0-9]{1,9})"
# Each heading's form, and an example of it.
_HEADINGS = {
    "size": (rf"{_NUMBER} *[x×] *{_NUMBER}", "Size: 30x16"),
    "mines": (_NUMBER, "Mines: 99"),
    "seconds": (r"([0-9]{1,9}(?:[.,][0-9]{1,9})?)", "Seconds: 12.5"),
    "first click": (rf"none|{_NUMBER}[\s,;\"]+{_NUMBER}", "First click: 4,7"),
    "lives left": (r"unlimited|([0-9]{1,2})", "Lives left: 2"),
}


def is_text_game(text: str) -> bool:
    return _SIGNATURE.search(_plain_spaces(text[:4096])) is not None


def write_game(match: Match, board: Board) -> str:
    assert board.layout is not None
    header, grid = match.header, board.grid
    first_click = "none" if header.start is None else "{},{}".format(*grid.xy(header.start))
    # A text game with no life left is lost, so one that waits for its host is written as carried on.
    lives = header.rules.lives if match.out_of_lives else match.lives
    lines = [
        f"Minemates game, version {VERSION}",
        f"Size: {grid.width}x{grid.height}",
        f"Mines: {header.board.mines}",
        f"Seconds: {seconds_text(match.ms)}",
        f"First click: {first_click}",
        f"Lives left: {'unlimited' if lives is None else lives}",
    ]
    if header.board.name:
        lines.append(f"Name: {printable(header.board.name)}")
    if len(header.players) == 1:
        lines.append(f"Player: {printable(header.players[0].name)}")
    mines = int.from_bytes(board.layout.numbers.translate(_MINE_MASK))
    over_mines = int.from_bytes(board.cells.translate(_OVER_MINE)) & mines
    over_safe = int.from_bytes(board.cells.translate(_OVER_SAFE)) & ~mines
    cells = (over_mines | over_safe).to_bytes(grid.size).decode()
    rows = (cells[first : first + grid.width] for first in range(0, grid.size, grid.width))
    return "\n".join([*lines, "", *_LEGEND, *rows, ""])


def read_game(text: str) -> Record:
    text = _plain_spaces(text)
    headings, rows = _split(text)
    width, height = map(int, _heading(headings, "size"))
    grid, cells = read_rows(rows, _SYMBOLS, _ADVICE, width)
    if (grid.width, grid.height) != (width, height) or not cells:
        raise headings["size"].fault(
            nphrase(
                "the size is {width}x{height}, but there is {count:,} row.",
                "the size is {width}x{height}, but there are {count:,} rows.",
                grid.height,
                width=width,
                height=height,
            )
        )
    layout = Layout.from_mask(grid, cells.encode().translate(_IS_MINE))
    if layout.mine_count != int(_heading(headings, "mines")[0]):
        raise headings["mines"].fault(
            nphrase("the rows hold {count:,} mine.", "the rows hold {count:,} mines.", layout.mine_count)
        )
    _check_numbers(layout, cells, rows)
    start = _first_click(headings, grid)
    left = _heading(headings, "lives left")[0] if "lives left" in headings else "1"
    exploded = cells.count("!")
    if left and not int(left) + exploded:
        raise headings["lives left"].fault(phrase("no life is left, but no mine has exploded."))
    # Each exploded mine is hit again when the position is rebuilt, and costs a life again.
    lives = min(int(left) + exploded, MAX_LIVES) if left and exploded < MAX_LIVES else UNLIMITED_LIVES
    name, player = (headings[key].text if key in headings else "" for key in ("name", "player"))
    game = Transcript(MapBoard.of(layout, None, name), player=player, lives=lives)
    if start is not None:
        game.set_start(start)
    _rebuild(game, cells, start, lives == exploded, milliseconds(_heading(headings, "seconds")[0]))
    return game.record()


def _plain_spaces(text: str) -> str:
    """Mail and web pages turn spaces into no-break ones."""
    return text.replace("\xa0", " ").replace("\u202f", " ")


def _split(text: str) -> tuple[dict[str, Line], list[Line]]:
    """Each heading's value, and the rows."""
    signature = _SIGNATURE.search(text, 0, 4096)
    if signature is None:
        raise FormatError(phrase("This is not a Minemates game in text."))
    if int(signature[1]) > VERSION:
        raise FormatError(NEWER)
    headings: dict[str, Line] = {}
    lines = content_lines("\n" * text.count("\n", 0, signature.end()) + text[signature.end() :])
    for line in lines:
        written, colon, value = line.text.partition(":")
        if not colon or "#" in written:
            return headings, list(islice(chain([line], lines), MAX_SIDE + 1))
        key = " ".join(written.strip(' \t,;"').lower().split())
        if key in headings:
            raise line.fault(phrase("{text} is there twice.", text=quoted(written.strip())))
        headings[key] = Line(line.number, value.strip().strip(' \t,;"'))
    return headings, []


def _heading(headings: dict[str, Line], key: str) -> tuple[str, ...]:
    form, example = _HEADINGS[key]
    if key not in headings:
        raise FormatError(phrase('The game lacks a line such as "{example}".', example=example))
    line = headings[key]
    found = re.fullmatch(form, line.text.partition("#")[0].strip(), re.I)
    if found is None:
        raise line.fault(
            phrase(
                '{text} can\'t be read. The line should be like "{example}".',
                text=quoted(line.text),
                example=example,
            )
        )
    return found.groups("")


def _first_click(headings: dict[str, Line], grid: Grid) -> int | None:
    x, y = _heading(headings, "first click")
    if x and not grid.contains(int(x), int(y)):
        raise headings["first click"].fault(
            phrase("the first click is off the board. Cells are counted from 0,0.")
        )
    return grid.cell(int(x), int(y)) if x else None


def _check_numbers(layout: Layout, cells: str, rows: list[Line]) -> None:
    for cell, (char, number) in enumerate(zip(cells, layout.numbers, strict=True)):
        if char.isdigit() and int(char) != number:
            x, y = layout.grid.xy(cell)
            problem = nphrase(
                "this cell shows {shown}, but touches {count:,} mine.",
                "this cell shows {shown}, but touches {count:,} mines.",
                number,
                shown=char,
            )
            raise rows[y].fault(problem, column_of(rows[y], x))


def _rebuild(game: Transcript, cells: str, start: int | None, lost: bool, ms: int) -> None:
    """Plays moves that lead to the position. The order of the real ones is not in the file."""
    board = game.board
    grid = board.grid

    def where(chars: str) -> Iterator[int]:
        return (found.start() for found in re.finditer(f"[{chars}]", cells))

    # A flag once stopped a flood at these cells, so one has to again.
    near_zero = count_around(grid, cells.encode().translate(_IS_OPEN_ZERO)).to_bytes(grid.size, "little")
    barriers = [cell for cell in where(".?") if near_zero[cell]]
    first = [start] if start is not None and cells[start].isdigit() else []
    explosions = [(Op.REVEAL, cell) for cell in where("!")]
    trial = board.copy()
    moves = [(Op.QUESTION, cell) for cell in where("q?")]
    moves += [(Op.FLAG, cell) for cell in chain(where("fw"), barriers)]
    for cell in chain(where("w"), barriers):
        trial.mark(cell, FLAG)
    targets = chain(first, where("0"), where("1-8"))
    reveals = [(Op.REVEAL, cell) for cell in targets if trial.reveal(cell).opened]
    if trial.cleared and lost and explosions:
        raise FormatError(phrase("This game is both cleared and out of lives."))
    # Whatever ends the game has to come last.
    moves += explosions + reveals if trial.cleared else reveals
    moves += [(Op.QUESTION if cells[cell] == "?" else Op.UNMARK, cell) for cell in barriers]
    moves += [] if trial.cleared else explosions
    for op, cell in moves[:-1]:
        game.add(op, cell)
    game.add(*(moves[-1] if moves else (Op.TICK, 0)), ms)
