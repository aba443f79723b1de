"""Picks a file to open, or a name to save under."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from minemates_client.presentation.rect import Rect, Space
from minemates_client.store.folders import cause_of
from minemates_client.ui.app import App
from minemates_client.ui.kit.canvas import GAP, ROW, SMALL, Canvas
from minemates_client.ui.kit.dialog import Dialog, question
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.widgets.buttons import Option, button, choice, row_button
from minemates_client.ui.kit.widgets.scroll_list import ScrollList
from minemates_client.ui.kit.widgets.text_field import TextField

_SAVED_AS = (("Minemates", ".mines"), ("Text", ".txt"), ("RAWVF replay", ".rawvf"), ("MBF board", ".mbf"))
_OPENED = (".mines", ".txt", ".rawvf", ".mbf", ".abf", ".csv", ".tsv")


class FileChooser(Dialog):
    """With `save_as`, it asks for a name to save under."""

    width = 680.0
    _last_folder: ClassVar[Path | None] = None

    def __init__(self, app: App, then: Callable[[Path], object], save_as: str = "") -> None:
        self.title = "Save to a file" if save_as else "Open a map, a save or a replay"
        self._app, self._then, self._saving = app, then, bool(save_as)
        self._name = TextField("File name", save_as, limit=900, on_enter=self._accept)
        self._name.line.select_all()
        self._list = ScrollList("Files")
        self._browse(self._last_folder or Path(os.path.expanduser("~")))

    def body_height(self, ui: Canvas, width: float) -> float:
        return 400

    def body(self, ui: Canvas, rect: Rect) -> None:
        space = Space(rect)
        header = Space(space.top(30, GAP))
        at_root = self._folder.parent == self._folder
        button(
            ui, header.left(64, GAP), "Up", None if at_root else partial(self._browse, self._folder.parent)
        )
        ui.note(header.rest, str(self._folder))
        formats = space.bottom(ROW, GAP) if self._saving else None
        name, files = space.bottom(ROW, GAP), space.rest
        ui.surface(files, ui.palette.well, sunken=True)
        if not self._entries:
            ui.placeholder(
                files,
                self._fault
                or "No maps or games in this folder."
                + " You can also drop a file on the window." * (not self._saving),
            )
        for (is_file, entry), row in self._list.rows(ui, files.inset(6), self._entries, 28):
            path = self._folder / entry
            pick = partial(self._name.line.set, entry) if self._saving else partial(self._finish, path)
            row_button(ui, row, entry, pick if is_file else partial(self._browse, path))
            text = Space(row.inset(10, 0))
            ui.note(text.right(50), "" if is_file else "folder", SMALL, Align.RIGHT)
            ui.label(text.rest, entry, bold=not is_file)
        self._name.draw(ui, name, "Or type a name or a whole path", default=True)
        if formats:
            choice(ui, formats, _SAVED_AS, self._suffix(), self._set_suffix)

    def options(self) -> Sequence[Option]:
        accept = self._accept if self._name.value.strip() else None
        return [Option("Cancel", self.close), Option("Save" if self._saving else "Open", accept, True)]

    def _browse(self, folder: Path) -> None:
        self._folder, self._entries, self._fault = folder, [], ""
        self._list.rewind()
        try:
            with os.scandir(folder) as found:
                shown = [
                    (not os.path.isdir(entry), entry.name)
                    for entry in found
                    if not entry.name.startswith(".")
                ]
        except OSError as error:
            self._fault = f"Can’t read this folder: {cause_of(error)}."
            return
        wanted = [(is_file, name) for is_file, name in shown if not is_file or name.lower().endswith(_OPENED)]
        self._entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))

    def _suffix(self) -> str:
        return next((suffix for _, suffix in _SAVED_AS if self._name.value.lower().endswith(suffix)), "")

    def _set_suffix(self, suffix: str) -> None:
        name = self._name.value
        self._name.line.set(name[: len(name) - len(self._suffix())] + suffix)

    def _accept(self) -> None:
        typed = self._name.value.strip().strip('"')
        path = self._folder / os.path.expanduser(typed)
        if os.path.isdir(path):
            self._name.line.set("")
            self._browse(Path(os.path.abspath(path)))
            return
        if self._saving and not self._suffix():
            path = Path(f"{path}.mines")  # a drive that isn't there has no name to change
        if self._saving and not os.path.isdir(path.parent):
            self._app.tell("Can’t save there", f"There is no folder {path.parent}.")
        elif self._saving and os.path.exists(path):
            text = f"There is already a file called {path.name} there."
            self._app.open(question("Replace the file?", text, "Replace", partial(self._finish, path)))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        FileChooser._last_folder = path.parent
        self.close()
        self._then(path)
