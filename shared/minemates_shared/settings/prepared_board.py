"""From a host's choice of board to the mines of one match."""

from dataclasses import dataclass, replace

from minemates_shared.engine.layout import Layout
from minemates_shared.errors import InvalidSettings
from minemates_shared.generator.board_code import read_code, write_code
from minemates_shared.generator.generation import Recipe, cleared_by_opening, start_for
from minemates_shared.generator.randomness import seed_from_text
from minemates_shared.settings.board import BoardInfo, CodedBoard, RandomBoard


@dataclass(frozen=True, slots=True)
class Deal:
    layout: Layout
    start: int | None
    code: str = ""  # a map has none

    @classmethod
    def of(cls, recipe: Recipe, layout: Layout) -> "Deal":
        return cls(layout, recipe.start, write_code(recipe))

    def cleared_by_start(self) -> bool:
        return self.start is not None and cleared_by_opening(self.layout, self.start)


def recipe_for(source: RandomBoard | CodedBoard, board: BoardInfo, secret: bytes) -> Recipe:
    """The recipe of a board whose start is fixed before the match. `secret` stands in for a typed seed."""
    if isinstance(source, CodedBoard):
        return read_code(source.code)
    seed = seed_from_text(source.seed) if source.seed.strip() else secret
    return Recipe(board.spec(), seed, start_for(board.grid, seed))


def for_race(deal: Deal) -> Deal:
    """The same mines, with a start that is safe and leaves something to race for."""
    layout, start = deal.layout, deal.start
    candidates = _starts(layout) if start is None or layout.is_mine(start) else [start]
    for candidate in candidates:
        if not cleared_by_opening(layout, candidate):
            return replace(deal, start=candidate)
    raise InvalidSettings("The opening would clear this board, so it can't be raced. Try more mines.")


def _starts(layout: Layout) -> list[int]:
    """A cell of each number, lowest first, from the middle of the board if there is one."""
    grid, numbers = layout.grid, layout.numbers
    middle = grid.cell(grid.width // 2, grid.height // 2)
    found = (max(numbers.find(number, middle), numbers.rfind(number, 0, middle)) for number in range(9))
    return [cell for cell in found if cell >= 0]
