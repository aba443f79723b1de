import pytest

from minemates_shared.engine.board import Board
from minemates_shared.engine.spec import LEVELS, BoardSpec, Difficulty, Protection
from minemates_shared.errors import InvalidSettings, NoBoardFound
from minemates_shared.generator.generation import Recipe, generate
from minemates_shared.generator.ordinary import cleared_by_opening
from minemates_shared.generator.randomness import seed_from_text
from minemates_shared.solver.reachable import reachable
from tests.boards import layout_of
from tests.shared.generator.test_no_guess import oracle_accepts
from tests.shared.grading import numbers_needed

every_difficulty = pytest.mark.parametrize("difficulty", Difficulty, ids=lambda grade: grade.name.lower())
NUMBERS = {Difficulty.EASY: 1, Difficulty.MEDIUM: 2, Difficulty.HARD: 3}


def board(width, height, mines, difficulty, start, **options):
    spec = BoardSpec(width, height, mines, difficulty=difficulty)
    return generate(Recipe(spec, seed_from_text(f"graded {start}"), start), **options)


def assert_graded(layout, mines, start, difficulty):
    assert (layout.mine_count, layout.numbers[start]) == (mines, 0)
    assert not cleared_by_opening(layout, start)
    assert numbers_needed(layout, start) == NUMBERS[difficulty]
    played = Board(layout.grid, layout)
    played.reveal(start)
    assert all(reachable(layout, played.cells))


@pytest.mark.parametrize(
    ("rows", "numbers"),
    [
        ("..... ..... ..*.. ..... .....", 1),
        ("... ... *.*", 2),  # 1 2 1
        ("..... ..... ..*.. ..*..", 1),
        ("...* ....", None),  # a coin flip
    ],
)
def test_the_judge_on_boards_that_can_be_checked_by_eye(rows, numbers):
    assert numbers_needed(layout_of(rows), 0) == numbers


@every_difficulty
@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_each_level_from_corners_edges_and_the_middle(level, difficulty):
    width, size = level.width, level.width * level.height
    for start in (0, width - 1, size - width, size - 1, *range(3, size, size // 11)):
        layout = board(width, level.height, level.mines, difficulty, start)
        assert_graded(layout, level.mines, start, difficulty)
        assert oracle_accepts(layout, start)


@every_difficulty
@pytest.mark.parametrize(
    ("width", "height", "mines", "start"),
    [(6, 6, 7, 0), (30, 16, 140, 255), (5, 150, 130, 377), (130, 45, 1200, 5849), (120, 110, 12, 6660)],
)
def test_custom_sizes_from_dense_to_nearly_empty(width, height, mines, start, difficulty):
    assert_graded(board(width, height, mines, difficulty, start), mines, start, difficulty)


@pytest.mark.parametrize(
    ("size", "difficulty", "advice"),
    [
        ((30, 16, 400), Difficulty.EASY, "Try fewer mines"),
        ((30, 16, 400), Difficulty.HARD, "Try fewer mines"),
        ((4, 3, 1), Difficulty.HARD, "Try more mines, a larger board or a lower difficulty"),
        ((300, 300, 1), Difficulty.MEDIUM, "Try more mines, a larger board or a lower difficulty"),
    ],
)
def test_hopeless_settings_say_what_to_try_instead(size, difficulty, advice):
    with pytest.raises(NoBoardFound, match=advice):
        board(*size, difficulty, 0)


def test_progress_only_rises():
    heard = []
    board(100, 100, 2000, Difficulty.HARD, 0, progress=heard.append)
    assert heard == sorted(heard)
    assert 0.9 < heard[-1] <= 1


def test_a_difficulty_implies_no_guess_and_an_opening():
    assert BoardSpec(9, 9, 10, difficulty=Difficulty.EASY).no_guess
    with pytest.raises(InvalidSettings, match="starts with an opening"):
        BoardSpec(9, 9, 10, protection=Protection.SAFE, difficulty=Difficulty.EASY)


@pytest.mark.parametrize("difficulty", [0, 4, "hard"])
def test_an_unknown_difficulty_is_refused(difficulty):
    with pytest.raises(InvalidSettings, match="difficulty must be"):
        BoardSpec(9, 9, 10, difficulty=difficulty)
