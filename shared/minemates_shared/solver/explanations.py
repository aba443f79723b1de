"""Puts a proof into a sentence, by the simplest pattern that it really is."""

from dataclasses import dataclass

from minemates_shared.engine.cells import Cells, is_flag
from minemates_shared.solver.position import Position
from minemates_shared.solver.weighing.clues import Clue
from minemates_shared.solver.weighing.odds import Weigher
from minemates_shared.words import Phrase, nphrase, phrase

_STEPS = 20_000


@dataclass(frozen=True, slots=True)
class Explanation:
    """The sentence speaks of a picture, in which the safe cell is ticked and the proof is outlined."""

    words: Phrase
    number: int | None = None  # the open cell that it calls "this 1"
    mines: tuple[int, ...] = ()  # covered mines that it counts on, which the proof's numbers show
    dotted: tuple[int, ...] = ()  # the cells that two numbers share


BY_ALL_NUMBERS = Explanation(phrase("No way to place the mines puts one in the ticked cell, so it is safe."))


def explain_by_count(position: Position, cell: int, proof: tuple[int, ...]) -> Explanation:
    if not proof:
        return Explanation(phrase("The numbers show where every mine is, so the ticked cell is safe."))
    if set(proof).isdisjoint(position.numbers_beside(cell)):
        return Explanation(
            phrase(
                "Apart from the obvious mines, the outlined numbers need all that are left, "
                "so the ticked cell is safe."
            )
        )
    return Explanation(
        phrase("With a mine in the ticked cell, the numbers would not fit the count of mines, so it is safe.")
    )


def explain_by_numbers(position: Position, cells: Cells, cell: int, proof: tuple[int, ...]) -> Explanation:
    clues = {number: position.bare_clue(number) for number in proof}
    odds = Weigher(_STEPS, position.density).estimate(list(clues.values()))
    proved = {at for at, chance in odds.chances.items() if chance == 1}
    # A mine needs no words if one number shows it, or if the player has found it already.
    evident = {at for clue in clues.values() if clue.mines == len(clue.cells) for at in clue.cells}
    evident.update(at for at in proved if is_flag(cells[at]))
    open_clues = {
        number: Clue(clue.cells - evident, clue.mines - len(clue.cells & evident))
        for number, clue in clues.items()
    }
    beside = [number for number in proof if cell in clues[number].cells]

    for number in beside:
        if not open_clues[number].mines:
            return Explanation(_by_one(cells[number]), number, _among(evident, clues[number]))
    for number in beside:
        for other in proof:
            own, others = open_clues[number], open_clues[other]
            apart = len(others.cells - own.cells)
            if cell not in others.cells and others.mines - apart == own.mines:
                words = (_by_overlap if apart else _by_subset)(cells[number], cells[other], own.mines)
                mines = _among(evident, clues[number], clues[other])
                return Explanation(words, number, mines, tuple(sorted(own.cells & others.cells)))
    for number in beside:
        if len(mines := _among(proved, clues[number])) == clues[number].mines:
            return Explanation(_by_proved_mines(cells[number], len(mines)), number, mines)
    return Explanation(
        phrase("With a mine in the ticked cell, the outlined numbers could not all be right, so it is safe.")
    )


def _among(mines: set[int], *clues: Clue) -> tuple[int, ...]:
    return tuple(sorted({cell for clue in clues for cell in clue.cells & mines}))


def _by_one(number: int) -> Phrase:
    if not number:
        return phrase("A blank cell touches no mine, so the ticked cell is safe.")
    return nphrase(
        "This {count} already touches a mine, so the ticked cell is safe.",
        "This {count} already touches {count} mines, so the ticked cell is safe.",
        number,
    )


def _by_subset(number: int, other: int, shared: int) -> Phrase:
    """The 1-1 pattern: all of the other number's cells touch this one too."""
    return nphrase(
        "The nearby {other} needs a mine in the dotted cells. "
        "That completes this {number}, so the ticked cell is safe.",
        "The nearby {other} needs {count} mines in the dotted cells. "
        "They complete this {number}, so the ticked cell is safe.",
        shared,
        number=number,
        other=other,
    )


def _by_overlap(number: int, other: int, shared: int) -> Phrase:
    """The 1-2 pattern: the other number needs more mines than its own cells can hold."""
    return nphrase(
        "The nearby {other} has too little room unless a dotted cell is a mine. "
        "That completes this {number}, so the ticked cell is safe.",
        "The nearby {other} has too little room unless {count} dotted cells are mines. "
        "They complete this {number}, so the ticked cell is safe.",
        shared,
        number=number,
        other=other,
    )


def _by_proved_mines(number: int, mines: int) -> Phrase:
    return nphrase(
        "Together, the outlined numbers prove the marked mine. "
        "That completes this {number}, so the ticked cell is safe.",
        "Together, the outlined numbers prove the {count} marked mines. "
        "They complete this {number}, so the ticked cell is safe.",
        mines,
        number=number,
    )
