"""Each player's figures, in the order that they finished."""

from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.replay.ghost import Ghost
from minemates_client.ui.board.standings import GHOST_COLOUR
from minemates_client.ui.kit.canvas import Canvas
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_shared.match.results import Results, Score
from minemates_shared.protocol.updates.mirror import Mirror
from minemates_shared.words import _

_ROW = 30


class ScoreTable:
    def __init__(self, mirror: Mirror, results: Results, ghost: Ghost | None) -> None:
        self._mirror, self._results, self._ghost = mirror, results, ghost
        self._list = ScrollList("scores")

    @property
    def height(self) -> float:
        return 52 + _ROW * (len(self._results.scores) + bool(self._ghost))

    def draw(self, ui: Canvas, rect: Rect) -> None:
        mirror, space = self._mirror, Space(ui.panel(rect, 12).inset(6, 0))
        teamwork = mirror.traits.teamwork
        names = max(rect.w * 0.27, 190)

        def figures(row: Rect) -> list[Rect]:
            return Rect(row.x + names, row.y, rect.w - 48 - names, row.h).columns(5 + teamwork)

        titles = [_("Share")] * teamwork + [
            _("Time"),
            _("3BV/s"),
            _("Clicks"),
            _("Efficiency"),
            _("Mines hit"),
        ]
        for title, cell in zip(titles, figures(space.top(24, 4)), strict=True):
            ui.caption(cell.inset(-8, 0)._replace(x=cell.x - 16), title, Align.RIGHT)
        rows = [
            (mirror.standings[s.player].name, mirror.standings[s.player].colour, s.player, self._figures(s))
            for s in self._results.scores
        ]
        if ghost := self._ghost:
            time = wording.clock(ghost.time_ms, 2) if ghost.cleared else f"{ghost.percent_at(ghost.time_ms)}%"
            ahead = ghost.beats(self._results.scores[0])
            rows.insert(0 if ahead else 1, (ghost.label, GHOST_COLOUR, -1, [time, "", "", "", ""]))
        own_row = next((index for index, row in enumerate(rows) if row[2] == mirror.you), None)
        for (place, (name, colour, player, values)), row in self._list.rows(
            ui, space.rest, list(enumerate(rows, 1)), _ROW, own=own_row
        ):
            left, mine = Space(row._replace(w=names)), player == mirror.you
            if mirror.traits.ranked:
                ui.note(left.left(24), str(place))
            ui.badge(left.left(16, 10), colour)
            ui.label(left.rest, wording.own_name(name) if mine and len(rows) > 1 else name, bold=mine)
            for value, cell in zip(values, figures(row), strict=True):
                ui.label(cell, value, align=Align.RIGHT)

    def _figures(self, score: Score) -> list[str]:
        mirror, standing = self._mirror, self._mirror.standings[score.player]
        time = wording.clock(score.time_ms, 2)
        if mirror.traits.ranked and not score.cleared:
            time = wording.dotted(wording.dropped_out(standing.fate), f"{standing.percent}%")
        total = sum(other.opened for other in self._results.scores) or 1
        share = [f"{score.opened / total:.0%}"] * (mirror.traits.teamwork)
        speed = f"{score.bbbv_per_second:.2f}" if score.time_ms else "–"
        return [*share, time, speed, f"{score.clicks:,}", f"{score.efficiency:.0%}", str(score.hits)]
