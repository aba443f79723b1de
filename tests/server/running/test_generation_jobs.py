import pytest

from minemates_server.config.options import Options
from minemates_server.running.generation_jobs import GenerationJobs
from minemates_shared.engine.spec import BoardSpec, Difficulty
from minemates_shared.errors import NoBoardFound
from minemates_shared.generator.generation import Recipe
from minemates_shared.settings.prepared_board import BoardRequest, prepare


async def in_a_worker(request):
    return await GenerationJobs(Options()).generate(request, "an address", lambda percent: None)


async def test_a_worker_chooses_the_same_board_for_a_race():
    recipe = Recipe(BoardSpec(9, 9, 10, difficulty=Difficulty.EASY), bytes(16), 40)
    board = await in_a_worker(request := BoardRequest(recipe, worth_racing=True))
    assert board == prepare(request) != prepare(BoardRequest(recipe))


async def test_a_workers_failure_can_still_be_translated():
    request = BoardRequest(Recipe(BoardSpec(4, 3, 1, difficulty=Difficulty.HARD), bytes(16), 0))
    with pytest.raises(NoBoardFound) as there:
        await in_a_worker(request)
    with pytest.raises(NoBoardFound) as here:
        prepare(request)
    assert there.value.phrase == here.value.phrase is not None
