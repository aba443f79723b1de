"""A race as large bars, for those who see no board."""

from typing import NamedTuple

from minemates_client.presentation import wording
from minemates_client.presentation.race.places import Contender, by_place, sole_leader, teammates_of
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.board.contenders import draw_mark, draw_progress_bar, state_colour
from minemates_client.ui.kit.canvas import SMALL, Canvas
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.room.common.series import draw_wins, shows_wins, wins_of, wins_width
from minemates_shared.match.state import Fate
from minemates_shared.protocol.to_client import RoomState
from minemates_shared.protocol.updates.mirror import Mirror

_TALLEST = 150
_ROWS_A_SECOND = 6
_SIZES = (12, 14, 19, 24, 30, 40)  # few, since each holds a texture


def text_size(most: float) -> int:
    return max((size for size in _SIZES if size <= most), default=_SIZES[0])


class _Measures(NamedTuple):
    size: int
    name_width: float
    with_points: bool


class Lanes:
    """Sorted by place. A lane slides to its new row, so that an overtake can be seen."""

    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._rows: dict[tuple[int, ...], float] = {}
        self._drawn_at = 0.0

    def draw(
        self,
        ui: Canvas,
        rect: Rect,
        contenders: list[Contender],
        room: RoomState,
        *,
        with_points: bool = False,
    ) -> None:
        step = min(_TALLEST, rect.h / max(len(contenders), 1))
        top, leader = rect.centred(rect.w, step * len(contenders)).y, sole_leader(contenders)
        size = text_size(min(step * 0.6, rect.w / 35))
        widest = max((ui.paint.text_width(each.name, size, True) for each in contenders), default=0)
        measures = _Measures(size, min(widest + 2, rect.w * 0.28), with_points)
        elapsed, self._drawn_at = min(ui.now - self._drawn_at, 0.1), ui.now
        for row, contender in reversed(list(enumerate(by_place(contenders)))):
            at = row if ui.reduced_motion else self._rows.get(contender.players, row)
            reach = _ROWS_A_SECOND * elapsed * max(1, abs(row - at))
            self._rows[contender.players] = at = at + max(-reach, min(row - at, reach))
            if abs(at - row) > 0.001:
                ui.redraw_in(1 / 30)
            lane = Rect(rect.x, top + at * step, rect.w, step).inset(0, max(1.5, step / 22))
            ui.surface(lane, ui.palette.panel, min(12, step / 5))
            if contender is leader:
                ui.paint.box(lane, ui.palette.accent, min(12, step / 5), 2)
            self._draw_lane(ui, lane, contender, room, measures)

    def _draw_lane(
        self, ui: Canvas, rect: Rect, contender: Contender, room: RoomState, measures: _Measures
    ) -> None:
        size, name_width, with_points = measures
        line = Space(rect.inset(size * 0.6, 0))
        ui.label(line.left(size * 2.7, size * 0.2), wording.ordinal(contender.place), size=size, bold=True)
        draw_mark(ui, line.left(size, size * 0.4), contender, size * 0.85)
        name = line.left(name_width, size * 0.6)
        ui.label(name, contender.name, size=size, bold=True)
        if shows_wins(room):
            pip, first_to = size * 0.55, room.rules.first_to
            slot = line.left(wins_width(first_to, pip), size * 0.4)
            draw_wins(ui, slot, wins_of(room, contender.players), first_to, pip)
        if with_points and room.races:
            points = max((m.points for m in room.members if m.player in contender.players), default=0)
            ui.note(
                line.right(size * 3.2, size * 0.3),
                wording.points(points),
                text_size(size * 0.85),
                Align.RIGHT,
            )
        figure = line.right(max(size * 5.2, 104), size * 0.3)
        if contender.state:
            small = text_size(size * (0.8 if contender.fate is Fate.CLEARED else 0.65))
            ui.label(
                figure, contender.state, state_colour(ui, contender), small, bold=True, align=Align.RIGHT
            )
        else:
            ui.label(figure, f"{contender.progress}%", size=size, bold=True, align=Align.RIGHT)
        draw_progress_bar(ui, line.rest.centred(line.rest.w, min(rect.h * 0.5, size)), contender)
        if teammates := teammates_of(self._mirror, contender):
            below = Rect(name.x, rect.centre[1] + size * 0.7, rect.right - name.x - size, size * 0.8)
            ui.note(below, teammates, text_size(max(size * 0.6, SMALL)))
