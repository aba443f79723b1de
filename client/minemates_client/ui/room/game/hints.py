"""Hints and the odds overlay. The solver runs off the window's thread, on a copy of the cells."""

from functools import partial

from minemates_client.presentation import wording
from minemates_client.ui.board.move_input import MoveInput
from minemates_client.ui.board.overlays import figure_size
from minemates_client.ui.room.common.host_actions import Seat
from minemates_shared.engine.cells import can_mark, is_flag
from minemates_shared.errors import MinematesError
from minemates_shared.match.state import Phase
from minemates_shared.protocol.to_server import Assist
from minemates_shared.solver.analysis import Analysis, analyse
from minemates_shared.solver.hints import Hint, hint

_NEAR = 12  # cells; an approximate analysis is made again once the camera has moved further


class Hints:
    def __init__(self, seat: Seat, playing: MoveInput) -> None:
        self._seat, self._playing, self._mirror = seat, playing, playing.renderer.mirror
        self.showing_odds = False
        self.analysis: Analysis | None = None
        self._hint: Hint | None = None
        self._hinted_at = -1
        self._thinking = self._analysing = False
        self._analysed: tuple[int, int, int] | None = None  # the position, and the place that was looked at

    @property
    def offered(self) -> bool:
        return not self._mirror.racing and self._mirror.you is not None and not self._mirror.over

    @property
    def hint(self) -> Hint | None:
        """A safe cell stays safe, but a guess's odds hold only for the position that was asked about."""
        found = self._hint
        if found is None or not self.offered or not can_mark(self._mirror.cells[found.cell]):
            return None
        return found if found.risk == 0 or self._hinted_at == self._position else None

    @property
    def remark(self) -> str:
        if self._thinking:
            return "Looking for a safe cell…"
        if found := self.hint:
            return describe_hint(found) + (
                " Its flag is wrong." if found.risk == 0 and is_flag(self._mirror.cells[found.cell]) else ""
            )
        if self.showing_odds and self.offered and self.analysis:
            elsewhere = wording.odds(self.analysis.elsewhere, self.analysis.exact)
            kind = (
                "Chance of a mine, in percent."
                if self.analysis.exact
                else "Approximate chance of a mine near here, in percent."
            )
            if not figure_size(self._playing.renderer):
                kind = "Ticked cells are safe. Zoom in to read the other odds."
            return f"{kind} Away from the numbers: {elsewhere}."
        return ""

    def ask(self) -> None:
        if self._may_help() and not self._thinking:
            self._thinking = True
            mirror = self._mirror
            work = partial(
                hint, mirror.grid, bytes(mirror.cells), mirror.board.mines, self._playing.attention
            )
            self._seat.app.background.compute(work, partial(self._hinted, self._position), self._failed)

    def toggle_odds(self) -> None:
        self.showing_odds = not self.showing_odds and self._may_help()

    def refresh(self) -> None:
        mirror = self._mirror
        if not self.showing_odds or self._analysing or not self.offered:
            return
        near = self._playing.renderer.camera.middle_cell()
        x, y = (0, 0) if self.analysis and self.analysis.exact else mirror.grid.xy(near)
        if self._analysed != (wanted := (self._position, x // _NEAR, y // _NEAR)):
            self._analysing, self._analysed = True, wanted
            work = partial(analyse, mirror.grid, bytes(mirror.cells), mirror.board.mines, near)
            self._seat.app.background.compute(work, self._take_analysis, self._failed)

    @property
    def _position(self) -> int:
        return self._mirror.opened + sum(standing.hits for standing in self._mirror.standings)

    def _may_help(self) -> bool:
        mirror, app = self._mirror, self._seat.app
        if not self.offered or mirror.status.paused:
            if mirror.racing:
                app.toast("There are no hints or odds in a race.")
            return False
        if mirror.status.phase is Phase.READY and not mirror.opened:
            app.toast("Open any cell first. Hints and odds need numbers to work from.")
            return False
        if not mirror.status.assisted:
            self._seat.session.send(Assist(mirror.match))
        return True

    def _hinted(self, position: int, found: Hint | None) -> None:
        self._thinking, self._hint, self._hinted_at = False, found, position
        if found is not None:
            self._playing.look_at(self._seat.app.window.ui, found.cell)

    def _take_analysis(self, analysis: Analysis) -> None:
        self._analysing, self.analysis = False, analysis

    def _failed(self, error: MinematesError) -> None:
        self._thinking = self._analysing = self.showing_odds = False
        self._seat.app.toast(str(error))


def describe_hint(found: Hint) -> str:
    if found.risk:
        none = "No cell is certain." if found.exact else "No cell near here is certain."
        return f"{none} The safest guess is marked: {wording.odds(found.risk, found.exact)} risk."
    reasons = ["the outlined numbers"] * bool(found.proof) + ["the count of mines left"] * found.by_count
    return f"The ticked cell is safe, by {' and '.join(reasons)}."
