import logging
import threading

import pytest

from minemates_server.rooms.actions import dispatch
from minemates_server.running import room_actor
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from minemates_shared.match.record import Op
from minemates_shared.protocol import to_server as say
from minemates_shared.protocol.to_client import Reason, Said
from minemates_shared.settings.board import MapBoard, RandomBoard
from minemates_shared.settings.mode import Mode
from tests.server.rig import Rig, map_of

GRID = Grid(150, 150)
# A wall of mines keeps the opening to two columns. Behind it are numbers, mines and one wide area of zeros.
LARGE = MapBoard.of(Layout.from_mines(GRID, [*range(2, GRID.size, 150), 5, 7]), 0)
MINE, NUMBER, ZERO = 5, 6, 75
TRACK = map_of("..*.*.*. ..*.....", start=0)


@pytest.fixture
def threaded(monkeypatch):
    """The messages that were handled on a thread."""
    messages = []

    def receive(room, member, peer, message, now):
        if threading.current_thread() is not threading.main_thread():
            messages.append(message)
        return dispatch.receive(room, member, peer, message, now)

    monkeypatch.setattr(room_actor, "receive", receive)
    return messages


@pytest.mark.parametrize("cell", [MINE, NUMBER, ZERO])
@pytest.mark.parametrize("why", ["flagged", "frozen", "countdown", "resent", "gap", "other match", "gave up"])
def test_a_reveal_that_does_nothing_takes_the_same_path_whatever_is_hidden(threaded, why, cell):
    rig = Rig(LARGE, Mode.RACE)
    ada, _ = rig.join("Ada"), rig.join("Lin")
    ada.send(say.Start())
    rig.wait(1 if why == "countdown" else 3000)
    ada.force(*{"flagged": (Op.FLAG, cell), "frozen": (Op.REVEAL, 7)}.get(why, (Op.FLAG, 2)))
    if why == "gave up":
        ada.send(say.GiveUp(1))
    threaded.clear()
    before = ada.mirror.opened
    ada.send(say.Move(2 if why == "other match" else 1, {"resent": 1, "gap": 3}.get(why, 2), Op.REVEAL, cell))
    assert (threaded, ada.mirror.opened) == ([], before)


def test_a_chord_with_a_wrong_seen_takes_the_quick_path_over_a_mine(threaded):
    (ada,) = Rig(LARGE, Mode.RACE).play("Ada")
    ada.reveal(4 + 150)
    ada.force(Op.FLAG, 4)
    threaded.clear()
    ada.force(Op.CHORD, 4 + 150, seen=0)
    assert threaded == []
    ada.session.move(Op.CHORD, 4 + 150)
    assert (len(threaded), ada.standing.hits) == (1, 1)


def test_a_large_next_board_does_not_change_the_path_of_a_move(threaded):
    (ada,) = Rig(TRACK, Mode.RACE).play("Ada")
    ada.send(say.Configure(board=RandomBoard(200, 200, 5000)))
    threaded.clear()
    ada.reveal(3, 2)
    assert threaded == []


def test_a_kicked_players_queued_move_is_ignored_and_the_queue_goes_on(caplog):
    rig = Rig(LARGE, Mode.RACE)
    ada, sam, lin = rig.play("Ada", "Sam", "Lin")
    for seat in rig.seats:
        seat.stalled = True
    ada.send(say.Watch(0), say.Kick(lin.member.id), say.Start())
    lin.send(say.Move(2, 1, Op.REVEAL, NUMBER))
    rig.seats.sort(key=lambda seat: seat is sam)
    sam.send(say.Say("still here"))
    ada.stalled = lin.stalled = False
    sam.catch_up()
    assert (ada.mirror.match, ada.last(Said).text) == (2, "still here")
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


def test_a_fault_in_one_move_costs_only_that_move(monkeypatch, caplog):
    rig = Rig(TRACK)
    (ada,) = rig.play("Ada")
    take_move = dispatch.take_move
    monkeypatch.setattr(dispatch, "take_move", lambda *args: 1 / 0 if args[2].cell == 3 else take_move(*args))
    ada.stalled = True
    for cell in (3, 5, 7):
        ada.session.move(Op.REVEAL, cell)
    ada.catch_up()
    assert Reason.FAULT in [getattr(message, "reason", "") for message in ada.messages]
    assert (ada.picture, ada.session.in_flight) == (".2###2#1 .2######", [])
    assert "ZeroDivisionError" in caplog.text


def test_a_session_closes_a_gap_in_its_numbers_by_itself():
    (ada,) = Rig(TRACK).play("Ada")
    ada.stalled = True
    for cell in (3, 5, 7):
        ada.session.move(Op.REVEAL, cell)
    del ada.pipe.up[0]
    ada.catch_up()
    assert (ada.picture, ada.session.in_flight) == (".2#3#2#1 .2######", [])
