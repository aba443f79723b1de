import pytest

from minemates_shared.engine.board import Board
from minemates_shared.engine.cells import COVERED, FLAG, QUESTION
from minemates_shared.gestures import DOUBLE_CLICK_MS, Action, Button, Gestures, Habits
from minemates_shared.match.record import Op
from tests.boards import layout_of

LEFT, RIGHT, MIDDLE = Button
MINE, NUMBER, SAFE, OTHER = range(4)
MARKS = {Op.FLAG: FLAG, Op.QUESTION: QUESTION, Op.UNMARK: COVERED}


class Hand:
    """A mouse over a board on which NUMBER is open. Its moves take effect at once."""

    def __init__(self, **habits):
        layout = layout_of("*...* .....")
        self.board = Board(layout.grid, layout)
        self.board.reveal(NUMBER)
        self.gestures = Gestures(self.board.cells.__getitem__, Habits(**habits))
        self.moves = []
        self.ms = 0

    def down(self, button, cell, after=1000, **options):
        self.ms += after
        return self._make(self.gestures.press(button, cell, self.ms, **options))

    def up(self, button, cell):
        return self._make(self.gestures.release(button, cell))

    def click(self, button, cell, after=1000):
        return self.down(button, cell, after).up(button, cell)

    def _make(self, action):
        if action is not None:
            self.moves.append(action)
            if action.op is Op.REVEAL:
                self.board.reveal(action.cell)
            elif action.op in MARKS:
                self.board.mark(action.cell, MARKS[action.op])
        return self


def test_a_right_press_flags_at_once_and_its_release_does_nothing():
    hand = Hand().down(RIGHT, MINE)
    assert (hand.moves, hand.gestures.pressing) == ([(Op.FLAG, MINE)], None)
    assert hand.up(RIGHT, SAFE).moves == [(Op.FLAG, MINE)]


@pytest.mark.parametrize(
    ("question_marks", "ops"),
    [(False, [Op.FLAG, Op.UNMARK, Op.FLAG]), (True, [Op.FLAG, Op.QUESTION, Op.UNMARK])],
)
def test_the_round_of_marks(question_marks, ops):
    hand = Hand(question_marks=question_marks).click(RIGHT, MINE).click(RIGHT, MINE).click(RIGHT, MINE)
    assert [move.op for move in hand.moves] == ops


def test_the_sunken_cell_follows_a_drag_and_the_release_reveals_it():
    hand = Hand().down(LEFT, SAFE)
    assert (hand.moves, hand.gestures.pressing) == ([], Action(Op.REVEAL, SAFE))
    hand.gestures.move(OTHER)
    assert hand.gestures.pressing == Action(Op.REVEAL, OTHER)
    assert (hand.up(LEFT, OTHER).moves, hand.gestures.pressing) == ([(Op.REVEAL, OTHER)], None)


@pytest.mark.parametrize("button", [LEFT, MIDDLE])
def test_a_release_off_the_board_cancels(button):
    assert Hand().down(button, SAFE).up(button, None).moves == []


@pytest.mark.parametrize("button", Button)
def test_clicks_on_the_margin_and_stray_releases_do_nothing(button):
    assert Hand().click(button, None).up(button, SAFE).moves == []


@pytest.mark.parametrize("presses", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("releases", [(LEFT, RIGHT), (RIGHT, LEFT)])
def test_two_buttons_chord_on_the_first_release_only(presses, releases):
    hand = Hand(click_chords=False).down(presses[0], NUMBER).down(presses[1], NUMBER)
    assert (hand.moves, hand.gestures.pressing) == ([], Action(Op.CHORD, NUMBER))
    assert hand.up(releases[0], NUMBER).moves == [(Op.CHORD, NUMBER)]
    assert hand.gestures.pressing is None
    assert hand.up(releases[1], SAFE).moves == [(Op.CHORD, NUMBER)]


def test_a_right_press_while_left_is_held_plants_no_flag():
    assert Hand().down(LEFT, SAFE).down(RIGHT, SAFE).up(RIGHT, SAFE).up(LEFT, SAFE).moves == [
        (Op.CHORD, SAFE)
    ]


def test_the_middle_button_and_a_chording_press():
    assert Hand().click(MIDDLE, NUMBER).moves == [(Op.CHORD, NUMBER)]
    assert Hand(click_chords=False).down(LEFT, NUMBER, chord=True).up(LEFT, NUMBER).moves == [
        (Op.CHORD, NUMBER)
    ]


@pytest.mark.parametrize(("click_chords", "op"), [(True, Op.CHORD), (False, Op.REVEAL)])
def test_a_left_click_on_a_number_is_a_setting(click_chords, op):
    assert Hand(click_chords=click_chords).click(LEFT, NUMBER).moves == [(op, NUMBER)]


@pytest.mark.parametrize(("gap", "op"), [(DOUBLE_CLICK_MS, Op.CHORD), (DOUBLE_CLICK_MS + 1, Op.REVEAL)])
def test_a_double_click_chords(gap, op):
    assert Hand(click_chords=False).click(LEFT, NUMBER).click(LEFT, NUMBER, gap).moves[-1] == (op, NUMBER)


@pytest.mark.parametrize("click_chords", [True, False])
def test_a_double_click_never_chords_the_cell_that_it_opened(click_chords):
    hand = Hand(click_chords=click_chords).click(LEFT, OTHER).click(LEFT, OTHER, 100)
    assert [move.op for move in hand.moves] == [Op.REVEAL, Op.REVEAL]


def test_the_one_and_a_half_click_and_more_chords_while_right_is_held():
    hand = Hand().down(RIGHT, MINE).click(LEFT, NUMBER).click(LEFT, NUMBER).up(RIGHT, NUMBER)
    assert hand.moves == [(Op.FLAG, MINE), (Op.CHORD, NUMBER), (Op.CHORD, NUMBER)]


def test_a_right_click_on_a_number_counts_as_a_click_but_never_unflags_elsewhere():
    assert Hand().click(RIGHT, NUMBER).moves == [(Op.UNMARK, NUMBER)]
    assert Hand().click(RIGHT, MINE).down(RIGHT, NUMBER).up(RIGHT, MINE).moves == [(Op.FLAG, MINE)]


def test_fast_clicks_are_neither_lost_nor_doubled():
    cells = [OTHER, 5, 6, 8, 9, SAFE]
    hand = Hand()
    for cell in cells:
        hand.click(LEFT, cell, 30)
    assert hand.moves == [(Op.REVEAL, cell) for cell in cells]


def test_a_release_that_comes_after_the_focus_was_lost_counts():
    hand = Hand().down(LEFT, SAFE)
    hand.gestures.lose_focus()
    assert hand.gestures.pressing is None
    assert hand.up(LEFT, SAFE).moves == [(Op.REVEAL, SAFE)]


def test_a_release_that_never_comes_does_not_turn_the_next_click_into_a_chord():
    hand = Hand().down(RIGHT, MINE)
    hand.gestures.lose_focus()
    assert hand.click(LEFT, SAFE).moves == [(Op.FLAG, MINE), (Op.REVEAL, SAFE)]


def test_cancel():
    hand = Hand().down(LEFT, SAFE)
    hand.gestures.cancel()
    assert (hand.gestures.held, hand.up(LEFT, SAFE).moves) == (frozenset(), [])
