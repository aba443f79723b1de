"""Runs inside the game's process, and notes what its frames cost and when a clicked cell is first shown."""

import time
from typing import Any

from minemates_shared.engine.cells import can_reveal, is_open

FRAME_MS: list[float] = []
SHOWN_AT: dict[int, float | None] = {}


def install(window: Any) -> None:
    render, flip = window.render, window.flip

    def timed_render() -> None:
        began = time.thread_time()
        render()
        FRAME_MS.append(1000 * (time.thread_time() - began))

    def noting_flip() -> None:
        flip()
        cells = window.app.screens[0].area.mirror.cells
        for cell, shown in SHOWN_AT.items():
            if shown is None and is_open(cells[cell]):
                SHOWN_AT[cell] = time.monotonic()

    window.render, window.flip = timed_render, noting_flip


def covered_in_sight(area: Any) -> list[int]:
    """In the middle half of the window, clear of whatever lies over its edges."""
    columns, rows = (span[len(span) // 4 : -len(span) // 4] for span in area.camera.visible())
    cells = (area.mirror.grid.cell(x, y) for y in rows for x in columns)
    return [cell for cell in cells if can_reveal(area.mirror.cells[cell])]
