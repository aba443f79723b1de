"""How much of the board was open over time."""

from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.replay.ghost import Ghost
from minemates_client.ui.board.standings import GHOST_COLOUR
from minemates_client.ui.kit.canvas import Canvas
from minemates_client.ui.kit.widgets.chart import Axis, Curve, chart, time_axis
from minemates_shared.match.results import Results
from minemates_shared.match.state import Timeline
from minemates_shared.protocol.updates.mirror import Mirror
from minemates_shared.words import _

_PERCENT = Axis(100, ((0, "0"), (50, "50%"), (100, "100%")))


def draw_progress(ui: Canvas, rect: Rect, mirror: Mirror, results: Results, ghost: Ghost | None) -> None:
    space = Space(ui.panel(rect, 14))
    team = not mirror.traits.ranked and len(results.scores) > 1
    ui.caption(
        space.top(16, 6), wording.dotted(_("Cleared over time"), team and _("the team, and each share"))
    )
    lines = [
        Curve(
            _until(score.timeline if mirror.traits.ranked or team else results.timeline, score.time_ms),
            mirror.standings[score.player].colour,
        )
        for score in results.scores[:16]
    ]
    if team:
        lines.append(Curve(_until(results.timeline, results.time_ms)))
    if ghost is not None:
        lines.append(Curve(_until(ghost.timeline, ghost.time_ms), GHOST_COLOUR))
    longest = max(results.time_ms, ghost.time_ms if ghost else 0)
    across = time_axis(
        longest, lambda ms: wording.seconds(ms // 1000) if longest <= 120_000 else wording.clock(ms, 0), 5
    )
    chart(ui, space.rest, across, _PERCENT, lines)


def _until(timeline: Timeline, end_ms: int) -> list[tuple[float, float]]:
    start = () if timeline and timeline[0][0] == 0 else ((0, 0),)
    return [*start, *timeline, (end_ms, timeline[-1][1] if timeline else 0)]
