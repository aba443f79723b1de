"""The public engine and solver, as docs/api.md describes them. Every other module here is internal."""

from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import COVERED, EXPLODED, FLAG, QUESTION, is_flag, is_open
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.engine.spec import BoardSpec, Difficulty, Protection
from minemates_shared.engine.statistics import measure
from minemates_shared.errors import MinematesError, NoBoardFound
from minemates_shared.generator.board_code import read_code, write_code
from minemates_shared.generator.generation import Recipe, generate, start_for
from minemates_shared.generator.randomness import seed_from_text
from minemates_shared.solver.analysis import analyse
from minemates_shared.solver.hints import hint

__all__ = [
    "COVERED",
    "EXPLODED",
    "FLAG",
    "QUESTION",
    "Board",
    "BoardSpec",
    "Difficulty",
    "Grid",
    "Layout",
    "MinematesError",
    "NoBoardFound",
    "Protection",
    "Recipe",
    "analyse",
    "generate",
    "hint",
    "is_flag",
    "is_open",
    "measure",
    "read_code",
    "seed_from_text",
    "start_for",
    "write_code",
]
