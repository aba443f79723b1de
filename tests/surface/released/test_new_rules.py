"""A released client plays every room that it can show truthfully, and is told to update for any other."""

import pytest

from minemates_client.net.invite import Invite
from minemates_client.net.link import list_rooms
from minemates_shared.errors import MinematesError
from minemates_shared.match.state import Ending
from minemates_shared.protocol.to_server import NewRoom
from minemates_shared.settings.board import CodedBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Handicaps, Rules
from tests.network import Wire, address_of, overhear, serving
from tests.surface.released.test_play import CODE, LAYOUT, SAFE, agreed_results, todays_client


async def test_it_races_in_a_series_with_instant_moves_and_agrees_on_the_times(release):
    setup = NewRoom(Rules(Mode.RACE, instant=True, first_to=1), CodedBoard(CODE))
    async with serving() as server, Wire(server.port, lambda: 0.1).open() as wire, release.client() as old:
        new = todays_client(Invite("127.0.0.1", wire.port), new_room=setup, instant=True)
        events = overhear(new)
        async with new:
            await old.join(address_of(server).to_room(new.room.code), "Old")
            new.start()
            await new.next_match()
            await old.next_match()
            await new.turn()
            assert new.match.foreseen is not None
            # Old's moves overtake New's, which carry an earlier time.
            for cell in SAFE:
                if new.match.cells[cell] > 8:
                    assert new.reveal(cell)
                    await old.reveal(cell)
            results = await agreed_results(old, new, events)
            assert [score.cleared for score in results.scores] == [True, True]


@pytest.mark.parametrize("rules", [Rules(Mode.TEAMS), Rules(Mode.RACE, handicaps=Handicaps.FROM_RESULTS)])
async def test_it_is_neither_shown_nor_let_into_a_room_that_it_could_not_show(release, rules):
    async with serving() as server, release.client() as old:
        address, board = address_of(server), CodedBoard(CODE)
        async with (
            todays_client(address, new_room=NewRoom(rules, board, "New rules")) as new,
            todays_client(address, new_room=NewRoom(Rules(Mode.RACE), board, "Plain")),
        ):
            assert len(await list_rooms(address)) == 2
            assert [room["name"] for room in await old.run(f"rooms_of('{address}')")] == ["Plain"]
            with pytest.raises(MinematesError, match="Update it, or open the invite's link in a browser"):
                await old.join(new.invite, "Old")


async def test_with_it_in_the_room_the_last_life_ends_the_match_as_it_expects(release):
    setup = NewRoom(Rules(Mode.COOP, lives=1, carry_on=True), CodedBoard(CODE))
    async with serving() as server, release.client() as old:
        new = todays_client(address_of(server), new_room=setup)
        events = overhear(new)
        async with new:
            await old.join(new.invite, "Old")
            new.start()
            await new.next_match()
            await old.next_match()
            await old.reveal(LAYOUT.mines()[0])
            assert (await agreed_results(old, new, events)).ending is Ending.LOST


async def test_todays_client_learns_that_a_released_server_has_none_of_it(release, tmp_path):
    setup = NewRoom(Rules(Mode.RACE, instant=True, first_to=3), CodedBoard(CODE))
    async with (
        release.server(tmp_path) as address,
        todays_client(address, new_room=setup, instant=True) as new,
    ):
        assert (new.session.server_can, new.room.rules) == (frozenset(), Rules(Mode.RACE))
