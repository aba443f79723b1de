"""A solver that shares nothing with the generator: it tries every way to satisfy a few numbers together."""

from collections import defaultdict
from functools import cache
from itertools import product


def deducible(layout, seen, most_numbers):
    """The cells that follow from the seen ones, taking at most this many numbers at a time."""
    grid, known = layout.grid, set()
    clues = {}  # for each open number, its unknown neighbours and how many of them are mines
    waiting = [set() for _ in range(most_numbers)]

    def learn(cells):
        known.update(cells)
        for cell in {near for new in cells for near in (new, *grid.neighbours(new))} & known:
            around = set(grid.neighbours(cell))
            if layout.is_mine(cell) or around <= known:
                clues.pop(cell, None)
            else:
                clues[cell] = around - known, layout.numbers[cell] - sum(map(layout.is_mine, around & known))
                for numbers in waiting:
                    numbers.add(cell)

    def groups(first, size):
        found = {frozenset([first])}
        for _ in range(size - 1):
            found = {
                group | {other}
                for group in found
                for member in group
                for cell in clues[member][0]
                for other in grid.neighbours(cell)
                if other in clues and other not in group
            }
        return found

    learn(seen)
    while size := next((size for size, numbers in enumerate(waiting, 1) if numbers), 0):
        if (first := waiting[size - 1].pop()) not in clues:
            continue
        for group in groups(first, size):
            if forced := _forced([clues[cell] for cell in group]):
                assert all(layout.is_mine(cell) == is_mine for cell, is_mine in forced.items())
                learn(forced)
                waiting[size - 1].add(first)
                break
    return known


def numbers_needed(layout, start):
    """The fewest numbers at a time that open every safe cell, or None if three are too few."""
    known = {start}
    for most_numbers in (1, 2, 3):
        known = deducible(layout, known, most_numbers)
        if sum(not layout.is_mine(cell) for cell in known) == layout.safe_count:
            return most_numbers
    return None


def _forced(clues):
    """Whether each cell is a mine, for those that are the same in every solution."""
    regions = defaultdict(list)
    for cell in set().union(*(cells for cells, _ in clues)):
        regions[tuple(cell in cells for cells, _ in clues)].append(cell)
    shape = tuple((touches, len(cells)) for touches, cells in regions.items())
    totals = _possible_totals(shape, tuple(mines for _, mines in clues))
    return {
        cell: possible != {0}
        for cells, possible in zip(regions.values(), totals, strict=True)
        if possible in ({0}, {len(cells)})
        for cell in cells
    }


@cache
def _possible_totals(shape, mines):
    solutions = [
        totals
        for totals in product(*(range(min(size, max(mines)) + 1) for _, size in shape))
        if all(
            sum(total for total, (touches, _) in zip(totals, shape, strict=True) if touches[at]) == needed
            for at, needed in enumerate(mines)
        )
    ]
    return [set(column) for column in zip(*solutions, strict=True)]
