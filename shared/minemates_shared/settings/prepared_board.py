"""From a host's choice of board to the mines of one match."""

from dataclasses import dataclass, replace

from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import level_of
from minemates_shared.errors import InvalidSettings
from minemates_shared.generator import generation
from minemates_shared.generator.board_code import read_code, write_code
from minemates_shared.generator.generation import Progress, Recipe, generate, start_for
from minemates_shared.generator.ordinary import cleared_by_opening
from minemates_shared.generator.randomness import seed_from_text
from minemates_shared.generator.worth_racing import draw_for_race
from minemates_shared.settings.board import BoardInfo, CodedBoard, Guessing, MapBoard, RandomBoard
from minemates_shared.solver.map_survey import survey
from minemates_shared.words import phrase


@dataclass(frozen=True, slots=True)
class PreparedBoard:
    layout: Layout
    start: int | None
    code: str = ""  # a map has none

    @classmethod
    def of(cls, recipe: Recipe, layout: Layout) -> "PreparedBoard":
        return cls(layout, recipe.start, write_code(recipe))

    def cleared_by_start(self) -> bool:
        return self.start is not None and cleared_by_opening(self.layout, self.start)


@dataclass(frozen=True, slots=True)
class BoardRequest:
    recipe: Recipe
    worth_racing: bool = False  # another seed may replace the recipe's, so this is only for a secret board


def prepare(request: BoardRequest, progress: Progress = lambda fraction: None) -> PreparedBoard:
    """Raises NoBoardFound as `generate` does. The result's code is that of the seed that was chosen."""
    if request.worth_racing:
        return PreparedBoard.of(*draw_for_race(request.recipe, progress))
    return PreparedBoard.of(request.recipe, generate(request.recipe, progress))


def is_quick(request: BoardRequest) -> bool:
    """Whether `prepare` may run on an event loop."""
    spec = request.recipe.spec
    # A level needs few draws to be worth racing. A custom size or a difficulty may use its whole allowance.
    plain_level = spec.difficulty is None and level_of(spec.grid, spec.mines) is not None
    return generation.is_quick(spec) and (plain_level or not request.worth_racing)


def recipe_for(source: RandomBoard | CodedBoard, board: BoardInfo, secret: bytes) -> Recipe:
    """The recipe of a board whose start is fixed before the match. `secret` stands in for a typed seed."""
    if isinstance(source, CodedBoard):
        return read_code(source.code)
    seed = seed_from_text(source.seed) if source.seed.strip() else secret
    return Recipe(board.spec(), seed, start_for(board.grid, seed))


def for_race(board: PreparedBoard) -> PreparedBoard:
    """The same mines, with a start that is safe and leaves something to race for. Slow without one."""
    layout, start = board.layout, board.start
    if start is None or layout.is_mine(start):
        start = survey(layout, None).start
    if start is None or cleared_by_opening(layout, start):
        raise InvalidSettings(
            phrase("The opening would clear this board, so it can't be raced. Try more mines.")
        )
    return replace(board, start=start)


def guessing_on(board: MapBoard) -> Guessing:
    """Takes up to about half a second."""
    needs_guess = survey(board.layout(), board.start).needs_guess
    if needs_guess is None:
        return Guessing.UNKNOWN
    if needs_guess:
        return Guessing.NEEDED
    return Guessing.FIRST_CLICK if board.start is None else Guessing.NOT_NEEDED
