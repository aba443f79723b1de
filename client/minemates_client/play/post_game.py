"""What comes of a finished match's record: its place in the history, and a second look at a loss."""

from dataclasses import dataclass

from minemates_client.presentation import wording
from minemates_client.replay.ghost import Ghost
from minemates_client.replay.playback import position_before_loss
from minemates_client.store.history import History
from minemates_shared.errors import MinematesError
from minemates_shared.formats.games.mines_file import read_record
from minemates_shared.match.record import Record
from minemates_shared.match.results import Results
from minemates_shared.match.state import Ending
from minemates_shared.protocol.to_client import RecordFile
from minemates_shared.settings.mode import Mode
from minemates_shared.solver.hints import Review, review_loss


@dataclass(frozen=True, slots=True)
class PostGame:
    record: Record
    personal_best: bool
    review: Review | None
    trouble: str  # with the history file


def debrief(file: RecordFile, results: Results, history: History, ghost: Ghost | None) -> PostGame:
    """It can take seconds on a large board."""
    record, best, trouble = read_record(file.data), False, ""
    header = record.header
    if file.you is not None and header.mines is not None:
        try:
            best = history.add(record, file.you, results, ghost)
            trouble = history.take_notice()
        except MinematesError as error:
            trouble = str(error)
    out = header.rules.mode is Mode.RACE and header.rules.sudden_death and file.you is not None
    position = position_before_loss(record, file.you) if out or results.ending is Ending.LOST else None
    review = (
        review_loss(header.board.grid, position[0], header.board.mines, position[1]) if position else None
    )
    return PostGame(record, best, review, trouble)


def verdict(review: Review) -> str:
    risk = wording.odds(review.risk, review.exact)
    if review.safe_move is not None:
        fatal = "was certain to be a mine" if review.risk == 1 else f"had a risk of {risk}"
        return f"A safe move existed: it is ticked on the board. The cell that exploded {fatal}."
    forced = (
        "The guess was forced: no cell was sure to be safe."
        if review.exact
        else "No safe move was found nearby."
    )
    best = wording.odds(review.best_risk, review.exact)
    if review.risk == 1:
        return f"{forced} But that one was certain to be a mine; the safest cell’s risk was {best}."
    return f"{forced} Its risk was {risk}" + (
        ", as low as any." if best == risk else f"; the safest cell’s was {best}."
    )
