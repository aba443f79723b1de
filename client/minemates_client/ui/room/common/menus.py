"""What every menu in a room offers."""

from minemates_client.ui.kit.widgets.buttons import Option
from minemates_client.ui.settings.welcome import ControlsCard
from minemates_client.ui.shell.navigator import Navigator
from minemates_client.ui.shell.popups import Popups
from minemates_shared.words import _


def usual_entries(navigator: Navigator, popups: Popups) -> list[Option]:
    return [
        Option("settings", _("Settings"), navigator.show_settings),
        Option("controls", _("Controls (F1)"), lambda: popups.open(ControlsCard(popups))),
    ]
