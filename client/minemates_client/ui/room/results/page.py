"""After a match: who did what, the chart, the finished board, and what to play next."""

from functools import partial

from pyglet.window import key

from minemates_client.play.post_game import PostGame, debrief, verdict
from minemates_client.presentation import wording
from minemates_client.presentation.camera import Camera
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.board.overlays import draw_hint
from minemates_client.ui.board.standings import GHOST_COLOUR, series_score
from minemates_client.ui.kit.canvas import BODY, ROW, SMALL, TITLE, Canvas
from minemates_client.ui.kit.controls import Key
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.layer import Layer
from minemates_client.ui.kit.widgets.buttons import Option, button_row, link, row_button
from minemates_client.ui.kit.widgets.chart import Axis, Curve, chart, time_axis
from minemates_client.ui.kit.widgets.screen_parts import page
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_client.ui.room.common.host_actions import Seat
from minemates_client.ui.room.game.page import Game
from minemates_shared.match.results import Results, Score
from minemates_shared.match.state import Ending, Fate, Timeline
from minemates_shared.protocol.to_client import RecordFile
from minemates_shared.protocol.to_server import Ready, Spectate, ToLobby
from minemates_shared.settings.mode import Mode

_PERCENT = Axis(100, ((0, "0"), (50, "50%"), (100, "100%")))
_ROW = 30


