from collections import deque

import ms_toollib
import pytest

from minemates_shared.engine.cells import MINE
from minemates_shared.engine.spec import BoardSpec
from minemates_shared.errors import NoBoardFound
from minemates_shared.generator.generation import Recipe, generate
from minemates_shared.generator.ordinary import cleared_by_opening
from minemates_shared.generator.randomness import seed_from_text
from tests.boards import layout_of


def board(width, height, mines, start, seed=0, **options):
    spec = BoardSpec(width, height, mines, no_guess=True)
    return generate(Recipe(spec, seed_from_text(str(seed)), start), **options)


def needs_no_guess(layout, start):
    """Plays from the open numbers alone, by counting, and shares nothing with the generator's rules."""
    grid = layout.grid
    shown, flagged, waiting = {}, set(), deque()

    def learn(safe, mines):
        for cell in safe:
            assert not layout.is_mine(cell)
            shown[cell] = layout.numbers[cell]
        flagged.update(mines)
        waiting.extend(
            near for cell in safe | mines for near in (cell, *grid.neighbours(cell)) if near in shown
        )

    def clue(cell):
        around = set(grid.neighbours(cell))
        return {near for near in around - flagged if near not in shown}, shown[cell] - len(around & flagged)

    learn({start}, set())
    while waiting:
        covered, needed = clue(waiting.popleft())
        if needed in (0, len(covered)):
            learn(*((set(), covered) if needed else (covered, set())))
            continue
        for partner in {near for cell in covered for near in grid.neighbours(cell) if near in shown}:
            others, other_needed = clue(partner)
            if covered != others and needed - other_needed == len(covered - others):
                learn(others - covered, covered - others)
                break
            if covered != others and other_needed - needed == len(others - covered):
                learn(covered - others, others - covered)
                break
    return len(shown) == layout.safe_count


def oracle_accepts(layout, start):
    width = layout.grid.width
    numbers = [-1 if number == MINE else number for number in layout.numbers]
    rows = [numbers[first : first + width] for first in range(0, len(numbers), width)]
    return ms_toollib.is_solvable(rows, *divmod(start, width))


@pytest.mark.parametrize("judge", [needs_no_guess, oracle_accepts])
def test_the_judges_reject_a_coin_flip(judge):
    assert not judge(layout_of("...... ...... ...... ...*.. ....*. .....*"), 0)
    assert judge(layout_of("...... ...... ...... ...... ..*... ......"), 0)


def test_ms_toollib_solves_a_thousand_expert_boards_from_every_start():
    starts = [seed % 480 for seed in range(1000)]
    assert sum(oracle_accepts(board(30, 16, 99, at, seed), at) for seed, at in enumerate(starts)) == 1000


@pytest.mark.parametrize(
    ("width", "height", "mines"),
    [(8, 8, 1), (8, 8, 13), (9, 9, 10), (30, 16, 170), (8, 300, 495), (130, 90, 2413), (64, 64, 1300)],
)
def test_a_board_needs_no_guess_from_a_corner_an_edge_or_the_middle(width, height, mines):
    size = width * height
    for start in (0, width - 1, size - width, size - 1, width // 2, (size + width) // 2):
        layout = board(width, height, mines, start)
        assert layout.mine_count == mines
        assert layout.numbers[start] == 0
        assert not cleared_by_opening(layout, start)
        assert needs_no_guess(layout, start)


def test_a_nearly_empty_board_is_not_cleared_by_its_opening():
    layout = board(200, 200, 2, 0)
    assert not cleared_by_opening(layout, 0)
    assert needs_no_guess(layout, 0)


@pytest.mark.parametrize(("width", "height", "mines", "amount"), [(30, 16, 99, 400), (100, 100, 3000, 8)])
def test_mines_do_not_pile_up_far_from_the_start(width, height, mines, amount):
    fifths = [0] * 5
    for seed in range(amount):
        for cell in board(width, height, mines, 0, seed).mines():
            fifths[cell % width * 5 // width] += 1
    assert fifths == pytest.approx([mines * amount / 5] * 5, rel=0.06)


def test_progress_only_rises():
    heard = []
    board(200, 200, 8250, 0, progress=heard.append)
    assert heard == sorted(heard)
    assert heard[0] == 0
    assert 0.9 < heard[-1] <= 1


@pytest.mark.parametrize(("width", "height", "mines"), [(9, 9, 60), (30, 16, 400), (200, 200, 39_000)])
def test_hopeless_settings_say_what_to_try_instead(width, height, mines):
    with pytest.raises(NoBoardFound, match="fewer mines, or an ordinary board"):
        board(width, height, mines, 0)
