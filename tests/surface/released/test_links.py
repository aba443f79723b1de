import asyncio

import msgpack
import redis

from minemates_client.net.link import list_rooms
from minemates_server.discovery.directory import KEY_FOR_ROOMS_WITH_NEEDS
from minemates_shared.settings.mode import Mode
from soak.server_process import free_port
from tests.hosting.test_shards import redis_server
from tests.network import FIELD, address_of, hosting, serving


async def until_listed(server, codes):
    async with asyncio.timeout(30):
        while sorted(room.code for room in await list_rooms(server)) != sorted(codes):
            await asyncio.sleep(0.05)


async def test_a_released_game_joins_by_the_link_that_the_lobby_shows(release):
    async with serving(public_url="https://mines.example") as server, release.client() as old:
        async with hosting(address_of(server), FIELD) as ada:
            assert await old.join(ada.invite.link, "Lin") == ada.invite


async def test_shards_of_three_versions_list_every_room_that_they_know(release, tmp_path):
    port = free_port()
    url = f"redis://:sesame@127.0.0.1:{port}"
    known = ["ZKNEWS", "Later", Mode.COOP, "Expert", 1, None, False, None, None, [], "a later field"]
    unknown = ["ZNEWER", "Later", 99, "Expert", 1, None, False]
    async with (
        redis_server(tmp_path, port),
        release.server(tmp_path / "old", "--shard=B", f"--directory={url}") as old,
        serving(directory=url) as new,
        serving(directory=url, shard="C") as other,
        hosting(old, FIELD) as ada,
        hosting(address_of(new), FIELD) as bea,
        hosting(address_of(new), FIELD, Mode.TEAMS) as cat,
    ):
        with redis.Redis("127.0.0.1", port, password="sesame") as store:
            store.set(
                KEY_FOR_ROOMS_WITH_NEEDS + "Z",
                msgpack.packb([3, [unknown, ["a longer code", *known[1:]], known]]),
            )
        plain = [ada.invite.room, bea.invite.room]
        await until_listed(address_of(other), [*plain, cat.invite.room, "ZKNEWS"])
        await until_listed(old, plain)
