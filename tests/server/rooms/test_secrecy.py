"""Two matches that differ only in what a viewer may not see must send that viewer the same bytes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minemates_shared.engine.cells import is_claimed
from minemates_shared.match.record import MOVES, Op
from minemates_shared.match.state import Phase
from minemates_shared.match.visibility import cells_of, sight_of, standing_of
from minemates_shared.protocol import to_server as say
from minemates_shared.settings.board import RandomBoard
from minemates_shared.settings.mode import Mode
from tests.server.rig import Rig, map_of

ONE = map_of("..*.*..*.. ..*......*", start=0)
OTHER = map_of("..*..*...* ..*....*..", start=0)


def heard_in_race(board, rival_moves, viewer):
    rig = Rig(board, Mode.RACE, sudden_death=True)
    seats = {
        name: rig.join(name, spectator=name == "spectator") for name in ("rival", "racer", "out", "spectator")
    }
    rig.start(seats["rival"])
    seats["out"].reveal(2)
    for op, cell in rival_moves:
        seats["rival"].force(op, cell)
        seats["rival"].send(say.MoveCursor(cell, cell))
    seats[viewer].send(say.Watch(0))
    rig.drop(seats[viewer])
    rig.rejoin(seats[viewer])
    assert rig.match.phase is Phase.PLAYING
    return seats[viewer].heard


@pytest.mark.parametrize("viewer", ["racer", "out", "spectator"])
def test_a_race_hides_the_mines_and_what_a_rival_does(viewer):
    quiet = [(Op.REVEAL, 3)]
    busy = [(Op.FLAG, 2), (Op.CHORD, 0), (Op.REVEAL, 14), (Op.UNMARK, 2), (Op.REVEAL, 0)]
    assert heard_in_race(ONE, quiet, viewer) == heard_in_race(OTHER, busy, viewer)
    assert heard_in_race(ONE, quiet, viewer) != heard_in_race(ONE, [], viewer), "progress does show"


@pytest.mark.parametrize("spectator", [False, True])
def test_coop_hides_the_mines(spectator):
    def heard(board):
        rig = Rig(board)
        (ada,) = rig.play("Ada")
        lin = rig.join("Lin", spectator=spectator, wants_records=True)
        ada.force(Op.FLAG, 4)
        ada.reveal(2)
        lin.send(say.Export())
        return lin.heard

    assert heard(ONE) == heard(OTHER)


STEPS = st.one_of(
    st.tuples(st.just("move"), st.sampled_from([Op.REVEAL, *MOVES]), st.integers(0, 143)),
    st.tuples(st.just("move"), st.sampled_from([Op.REVEAL, *MOVES]), st.integers(0, 143)),
    st.tuples(st.just("wait"), st.sampled_from([1, 3000, 11_000, 61_000])),
    st.tuples(st.sampled_from(["lag", "rejoin", "clear"])),
    st.tuples(
        st.just("say"),
        st.sampled_from(
            [say.Start(), say.Start(True), say.End(1), say.Watch(1), say.Pause(), say.Pause(False)]
        )
        | st.builds(say.Spectate, st.booleans()),
    ),
)


@given(
    st.sampled_from([Mode.COOP, Mode.RACE]),
    st.booleans(),
    st.lists(st.tuples(st.integers(0, 2), STEPS), min_size=20, max_size=60),
)
def test_every_mirror_equals_the_servers_view_for_that_client(mode, watch_boards, steps):
    rig = Rig(RandomBoard(12, 12, 12), mode, watch_boards=watch_boards)
    seats = [rig.join("Ada"), rig.join("Lin"), rig.join("Sam", spectator=True)]
    rig.start(seats[0])
    for who, (kind, *details) in steps:
        seat = seats[who]
        if kind == "move":
            seat.session.move(*details)
        elif kind == "wait":
            rig.wait(*details)
        elif kind == "say":
            seat.send(*details)
        elif kind == "lag":
            seat.lagging = not seat.lagging
        elif kind == "rejoin":
            rig.drop(seat)
            rig.rejoin(seat)
        elif seat.member.player is not None and rig.match.board.layout and not seat.pipe.down:
            seat.clear()
    for seat in seats:
        seat.catch_up()
    rig.wait(0)
    for seat in seats:
        match, mirror, feed = rig.match, seat.mirror, seat.member.feed
        sight = sight_of(match, feed.viewer)
        cells = sight.side and cells_of(sight.side, sight)
        assert (bytes(mirror.cells) if mirror.visible else None) == cells
        assert mirror.standings == [standing_of(match, number) for number in range(len(match.players))]
        assert (mirror.status.phase, mirror.status.lives) == (match.phase, match.lives)
        assert mirror.opened == sum(code <= 8 for code in mirror.cells)
        assert mirror.over or mirror.mines_left == 12 - sum(map(is_claimed, mirror.cells))
        assert seat.session.in_flight == []
