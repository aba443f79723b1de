"""What a room tells of its map, and where a race on one starts."""

import threading

from minemates_server.rooms.matches import match_setup
from minemates_shared.protocol.to_server import Configure
from minemates_shared.settings.board import Guessing, RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules
from tests.server.rig import Rig, map_of

# The opening nearest the middle leads to a guess, and the other does not.
TWO_OPENINGS = "....*..\n*......\n...**..\n"
NEAREST, FREE_OF_GUESSES = 13, (2,)
COIN_TOSS = "...*\n....\n"


def test_guests_are_told_whether_the_map_needs_a_guess(tmp_path):
    rig = Rig(map_of(COIN_TOSS, 0), Mode.RACE, folder=tmp_path)
    host, guest = rig.join("Ada"), rig.join("Bo")
    assert guest.session.room.board.guessing is Guessing.NEEDED
    host.send(Configure(board=map_of("..*..\n", 0)))
    host.send(Configure(rules=Rules(Mode.COOP)))
    assert guest.session.room.board.guessing is Guessing.NOT_NEEDED
    host.send(Configure(board=map_of("..*..\n")))
    rig.restart()
    assert rig.rejoin(guest).session.room.board.guessing is Guessing.FIRST_CLICK
    rig.rejoin(host).send(Configure(board=RandomBoard(9, 9, 10)))
    assert guest.session.room.board.guessing is None


def test_a_map_is_never_surveyed_on_the_event_loop(monkeypatch):
    threads, real = [], match_setup.guessing_on
    monkeypatch.setattr(
        match_setup, "guessing_on", lambda board: threads.append(threading.current_thread()) or real(board)
    )
    host = Rig(map_of(COIN_TOSS), Mode.RACE).join("Ada")
    host.send(Configure(board=map_of(TWO_OPENINGS)))
    host.send(Configure(rules=Rules(Mode.COOP)))
    assert len(threads) == 2
    assert threading.current_thread() not in threads


def test_a_race_starts_on_an_opening_that_needs_no_guess_unless_the_map_has_a_start():
    for given, expected in ((None, FREE_OF_GUESSES), (NEAREST, (NEAREST,))):
        rig = Rig(map_of(TWO_OPENINGS, given), Mode.RACE)
        rig.play("Ada", "Bo")
        assert rig.match.header.start in expected