class ResultsPage(Layer):
    def __init__(self, seat: Seat, game: Game) -> None:
        assert game.mirror.results is not None
        self._seat, self._game, self._mirror = seat, game, game.mirror
        self._results: Results = game.mirror.results
        self._list = ScrollList("Scores")
        self._thumbnail = Camera(game.mirror.grid)
        self.debrief: PostGame | None = None

    def study(self, file: RecordFile) -> None:
        app = self._seat.app
        if self.debrief is None:
            app.background.compute(
                partial(debrief, file, self._results, app.history, self._seat.ghost), self._studied
            )

    def draw(self, ui: Canvas) -> None:
        space = page(ui, 1100)
        ui.label(space.top(40), self.headline, size=TITLE, bold=True)
        ui.note(space.top(22, 10), self._subtitle())
        if self.debrief and self.debrief.review:
            text = verdict(self.debrief.review)
            ui.paragraph(
                space.top(ui.paint.paragraph_height(text, space.rest.w, BODY), 10), text, ui.palette.text
            )
        footer = space.bottom(ROW + 4, 12)
        company = None if self._seat.room.private else Space(space.bottom(32, 10))
        rows = len(self._results.scores) + bool(self._seat.ghost)
        self._draw_table(ui, space.top(min(52 + _ROW * rows, space.rest.h * 0.52), 12))
        grid = self._mirror.grid
        wanted = (space.rest.h - 50) * grid.width / grid.height + 28
        board = space.right(min(max(wanted, 250), space.rest.w * 0.5), 12)
        self._draw_chart(ui, space.rest)
        self._draw_board(ui, board)
        if company:
            self._seat.chat.draw_field(ui, company.right(board.w, 12), in_game=False)
            ui.note(company.rest, self._waiting_note(), SMALL + 1)
        self._draw_buttons(ui, footer)

    def key(self, pressed: Key) -> bool:
        if pressed.symbol in (key.R, key.F2):
            self._again()
        elif pressed.symbol == key.ESCAPE:
            self._game.show_results(False)
        else:
            return False
        return True

    @property
    def headline(self) -> str:
        results, mirror, ghost = self._results, self._mirror, self._seat.ghost
        time = wording.clock(results.time_ms, 2)
        if not mirror.racing:
            cleared = f"Cleared together in {time}" if len(results.scores) > 1 else f"Cleared in {time}"
            lost = "You hit a mine" if mirror.rules.mode is Mode.SOLO else "Out of lives"
            return {Ending.CLEARED: cleared, Ending.LOST: lost}.get(results.ending, "The game was ended")
        first, *rest = results.scores
        if ghost is not None:
            if not first.cleared or not ghost.cleared:
                return f"You cleared it in {time}" if first.cleared else "You didn’t finish"
            gap = f"{abs(first.time_ms - ghost.time_ms) / 1000:.2f} s"
            return f"The ghost won by {gap}" if ghost.beats(first) else f"You beat the ghost by {gap}"
        if results.winner is None:
            unfinished = "The race was ended" if results.ending is Ending.ENDED else "Nobody finished"
            return "A dead heat" if first.cleared else unfinished
        name = "You" if results.winner == mirror.you else mirror.standings[results.winner].name
        if rest and rest[0].cleared:
            return f"{name} won by {(rest[0].time_ms - first.time_ms) / 1000:.2f} s"
        return f"{name} won in {wording.clock(first.time_ms, 2)}" if first.cleared else f"{name} got furthest"

    def _subtitle(self) -> str:
        mirror, series = self._mirror, series_score(self._seat.room)
        return wording.dotted(
            wording.board_title(mirror.board),
            self._results.bbbv and f"3BV {self._results.bbbv:,}",
            self.debrief and self.debrief.personal_best and "a personal best",
            mirror.status.assisted and "assisted",
            wording.known_board(mirror.board),
            mirror.racing and series and f"series {series}",
        )

    def _waiting_note(self) -> str:
        seat, me = self._seat, self._seat.session.me
        ready = [member.name for member in seat.company if member.ready]
        if me and me.ready and not seat.session.is_host:
            return "You are ready. Waiting for the host to start the next game."
        return f"✓ Ready for another: {', '.join(ready)}" if ready else ""

    def _draw_table(self, ui: Canvas, rect: Rect) -> None:
        mirror, space = self._mirror, Space(ui.panel(rect, 12).inset(6, 0))
        teamwork = mirror.rules.mode is Mode.COOP
        names = max(rect.w * 0.27, 190)

        def figures(row: Rect) -> list[Rect]:
            return Rect(row.x + names, row.y, rect.w - 48 - names, row.h).columns(5 + teamwork)

        titles = ["Share"] * teamwork + ["Time", "3BV/s", "Clicks", "Efficiency", "Mines hit"]
        for title, cell in zip(titles, figures(space.top(24, 4)), strict=True):
            ui.caption(cell.inset(-8, 0)._replace(x=cell.x - 16), title, Align.RIGHT)
        rows = [
            (mirror.standings[s.player].name, mirror.standings[s.player].colour, s.player, self._figures(s))
            for s in self._results.scores
        ]
        if ghost := self._seat.ghost:
            time = wording.clock(ghost.time_ms, 2) if ghost.cleared else f"{ghost.percent_at(ghost.time_ms)}%"
            ahead = ghost.beats(self._results.scores[0])
            rows.insert(0 if ahead else 1, (ghost.name, GHOST_COLOUR, -1, [time, "", "", "", ""]))
        own_row = next((index for index, row in enumerate(rows) if row[2] == mirror.you), None)
        for (place, (name, colour, player, values)), row in self._list.rows(
            ui, space.rest, list(enumerate(rows, 1)), _ROW, own=own_row
        ):
            left, mine = Space(row._replace(w=names)), player == mirror.you
            if mirror.racing:
                ui.note(left.left(24), str(place))
            ui.badge(left.left(16, 10), colour)
            ui.label(left.rest, name + " (you)" * (mine and len(rows) > 1), bold=mine)
            for value, cell in zip(values, figures(row), strict=True):
                ui.label(cell, value, align=Align.RIGHT)

    def _figures(self, score: Score) -> list[str]:
        mirror, standing = self._mirror, self._mirror.standings[score.player]
        time = wording.clock(score.time_ms, 2)
        if mirror.racing and not score.cleared:
            time = wording.dotted(
                {Fate.OUT: "out", Fate.LEFT: "left"}.get(standing.fate), f"{standing.percent}%"
            )
        total = sum(other.opened for other in self._results.scores) or 1
        share = [f"{score.opened / total:.0%}"] * (mirror.rules.mode is Mode.COOP)
        speed = f"{score.bbbv_per_second:.2f}" if score.time_ms else "–"
        return [*share, time, speed, f"{score.clicks:,}", f"{score.efficiency:.0%}", str(score.hits)]

    def _draw_chart(self, ui: Canvas, rect: Rect) -> None:
        mirror, results, ghost = self._mirror, self._results, self._seat.ghost
        space = Space(ui.panel(rect, 14))
        team = not mirror.racing and len(results.scores) > 1
        ui.caption(space.top(16, 6), "Cleared over time" + " · the team, and each share" * team)
        lines = [
            Curve(
                _until(score.timeline if mirror.racing or team else results.timeline, score.time_ms),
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
            longest, lambda ms: f"{ms // 1000} s" if longest <= 120_000 else wording.clock(ms, 0), 5
        )
        chart(ui, space.rest, across, _PERCENT, lines)

    def _draw_board(self, ui: Canvas, rect: Rect) -> None:
        game, space = self._game, Space(ui.panel(rect, 14))
        header = space.top(16, 6)
        ui.caption(header, "The board")
        if self._results.code:
            copy = partial(self._seat.app.copy, self._results.code, "Board code")
            link(ui, header.inset(-8, -5), "Copy its code", copy, Align.RIGHT)
        row_button(ui, space.rest.inset(-3), "See the board", partial(game.show_results, False))
        game.renderer.override({})
        game.renderer.camera = self._thumbnail
        game.renderer.draw(ui, space.rest)
        if game.missed_move:
            draw_hint(ui, game.renderer, game.missed_move)

    def _draw_buttons(self, ui: Canvas, rect: Rect) -> None:
        seat, space, me = self._seat, Space(rect), self._seat.session.me
        again = "Rematch" if self._mirror.racing else "New game"
        if seat.session.is_host:
            options = [Option(f"{again} (R)", self._again, True)]
            if not seat.ghost:
                options.append(
                    Option("Retry this board", partial(seat.new_game, True) if self._results.bbbv else None)
                )
                other = Option("Another board", partial(seat.choose_board, start=True))
                options.append(
                    other if seat.room.private else Option("Lobby", partial(seat.session.send, ToLobby()))
                )
        elif me and me.spectator:
            options = [Option("Play the next one (R)", self._again, True)]
        else:
            options = [Option("Not ready (R)" if me and me.ready else f"{again} (R)", self._again, True)]
        options.append(
            Option("Watch replay", partial(seat.app.watch, self.debrief.record) if self.debrief else None)
        )
        leave = space.right(96, 24)
        button_row(ui, space.rest, options)
        button_row(ui, leave, [Option("Leave", seat.leave)], Align.RIGHT)

    def _again(self) -> None:
        session = self._seat.session
        if session.is_host:
            self._seat.new_game()
        elif session.me and session.me.spectator:
            session.send(Spectate(False))
        elif session.me:
            session.send(Ready(not session.me.ready))

    def _studied(self, found: PostGame) -> None:
        self.debrief = found
        self._game.missed_move = found.review.safe_move if found.review else None
        if found.trouble:
            self._seat.app.toast(found.trouble)


def _until(timeline: Timeline, end_ms: int) -> list[tuple[float, float]]:
    start = () if timeline and timeline[0][0] == 0 else ((0, 0),)
    return [*start, *timeline, (end_ms, timeline[-1][1] if timeline else 0)]
