"""The guided game's board, and what each step of it teaches."""

from dataclasses import dataclass

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.gestures import Action
from minemates_shared.match.record import Op
from minemates_shared.words import Phrase, phrase

_GRID = Grid(9, 6)
_at = _GRID.cell
_MINES = ((8, 1), (0, 3), (1, 3), (5, 3), (7, 3), (4, 5), (5, 5), (6, 5))
LAYOUT = Layout.from_mines(_GRID, (_at(x, y) for x, y in _MINES))


@dataclass(frozen=True, slots=True)
class Lesson:
    title: Phrase
    text: Phrase
    move: Action | None = None  # the only one that it takes. Without one, the player clears the board
    numbers: tuple[int, ...] = ()  # the cells that the text calls outlined
    dotted: tuple[int, ...] = ()


LESSONS = (
    Lesson(
        phrase("Open a cell"),
        phrase(
            "Mines hide under some of these cells. You win by opening all the others. "
            "Your first click is safe, so click the ringed cell."
        ),
        Action(Op.REVEAL, _at(2, 1)),
    ),
    Lesson(
        phrase("Numbers and flags"),
        phrase(
            "A number counts the mines that touch it, corners included. The outlined 1 touches only one "
            "covered cell, so that is a mine. Right-click it to plant a flag."
        ),
        Action(Op.FLAG, _at(1, 3)),
        (_at(2, 2),),
    ),
    Lesson(
        phrase("A number that has its mine"),
        phrase(
            "The outlined 1 touches your flag, so it has no other mine around it. "
            "Its last covered neighbour is safe. Open it."
        ),
        Action(Op.REVEAL, _at(1, 4)),
        (_at(2, 3),),
    ),
    Lesson(
        phrase("Chords"),
        phrase(
            "The ringed 1 has its flag too. Click the number itself, and all its other neighbours open "
            "at once. That is a chord."
        ),
        Action(Op.CHORD, _at(2, 4)),
    ),
    Lesson(
        phrase("The 1-1 pattern"),
        phrase(
            "The upper 1 has its mine in one of the two dotted cells. The lower 1 touches both, so that is "
            "its mine too, and its third cell is safe. Open it."
        ),
        Action(Op.REVEAL, _at(8, 2)),
        (_at(7, 0), _at(7, 1)),
        (_at(8, 0), _at(8, 1)),
    ),
    Lesson(
        phrase("The 1-2 pattern"),
        phrase(
            "The outlined 1 allows only one mine in the two dotted cells. The 2 beside it needs another, "
            "so its third cell is a mine. Flag it."
        ),
        Action(Op.FLAG, _at(7, 3)),
        (_at(5, 2), _at(6, 2)),
        (_at(5, 3), _at(6, 3)),
    ),
    Lesson(
        phrase("Your turn"),
        phrase(
            "Clear the rest. Look for a number that has all its mines, or one with just enough covered "
            "cells. You never need to guess, and here you can’t lose."
        ),
    ),
)

CLEARED = Lesson(
    phrase("You cleared it"),
    phrase(
        "In a real game a mine ends the round, and F2 starts the next. "
        "Whenever you are stuck, H shows a safe cell and says why."
    ),
)
