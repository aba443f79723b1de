"""The games that can be continued."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from minemates_client.play.entry import Continue
from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.store.saves import SavedGame, delete_save
from minemates_client.ui.app import App
from minemates_client.ui.kit.canvas import GAP, SMALL, Canvas
from minemates_client.ui.kit.dialog import Dialog, Prompt, question
from minemates_client.ui.kit.widgets.buttons import Option, button
from minemates_client.ui.kit.widgets.scroll_list import ScrollList


def continue_game(app: App, game: SavedGame) -> None:
    assert game.note is not None
    entry = Continue(game.folder, game.note)
    if game.note.guarded:
        text = "Its server password was not stored. Type it again, or leave it empty for none."
        app.open(
            Prompt(
                "Server password",
                text,
                lambda typed: app.enter(replace(entry, server_password=typed)),
                secret=True,
            )
        )
    else:
        app.enter(entry)


class SavedGames(Dialog):
    title = "Saved games"
    width = 640.0

    def __init__(self, app: App, games: list[SavedGame], changed: Callable[[], object]) -> None:
        self._app, self._games, self._changed = app, games, changed
        self._list = ScrollList("Saves")

    def body_height(self, ui: Canvas, width: float) -> float:
        return 56 * min(max(len(self._games), 1), 7)

    def body(self, ui: Canvas, rect: Rect) -> None:
        if not self._games:
            ui.placeholder(rect, "Nothing is saved. A game saves itself when you close it.")
        for game, row in self._list.rows(ui, rect, self._games, 48, 8):
            space, note = Space(row), game.note
            delete, resume = space.right(84, GAP).centred(84, 32), space.right(110, GAP).centred(110, 32)
            verb = "Rejoin" if note and not note.hosted else "Continue"
            button(
                ui,
                resume,
                verb,
                partial(continue_game, self._app, game) if note else None,
                name=f"{verb} {game.folder.name}",
            )
            button(
                ui, delete, "Delete", partial(self._ask_to_delete, game), name=f"Delete {game.folder.name}"
            )
            ui.label(space.top(26), note.title if note else game.fault, bold=True)
            details = (
                (f"{note.percent}% cleared", wording.clock(note.clock_ms, 0), wording.day(note.date))
                if note
                else ()
            )
            ui.note(space.top(18), wording.dotted(*details) or str(game.folder), SMALL)

    def options(self) -> Sequence[Option]:
        return [Option("Close", self.close, True)]

    def _ask_to_delete(self, game: SavedGame) -> None:
        def delete() -> None:
            self._games = [other for other in self._games if other != game]
            self._app.background.compute(partial(delete_save, game.folder), lambda _: self._changed())

        self._app.open(question("Delete this game?", "It can’t be brought back.", "Delete", delete))
