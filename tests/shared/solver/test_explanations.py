from collections import Counter
from random import Random

import pytest

from minemates_shared.engine.cells import COVERED, EXPLODED, FLAG
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.solver.hints import hint
from tests.shared.solver.positions import arrangements, covered_in, position_of


@pytest.mark.parametrize(
    ("picture", "total", "start"),
    [
        (".##", 1, "A blank cell touches no mine"),
        ("1#1##", 2, "This 1 already touches a mine, so the ticked cell is safe."),
        ("X2X ###", 2, "This 2 already touches 2 mines"),
        ("#### 11## ####", 2, "The nearby 1 needs a mine in the dotted cells. That completes this 1,"),
        ("#### #14# ####", 4, "The nearby 4 has too little room unless a dotted cell is a mine. That"),
        ("#1####", 1, "Apart from the obvious mines, the outlined numbers need all that are left"),
        ("1###", 1, "The numbers show where every mine is"),
        ("#1#1#", 2, "With a mine in the ticked cell, the numbers would not fit the count of mines"),
    ],
)
def test_each_kind_of_proof_has_its_sentence(picture, total, start):
    grid, cells = position_of(picture)
    assert str(hint(grid, cells, total).explanation.words).startswith(start)


def played_positions(games):
    """Late in dense games, with a few flags, right and wrong, and sometimes a mine that was hit."""
    for seed in range(games):
        random, grid = Random(seed), Grid(5, 4)
        layout = Layout.from_mines(grid, random.sample(range(grid.size), random.randint(4, 7)))
        cells = bytearray(random.choice([COVERED] * 9 + [FLAG]) for _ in range(grid.size))
        while advice := hint(grid, cells, layout.mine_count):
            if len(covered_in(cells)) <= 11:
                yield grid, bytes(cells), layout.mine_count, advice
            cells[advice.cell] = EXPLODED if layout.is_mine(advice.cell) else layout.numbers[advice.cell]


def test_every_sentence_is_true_of_its_position(monkeypatch):
    monkeypatch.setattr("minemates_shared.solver.guessing.choice._STEPS", 0)  # any guess will do
    kinds = Counter()
    for grid, cells, total, advice in played_positions(150):
        if advice.risk:
            assert advice.explanation is None
            continue
        explanation = advice.explanation
        kinds[key := explanation.words.key] += 1
        if kinds[key] > 25:
            continue
        said = dict(explanation.words.arguments)
        marked = {*explanation.mines, *(cell for cell, code in enumerate(cells) if code == EXPLODED)}
        if advice.by_count:
            beside = {cell for number in advice.proof for cell in grid.neighbours(number)}
            possible = [set(each) for each in arrangements(grid, cells, total)]
            if key.startswith("Apart"):
                assert all(each - beside <= set.intersection(*possible) for each in possible)
            assert key.startswith("The numbers show") == (not advice.proof)
            assert advice.proof or len(possible) == 1
            continue
        possible = [set(each) for each in arrangements(grid, cells, numbers=advice.proof)]
        assert all(each >= set(explanation.mines) and advice.cell not in each for each in possible)
        if explanation.number is None:
            assert len(advice.proof) >= 3
            continue
        around, shared = set(grid.neighbours(explanation.number)), said["count"] if explanation.dotted else 0
        assert explanation.number in advice.proof and advice.cell in around
        assert (
            said.get("number", said.get("count", 0))
            == cells[explanation.number]
            == len(around & marked) + shared
        )
        if explanation.dotted:
            assert set(explanation.dotted) <= around.intersection(covered_in(cells)) - marked
            assert any(
                cells[other] == said["other"]
                and all(
                    len(set(explanation.dotted).intersection(each)) >= shared
                    for each in arrangements(grid, cells, numbers=[other])
                    if set(explanation.mines) <= set(each)
                )
                for other in advice.proof
            )
    assert len(kinds) == 9
