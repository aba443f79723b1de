"""The panel beside the board: a race's standings, or the team."""

from collections.abc import Callable
from functools import partial

from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.replay.ghost import Ghost
from minemates_client.ui.kit.canvas import SMALL, Canvas
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.widgets.buttons import row_button
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_shared.match.state import Fate
from minemates_shared.match.visibility import Standing
from minemates_shared.protocol.mirror import Mirror
from minemates_shared.protocol.to_client import RoomState
from minemates_shared.text import counted

GHOST_COLOUR = 9
_RACER, _TEAMMATE = 56, 28


def race_order(standing: Standing) -> tuple[int, int]:
    return (0, standing.time_ms) if standing.fate is Fate.CLEARED else (1, -standing.percent)


def series_score(room: RoomState) -> str:
    players = [member for member in room.members if not member.spectator]
    if not any(member.wins for member in players) or len(players) < 2:
        return ""
    if len(players) == 2:
        return f"{players[0].name} {players[0].wins} : {players[1].wins} {players[1].name}"
    ranked = sorted(players, key=lambda member: (-member.wins, bool(member.bot)))
    return ", ".join(f"{m.name} {m.wins}" for place, m in enumerate(ranked) if m.wins or place < 2)


class Standings:
    def __init__(self, mirror: Mirror, ghost: Ghost | None = None) -> None:
        self._mirror, self._ghost = mirror, ghost
        self._list = ScrollList("Standings")

    @property
    def height(self) -> float:
        rows = len(self._mirror.standings) + bool(self._ghost)
        return 26 + rows * (_RACER if self._mirror.racing else _TEAMMATE)

    def draw(
        self, ui: Canvas, rect: Rect, now: int, offline: set[int], watch: Callable[[int], object] | None
    ) -> None:
        """`watch` is given if the viewer may choose whose board to see."""
        mirror, space = self._mirror, Space(rect)
        ui.caption(space.top(18, 8), "Standings" if mirror.racing else "Team")
        rows: list[tuple[int | None, Standing]] = list(enumerate(mirror.standings))
        if self._ghost is not None:
            rows.append((None, _standing_of(self._ghost, mirror.clock_ms(now))))
        rows.sort(key=lambda row: race_order(row[1]) if mirror.racing else (row[1].fate is Fate.LEFT, 0))
        own = None if mirror.you is None else [number for number, _ in rows].index(mirror.you)
        for (number, standing), row in self._list.rows(
            ui, space.rest, rows, _RACER if mirror.racing else _TEAMMATE, own=own
        ):
            if watch and number is not None:
                place = row.inset(-4, 0)._replace(y=row.y - 1, h=row.h - 2)
                row_button(
                    ui, place, f"Watch {standing.name}", partial(watch, number), number == mirror.owner
                )
                row = Rect(row.x + 5, row.y, row.w - 7, row.h)
            frozen = 0 if number is None else mirror.frozen_ms(number, now)
            self._draw_row(
                ui, row, standing, number is not None and number == mirror.you, frozen, number in offline
            )

    def _draw_row(
        self, ui: Canvas, rect: Rect, standing: Standing, mine: bool, frozen_ms: int, offline: bool
    ) -> None:
        racing, palette, space = self._mirror.racing, ui.palette, Space(rect)
        line, away = Space(space.top(24)), offline or standing.fate is Fate.LEFT
        ui.badge(line.left(14, 8), standing.colour)
        figure = f"{standing.percent}%" if racing else f"{standing.opened:,}"
        line.right(ui.note(line.rest, figure, align=Align.RIGHT), 6)
        if away and not racing:
            line.right(ui.note(line.rest, "offline" if offline else "left", SMALL, Align.RIGHT), 6)
        suffix = (
            " (you)" if mine else " (bot)" if standing.bot and not standing.name.startswith("Bot") else ""
        )
        ui.label(line.rest, standing.name + suffix, palette.dim if away else None, bold=mine)
        if not racing:
            return
        ui.bar(space.top(8, 2), standing.percent / 100, palette.player(standing.colour))
        state, colour = "offline" * offline, palette.dim
        if standing.fate is Fate.CLEARED:
            state, colour = f"✓ {wording.clock(standing.time_ms, 2)}", palette.good
        elif standing.fate is not Fate.PLAYING:
            state = "out" if standing.fate is Fate.OUT else "forfeited"
        elif frozen_ms:
            state, colour = f"frozen {wording.seconds_left(frozen_ms)}", palette.bad
        hits = standing.hits and f"{counted(standing.hits, 'mine')} hit"
        ui.label(space.top(16), wording.dotted(state, hits), colour, SMALL)


def _standing_of(ghost: Ghost, clock_ms: int) -> Standing:
    fate = Fate.PLAYING if clock_ms < ghost.time_ms else Fate.CLEARED if ghost.cleared else Fate.OUT
    return Standing(ghost.name, GHOST_COLOUR, "", fate, ghost.percent_at(clock_ms), 0, 0, 0, ghost.time_ms)
