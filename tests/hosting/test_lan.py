"""Between two network namespaces, which nothing outside can hear."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import psutil

from minemates_client.net.client import Client
from minemates_client.net.invite import Invite
from minemates_shared.match.state import Ending
from minemates_shared.protocol.to_server import SetAccess
from soak.lan import BRIDGE, GUEST, HOST, LAYOUT, VPN, HomeScreen, lay_cable, on_host
from soak.players import keep_playing
from tests.network import FIELD, address_of, clear_together, eventually, hosting, refusal_of, serving


async def find():
    command = [sys.executable, "-m", "minemates_client", "find", "--json"]
    result = await asyncio.to_thread(subprocess.run, command, stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in result.stdout.splitlines()]


async def a_game_in_a_window(_):
    lay_cable()
    screen = HomeScreen()
    async with on_host("-m", "soak.lan") as (host, line):
        invites = [Invite.parse(text) for text in line.split()]
        assert [invite.host for invite in invites] == [HOST, VPN, BRIDGE]
        (game,) = await screen.until(bool)
        assert (game.invite, game.listing.name, game.listing.players) == (invites[0], "Ada’s board", 1)
        async with Client(game.invite, "Lin") as lin:
            (line,) = await find()
            assert [line[key] for key in ("name", "mode", "players", "invite")] == [
                "Ada’s board",
                "coop",
                2,
                str(game.invite),
            ]
            await screen.until(lambda games: games[0].listing.players == 2)
            lin.ready()
            playing = asyncio.create_task(keep_playing(lin, LAYOUT, Random(1), pace=30))
            await lin.until(lambda: lin.session.mirror and lin.match.results)
            playing.cancel()
            assert lin.match.results.ending is Ending.CLEARED
        host.kill()
        await screen.until(lambda games: not games)
    assert f"firewall lets in TCP port {game.invite.port}" in await refusal_of(Client(game.invite, "Lin"))


def test_a_hosted_game_is_found_played_to_a_win_and_dropped_when_its_host_crashes(isolated):
    isolated(a_game_in_a_window)


async def a_dedicated_server(_):
    screen = HomeScreen()
    await eventually(lambda: "ifaddr" in sys.modules)  # it starts looking before there is any network
    lay_cable()
    async with on_host("-m", "minemates_server") as (server, _), hosting(Invite(HOST), FIELD) as ada:
        async with hosting(Invite(HOST), FIELD, name="Lin", room_password="door"):
            games = await screen.until(lambda games: len(games) == 2)
            assert [game.listing.password for game in games] == [False, True]
            ada.send(SetAccess(public=False))
            await screen.until(lambda games: [game.listing.name for game in games] == ["Lin’s board"])
            server.terminate()
            await screen.until(lambda games: not games)
            assert await server.wait() == 0


def test_a_dedicated_servers_public_rooms_are_listed_until_it_stops(isolated):
    isolated(a_dedicated_server)


def mdns_sockets(pid):
    return [each for each in psutil.Process(pid).net_connections("udp") if each.laddr.port == 5353]


async def servers_that_keep_quiet(_):
    lay_cable()
    os.environ["MINEMATES_DISCOVERY"] = "off"
    async with on_host("-m", "minemates_server") as (off, _), hosting(Invite(HOST), FIELD) as ada:
        async with Client(str(ada.invite), "Lin") as lin:
            await clear_together(ada, lin)
        async with serving() as loopback, hosting(address_of(loopback), FIELD):
            # This one starts last, so by the time it is announced the other two would have been.
            async with serving(host=GUEST) as loud, hosting(Invite(GUEST, loud.port), FIELD):
                await eventually(lambda: mdns_sockets(os.getpid()))
            assert mdns_sockets(os.getpid()) == []
            assert ":14E9" not in Path(f"/proc/{off.pid}/net/udp").read_text()  # port 5353


def test_loopback_and_discovery_off_announce_nothing_and_a_typed_address_still_works(isolated):
    isolated(servers_that_keep_quiet)
