import ms_toollib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import COVERED, is_open
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.spec import BoardSpec
from minemates_shared.errors import MinematesError
from minemates_shared.generator.generation import Recipe, generate
from minemates_shared.generator.randomness import seed_from_text
from minemates_shared.solver.analysis import analyse
from tests.shared.solver.positions import arrangements, covered_in, position_of, scattered, small_positions


@settings(max_examples=400)
@given(small_positions())
def test_it_equals_brute_force(position):
    grid, cells, total = position
    fitting = arrangements(grid, cells, total)
    truth = {cell: sum(cell in mines for mines in fitting) / len(fitting) for cell in covered_in(cells)}
    analysis = analyse(grid, cells, total)
    assert analysis.exact
    assert {cell: analysis.probability(cell) for cell in truth} == pytest.approx(truth)
    assert analysis.safe == {cell for cell, chance in truth.items() if chance == 0}
    assert analysis.mines == {cell for cell, chance in truth.items() if chance == 1}


@settings(max_examples=300)
@given(small_positions(), st.integers(0, 29), st.integers(0, 4), st.integers(-1, 1))
def test_it_refuses_exactly_the_positions_that_nothing_fits(position, cell, number, more):
    grid, cells, total = position
    cells = bytearray(cells)
    cells[cell % grid.size] = number
    if arrangements(grid, cells, total + more):
        assert analyse(grid, cells, total + more).exact
    else:
        with pytest.raises(MinematesError, match="No arrangement"):
            analyse(grid, cells, total + more)


def test_the_total_decides_what_the_numbers_cannot():
    grid, cells = position_of("#1#1###")
    assert analyse(grid, cells, 1).safe == {0, 4, 5, 6}
    assert analyse(grid, cells, 4).safe == {2}
    assert analyse(grid, cells, 2).safe == set()


def test_it_equals_ms_toollib_on_expert_positions():
    compared = 0
    for seed in range(25):
        layout = generate(Recipe(BoardSpec(30, 16, 99), seed_from_text(str(seed)), 93))
        board = Board(layout.grid, layout)
        board.reveal(93)
        while not board.cleared:
            analysis, covered = analyse(board.grid, board.cells, 99), covered_in(board.cells)
            assert analysis.exact
            if not analysis.safe:
                shown = [code if is_open(code) else 10 for code in board.cells]
                rows, _ = ms_toollib.cal_probability_onboard(
                    [shown[at : at + 30] for at in range(0, 480, 30)], 99
                )
                theirs = [rows[cell // 30][cell % 30] for cell in covered]
                assert [analysis.probability(cell) for cell in covered] == pytest.approx(theirs, abs=1e-6)
                compared += 1
            for cell in analysis.safe or [next(cell for cell in covered if not layout.is_mine(cell))]:
                assert not board.reveal(cell).exploded
    assert compared > 50


@pytest.mark.parametrize(("side", "share_open"), [(40, 0.4), (300, 0.3), (300, 0.8)])
def test_a_tangled_position_is_approximate_but_never_wrong(side, share_open):
    layout, cells = scattered(Grid(side, side), 0.2, share_open)
    near = layout.grid.cell(side - 10, 10)
    analysis = analyse(layout.grid, cells, layout.mine_count, near)
    assert not analysis.exact
    assert not any(map(layout.is_mine, analysis.safe))
    assert all(map(layout.is_mine, analysis.mines))
    assert any(abs(x - side + 10) + abs(y - 10) < 10 for x, y in map(layout.grid.xy, analysis.safe))
    doubtful = [cell for cell, chance in analysis.probabilities.items() if 0 < chance < 1]
    expected = sum(map(analysis.probability, doubtful))
    assert expected == pytest.approx(sum(map(layout.is_mine, doubtful)), rel=0.15)


def test_a_huge_board_with_a_short_frontier_is_still_exact():
    grid = Grid(1000, 1000)
    cells = bytearray([COVERED]) * grid.size
    cells[0] = 1
    analysis = analyse(grid, cells, 200_000)
    assert analysis.exact
    assert analysis.probability(1) == pytest.approx(1 / 3)
    assert analysis.elsewhere == pytest.approx(199_999 / 999_996)
