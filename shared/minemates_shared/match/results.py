"""How a match went."""

from minemates_shared.engine.board import Board
from minemates_shared.engine.statistics import clicks_left
from minemates_shared.fields import Fields
from minemates_shared.match.state import Ending, Fate, Match, Timeline
from minemates_shared.settings.mode import Mode


class Score(Fields, frozen=True):
    player: int
    cleared: bool
    time_ms: int
    opened: int  # in a race, with the common opening; in co-op, this player's share
    bbbv_done: int  # in co-op, the team's 3BV in proportion to that share
    clicks: int
    hits: int
    timeline: Timeline

    @property
    def bbbv_per_second(self) -> float:
        return 1000 * self.bbbv_done / self.time_ms if self.time_ms else 0.0

    @property
    def efficiency(self) -> float:
        return self.bbbv_done / self.clicks if self.clicks else 0.0


class Results(Fields, frozen=True):
    ending: Ending
    time_ms: int
    bbbv: int
    code: str
    winner: int | None  # who scores in the series
    scores: tuple[Score, ...]  # best first
    timeline: Timeline  # the team's, in co-op


def results_of(match: Match) -> Results:
    """Of a match that isn't over, the results as they would be if the host ended it now."""
    layout = match.board.layout
    bbbv = 0 if layout is None else clicks_left(layout)
    ending = Ending.ENDED if match.ending is None else match.ending
    racing = match.header.rules.mode is Mode.RACE
    scores = _race_scores(match, bbbv) if racing else _coop_scores(match, bbbv)
    winner = _winner(match, scores, ending) if racing else None
    return Results(ending, match.ms, bbbv, match.header.code, winner, tuple(scores), match.timeline)


def _bbbv_done(board: Board, bbbv: int) -> int:
    if board.layout is None or board.cleared:
        return bbbv
    return max(0, bbbv - clicks_left(board.layout, board.cells))


def _race_scores(match: Match, bbbv: int) -> list[Score]:
    scores = []
    for number, player in enumerate(match.players):
        time_ms = match.ms if player.fate is Fate.PLAYING else player.time_ms
        cleared, done = player.fate is Fate.CLEARED, _bbbv_done(player.board, bbbv)
        scores.append(
            Score(number, cleared, time_ms, player.opened, done, player.clicks, player.hits, player.timeline)
        )
    return sorted(scores, key=_rank)


def _coop_scores(match: Match, bbbv: int) -> list[Score]:
    cleared, team_done = match.ending is Ending.CLEARED, _bbbv_done(match.board, bbbv)
    total = sum(player.opened for player in match.players) or 1
    scores = []
    for number, player in enumerate(match.players):
        done = round(team_done * player.opened / total)
        scores.append(
            Score(number, cleared, match.ms, player.opened, done, player.clicks, player.hits, player.timeline)
        )
    return sorted(scores, key=lambda score: -score.opened)


def _rank(score: Score) -> tuple[int, int]:
    return (0, score.time_ms) if score.cleared else (1, -score.opened)


def _winner(match: Match, scores: list[Score], ending: Ending) -> int | None:
    """Without clearing the board, a racer wins only by getting further than a rival, and staying."""
    if not scores:
        return None
    first, *rivals = scores
    outlasted = rivals and ending is not Ending.ENDED and match.players[first.player].fate is not Fate.LEFT
    tied = rivals and _rank(first) == _rank(rivals[0])
    return first.player if (first.cleared or outlasted) and not tied else None
