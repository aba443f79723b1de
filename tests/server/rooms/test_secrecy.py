"""Two matches that differ only in what a viewer may not see must send that viewer the same bytes."""

import pytest

from minemates_shared.match.record import Op
from minemates_shared.match.state import Phase
from minemates_shared.protocol import to_server as say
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


@pytest.mark.parametrize("viewer", ["racer", "spectator", "big screen"])
@pytest.mark.parametrize("instant", [False, True])
def test_nothing_of_one_teams_board_cursors_or_chat_reaches_another(viewer, instant):
    def heard(board, moves):
        rig = Rig(board, Mode.TEAMS, instant=instant)
        rival, racer, mate = map(rig.join, ("rival", "racer", "mate"))
        seat = racer if viewer == "racer" else rig.join(viewer, spectator=True)
        seat.send(say.WatchAll(viewer == "big screen"))
        rig.start(rival)
        for op, cell in moves:
            rival.force(op, cell)
            mate.send(say.MoveCursor(cell, cell), say.Point(cell), say.Say(str(cell), team=True))
        for _ in range(5):
            rig.wait(1000)
        seat.send(say.Watch(0))
        return seat.heard

    busy = [(Op.FLAG, 2), (Op.CHORD, 0), (Op.REVEAL, 14), (Op.UNMARK, 2), (Op.REVEAL, 0)]
    assert heard(ONE, [(Op.REVEAL, 3)]) == heard(OTHER, busy) != heard(ONE, [])


@pytest.mark.parametrize("mode", [Mode.COOP, Mode.RACE])
def test_with_instant_moves_boards_that_logic_cannot_tell_apart_send_the_same_bytes(mode):
    def heard(picture, **extras):
        rig = Rig(map_of(picture, start=0), mode, instant=True, watch_boards=True)
        ada, viewer = rig.join("Ada"), rig.join("Viewer", **extras)
        rig.start(ada)
        ada.reveal(15)
        return viewer

    one, other = "..*.....*..*. ........*.... ..*.....*.*..", "..*.....**... ........*...* ..*.....*...."
    assert heard(one).heard == heard(other).heard
    assert heard(one).mirror.foreseen[:9] == bytes([0, 1, 255, 1, 0, 0, 0, 2, 255])
    assert heard(one, spectator=True).mirror.foreseen is None
