import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.spec import LEVELS, BoardSpec, Protection, most_mines
from minemates_shared.errors import InvalidSettings
from minemates_shared.generator.generation import Recipe, generate, is_quick, start_for
from minemates_shared.generator.ordinary import cleared_by_opening
from minemates_shared.generator.randomness import seed_from_text

GOLDEN = seed_from_text("golden")


def boards(spec, start, amount):
    return [generate(Recipe(spec, seed_from_text(str(number)), start)) for number in range(amount)]


# Board codes rely on these. If one fails, the change belongs in a new generator version.
@pytest.mark.parametrize(
    ("spec", "start", "digest"),
    [
        (BoardSpec(9, 9, 10, no_guess=True), 40, "10616b76e152e163"),
        (BoardSpec(8, 8, 13, no_guess=True), 63, "df78aaa78eb918ae"),
        (BoardSpec(16, 16, 40, no_guess=True), 0, "255d8fa9c4b61d12"),
        (BoardSpec(30, 16, 99, no_guess=True), 95, "e3f41e5d44f0995b"),
        (BoardSpec(30, 16, 170, no_guess=True), 29, "2b991026cf755b82"),
        (BoardSpec(130, 70, 1876, no_guess=True), 5000, "9859444154bc4eda"),
        (BoardSpec(100, 100, 3200, no_guess=True), 9999, "8cf84fd5dcb33a38"),
        (BoardSpec(300, 300, 1, no_guess=True), 77, "5dd0d83bacc94e40"),
        (BoardSpec(9, 9, 10), 40, "7925a50772c4f365"),
        (BoardSpec(30, 16, 99), 95, "b24341180b12215b"),
        (BoardSpec(30, 16, 99, protection=Protection.SAFE), 0, "ef892948e6d523c9"),
        (BoardSpec(30, 16, 99, protection=Protection.NONE), 0, "88293fd7128dbb35"),
        (BoardSpec(300, 200, 12000), 777, "e9233a6d293bdcef"),
        (BoardSpec(400, 400, 1), 7, "0dd17b474cb6953d"),
    ],
)
def test_version_1_boards_never_change(spec, start, digest):
    layout = generate(Recipe(spec, GOLDEN, start, version=1))
    assert hashlib.sha256(layout.pack()).hexdigest()[:16] == digest


def test_a_typed_seed_and_its_start_never_change():
    assert GOLDEN.hex() == "827819b764ec637463c7d06f31cf97de"
    assert start_for(Grid(30, 16), GOLDEN) == 148


def test_a_typed_seed_ignores_outer_spaces_and_how_accents_are_encoded():
    assert seed_from_text(" cafe\u0301\n") == seed_from_text("caf\u00e9") != seed_from_text("cafe")


@given(st.integers(1, 40), st.integers(1, 40), st.text())
def test_a_seeds_start_keeps_off_the_edge_where_it_can(width, height, text):
    grid = Grid(width, height)
    for at, side in zip(grid.xy(start_for(grid, seed_from_text(text))), (width, height), strict=True):
        assert 0 < at < side - 1 if side > 2 else at == 0


@given(st.integers(1, 12), st.integers(4, 12), st.sampled_from(Protection), st.data())
def test_any_allowed_board_has_its_mines_and_its_protection(width, height, protection, data):
    mines = data.draw(st.integers(1, most_mines(width, height, protection)))
    start = data.draw(st.integers(0, width * height - 1))
    layout = generate(Recipe(BoardSpec(width, height, mines, protection=protection), GOLDEN, start))
    assert len(layout.mines()) == mines
    assert protection is Protection.NONE or not layout.is_mine(start)
    assert protection is not Protection.OPENING or layout.numbers[start] == 0


def test_weaker_protections_promise_no_more_than_they_say():
    safe, none = (BoardSpec(9, 9, 30, protection=kind) for kind in (Protection.SAFE, Protection.NONE))
    assert any(layout.numbers[40] > 0 for layout in boards(safe, 40, 20))
    assert any(layout.is_mine(40) for layout in boards(none, 40, 20))


def test_every_free_cell_is_as_likely_a_mine():
    layouts = boards(BoardSpec(6, 6, 14, protection=Protection.SAFE), 0, 2000)
    for cell in range(1, 36):
        assert sum(layout.is_mine(cell) for layout in layouts) / 2000 == pytest.approx(14 / 35, abs=0.045)


@pytest.mark.parametrize("spec", [BoardSpec(9, 9, 1), BoardSpec(9, 9, 3), BoardSpec(300, 300, 1)])
def test_a_board_that_its_opening_would_clear_is_drawn_again(spec):
    assert not any(cleared_by_opening(layout, 40) for layout in boards(spec, 40, 15))


def test_settings_that_allow_only_a_cleared_board_get_one():
    assert cleared_by_opening(generate(Recipe(BoardSpec(5, 5, 16), GOLDEN, 12)), 12)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ((5, 5, 99), "1 to 16 mines, not 99"),
        ((5, 5, 0), "1 to 16 mines, not 0"),
        ((5, 5, 25, False, Protection.SAFE), "1 to 24 mines"),
        ((1001, 5, 1), "1 to 1000"),
        ((5, 0, 1), "1 to 1000"),
        ((3, 3, 1), "no room for a mine"),
        ((9, 9, 10, True, Protection.SAFE), "starts with an opening"),
    ],
)
def test_an_impossible_board_is_refused_with_the_limit(fields, message):
    with pytest.raises(InvalidSettings, match=message):
        BoardSpec(*fields)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ((GOLDEN, 81), "off the 9×9 board"),
        ((b"short", 0), "16 bytes"),
        ((GOLDEN, 0, 2), "this kind of board"),
        ((GOLDEN, 0, 3), "newer Minemates"),
    ],
)
def test_an_impossible_recipe_is_refused(fields, message):
    with pytest.raises(InvalidSettings, match=message):
        Recipe(BoardSpec(9, 9, 10), *fields)


@pytest.mark.parametrize("no_guess", [False, True])
def test_the_standard_levels_are_quick_and_huge_or_crowded_boards_are_not(no_guess):
    assert all(is_quick(BoardSpec(level.width, level.height, level.mines, no_guess)) for level in LEVELS)
    assert not is_quick(BoardSpec(1000, 1000, 200_000, no_guess))
    assert is_quick(BoardSpec(30, 16, 170, no_guess)) is not no_guess
