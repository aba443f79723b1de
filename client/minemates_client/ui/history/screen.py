"""Past games with their replays, and each level's best times."""

from collections.abc import Callable
from functools import partial

from pyglet.window import key

from minemates_client.play.entry import ghost_race
from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.store.history import Summary
from minemates_client.store.history_rows import LevelKey, Played
from minemates_client.ui.app import App
from minemates_client.ui.kit.canvas import GAP, LARGE, ROW, SMALL, Canvas
from minemates_client.ui.kit.controls import Key
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.layer import Screen
from minemates_client.ui.kit.widgets.buttons import button, choice, row_button
from minemates_client.ui.kit.widgets.chart import Axis, Curve, chart, time_axis
from minemates_client.ui.kit.widgets.screen_parts import heading, page
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_client.ui.pickers.file_chooser import FileChooser
from minemates_shared.errors import MinematesError
from minemates_shared.match.record import Record
from minemates_shared.settings.mode import Mode

_PAGE = 200
_CHARTED = 100


class HistoryScreen(Screen):
    def __init__(self, app: App) -> None:
        self._app = app
        self.games: list[Played] | None = None
        self.levels: list[LevelKey] = []
        self.level: LevelKey | None = None
        self.summary: Summary | None = None
        self._best_times = False
        self._waiting = "Reading your history…"
        self._more = False
        self._lists = {name: ScrollList(name) for name in ("Games", "Levels", "Best")}

    def wake(self) -> None:
        history, compute = self._app.history, self._app.background.compute
        compute(partial(history.recent, _PAGE), self._take_games, self._failed)
        compute(history.levels, self._take_levels, self._failed)

    def draw(self, ui: Canvas) -> None:
        app, space = self._app, page(ui)
        heading(ui, space.top(44, 12), "Replays and best times", app.back)
        tabs = Space(space.top(ROW, 14))
        choice(
            ui,
            tabs.left(300),
            (("Recent games", False), ("Best times", True)),
            self._best_times,
            partial(setattr, self, "_best_times"),
        )
        button(ui, tabs.right(150), "Open a file…", lambda: app.open(FileChooser(app, app.open_path)))
        if self._best_times and self.summary:
            self._draw_levels(ui, space.left(230, 12))
            self._draw_summary(ui, space.rest, self.summary)
        elif self.games and not self._best_times:
            self._draw_games(ui, space.rest, self.games)
        else:
            ui.panel(space.rest)
            empty = (
                "Solo games and races set best times."
                if self._best_times
                else "Every game that you finish is kept here."
            )
            ui.placeholder(space.rest, self._waiting if self.games is None else f"Nothing yet. {empty}")

    def key(self, pressed: Key) -> bool:
        if pressed.symbol == key.ESCAPE:
            self._app.back()
        return pressed.symbol == key.ESCAPE

    def _draw_games(self, ui: Canvas, rect: Rect, games: list[Played]) -> None:
        app = self._app
        for game, row in self._lists["Games"].rows(ui, rect, games, 56, 6):
            if game is games[-1] and self._more:
                self._more = False
                app.background.compute(
                    partial(app.history.recent, _PAGE, len(games)), partial(self._take_games, earlier=games)
                )
            ui.surface(row, ui.palette.panel, 10)
            space = Space(row.inset(14, 8))
            ghost, watch = space.right(120, GAP).centred(120, 32), space.right(84, 16).centred(84, 32)
            button(ui, watch, "Watch", partial(self._open, game, app.watch), name=f"Watch {game.id}")
            button(ui, ghost, "Race ghost", partial(self._race, game), name=f"Race {game.id}")
            result = Space(space.right(170, GAP))
            outcome = f"{'Won' if game.mode is Mode.RACE else 'Cleared'} in {wording.clock(game.time_ms, 2)}"
            lost = "Lost" if game.mode is Mode.RACE else "Not cleared"
            ui.label(
                result.top(22),
                outcome if game.won else lost,
                ui.palette.good if game.won else ui.palette.dim,
                align=Align.RIGHT,
            )
            ui.note(
                result.rest,
                game.why_not.label if game.why_not and game.won and game.counts else "",
                SMALL,
                Align.RIGHT,
            )
            others = [name for seat, name in enumerate(game.players) if seat != game.you]
            ui.label(
                space.top(22), wording.dotted(game.mode.label, wording.board_title(game.board)), bold=True
            )
            ui.note(
                space.rest,
                wording.dotted(wording.day(game.date), others and f"with {', '.join(others)}"),
                SMALL,
            )

    def _draw_levels(self, ui: Canvas, rect: Rect) -> None:
        for level, row in self._lists["Levels"].rows(ui, ui.panel(rect, 10), self.levels, 34, 2):
            row_button(ui, row, level.label, partial(self._choose, level), level == self.level)
            ui.label(row.inset(12, 0), level.label)

    def _draw_summary(self, ui: Canvas, rect: Rect, summary: Summary) -> None:
        space = Space(rect)
        figures = (
            ("Games", f"{summary.games:,}"),
            ("Win rate", f"{summary.win_rate:.0%}"),
            ("Streak", str(summary.current_streak)),
            ("Best streak", str(summary.best_streak)),
        )
        for (title, value), cell in zip(figures, space.top(72, 12).columns(4, 12), strict=True):
            tile = Space(ui.panel(cell, 12))
            ui.caption(tile.top(16, 4), title)
            ui.label(tile.rest, value, size=LARGE, bold=True)
        best = Space(ui.panel(space.top(space.rest.h * 0.52, 12), 14))
        ui.caption(best.top(16, 6), "Best times · click one to watch it")
        if not summary.best:
            ui.placeholder(best.rest, "Clear a secret board with no hint and no mine hit to set one.")
        for (place, game), row in self._lists["Best"].rows(
            ui, best.rest, list(enumerate(summary.best, 1)), 27
        ):
            row_button(ui, row, f"Best {place}", partial(self._open, game, self._app.watch))
            line = Space(row.inset(6, 0))
            ui.note(line.left(28), str(place))
            ui.label(line.left(100), wording.clock(game.time_ms, 2), bold=True)
            ui.note(line.left(130), f"{1000 * game.bbbv / max(game.time_ms, 1):.2f} 3BV/s")
            ui.note(line.rest, wording.dotted(game.mode.label, wording.day(game.date)), SMALL, Align.RIGHT)
        self._draw_chart(ui, space.rest, [time_ms for _, time_ms in summary.chart[-_CHARTED:]])

    def _draw_chart(self, ui: Canvas, rect: Rect, times: list[int]) -> None:
        space = Space(ui.panel(rect, 14))
        ui.caption(space.top(16, 6), "Your winning times")
        if len(times) < 2:
            ui.placeholder(space.rest, "The chart starts with your second win.")
            return
        across = Axis(len(times) - 1, ((0, "earlier"), (len(times) - 1, "latest")))
        chart(
            ui,
            space.rest,
            across,
            time_axis(max(times), lambda ms: wording.clock(ms, 0), 3),
            [Curve(list(enumerate(times)), 0)],
        )

    def _take_games(self, games: list[Played], earlier: list[Played] | None = None) -> None:
        self.games, self._more = (earlier or []) + games, len(games) == _PAGE
        if notice := self._app.history.take_notice():
            self._app.toast(notice)

    def _failed(self, error: MinematesError) -> None:
        self._waiting = str(error)

    def _take_levels(self, levels: list[LevelKey]) -> None:
        self.levels = levels
        if levels:
            self._choose(self.level or levels[0])

    def _choose(self, level: LevelKey) -> None:
        self.level = level
        self._app.background.compute(
            partial(self._app.history.summary, level), partial(setattr, self, "summary")
        )

    def _open(self, game: Played, then: Callable[[Record], object]) -> None:
        self._app.background.compute(partial(self._app.history.record, game.id), then)

    def _race(self, game: Played) -> None:
        self._app.background.compute(lambda: ghost_race(self._app.history.record(game.id)), self._app.enter)
