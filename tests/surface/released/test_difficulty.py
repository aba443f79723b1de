"""A released game meets a board of generator 2: it plays the right mines, or asks for an update."""

import pytest

from minemates_shared.engine.spec import BoardSpec, Difficulty
from minemates_shared.errors import MinematesError
from minemates_shared.generator.board_code import write_code
from minemates_shared.generator.generation import Recipe, generate
from minemates_shared.settings.board import CodedBoard
from tests.network import address_of, hosting, serving

RECIPE = Recipe(BoardSpec(9, 9, 10, difficulty=Difficulty.HARD), bytes(16), 40)
CODE, LAYOUT = write_code(RECIPE), generate(RECIPE)


async def test_a_released_server_asks_for_an_update(release, tmp_path):
    async with release.server(tmp_path / "data") as address:
        with pytest.raises(MinematesError, match="from a newer Minemates"):
            async with hosting(address, CodedBoard(CODE)):
                pass


async def test_a_released_client_clears_the_board_and_replays_its_record(release):
    async with (
        serving() as server,
        hosting(address_of(server), CodedBoard(CODE)) as host,
        release.client() as old,
    ):
        await old.join(host.invite, "Old")
        host.start()
        await old.next_match()
        for cell in set(range(LAYOUT.grid.size)) - set(LAYOUT.mines()):
            await old.reveal(cell)
        for results in (await old.results(), await old.run("replayed(await heard(RecordFile))")):
            assert results["code"] == CODE
            assert [(score["cleared"], score["hits"]) for score in results["scores"]] == [(True, 0)] * 2
