"""The mode, the board and the rules of the next match. Only the host can change them."""

from collections.abc import Callable

from msgspec.structs import replace

from minemates_client.net.session import Session
from minemates_client.presentation import wording
from minemates_client.presentation.modes import WITH_OTHERS
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.kit.canvas import GAP, ROW, SMALL, Canvas
from minemates_client.ui.kit.widgets.buttons import Callback, button, choice, switch
from minemates_shared.protocol.to_client import RoomState
from minemates_shared.protocol.to_server import Configure
from minemates_shared.settings.board import BoardInfo
from minemates_shared.settings.rules import UNLIMITED_LIVES, Rules
from minemates_shared.words import _, ngettext

_LIVES = (1, 3, 5, 10)
_GRACE_MINUTES = (1, 2, 5)


class SettingsPanel:
    def __init__(self, session: Session, choose_board: Callback) -> None:
        self._session, self._choose_board = session, choose_board

    def draw(self, ui: Canvas, rect: Rect, room: RoomState) -> None:
        space, rules, host = Space(ui.panel(rect)), room.rules, self._session.is_host
        ui.caption(space.top(16, 8), wording.dotted(_("The game"), not host and _("set by the host")))
        modes = [(offer.mode.label, offer.mode) for offer in WITH_OTHERS]
        choice(ui, space.top(ROW, 14), "mode", modes, rules.mode, self._setter(rules, "mode"))
        self._draw_board(ui, space.top(42, 14), room.board)
        about = (
            self._draw_lives(ui, space, rules) if rules.traits.lives else self._draw_race(ui, space, rules)
        )
        ui.paragraph(space.rest, about, size=SMALL + 1)

    def _draw_board(self, ui: Canvas, rect: Rect, board: BoardInfo) -> None:
        space, known = Space(rect), wording.known_board(board)
        if self._session.is_host:
            button(ui, space.right(96, GAP).centred(96, ROW), "change-board", _("Change"), self._choose_board)
        ui.label(space.top(22), wording.board_title(board), bold=True)
        size = ngettext(
            "{width}×{height}, {count:,} mine",
            "{width}×{height}, {count:,} mines",
            board.mines,
            width=board.width,
            height=board.height,
        )
        details = known or (_("a new secret board each time") if size == board.label else size)
        ui.label(space.rest, details, ui.palette.accent if known else ui.palette.dim, SMALL)

    def _draw_race(self, ui: Canvas, space: Space, rules: Rules) -> str:
        """Returns what to say about these rules, as `_draw_lives` does."""
        ui.caption(space.top(16, 6), _("Time to finish after the winner"))
        times = [
            (wording.seconds(30), 30),
            *((_("{minutes} min", minutes=n), 60 * n) for n in _GRACE_MINUTES),
        ]
        choice(ui, space.top(32, 10), "grace", times, rules.grace_s, self._setter(rules, "grace_s"))
        label, change = _("Sudden death: a mine puts you out"), self._setter(rules, "sudden_death")
        switch(ui, space.top(30), "sudden-death", label, rules.sudden_death, change)
        label, change = _("Spectators and finishers see boards"), self._setter(rules, "watch_boards")
        switch(ui, space.top(30, 8), "watch-boards", label, rules.watch_boards, change)
        about = _("Everyone gets the same mines and the same opening.")
        freezes = _("Each mine freezes you: 10 s, then 20 s, and so on.")
        return about if rules.sudden_death else f"{about} {freezes}"

    def _draw_lives(self, ui: Canvas, space: Space, rules: Rules) -> str:
        ui.caption(space.top(16, 6), _("Shared lives"))
        lives = [*((str(n), n) for n in _LIVES), (_("No limit"), UNLIMITED_LIVES)]
        choice(ui, space.top(32, 14), "lives", lives, rules.lives, self._setter(rules, "lives"))
        return _(
            "Everyone plays on one board, and can join or leave at any time. Press Q to point at a cell."
        )

    def _setter(self, rules: Rules, field: str) -> Callable[[object], None] | None:
        def change(value: object) -> None:
            self._session.send(Configure(replace(rules, **{field: value})))

        return change if self._session.is_host else None
