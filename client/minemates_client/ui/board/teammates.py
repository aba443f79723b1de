"""The panel beside a shared board: who is on the team, and how much each has opened."""

from collections.abc import Collection

from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.board.contenders import player_name
from minemates_client.ui.kit.canvas import SMALL, Canvas
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_shared.match.state import Fate
from minemates_shared.protocol.updates.mirror import Mirror
from minemates_shared.words import _, pgettext

_HEADING, _ROOMY, _TIGHT = 26, 28, 18


class Teammates:
    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._list = ScrollList("standings")

    @property
    def height(self) -> float:
        return _HEADING + _ROOMY * len(self._mirror.standings)

    def draw(self, ui: Canvas, rect: Rect, offline: Collection[int] = ()) -> None:
        mirror, space = self._mirror, Space(rect)
        ui.caption(space.top(_HEADING - 8, 8), _("Team"))
        standings = mirror.standings
        players = sorted(range(len(standings)), key=lambda player: standings[player].fate is Fate.LEFT)
        own = None if mirror.you is None else players.index(mirror.you)
        step = max(_TIGHT, min(_ROOMY, space.rest.h // max(len(players), 1)))
        for player, row in self._list.rows(ui, space.rest, players, step, own=own):
            standing, line = standings[player], Space(row)
            ui.badge(line.left(14, 8), standing.colour)
            line.right(ui.note(line.rest, f"{standing.opened:,}", align=Align.RIGHT), 6)
            if away := player in offline or standing.fate is Fate.LEFT:
                why = _("offline") if player in offline else pgettext("a player", "left")
                line.right(ui.note(line.rest, why, SMALL, Align.RIGHT), 6)
            colour = ui.palette.dim if away else None
            ui.label(line.rest, player_name(mirror, player), colour, bold=player == mirror.you)
