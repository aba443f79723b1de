"""Decides which of a grid's symbols are mines: by its numbers if it has any, and else by their looks."""

from itertools import combinations, permutations

from minemates_shared.engine.cells import table
from minemates_shared.engine.layout import Layout, count_around
from minemates_shared.errors import FormatError
from minemates_shared.formats.boards.grids.splitting import Sheet, Unsplit
from minemates_shared.formats.boards.grids.surroundings import Stated
from minemates_shared.formats.boards.grids.symbols import BLANK, START, Look, is_number, look_of
from minemates_shared.formats.decoding import quoted
from minemates_shared.settings.board import MapBoard
from minemates_shared.words import nphrase, phrase

_MOST_CANDIDATES = 6
_MOST_MINE_LIKE_FIRST = (Look.MINE, Look.FLAG, Look.FILLED, Look.OTHER, Look.HOLLOW, Look.SAFE)
_IS_ZERO = table(lambda number: number == 0)
_POSITION = phrase(
    "This grid is a game in progress: its covered cells don't say where the mines are, so it can't be played."
)


class Contradiction(FormatError):
    """The text is surely a grid, and disagrees with itself or leaves mines out."""


class OneSymbol(FormatError):
    """The rows may be nothing but their mines, with the spaces between them left out."""


def board_of(sheet: Sheet, stated: Stated) -> MapBoard:
    others = [symbol for symbol in sheet.symbols if not is_number(symbol)]
    has_start = START in others and sheet.count(START) == 1 and len(sheet.symbols) > 2
    symbols = [symbol for symbol in sheet.symbols if not (has_start and symbol == START)]
    _refuse_stray_blanks(sheet)
    if yes := _yes_among(symbols):
        layout = _layout(sheet, {yes})
    elif any(is_number(symbol) and symbol != "0" for symbol in symbols):
        layout = _by_numbers(sheet, [symbol for symbol in symbols if not is_number(symbol)])
    else:
        layout = _layout(sheet, _by_looks(sheet, symbols, stated.mines))
    start = sheet.first(START) if has_start else sheet.unspoiled
    return MapBoard.of(layout, None if start is None or layout.is_mine(start) else start)


def _yes_among(symbols: list[str]) -> str:
    """The mine, in a grid of two symbols that mean yes and no."""
    for no, yes in permutations(symbols, 2) if len(symbols) == 2 else ():
        if (no, yes) in (("n", "y"), ("f", "t")) or (yes == "1" and look_of(no) is Look.SAFE):
            return yes
    return ""


def _refuse_stray_blanks(sheet: Sheet) -> None:
    """Where safe cells have a symbol, a blank is a cell that was left out."""
    if BLANK in sheet.symbols and any(symbol and look_of(symbol) is Look.SAFE for symbol in sheet.symbols):
        problem = phrase("this cell is empty, and other safe cells are not.")
        raise Unsplit(sheet.fault(sheet.first(BLANK), problem))


def _by_numbers(sheet: Sheet, others: list[str]) -> Layout:
    candidates = [symbol for symbol in others if symbol != BLANK]
    if len(candidates) > _MOST_CANDIDATES:
        raise FormatError(phrase("These lines have too many different symbols to be a board."))
    choices = [set(some) for count in range(len(candidates)) for some in combinations(candidates, count + 1)]
    fitting = [mines for mines in choices if _wrong_number(sheet, _layout(sheet, mines)) is None]
    looks = {symbol: look_of(symbol) for symbol in candidates}
    drawn = {symbol for symbol in candidates if looks[symbol] is Look.MINE}
    if not fitting:
        raise _disagreement(sheet, drawn, looks)
    # A symbol that touches no number is left open by them.
    settled = set.intersection(*fitting)
    for symbol in sorted(set.union(*fitting) - settled):
        if looks[symbol] is Look.MINE:
            settled.add(symbol)
        elif looks[symbol] is not Look.SAFE:
            raise _ambiguous(sheet, symbol)
    if settled not in fitting:
        raise _ambiguous(sheet, min(set.union(*fitting)))
    layout = _layout(sheet, settled)
    if not settled & drawn and _may_hide_mines(sheet, layout, settled, looks):
        raise Contradiction(_POSITION)
    if any(looks[symbol] is Look.HIDDEN for symbol in looks.keys() - settled):
        raise Contradiction(_POSITION)
    return layout


