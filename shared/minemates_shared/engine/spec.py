"""What kind of board to make, and the limits on that."""

from dataclasses import dataclass
from enum import IntEnum

from minemates_shared.engine.grid import MAX_SIDE, Grid
from minemates_shared.errors import InvalidSettings


class Protection(IntEnum):
    """What the first click is promised."""

    OPENING = 0
    SAFE = 1
    NONE = 2


class Difficulty(IntEnum):
    """How many numbers a no-guess board makes a player take together, at its hardest step."""

    EASY = 1
    MEDIUM = 2
    HARD = 3


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    width: int
    height: int
    mines: int


BEGINNER = Level("Beginner", 9, 9, 10)
INTERMEDIATE = Level("Intermediate", 16, 16, 40)
EXPERT = Level("Expert", 30, 16, 99)
LEVELS = (BEGINNER, INTERMEDIATE, EXPERT)


def level_of(grid: Grid, mines: int) -> Level | None:
    """None for a custom size."""
    for level in LEVELS:
        if (level.width, level.height, level.mines) == (grid.width, grid.height, mines):
            return level
    return None


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InvalidSettings(f"Width and height must each be 1 to {MAX_SIDE}, not {width}×{height}.")


def most_mines(width: int, height: int, protection: Protection) -> int:
    free = min(width, 3) * min(height, 3) if protection is Protection.OPENING else 1
    return width * height - free


@dataclass(frozen=True, slots=True)
class BoardSpec:
    """Raises InvalidSettings, with the allowed range, for a board that can't exist."""

    width: int
    height: int
    mines: int
    no_guess: bool = False
    protection: Protection = Protection.OPENING

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        if self.no_guess and self.protection is not Protection.OPENING:
            raise InvalidSettings("A no-guess board always starts with an opening.")
        most = most_mines(self.width, self.height, self.protection)
        board = f"A {self.width}×{self.height} board"
        if most < 1:
            raise InvalidSettings(f"{board} has no room for a mine beside the first click. Make it larger.")
        if not 1 <= self.mines <= most:
            raise InvalidSettings(f"{board} takes 1 to {most:,} mines, not {self.mines:,}.")

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)
