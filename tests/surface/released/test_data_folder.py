"""A data folder passes from the released server to today's, and is safe from the way back."""

from contextlib import suppress

from tests.network import serving
from tests.server.storage.test_store import assert_goes_on, begin_game, files_in


async def test_the_games_of_a_killed_release_go_on_and_the_release_then_refuses_them(
    release, tmp_path, capfd
):
    async with release.server(tmp_path) as address:
        saved = await begin_game(address)
    async with serving(data=tmp_path) as server:
        await assert_goes_on(server, saved)
    before = files_in(tmp_path)
    with suppress(IndexError):  # it prints no address
        async with release.server(tmp_path):
            pass
    assert "saved by a newer Minemates" in capfd.readouterr().err
    assert files_in(tmp_path) == before