def _may_hide_mines(sheet: Sheet, layout: Layout, mines: set[str], looks: dict[str, Look]) -> bool:
    """With no mine drawn as one, each other cell must be a plain 0, and each mine must touch a safe cell."""
    grid, rest = sheet.grid, looks.keys() - mines
    if any(looks[symbol] in (Look.FILLED, Look.MINE) for symbol in rest) and Look.FLAG in looks.values():
        return True
    if int.from_bytes(_mask(sheet, rest)) & ~int.from_bytes(layout.numbers.translate(_IS_ZERO)):
        return True
    safe = _mask(sheet, set(sheet.symbols) - mines)
    beside_safe = count_around(grid, safe).to_bytes(grid.size, "little")
    unseen = int.from_bytes(beside_safe.translate(_IS_ZERO))
    return bool(
        unseen & int.from_bytes(_mask(sheet, {mine for mine in mines if looks[mine] is not Look.FLAG}))
    )


def _disagreement(sheet: Sheet, drawn: set[str], looks: dict[str, Look]) -> FormatError:
    if not looks:
        return Contradiction(phrase("This grid has numbers but no mines."))
    if not drawn:
        return Contradiction(_POSITION)
    layout = _layout(sheet, drawn)
    cell = _wrong_number(sheet, layout) or 0
    problem = nphrase(
        "this cell shows {shown}, but touches {count} mine.",
        "this cell shows {shown}, but touches {count} mines.",
        layout.numbers[cell],
        shown=sheet.symbols[sheet.cells[cell]] or "0",
    )
    return Contradiction(sheet.fault(cell, problem))


def _wrong_number(sheet: Sheet, layout: Layout) -> int | None:
    """The first cell whose number is not that of the layout. Among numbers, a blank is a 0."""
    numbers = {at: int(symbol or 0) for at, symbol in enumerate(sheet.symbols) if is_number(symbol or "0")}
    shown = int.from_bytes(sheet.cells.translate(table(lambda code: numbers.get(code, 0))))
    compared = int.from_bytes(sheet.cells.translate(table(lambda code: 255 * (code in numbers))))
    wrong = (shown ^ int.from_bytes(layout.numbers)) & compared
    return sheet.grid.size - (wrong.bit_length() + 7) // 8 if wrong else None


def _by_looks(sheet: Sheet, symbols: list[str], stated_mines: int | None) -> set[str]:
    looks = {symbol: look_of(symbol) for symbol in symbols}
    if len(symbols) == 1:
        raise OneSymbol(phrase("This grid has only one symbol, so it doesn't say where the mines are."))
    drawn = {symbol for symbol in symbols if looks[symbol] is Look.MINE}
    rest = sorted(set(symbols) - drawn, key=lambda symbol: (sheet.count(symbol), symbol))
    if drawn and len(rest) == 1 and looks[rest[0]] is not Look.FLAG:
        return drawn
    if hidden := [symbol for symbol in symbols if looks[symbol] is Look.HIDDEN]:
        raise _ambiguous(sheet, hidden[0])
    if len(symbols) > 2:
        raise _ambiguous(sheet, rest[0] if rest else symbols[0])
    first, second = sorted(symbols, key=lambda symbol: _MOST_MINE_LIKE_FIRST.index(looks[symbol]))
    counted = [symbol for symbol in symbols if sheet.count(symbol) == stated_mines]
    if len(counted) == 1 and counted != [BLANK]:
        return set(counted)
    # Looks alone are weak evidence, so the mines must also be the fewer.
    if (
        not drawn
        and looks[first] != looks[second]
        and first != START
        and sheet.count(first) < sheet.count(second)
    ):
        return {first}
    raise FormatError(
        phrase(
            "This grid doesn't say whether {first} or {second} is the mine. "
            'Use * for a mine, or put the count above the grid, as in "Mines: 10".',
            first=quoted(first),
            second=quoted(second or " "),
        )
    )


def _ambiguous(sheet: Sheet, symbol: str) -> FormatError:
    problem = phrase(
        "{symbol} could be a mine or a safe cell. Use * for a mine and . for a safe cell.",
        symbol=quoted(symbol or " "),
    )
    return FormatError(sheet.fault(sheet.first(symbol), problem))


def _mask(sheet: Sheet, symbols: set[str]) -> bytes:
    chosen = {sheet.symbols.index(symbol) for symbol in symbols}
    return sheet.cells.translate(table(chosen.__contains__))


def _layout(sheet: Sheet, mines: set[str]) -> Layout:
    return Layout.from_mask(sheet.grid, _mask(sheet, mines))
