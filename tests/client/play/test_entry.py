import pytest

from minemates_client.play.entry import new_room, rules_for_board
from minemates_shared.settings.board import CodedBoard, RandomBoard, describe
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules

EXPERT, HUGE = RandomBoard(30, 16, 99), RandomBoard(100, 100, 1800)


@pytest.mark.parametrize(
    ("mode", "board", "lives", "carry_on"),
    [
        (Mode.COOP, EXPERT, 3, True),
        (Mode.COOP, HUGE, 10, True),
        (Mode.COOP, RandomBoard(1000, 1000, 180_000), 99, True),
        (Mode.COOP, CodedBoard("no such code"), 3, True),
        (Mode.SOLO, HUGE, 1, False),
    ],
)
def test_a_new_rooms_lives(mode, board, lives, carry_on):
    rules = new_room(mode, board).rules
    assert (rules.lives, rules.carry_on) == (lives, carry_on)


@pytest.mark.parametrize(("before", "after"), [(3, 10), (1, 1), (0, 0)])
def test_lives_follow_another_board_unless_the_host_chose_them(before, after):
    assert rules_for_board(Rules(Mode.COOP, before), HUGE, describe(EXPERT, Mode.COOP)).lives == after
