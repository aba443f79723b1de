"""Counts the arrangements of mines that fit a group of clues, without listing them.

Cells that touch the same clues form a box. Boxes are filled one after another, and partial arrangements that
leave every clue needing the same are merged, so the work follows a frontier's width and not its length.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import NamedTuple

from minemates_shared.solver.weighing.clues import Clue, ImpossiblePosition

_NEED_BITS = 4
_BITS_PER_STEP = 700  # multiplying two integers this long costs about as much as one step


class OverBudget(Exception):
    pass


@dataclass(slots=True)
class Budget:
    """Work is counted in steps of about a microsecond, never timed, so an answer is the same everywhere."""

    steps: int

    def spend(self, steps: int) -> None:
        if steps > self.steps:
            raise OverBudget
        self.steps -= steps


class Box(NamedTuple):
    cells: list[int]
    mines: list[int]  # for each entry of the tally's `ways`, the box's mines summed over those arrangements


class Tally(NamedTuple):
    fewest: int
    ways: list[int]  # the number of arrangements with `fewest` mines, with one more, and so on
    boxes: list[Box]


class Layer(NamedTuple):
    """One box, and each way to fill it: the clues' needs before, the mines put in, and the needs after."""

    cells: list[int]
    fillings: list[tuple[int, int, int]]


def fits(clues: Sequence[Clue], budget: Budget) -> bool:
    return bool(_layers(clues, budget)[-1].fillings)


def live_layers(clues: Sequence[Clue], budget: Budget) -> tuple[list[Layer], int]:
    """The fillings that lead to a whole arrangement, and how many arrangements there are."""
    layers = _layers(clues, budget)
    total = _drop_dead_ends(layers)
    if not total:
        raise ImpossiblePosition
    return layers, total


def tally(clues: Sequence[Clue], budget: Budget) -> Tally:
    layers, total = live_layers(clues, budget)
    # A list of counts by number of mines is packed into one integer, `bits` to a count, so that multiplying
    # two such integers combines two parts of an arrangement.
    bits = total.bit_length() + _NEED_BITS
    spares = [min(mines for _, mines, _ in layer.fillings) for layer in layers]
    longest = bits * min(sum(len(layer.cells) for layer in layers), sum(clue.mines for clue in clues))
    budget.spend(sum(len(layer.fillings) for layer in layers) * (1 + longest // _BITS_PER_STEP))

    ahead = [{0: 1}]
    for (cells, fillings), spare in zip(reversed(layers), reversed(spares), strict=True):
        counts: dict[int, int] = defaultdict(int)
        for before, mines, after in fillings:
            counts[before] += ahead[-1][after] * comb(len(cells), mines) << (mines - spare) * bits
        ahead.append(counts)
    ((first, ways),) = ahead.pop().items()
    skipped = ((ways & -ways).bit_length() - 1) // bits
    shifts = range(skipped * bits, ways.bit_length(), bits)

    def unpack(packed: int) -> list[int]:
        return [packed >> shift & (1 << bits) - 1 for shift in shifts]

    boxes = []
    behind = {first: 1}
    for (cells, fillings), spare in zip(layers, spares, strict=True):
        rest, counts, inside = ahead.pop(), defaultdict(int), 0
        for before, mines, after in fillings:
            so_far = behind[before] * comb(len(cells), mines) << (mines - spare) * bits
            counts[after] += so_far
            if mines:
                inside += mines * so_far * rest[after]
        boxes.append(Box(cells, unpack(inside)))
        behind = counts
    return Tally(sum(spares) + skipped, unpack(ways), boxes)


def _layers(clues: Sequence[Clue], budget: Budget) -> list[Layer]:
    budget.spend(10 * len(clues))
    room = [len(clue.cells) for clue in clues]
    states = {sum(clue.mines << at * _NEED_BITS for at, clue in enumerate(clues))}
    layers = []
    for owners, cells in _ordered_boxes(clues):
        budget.spend(2 * len(states))
        for at in owners:
            room[at] -= len(cells)
        limits = [(at * _NEED_BITS, room[at]) for at in owners]
        one_mine = sum(1 << shift for shift, _ in limits)
        fillings = []
        for needs in states:
            fewest, most = 0, len(cells)
            for shift, left in limits:
                need = needs >> shift & 15
                if need < most:
                    most = need
                if need - left > fewest:
                    fewest = need - left
            for mines in range(fewest, most + 1):
                fillings.append((needs, mines, needs - mines * one_mine))
        layers.append(Layer(cells, fillings))
        states = {after for _, _, after in fillings}
    return layers


def _ordered_boxes(clues: Sequence[Clue]) -> list[tuple[tuple[int, ...], list[int]]]:
    """Each box's clues and cells, in an order that keeps few clues half filled."""
    owners_of: dict[int, tuple[int, ...]] = {}
    for at, clue in enumerate(clues):
        for cell in sorted(clue.cells):
            owners_of[cell] = (*owners_of.get(cell, ()), at)
    boxes = defaultdict(list)
    for cell, owners in owners_of.items():
        boxes[owners].append(cell)
    unfilled: list[list[tuple[int, ...]]] = [[] for _ in clues]
    for owners in boxes:
        for at in owners:
            unfilled[at].append(owners)
    order = []
    begun = {0: None}
    while begun:
        nearest_done = min(begun, key=lambda at: len(unfilled[at]))
        for owners in unfilled[nearest_done].copy():
            order.append((owners, boxes[owners]))
            for at in owners:
                unfilled[at].remove(owners)
                begun[at] = None
        del begun[nearest_done]
    return order


def _drop_dead_ends(layers: list[Layer]) -> int:
    ahead = {0: 1}
    for cells, fillings in reversed(layers):
        fillings[:] = [filling for filling in fillings if filling[2] in ahead]
        counts: dict[int, int] = defaultdict(int)
        for before, mines, after in fillings:
            counts[before] += ahead[after] * comb(len(cells), mines)
        ahead = counts
    return sum(ahead.values())
