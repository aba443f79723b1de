"""A seed or a code gives the same board for good."""

import hashlib

import pytest

from minemates_shared.api import BoardSpec, Protection, generate, read_code, write_code
from minemates_shared.settings.board import RandomBoard, describe
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.prepared_board import recipe_for
from tests.surface.samples import V2, json_of

BOARDS = json_of("boards.json") + json_of("boards.json", V2)


def _name(board):
    return "-".join(map(str, [*board["spec"], board.get("difficulty")]))


def assert_is(board, recipe):
    *sizes, protection = board["spec"]
    spec = BoardSpec(*sizes, Protection(protection), board.get("difficulty"))
    assert (recipe.spec, recipe.start) == (spec, board["start"])
    layout = generate(recipe)
    text = "".join(".*"[layout.is_mine(cell)] for cell in range(layout.grid.size))
    if "rows" in board:
        assert text == "".join(board["rows"])
    else:
        assert hashlib.sha256(text.encode()).hexdigest() == board["sha256"]


@pytest.mark.parametrize("board", BOARDS, ids=_name)
def test_a_code(board):
    recipe = read_code(board["code"])
    assert_is(board, recipe)
    assert write_code(recipe) == board["code"]


@pytest.mark.parametrize("board", [board for board in BOARDS if "seed" in board], ids=_name)
def test_a_typed_seed(board):
    source = RandomBoard(*board["spec"][:4], seed=board["seed"], difficulty=board.get("difficulty"))
    assert_is(board, recipe_for(source, describe(source, Mode.SOLO), secret=b""))
