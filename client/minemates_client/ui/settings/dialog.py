"""The player's settings. Each takes effect at once."""

from functools import partial

from minemates_client.presentation.rect import Rect, Space
from minemates_client.presentation.synthesis import Sound
from minemates_client.store.preferences import Theme
from minemates_client.ui.app import App
from minemates_client.ui.kit.canvas import GAP, ROW, Canvas
from minemates_client.ui.kit.dialog import Dialog
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.widgets.buttons import button, choice, slider, switch
from minemates_client.ui.settings.welcome import NameDialog

_SWITCHES = (
    ("click_chords", "A left click on a number chords"),
    ("question_marks", "Right click also places question marks"),
    ("reduced_motion", "Reduce motion"),
)


class SettingsDialog(Dialog):
    title = "Settings"
    width = 500.0

    def __init__(self, app: App) -> None:
        self._app = app

    def body_height(self, ui: Canvas, width: float) -> float:
        return 3 * (ROW + GAP) + 32 * len(_SWITCHES)

    def body(self, ui: Canvas, rect: Rect) -> None:
        app, preferences, rows = self._app, self._app.preferences, Space(rect)

        def row(label: str) -> Space:
            space = Space(rows.top(ROW, GAP))
            ui.note(space.left(90), label)
            return space

        name = row("Name")
        button(ui, name.right(100, GAP), "Change", lambda: app.open(NameDialog(app)))
        ui.label(name.rest, app.name, bold=True)
        themes = [(theme.title(), theme) for theme in Theme]
        choice(ui, row("Theme").rest, themes, preferences.theme, partial(setattr, preferences, "theme"))
        volume = row("Volume")
        ui.note(
            volume.right(52), f"{preferences.volume}%" if preferences.volume else "Off", align=Align.RIGHT
        )
        slider(ui, volume.rest, "Volume", preferences.volume / 100, self._set_volume)
        for field, label in _SWITCHES:
            switch(ui, rows.top(32), label, getattr(preferences, field), partial(setattr, preferences, field))

    def closed(self) -> None:
        self._app.save_preferences()

    def _set_volume(self, fraction: float) -> None:
        volume = 5 * round(20 * fraction)
        if volume != self._app.preferences.volume:
            self._app.preferences.volume = volume
            self._app.sounds.play(Sound.FLAG)
