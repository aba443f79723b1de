"""What the server's own framing saves: its CPU time for a move with the library's in its place, over its own.

Run as a module, it is the server with one short cut switched off.
"""

import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing
from statistics import median

from websockets.frames import Frame, Opcode

from benchmarks.figure import Figure
from benchmarks.load import Load
from benchmarks.processes import game_server
from benchmarks.server_cpu_ratio import microseconds_a_move
from minemates_server import cli
from minemates_server.net.websocket import adapter

_ROOMS, _MOVES_EACH, _MOVES_A_SECOND_EACH = 100, 5, 5
_WITHOUT = {
    "reading": ("short_payload", lambda data, at: None),
    "writing": ("framed", lambda message: Frame(Opcode.BINARY, message).serialize(mask=False)),
}


def measure(quick: bool) -> Iterable[Figure]:
    with ExitStack() as stack:
        loads = {}
        for variant in ("none", *_WITHOUT):
            server = stack.enter_context(game_server("--max-silence-seconds=600", variant, module=__name__))
            loads[variant] = stack.enter_context(closing(Load(server)))
            loads[variant].grow_to(_ROOMS)
        # Short rounds in turn, since the machine's speed drifts by more than the difference.
        rounds = [
            {
                name: microseconds_a_move([load.play(_MOVES_EACH, _MOVES_A_SECOND_EACH)])
                for name, load in loads.items()
            }
            for _ in range(3 if quick else 25)
        ]
    own = median(each["none"] for each in rounds)
    for variant in _WITHOUT:
        ratios = sorted(each[variant] / each["none"] for each in rounds)
        spread = f"{ratios[len(ratios) // 4]:.2f} to {ratios[len(ratios) * 3 // 4]:.2f}"
        note = f"{own:.0f} µs a move with both short cuts; the middle half of the rounds gave {spread}"
        yield Figure(f"library_{variant}_ratio", round(median(ratios), 2), "ratio", note)


if __name__ == "__main__":
    if (switched_off := _WITHOUT.get(sys.argv.pop())) is not None:
        name, replacement = switched_off
        assert hasattr(adapter, name)
        setattr(adapter, name, replacement)
    cli.main()
