"""Steady play for the long checks, by players who know the map."""

import asyncio
from random import Random
from typing import NoReturn

from minemates_client.net.client import Client
from minemates_shared.engine.cells import can_reveal
from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout


def random_layout(side: int, random: Random) -> Layout:
    grid = Grid(side, side)
    return Layout.from_mines(grid, random.sample(range(grid.size), grid.size // 6))


def make_move(client: Client, layout: Layout, random: Random) -> bool:
    """Flags a mine or opens a safe cell. False if the player may not move just now."""
    if not client.session.may_move():
        return False
    size, first = layout.grid.size, random.randrange(layout.grid.size)
    for step in range(size):
        if can_reveal(client.session.shown(cell := (first + step) % size)):
            return client.flag(cell) if layout.is_mine(cell) else client.reveal(cell)
    return False


async def keep_playing(client: Client, layout: Layout, random: Random, pace: float) -> NoReturn:
    """Never waits for an answer, so there are moves in flight at any moment."""
    while True:
        make_move(client, layout, random)
        await asyncio.sleep(random.uniform(0, 2 / pace))
