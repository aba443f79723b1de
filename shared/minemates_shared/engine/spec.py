"""What kind of board to make, and the limits on that."""

from dataclasses import dataclass
from enum import IntEnum

from minemates_shared.engine.grid import MAX_SIDE, Grid
from minemates_shared.errors import InvalidSettings
from minemates_shared.words import Phrase, phrase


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

    @property
    def label(self) -> str:
        return str(_DIFFICULTY_TITLES[self])


_DIFFICULTY_TITLES = {
    Difficulty.EASY: phrase("Easy"),
    Difficulty.MEDIUM: phrase("Medium"),
    Difficulty.HARD: phrase("Hard"),
}


@dataclass(frozen=True, slots=True)
class Level:
    name: str  # as it is stored and typed, in any language
    width: int
    height: int
    mines: int

    @property
    def label(self) -> str:
        """The name to show. A player's own level keeps the name that they gave it."""
        return str(LEVEL_TITLES.get(self, self.name))


BEGINNER = Level("Beginner", 9, 9, 10)
INTERMEDIATE = Level("Intermediate", 16, 16, 40)
EXPERT = Level("Expert", 30, 16, 99)
LEVELS = (BEGINNER, INTERMEDIATE, EXPERT)
# For a team's evening. They are only sizes to choose: a board of one is a custom board like any other.
LARGE = Level("Large", 60, 40, 430)
HUGE = Level("Huge", 100, 100, 1800)
LONG_LEVELS = (LARGE, HUGE)
LEVEL_TITLES: dict[Level, Phrase] = {
    BEGINNER: phrase("Beginner"),
    INTERMEDIATE: phrase("Intermediate"),
    EXPERT: phrase("Expert"),
    LARGE: phrase("Large"),
    HUGE: phrase("Huge"),
}


def level_of(grid: Grid, mines: int) -> Level | None:
    """None for a custom size."""
    for level in LEVELS:
        if (level.width, level.height, level.mines) == (grid.width, grid.height, mines):
            return level
    return None


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InvalidSettings(
            phrase(
                "Width and height must each be 1 to {most}, not {width}×{height}.",
                most=MAX_SIDE,
                width=width,
                height=height,
            )
        )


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
    difficulty: Difficulty | None = None  # implies no_guess

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        if self.difficulty is not None:
            if self.difficulty not in tuple(Difficulty):
                raise InvalidSettings(phrase("The difficulty must be easy, medium or hard."))
            object.__setattr__(self, "difficulty", Difficulty(self.difficulty))
            object.__setattr__(self, "no_guess", True)
        if self.no_guess and self.protection is not Protection.OPENING:
            raise InvalidSettings(phrase("A no-guess board always starts with an opening."))
        most = most_mines(self.width, self.height, self.protection)
        if most < 1:
            raise InvalidSettings(
                phrase(
                    "A {width}×{height} board has no room for a mine beside the first click. Make it larger.",
                    width=self.width,
                    height=self.height,
                )
            )
        if not 1 <= self.mines <= most:
            raise InvalidSettings(
                phrase(
                    "A {width}×{height} board takes 1 to {most:,} mines, not {mines:,}.",
                    width=self.width,
                    height=self.height,
                    most=most,
                    mines=self.mines,
                )
            )

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)
