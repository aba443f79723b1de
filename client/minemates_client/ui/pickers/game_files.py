"""What to do with a file: asking how to play one that was opened, and saving a game as one."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from minemates_client.play.entry import Host, new_room
from minemates_client.presentation import wording
from minemates_client.store.files import open_file, save_file
from minemates_client.ui.app import App
from minemates_client.ui.kit.dialog import Message
from minemates_client.ui.kit.widgets.buttons import Option
from minemates_client.ui.pickers.file_chooser import FileChooser
from minemates_shared.match.record import Record
from minemates_shared.match.replaying import restore
from minemates_shared.match.state import Phase
from minemates_shared.settings.board import BoardSource, MapBoard, describe
from minemates_shared.settings.mode import Mode
from minemates_shared.text import counted

WAYS_TO_PLAY = (("Host a race", Mode.RACE), ("Host co-op", Mode.COOP), ("Play solo", Mode.SOLO))


def play(app: App, mode: Mode, board: BoardSource) -> None:
    app.enter(Host(new_room(mode, board)))


def open_path(app: App, path: Path) -> None:
    def read() -> Callable[[], None]:
        content = open_file(path)
        if isinstance(content, MapBoard):
            return partial(_offer_map, app, content)
        match = restore(content)
        if match.phase is Phase.OVER or content.header.rules.mode is Mode.RACE:
            return partial(app.watch, content)
        return partial(_offer_game, app, content, match.ms, match.percent_of(match.board.opened))

    app.background.compute(
        read, lambda offer: offer(), lambda error: app.tell("Can’t open that file", str(error))
    )


def choose_save_path(app: App, label: str, then: Callable[[Path], object]) -> None:
    app.open(
        FileChooser(app, then, save_as=re.sub(r"[\W_]+", "-", label.replace("×", "x")).strip("-") + ".mines")
    )


def save_record(app: App, path: Path, record: Record) -> None:
    def done(dropped: list[str]) -> None:
        if dropped:
            app.tell(f"Saved {path.name}", "\n".join(dropped))
        else:
            app.toast(f"Saved {path}")

    app.background.compute(partial(save_file, path, record), done)


def _offer_map(app: App, board: MapBoard) -> None:
    if not app.screen.take_map(board):
        ways = [
            Option(label, partial(play, app, mode, board), mode is Mode.SOLO) for label, mode in WAYS_TO_PLAY
        ]
        info = describe(board, Mode.SOLO)
        text = f"{info.width}×{info.height}, with {counted(info.mines, 'mine')}. How do you want to play it?"
        app.open(Message(board.name or "A map", text, [Option("Cancel", None), *ways]))


def _offer_game(app: App, record: Record, ms: int, percent: int) -> None:
    header = record.header
    text = wording.dotted(
        header.rules.mode.label, header.board.label, f"{percent}% cleared", wording.clock(ms, 0)
    )
    ways = [
        Option("Watch it", partial(app.watch, record)),
        Option("Continue it", partial(app.enter, Host(record)), True),
    ]
    app.open(Message("An unfinished game", text, [Option("Cancel", None), *ways]))
