"""How much of a race the common opening gives away on each level, with and without the choice among seeds."""

from collections.abc import Iterable
from statistics import median

from benchmarks.figure import Figure
from minemates_shared.engine.spec import LEVELS, BoardSpec
from minemates_shared.engine.statistics import clicks_left
from minemates_shared.generator.generation import Recipe, start_for
from minemates_shared.generator.randomness import seed_from_text
from minemates_shared.generator.worth_racing import opening_share
from minemates_shared.settings.prepared_board import BoardRequest, prepare


def measure(quick: bool) -> Iterable[Figure]:
    seeds = [seed_from_text(f"race_opening {number}") for number in range(200 if quick else 1000)]
    for level in LEVELS:
        spec = BoardSpec(level.width, level.height, level.mines, no_guess=True)
        recipes = [Recipe(spec, seed, start_for(spec.grid, seed)) for seed in seeds]
        percent, chosen = _sample(recipes, worth_racing=True)
        _, first = _sample(recipes, worth_racing=False)
        yield Figure(f"race_opening_{level.name.lower()}", percent, "%", f"{chosen}; first seeds: {first}")


def _sample(recipes: list[Recipe], *, worth_racing: bool) -> tuple[float, str]:
    shares, clicks = [], []
    for recipe in recipes:
        board = prepare(BoardRequest(recipe, worth_racing))
        assert board.start is not None
        shares.append(opening_share(board.layout, board.start))
        clicks.append(clicks_left(board.layout))
    opening = f"median {median(shares):.0%}, most {max(shares):.0%}"
    return round(100 * median(shares), 1), f"{opening}, 3BV median {median(clicks):g}, least {min(clicks)}"
