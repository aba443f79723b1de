"""A match being played or watched: the board, with its bar, its panel and its line of status."""

import time
from functools import partial

from pyglet.window import key

from minemates_client.net.events import Event
from minemates_client.net.session import now_ms
from minemates_client.presentation import wording
from minemates_client.presentation.camera import Camera
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.board import overlays
from minemates_client.ui.board.move_input import MoveInput
from minemates_client.ui.board.renderer import BoardRenderer
from minemates_client.ui.board.standings import Standings, series_score
from minemates_client.ui.kit.canvas import GAP, ROW, SMALL, Canvas
from minemates_client.ui.kit.controls import ENTER_KEYS, Key
from minemates_client.ui.kit.drawing import art
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.drawing.theme import Colour
from minemates_client.ui.kit.layer import Layer
from minemates_client.ui.kit.widgets.buttons import Callback, button, link
from minemates_client.ui.room.common.host_actions import Seat
from minemates_client.ui.room.game import status as curtains
from minemates_client.ui.room.game import top_bar
from minemates_client.ui.room.game.hints import Hints
from minemates_client.ui.room.game.menu import game_menu
from minemates_client.ui.room.game.reactions import Reactions
from minemates_shared.engine.patch import Patch
from minemates_shared.match.state import Ending, Fate, Phase
from minemates_shared.protocol.mirror import Mirror
from minemates_shared.protocol.to_client import Delta, Finished, Update
from minemates_shared.protocol.to_server import End, Pause, Watch
from minemates_shared.settings.mode import Mode
from minemates_shared.solver.hints import Hint
from minemates_shared.text import counted

_LAST_LOOK_S = 1.4  # at the finished board, before the results come up


