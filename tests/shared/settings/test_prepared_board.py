import pytest

from minemates_shared.engine.board import Board
from minemates_shared.engine.spec import BoardSpec, Difficulty
from minemates_shared.engine.statistics import measure
from minemates_shared.errors import NoBoardFound
from minemates_shared.generator import worth_racing
from minemates_shared.generator.board_code import read_code, write_code
from minemates_shared.generator.generation import Recipe, generate, start_for
from minemates_shared.generator.randomness import seed_from_text
from minemates_shared.settings.prepared_board import BoardRequest, is_quick, prepare


def recipe_of(spec, number=0):
    seed = seed_from_text(f"race {number}")
    return Recipe(spec, seed, start_for(spec.grid, seed))


def opened(layout, start):
    return Board(layout.grid, layout).reveal(start).opened


@pytest.fixture
def drawn(monkeypatch):
    """The opening of each board that was generated."""
    openings = []

    def noting(recipe, progress):
        layout = generate(recipe, progress)
        openings.append(opened(layout, recipe.start))
        return layout

    monkeypatch.setattr(worth_racing, "generate", noting)
    return openings


@pytest.mark.parametrize(("size", "least"), [((9, 9, 10), 10), ((16, 16, 40), 30), ((30, 16, 99), 100)])
@pytest.mark.parametrize(
    ("no_guess", "difficulty", "amount"),
    [(False, None, 30), (True, None, 30), (True, Difficulty.EASY, 10), (True, Difficulty.HARD, 2)],
)
def test_a_race_has_a_small_opening_enough_clicks_and_a_code(size, least, no_guess, difficulty, amount):
    spec = BoardSpec(*size, no_guess, difficulty=difficulty)
    for number in range(amount):
        board = prepare(BoardRequest(recipe_of(spec, number), worth_racing=True))
        assert 4 * opened(board.layout, board.start) <= board.layout.safe_count
        assert measure(board.layout).bbbv >= least
        recipe = read_code(board.code)
        assert (recipe.spec, recipe.start, generate(recipe)) == (spec, board.start, board.layout)


def test_any_other_board_is_the_recipes_own():
    recipe = recipe_of(BoardSpec(9, 9, 3))
    board = prepare(BoardRequest(recipe))
    assert (board.layout, board.start, board.code) == (generate(recipe), recipe.start, write_code(recipe))


def test_when_no_board_is_good_enough_the_best_is_kept(drawn):
    board = prepare(BoardRequest(recipe_of(BoardSpec(20, 20, 10)), worth_racing=True))
    assert len(drawn) == 100
    assert opened(board.layout, board.start) == min(drawn) < max(drawn)


def test_a_huge_board_is_drawn_once(drawn):
    prepare(BoardRequest(recipe_of(BoardSpec(150, 150, 500)), worth_racing=True))
    assert len(drawn) == 1


def test_a_later_draw_that_fails_leaves_the_board_so_far(monkeypatch):
    first = recipe_of(BoardSpec(20, 20, 10))

    def only_the_first(recipe, progress):
        if recipe != first:
            raise NoBoardFound
        return generate(recipe)

    monkeypatch.setattr(worth_racing, "generate", only_the_first)
    assert prepare(BoardRequest(first, worth_racing=True)).code == write_code(first)


def test_what_may_take_many_draws_is_not_quick():
    assert is_quick(BoardRequest(recipe_of(BoardSpec(9, 9, 10, True)), worth_racing=True))
    assert is_quick(BoardRequest(recipe_of(BoardSpec(50, 50, 250))))
    assert not is_quick(BoardRequest(recipe_of(BoardSpec(50, 50, 250)), worth_racing=True))
    assert not is_quick(BoardRequest(recipe_of(BoardSpec(9, 9, 10, difficulty=Difficulty.HARD))))
