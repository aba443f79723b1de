"""What to do with a file: asking how to play one that was opened, and saving a game as one."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from minemates_client.background import Background
from minemates_client.play.entry import Host, new_room
from minemates_client.presentation import wording
from minemates_client.presentation.modes import OFFERS, SOLO
from minemates_client.store.files import open_file, save_file
from minemates_client.ui.kit.dialog import Message, cancel
from minemates_client.ui.kit.widgets.buttons import Callback, Option
from minemates_client.ui.pickers.file_chooser import FileChooser
from minemates_client.ui.shell.navigator import Navigator
from minemates_client.ui.shell.popups import Popups
from minemates_shared.match.record import Record
from minemates_shared.match.replaying import restore
from minemates_shared.match.state import Phase
from minemates_shared.settings.board import MapBoard, describe
from minemates_shared.words import _, ngettext


def open_path(path: Path, navigator: Navigator, popups: Popups, background: Background) -> None:
    def read() -> Callback:
        content = open_file(path)
        if isinstance(content, MapBoard):
            return partial(_offer_map, content, navigator, popups)
        match, rules = restore(content), content.header.rules
        if match.phase is Phase.OVER or not rules.traits.saving:
            return partial(navigator.watch, content)
        percent = match.percent_of(match.board.opened)
        return partial(_offer_game, content, match.ms, percent, navigator, popups)

    background.compute(
        read, lambda offer: offer(), lambda error: popups.tell(_("Can’t open that file"), str(error))
    )


def choose_save_path(label: str, then: Callable[[Path], object], popups: Popups) -> None:
    name = re.sub(r"[\W_]+", "-", label.replace("×", "x")).strip("-")
    popups.open(FileChooser(then, popups, save_as=f"{name}.mines"))


def save_record(path: Path, record: Record, popups: Popups, background: Background) -> None:
    def done(dropped: list[str]) -> None:
        if dropped:
            popups.tell(_("Saved {file}", file=path.name), "\n".join(dropped))
        else:
            popups.toast(_("Saved {file}", file=path))

    background.compute(partial(save_file, path, record), done)


def _offer_map(board: MapBoard, navigator: Navigator, popups: Popups) -> None:
    if navigator.screen.take_map(board):
        return
    ways = [
        Option(
            f"play:{offer.key}",
            str(offer.start),
            partial(navigator.enter, Host(new_room(offer.mode, board))),
            offer is SOLO,
        )
        for offer in OFFERS
    ]
    text = ngettext(
        "{width}×{height}, with {count:,} mine. How do you want to play it?",
        "{width}×{height}, with {count:,} mines. How do you want to play it?",
        describe(board, SOLO.mode).mines,
        width=board.width,
        height=board.height,
    )
    popups.open(Message(board.name or _("A map"), text, [cancel(), *ways]))


def _offer_game(record: Record, ms: int, percent: int, navigator: Navigator, popups: Popups) -> None:
    rules, board = record.header.rules, record.header.board
    text = wording.dotted(rules.mode.label, board.label, wording.cleared(percent), wording.clock(ms, 0))
    ways = [
        Option("watch", _("Watch it"), partial(navigator.watch, record)),
        Option("continue", _("Continue it"), partial(navigator.enter, Host(record)), True),
    ]
    popups.open(Message(_("An unfinished game"), text, [cancel(), *ways]))