class Game(Layer):
    def __init__(self, seat: Seat, mirror: Mirror, previous: "Game | None") -> None:
        self._seat, self.mirror = seat, mirror
        if previous is not None and previous.mirror.grid == mirror.grid:
            self.renderer: BoardRenderer = previous.renderer  # its sprites are worth keeping
            self.renderer.show(mirror)
            self.renderer.camera = previous._camera
            if not self.renderer.camera.fitted:
                self.renderer.camera.fit()
        else:
            self.renderer = BoardRenderer(seat.app.window, mirror)
        self._camera: Camera = self.renderer.camera  # the results borrow the renderer with one of their own
        self._reactions = Reactions(seat, self.renderer)
        self.playing = MoveInput(
            self.renderer, seat.session, seat.app.preferences.habits, self._reactions.moved
        )
        self.assistant = Hints(seat, self.playing)
        self.missed_move: Hint | None = None  # after a loss
        self._standings = Standings(mirror, seat.ghost)
        self._aimed = False
        self._results_at: float | None = 0 if mirror.over else None

    @property
    def results_are_due(self) -> bool:
        return self._results_at is not None and time.perf_counter() >= self._results_at

    def show_results(self, show: bool = True) -> None:
        self._results_at = 0 if show else float("inf")
        self._aimed = False

    def on_event(self, event: Event, patch: Patch) -> None:
        if isinstance(event, Update):
            self.renderer.apply(patch)
        if isinstance(event, Delta) and event.move:
            self._seat.app.window.request_frame(0)
        if isinstance(event, Finished) and self._results_at is None:
            self._results_at = time.perf_counter() + _LAST_LOOK_S
        self._reactions.on_event(event, patch)

    def draw(self, ui: Canvas) -> None:
        mirror, now, space = self.mirror, now_ms(), Space(ui.area)
        bar = space.top(top_bar.HEIGHT)
        space = Space(space.rest.inset(12))
        panel = None if mirror.rules.mode is Mode.SOLO else space.right(196 if ui.area.w < 1000 else 220, 12)
        strip = space.bottom(16, 8)
        self._draw_board(ui, space.rest, now)
        self._draw_bar(ui, bar, now)
        ui.label(strip, *self._remark(ui, now), SMALL + 1, align=Align.CENTRE)
        if panel:
            self._draw_panel(ui, ui.panel(panel, 14), now)
        if mirror.status.running:
            ui.redraw_in((100 - mirror.clock_ms(now) % 100) / 1000)
        if self.playing.send_cursor():
            ui.redraw_in(0.05)
        if self._results_at and mirror.over:
            ui.redraw_in(self._results_at - ui.now)

    def key(self, pressed: Key) -> bool:
        seat, router = self._seat, self._seat.app.window.ui.router
        if pressed.symbol in (key.ESCAPE, *ENTER_KEYS) and self.mirror.results:
            self.show_results()
        elif pressed.symbol == key.ESCAPE:
            seat.ask(game_menu(seat, self.mirror))
        elif pressed.symbol in ENTER_KEYS and not seat.room.private:
            router.set_focus(seat.chat.field.name)
        elif pressed.symbol == key.F2 or (pressed.symbol == key.R and self.mirror.over):
            seat.new_game()
        elif pressed.symbol == key.H:
            self.assistant.ask()
        elif pressed.symbol == key.O:
            self.assistant.toggle_odds()
        elif pressed.symbol == key.P:
            seat.session.send(Pause(not self.mirror.status.paused))
        else:
            return False
        return True

    def _draw_board(self, ui: Canvas, area: Rect, now: int) -> None:
        seat, mirror, renderer, playing = self._seat, self.mirror, self.renderer, self.playing
        if mirror.status.paused:
            host = seat.session.member(seat.room.host)
            resume = partial(seat.session.send, Pause(False)) if seat.session.is_host else None
            curtains.paused(ui, area, resume, host_is_away=host is not None and not host.online)
            return
        if not mirror.visible and mirror.status.phase is not Phase.COUNTDOWN:
            curtains.spectating(ui, area, mirror, now)
            return
        ui.add(playing, "Board", area, default=True)
        renderer.camera = self._camera
        renderer.place(ui, area)
        if mirror.visible and not self._aimed:
            self._aimed = True
            playing.start_at(ui, self.missed_move.cell if self.missed_move else _first_sight(mirror))
        playing.gestures.habits = seat.app.preferences.habits
        playing.update(ui, seat.app.window.keys_down)
        self.assistant.refresh()
        renderer.override(playing.predictions())
        renderer.draw(ui, area)
        with ui.paint.clipped(area):
            if self.assistant.showing_odds and self.assistant.offered and self.assistant.analysis:
                overlays.draw_odds(ui, renderer, self.assistant.analysis)
            if hint := self.assistant.hint or self.missed_move:
                overlays.draw_hint(ui, renderer, hint)
            if playing.cursor is not None:
                overlays.outline(ui, renderer, playing.cursor, ui.palette.text, 3)
            self._reactions.draw(ui, now)
        playing.draw_minimap(ui, area)
        if mirror.status.phase is Phase.COUNTDOWN:
            curtains.countdown(ui, renderer.bounds, mirror, now)
        elif mirror.you is not None and (frozen := mirror.frozen_ms(mirror.you, now)):
            curtains.frozen(ui, renderer.bounds, frozen, mirror.standings[mirror.you].hits)

    def _draw_bar(self, ui: Canvas, bar: Rect, now: int) -> None:
        seat, mirror, status = self._seat, self.mirror, self.mirror.status
        ui.surface(bar, ui.palette.panel, 0)
        side = bar.w / 2 - top_bar.HALF_WIDTH - 24
        left, right = (
            Space(Rect(16, bar.y + 9, side, bar.h - 18)),
            Space(Rect(bar.right - side - 8, bar.y + 13, side, 30)),
        )
        lives = (
            status.lives is not None
            and (mirror.rules.lives > 1)
            and f"{counted(status.lives, 'life', 'lives')} left"
        )
        watched = mirror.racing and mirror.rules.watch_boards and "boards can be watched"
        details = wording.dotted(
            lives, watched, status.assisted and "assisted", wording.known_board(mirror.board)
        )
        title = wording.dotted(mirror.rules.mode.label, wording.board_title(mirror.board))
        ui.note(left.top(20) if details else left.rest, title, SMALL + 1)
        ui.label(left.rest, details, size=SMALL)
        top_bar.draw_gauges(
            ui, bar, seat.session.mines_left, mirror.clock_ms(now), self._mood(now), seat.new_game
        )
        roomy, assistant = side > 330, self.assistant
        links: list[tuple[str, str, Callback]] = (
            [("Hint", "H", assistant.ask), ("Odds", "O", assistant.toggle_odds)] if assistant.offered else []
        )
        links.append(("Results" if mirror.results else "Menu", "Esc", partial(self.key, Key(key.ESCAPE))))
        labels = [f"{name} ({shortcut})" if roomy else name for name, shortcut, _ in links]
        right = Space(
            right.right(min(side, sum(ui.paint.text_width(label, 14) + 16 for label in labels) + 60))
        )
        ping = "" if seat.session.ping_ms is None or seat.room.private else f"{seat.session.ping_ms} ms"
        ui.note(right.left(52, 8), ping, SMALL, Align.RIGHT)
        for label, (name, _, action) in zip(labels, links, strict=True):
            right.left(link(ui, right.rest, label, action, name=name).w)

    def _draw_panel(self, ui: Canvas, rect: Rect, now: int) -> None:
        seat, mirror, space = self._seat, self.mirror, Space(rect)
        offline = {m.player for m in seat.room.members if not m.online and m.player is not None}
        finished = mirror.you is None or mirror.standings[mirror.you].fate is Fate.CLEARED
        may_watch = mirror.racing and (mirror.over or (finished and mirror.rules.watch_boards))
        watch = (lambda player: seat.session.send(Watch(player))) if may_watch else None
        self._standings.draw(
            ui, space.top(min(self._standings.height, rect.h * 0.62), 6), now, offline, watch
        )
        done = mirror.you is None or mirror.standings[mirror.you].fate is not Fate.PLAYING
        if mirror.racing and done and seat.session.is_host and not mirror.over:
            end = partial(seat.session.send, End(mirror.match))
            button(
                ui,
                space.top(ROW - 4, GAP),
                "End the race",
                partial(seat.abandoning, end, "End it") if seat.company else end,
            )
        if mirror.racing and (score := series_score(seat.room)):
            ui.note(space.top(18, 4), f"Series  {score}", SMALL)
        if not seat.room.private:
            seat.chat.draw(ui, space.rest, in_game=True)

    def _mood(self, now: int) -> art.Mood:
        mirror = self.mirror
        if mirror.racing and mirror.you is not None:
            fate = mirror.standings[mirror.you].fate
            if fate is not Fate.PLAYING:
                return art.Mood.WON if fate is Fate.CLEARED else art.Mood.LOST
            if mirror.frozen_ms(mirror.you, now):
                return art.Mood.FROZEN
        elif mirror.results and not mirror.racing and mirror.results.ending is not Ending.ENDED:
            return art.Mood.WON if mirror.results.ending is Ending.CLEARED else art.Mood.LOST
        return art.Mood.TENSE if self.playing.is_pressing else art.Mood.CALM

    def _remark(self, ui: Canvas, now: int) -> tuple[str, Colour]:
        if not self._seat.room.saving:
            whose = "your" if self._seat.connection.hosted else "the host’s"
            return f"⚠ This game is not being saved: {whose} disk is full or read-only.", ui.palette.bad
        if not self.mirror.status.paused and (remark := self.assistant.remark):
            return remark, ui.palette.text
        if self.missed_move:
            return "The ticked cell was a safe move. The outlined numbers proved it.", ui.palette.text
        return curtains.situation(self.mirror, now, self.renderer.camera.fitted), ui.palette.dim


def _first_sight(mirror: Mirror) -> int:
    """Where to look first on a board that doesn't fit the window: an opening near the middle."""
    grid = mirror.grid
    middle = grid.cell(grid.width // 2, grid.height // 2)
    return next((cell for cell in (mirror.cells.find(0, middle), mirror.cells.rfind(0)) if cell >= 0), middle)
