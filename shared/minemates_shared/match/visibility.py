"""Who may see what. Every snapshot and delta is made from what these functions give."""

from typing import NamedTuple

from minemates_shared.engine.board import Board
from minemates_shared.fields import Fields
from minemates_shared.match.state import Fate, Match, Phase
from minemates_shared.settings.mode import Mode


class Sight(NamedTuple):
    board: Board | None
    owner: int | None = None  # whose board it is, in a race
    mines: bool = False


class Status(Fields, frozen=True):
    phase: Phase
    clock_ms: int  # negative during the countdown
    running: bool
    paused: bool
    lives: int | None
    assisted: bool
    deadline_ms: int | None


class Standing(Fields, frozen=True):
    """All that anyone is told of a player while the match runs."""

    name: str
    colour: int
    bot: str
    fate: Fate
    percent: int  # in a race
    opened: int  # in co-op
    hits: int
    frozen_until: int
    time_ms: int


def sight_of(match: Match, player: int | None, watching: int | None) -> Sight:
    """The one filter. `player` is None for a spectator; `watching` is whose board the viewer asked for."""
    over, rules = match.phase is Phase.OVER, match.header.rules
    if rules.mode is not Mode.RACE:
        return Sight(match.board, mines=over)
    if match.phase is Phase.COUNTDOWN or not match.players:
        return Sight(None)
    finished = player is None or match.players[player].fate is Fate.CLEARED
    owner = player
    if over or (finished and rules.watch_boards):
        owner = watching if watching is not None else player or 0
    return Sight(None) if owner is None else Sight(match.players[owner].board, owner, mines=over)


def cells_in(match: Match, sight: Sight) -> bytes | None:
    if sight.board is None:
        return None
    if not sight.mines:
        return bytes(sight.board.cells)
    fatal = (player.fatal for player in match.players if player.board is sight.board)
    return sight.board.uncovered(next((cell for cell in fatal if cell is not None), None))


def standing_of(match: Match, number: int) -> Standing:
    player, who = match.players[number], match.header.players[number]
    # A rival's exact count of cells would give away the size of each opening.
    percent, opened = (player.percent, 0) if match.header.rules.mode is Mode.RACE else (0, player.opened)
    return Standing(
        who.name,
        who.colour,
        who.bot,
        player.fate,
        percent,
        opened,
        player.hits,
        player.frozen_until,
        player.time_ms,
    )


def status_of(
    match: Match, clock_ms: int | None = None, *, running: bool = False, paused: bool = False
) -> Status:
    reading = match.ms if clock_ms is None else clock_ms
    return Status(match.phase, reading, running, paused, match.lives, match.assisted, match.deadline)
