"""What the command line says of a board or a game: JSON for scripts, and text that is itself a map."""

from minemates_shared.engine.layout import Layout
from minemates_shared.engine.statistics import measure
from minemates_shared.formats.boards.text_map import write_map
from minemates_shared.formats.games.transcript import seconds_text
from minemates_shared.match.record import MOVES, Record
from minemates_shared.match.replaying import new_match, replay
from minemates_shared.match.state import Ending, Fate, Match
from minemates_shared.settings.board import MapBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.prepared_board import PreparedBoard
from minemates_shared.text import counted

Json = dict[str, object]


def board_facts(deal: PreparedBoard) -> Json:
    grid, statistics = deal.layout.grid, measure(deal.layout)
    return {
        "code": deal.code or None,
        "width": grid.width,
        "height": grid.height,
        "mines": [grid.xy(mine) for mine in deal.layout.mines()],
        "start": None if deal.start is None else grid.xy(deal.start),
        "bbbv": statistics.bbbv,
        "openings": statistics.openings,
        "islands": statistics.islands,
    }


def board_text(deal: PreparedBoard, name: str = "") -> str:
    layout, statistics = deal.layout, measure(deal.layout)
    notes = [
        f"{layout.grid.width}x{layout.grid.height}, {counted(layout.mine_count, 'mine')}, "
        f"3BV {statistics.bbbv}, "
        f"{counted(statistics.openings, 'opening')}, {counted(statistics.islands, 'island')}"
    ]
    if deal.start is not None:
        notes.append("Start: {},{}".format(*layout.grid.xy(deal.start)))
    if deal.code:
        notes.append(f"Code: {deal.code}")
    start = None if deal.start is None or layout.is_mine(deal.start) else deal.start
    return _comments(notes) + write_map(MapBoard.of(layout, start, name))


def game_report(record: Record) -> tuple[Json, str]:
    header, grid = record.header, record.header.board.grid
    match = new_match(header)
    moves = []
    for entry, change in replay(match, record):
        if entry.op in MOVES:
            x, y = grid.xy(entry.cell)
            op, opened = entry.op.name.lower(), change.outcome.opened
            moves.append({"ms": entry.ms, "player": entry.player, "op": op, "x": x, "y": y, "opened": opened})
    names, result = [player.name for player in header.players], _result(match)
    deal = PreparedBoard(match.board.layout or Layout.from_mines(grid, ()), header.start, header.code)
    facts = board_facts(deal) | {"mode": header.rules.mode.name.lower(), "players": names}
    facts |= {"result": result, "time_ms": match.ms, "moves": moves}
    summary = [
        f"{header.rules.mode.label}: {', '.join(names)}",
        f"{result.capitalize()} after {seconds_text(match.ms)} s and {counted(len(moves), 'move')}",
    ]
    if match.board.layout is None:
        facts |= {"bbbv": 0, "openings": 0}
        return facts, _comments([*summary, f"{header.board.level}. The first click will lay the mines."])
    return facts, _comments(summary) + board_text(deal, header.board.name)


def _result(match: Match) -> str:
    """A race is won once somebody has cleared the board."""
    if match.header.rules.mode is Mode.RACE:
        if any(player.fate is Fate.CLEARED for player in match.players):
            return "won"
        return "unfinished" if match.ending in (None, Ending.ENDED) else "lost"
    return (
        "won" if match.ending is Ending.CLEARED else "lost" if match.ending is Ending.LOST else "unfinished"
    )


def _comments(notes: list[str]) -> str:
    return "".join(f"# {note}\n" for note in notes)
