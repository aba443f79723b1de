"""Positions for the solver, and the slow and obvious way to solve them."""

from itertools import combinations
from random import Random

from hypothesis import strategies as st

from minemates_shared.engine.cells import COVERED, EXPLODED, FLAG, QUESTION, is_open
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout

_CODES = {".": 0, "#": COVERED, "F": FLAG, "?": QUESTION, "X": EXPLODED}


def position_of(picture):
    rows = picture.split()
    cells = bytes(int(char) if char.isdigit() else _CODES[char] for char in "".join(rows))
    return Grid(len(rows[0]), len(rows)), cells


def covered_in(cells):
    return [cell for cell, code in enumerate(cells) if not is_open(code) and code != EXPLODED]


@st.composite
def small_positions(draw):
    """A grid, its cells and its total. Flags fall at random, on mines and safe cells alike."""
    random = Random(draw(st.integers(0, 1 << 32)))
    grid = Grid(random.randint(1, 6), random.randint(2, 5))
    hidden = random.sample(range(grid.size), random.randint(1, min(grid.size, 13)))
    layout = Layout.from_mines(grid, hidden[: random.randint(0, len(hidden))])
    cells = bytearray(layout.numbers)
    for cell in hidden:
        cells[cell] = random.choice([COVERED] * 4 + [FLAG, QUESTION] + [EXPLODED] * layout.is_mine(cell))
    return grid, bytes(cells), layout.mine_count


def arrangements(grid, cells, total=None, numbers=None):
    """Every set of covered cells that fits the numbers (all, unless given) and the total (if given)."""
    covered = covered_in(cells)
    blown = {cell for cell, code in enumerate(cells) if code == EXPLODED}
    if numbers is None:
        numbers = [cell for cell, code in enumerate(cells) if is_open(code)]
    rules = [(set(grid.neighbours(cell)), cells[cell]) for cell in numbers]
    rules = [(around, number - len(around & blown)) for around, number in rules]
    sizes = range(len(covered) + 1) if total is None else [total - len(blown)]
    return [
        mines
        for size in sizes
        if size >= 0
        for mines in combinations(covered, size)
        if all(len(around.intersection(mines)) == number for around, number in rules)
    ]


def scattered(grid, density, share_open, seed=0):
    """Safe cells opened at random, which tangles the numbers far worse than play does."""
    random = Random(seed)
    layout = Layout.from_mask(grid, bytes(random.random() < density for _ in range(grid.size)))
    shown = (
        number if is_open(number) and random.random() < share_open else COVERED for number in layout.numbers
    )
    return layout, bytes(shown)
