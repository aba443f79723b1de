"""The long checks, briefly."""

import sys

from soak.abuse import Plan, withstand
from soak.kills import kill_repeatedly
from tests.needs import unavailable


async def test_no_confirmed_move_is_lost_to_a_kill_and_downtime_stays_off_the_clock(tmp_path):
    found = await kill_repeatedly(tmp_path, kills=3, seed=1)
    assert found.faults == []
    assert found.kills == 3
    assert found.rejoins >= 2 * found.clients


async def test_a_room_plays_on_under_a_memory_cap_while_others_misbehave(tmp_path):
    if sys.platform != "linux":
        unavailable("The memory cap and the many loopback addresses need Linux.")
    limits = {
        "max_handshake_seconds": 2,
        "max_connections_per_address": 20,
        "max_cells": 5_000_000,
        "max_send_buffer_bytes": 100_000,
        "max_generation_jobs": 2,
    }
    found = await withstand(tmp_path, Plan(waves=1, crowd=12, mutations=1500, quiet_moves=2, options=limits))
    assert found.faults == []
