"""A frame while panning a million cells, at each zoom, against a frame of an expert game."""

from collections.abc import Iterable
from statistics import median_high

from benchmarks.figure import Figure
from benchmarks.in_window import game, inside

_FRAMES = 40  # there and back


def measure(quick: bool) -> Iterable[Figure]:
    # With 8% mines the opening covers most of the board, so nearly every new cell needs another tile.
    huge = ("--size", "1000x1000", "--mines", 80_000, "--seed", "frames", "--guess")
    with game("solo", "--level", "expert", "--seed", "frames") as expert, game("solo", *huge) as large:
        for window in (expert, large):
            window.until("session and session.may_move() and area._aimed and len(app.background._tasks) == 1")
        for _ in range(4):
            expert.play_a_little(flags=5)
        expert.until("not area._reactions._effects._running")
        large.key("0")
        ratios, size = {}, 0
        while size != (size := large.ask("area.camera.size")):
            # In short turns, since a shared machine's speed changes from one second to the next.
            turns = [
                (inside(large, "frame_ms", _FRAMES, True), inside(expert, "frame_ms", _FRAMES, False))
                for _ in range(1 if quick else 5)
            ]
            ratios[size] = median_high((panning / usual, panning, usual) for panning, usual in turns)
            large.ask("area.camera.zoom(1)")
    size, (ratio, panning, usual) = max(ratios.items(), key=lambda item: item[1])
    note = (
        f"{panning:.2f} ms with cells of {size:g} px, the worst of {len(ratios)} zooms; expert {usual:.2f} ms"
    )
    yield Figure("frame_ratio", round(ratio, 2), "ratio", note)
