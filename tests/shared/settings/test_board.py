from gettext import NullTranslations

import pytest

from minemates_shared.engine.spec import EXPERT, Difficulty, Level, Protection
from minemates_shared.errors import InvalidSettings
from minemates_shared.settings.board import BoardInfo, CodedBoard, RandomBoard, describe
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.prepared_board import BoardRequest, prepare, recipe_for
from minemates_shared.words import use_language

HARD = RandomBoard(30, 16, 99, protection=Protection.NONE, difficulty=Difficulty.HARD)


class Capitals(NullTranslations):
    def gettext(self, message):
        return message.upper()

    def ngettext(self, one, many, count):
        return super().ngettext(one, many, count).replace("mine", "MINE")


@pytest.fixture
def capitals():
    use_language(Capitals())
    yield
    use_language(NullTranslations())


@pytest.mark.parametrize("mode", Mode)
def test_a_difficulty_means_no_guess_from_an_opening_in_every_mode(mode):
    info = describe(HARD, mode)
    assert (info.no_guess, info.protection, info.difficulty) == (True, Protection.OPENING, Difficulty.HARD)
    assert describe(info.random_board(), mode) == info


def test_a_code_keeps_the_difficulty():
    code = prepare(BoardRequest(recipe_for(HARD, describe(HARD, Mode.RACE), bytes(16)))).code
    assert describe(CodedBoard(code), Mode.SOLO).difficulty is Difficulty.HARD


def test_a_board_that_may_need_a_guess_has_no_difficulty():
    with pytest.raises(InvalidSettings, match="Only a no-guess board"):
        describe(RandomBoard(9, 9, 10, no_guess=False, difficulty=Difficulty.EASY), Mode.SOLO)


@pytest.mark.parametrize(
    ("board", "shown", "sent"),
    [
        (BoardInfo(30, 16, 99), "EXPERT", "Expert"),
        (BoardInfo(5, 5, 1), "5×5, 1 MINE", "5×5, 1 mine"),
        (BoardInfo(100, 100, 2000), "100×100, 2,000 MINEs", "100×100, 2,000 mines"),
        (BoardInfo(9, 9, 10, name="Expert"), "Expert", "Expert"),
    ],
)
def test_a_label_is_translated_only_where_it_is_shown(capitals, board, shown, sent):
    assert (board.label, board.english_label) == (shown, sent)


def test_a_level_keeps_its_name_for_the_command_line(capitals):
    assert (EXPERT.label, EXPERT.name, Level("Mine", 5, 5, 5).label) == ("EXPERT", "Expert", "Mine")
