"""The first click is protected, however its board's making is interrupted."""

import pytest
from msgspec.structs import replace

from minemates_shared.engine.cells import EXPLODED, FLAG
from minemates_shared.match.record import Op
from minemates_shared.match.referee import Referee
from minemates_shared.match.state import Phase
from minemates_shared.protocol import to_server as say
from minemates_shared.protocol.to_client import Delta
from minemates_shared.settings.board import RandomBoard
from tests.server.rig import Rig

# Too dense to be made at once, and nearly any unprotected click would explode.
SLOW = RandomBoard(9, 9, 65)


@pytest.mark.parametrize("interruption", [say.Pause(), say.Leave(), say.Spectate(), say.Cancel()])
def test_a_click_that_is_dropped_while_its_board_is_made_leaves_no_mines(interruption):
    rig = Rig(SLOW)
    ada, lin = rig.play("Ada", "Lin")
    ada.reveal(0)
    assert lin.session.room.preparing
    ada.send(interruption)
    rig.wait(10)
    assert rig.match.board.layout is None
    ada.send(say.Pause(False))
    lin.reveal(80)
    rig.wait(10)
    assert (lin.mirror.cells[80], EXPLODED in lin.mirror.cells) == (0, False)


def test_a_click_that_waited_behind_a_dropped_one_gets_its_own_board():
    rig = Rig(SLOW)
    ada, lin = rig.play("Ada", "Lin")
    ada.session.move(Op.REVEAL, 0)
    lin.session.move(Op.REVEAL, 80)
    ada.send(say.Leave())
    rig.wait(10)
    rig.wait(10)
    assert (lin.mirror.cells[80], lin.session.in_flight) == (0, [])


def test_mines_that_an_older_server_stored_for_a_dropped_click_are_forgotten():
    rig = Rig(RandomBoard(9, 9, 10))
    rig.play("Ada")
    record = rig.room.live.referee.record()
    stored = replace(record, header=replace(record.header, mines=b"\xff\xc0" + bytes(9), start=80))
    assert Referee(stored).needs_mines(0, Op.REVEAL, 0)


def test_every_move_during_a_slow_first_click_gets_its_delta():
    rig = Rig(SLOW)
    (ada,) = rig.play("Ada")
    ada.session.move(Op.REVEAL, 0)
    for number in range(1200):
        ada.session.move(Op.UNMARK if number % 2 else Op.FLAG, 80)
    rig.wait(10)
    assert [delta.move for delta in ada.messages if isinstance(delta, Delta)] == list(range(1, 1202))
    ada.session.move(Op.FLAG, 79)
    assert (ada.notice, ada.session.in_flight, ada.mirror.status.phase) == (None, [], Phase.PLAYING)
    assert ada.mirror.cells[79] == FLAG
