"""The panel beside the board: a race's standings, or the team."""

from collections.abc import Callable
from functools import partial

from minemates_client.bots.skills import is_named_as_bot
from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.replay.ghost import Ghost
from minemates_client.ui.kit.canvas import SMALL, Canvas
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.widgets.buttons import row_button
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_shared.match.state import Fate
from minemates_shared.match.visibility import Standing
from minemates_shared.protocol.to_client import RoomState
from minemates_shared.protocol.updates.mirror import Mirror
from minemates_shared.words import _, ngettext, pgettext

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
        self._mirror, self._ghost, self._ranked = mirror, ghost, mirror.traits.ranked
        self._list = ScrollList("standings")

    @property
    def height(self) -> float:
        rows = len(self._mirror.standings) + bool(self._ghost)
        return 26 + rows * (_RACER if self._ranked else _TEAMMATE)

    def draw(
        self, ui: Canvas, rect: Rect, now: int, offline: set[int], watch: Callable[[int], object] | None
    ) -> None:
        """`watch` is given if the viewer may choose whose board to see."""
        mirror, space = self._mirror, Space(rect)
        ui.caption(space.top(18, 8), _("Standings") if self._ranked else _("Team"))
        rows: list[tuple[int | None, Standing]] = list(enumerate(mirror.standings))
        if self._ghost is not None:
            rows.append((None, _standing_of(self._ghost, mirror.clock_ms(now))))
        rows.sort(key=lambda row: race_order(row[1]) if self._ranked else (row[1].fate is Fate.LEFT, 0))
        own = None if mirror.you is None else [row[0] for row in rows].index(mirror.you)
        for (number, standing), row in self._list.rows(
            ui, space.rest, rows, _RACER if self._ranked else _TEAMMATE, own=own
        ):
            if watch and number is not None:
                place = row.inset(-4, 0)._replace(y=row.y - 1, h=row.h - 2)
                row_button(ui, place, f"watch:{number}", partial(watch, number), number == mirror.owner)
                row = Rect(row.x + 5, row.y, row.w - 7, row.h)
            frozen = 0 if number is None else mirror.frozen_ms(number, now)
            self._draw_row(
                ui, row, standing, number is not None and number == mirror.you, frozen, number in offline
            )

    def _draw_row(
        self, ui: Canvas, rect: Rect, standing: Standing, mine: bool, frozen_ms: int, offline: bool
    ) -> None:
        ranked, palette, space = self._ranked, ui.palette, Space(rect)
        line, away = Space(space.top(24)), offline or standing.fate is Fate.LEFT
        ui.badge(line.left(14, 8), standing.colour)
        figure = f"{standing.percent}%" if ranked else f"{standing.opened:,}"
        line.right(ui.note(line.rest, figure, align=Align.RIGHT), 6)
        if away and not ranked:
            line.right(
                ui.note(
                    line.rest, _("offline") if offline else pgettext("a player", "left"), SMALL, Align.RIGHT
                ),
                6,
            )
        name = wording.own_name(standing.name) if mine else standing.name
        if standing.bot and not mine and not is_named_as_bot(name):
            name = _("{name} (bot)", name=name)
        ui.label(line.rest, name, palette.dim if away else None, bold=mine)
        if not ranked:
            return
        ui.bar(space.top(8, 2), standing.percent / 100, palette.player(standing.colour))
        state, colour = _("offline") if offline else "", palette.dim
        if standing.fate is Fate.CLEARED:
            state, colour = f"✓ {wording.clock(standing.time_ms, 2)}", palette.good
        elif standing.fate is not Fate.PLAYING:
            state = _("out") if standing.fate is Fate.OUT else _("forfeited")
        elif frozen_ms:
            state, colour = _("frozen {time}", time=wording.seconds_left(frozen_ms)), palette.bad
        hits = standing.hits and ngettext("{count:,} mine hit", "{count:,} mines hit", standing.hits)
        ui.label(space.top(16), wording.dotted(state, hits), colour, SMALL)


def _standing_of(ghost: Ghost, clock_ms: int) -> Standing:
    fate = Fate.PLAYING if clock_ms < ghost.time_ms else Fate.CLEARED if ghost.cleared else Fate.OUT
    return Standing(ghost.label, GHOST_COLOUR, "", fate, ghost.percent_at(clock_ms), 0, 0, 0, ghost.time_ms)
