"""The benchmarks' own parts: a figure means nothing if the load isn't what it claims to be."""

from contextlib import closing
from random import Random

from benchmarks.load import Load
from benchmarks.opening_speedup import queue_flood
from benchmarks.plans import expert, plan_for, winding
from benchmarks.processes import game_server, running
from benchmarks.slow_links import Racer, race_many, waiter
from minemates_shared.engine.board import Board
from minemates_shared.engine.grid import Grid
from minemates_shared.match.record import Op
from minemates_shared.protocol.to_server import Move
from tests.server.rig import Rig


def test_every_planned_move_changes_the_board_in_any_order_and_most_are_reveals():
    steps = Random(1).sample(plan_for(expert(0)), len(plan_for(expert(0))))
    rig = Rig(expert(0))
    (ada,) = rig.play("Ada")
    for number, step in enumerate(steps, 1):
        before = ada.picture
        ada.send(Move(1, number, step.op, step.cell))
        assert ada.picture != before
    assert not ada.mirror.over
    assert sum(step.op is Op.REVEAL for step in steps) > 0.7 * len(steps)


def test_the_server_and_the_relay_deliver_four_deltas_a_move_in_each_round():
    with game_server() as server, running("benchmarks.relay") as relay:
        for load in (Load(server), Load(relay, relay=True)):
            with closing(load):
                load.grow_to(3)
                for _ in range(2):
                    played = load.play(5, 50)
                    assert (played.moves, played.missing, len(played.delays)) == (60, 0, 240)


def test_the_plain_flood_opens_what_ours_does():
    layout = winding(Grid(41, 30))
    board, start = Board(layout.grid, layout), layout.numbers.index(0, 600)
    assert board.reveal(start).opened > 800
    assert board.cells == queue_flood(layout, start)


async def test_a_race_over_a_slow_link_is_finished_by_both(tmp_path):
    racers = [Racer(0), Racer(150), Racer(150, instant=False)]
    (seconds,) = await race_many(tmp_path, range(1), (9, 9, 10), waiter, racers)
    assert all(seconds.values())
    assert seconds[racers[2]] >= 0.24  # the start signal out and a move back, each at least 120 ms
