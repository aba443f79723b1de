import pytest
from hypothesis import given
from hypothesis import strategies as st

from minemates_shared.engine.spec import BoardSpec, Difficulty, Protection
from minemates_shared.errors import FormatError
from minemates_shared.generator.board_code import _checksum, looks_like_code, read_code, write_code
from minemates_shared.generator.generation import Recipe

RECIPE = Recipe(BoardSpec(30, 16, 99, no_guess=True), bytes(range(16)), 95)


@given(
    st.integers(4, 1000),
    st.integers(4, 1000),
    st.sampled_from(Protection),
    st.binary(min_size=16, max_size=16),
)
def test_a_code_holds_its_whole_recipe(width, height, protection, seed):
    recipe = Recipe(BoardSpec(width, height, width * height - 9, False, protection), seed, width * height - 1)
    assert read_code(write_code(recipe)) == recipe


def test_a_code_survives_case_spaces_and_look_alikes():
    typed = " ".join(write_code(RECIPE).lower().replace("0", "o").replace("1", "l"))
    assert read_code(f" {typed}\n") == RECIPE


def test_every_single_slip_is_caught():
    code = write_code(RECIPE).replace("-", "")
    for at in range(len(code)):
        for slip in (code[:at] + code[at + 1 :], code[:at] + "XY"[code[at] == "X"] + code[at + 1 :]):
            with pytest.raises(FormatError):
                read_code(slip)


def test_a_mistyped_code_is_not_taken_for_a_seed():
    assert looks_like_code(write_code(RECIPE)[:-3])
    assert not looks_like_code("Monday's board")


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_difficulty_has_a_code_of_version_2(difficulty):
    recipe = Recipe(BoardSpec(1000, 1000, 999_991, difficulty=difficulty), b"\xff" * 16, 999_999)
    assert write_code(recipe).startswith("M2")
    assert read_code(write_code(recipe)) == recipe


@pytest.mark.parametrize(("version", "fault"), [("0", "impossible"), ("2", "impossible"), ("3", "newer")])
def test_a_code_is_never_read_as_another_version(version, fault):
    text = "M" + version + write_code(RECIPE).replace("-", "")[2:-4]
    with pytest.raises(FormatError, match=fault):
        read_code(text + _checksum(text))
