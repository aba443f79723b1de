"""What shows over the screen: dialogs, of which the last takes the input, and toasts."""

import time
from collections.abc import Callable
from functools import partial

from minemates_client.ui.kit.canvas import Clipboard
from minemates_client.ui.kit.dialog import Dialog, Message
from minemates_client.ui.shell.toasts import Toasts
from minemates_shared.errors import MinematesError
from minemates_shared.words import _


class Popups:
    """`reset_focus` is called whenever another layer starts to take the input."""

    def __init__(self, clipboard: Clipboard, reset_focus: Callable[[], object]) -> None:
        self.dialogs: list[Dialog] = []
        self.toasts = Toasts()
        self._clipboard, self._reset_focus = clipboard, reset_focus

    @property
    def front(self) -> Dialog | None:
        return self.dialogs[-1] if self.dialogs else None

    def open(self, dialog: Dialog) -> None:
        dialog.close = partial(self._dismiss, dialog)
        self.dialogs.append(dialog)
        self._reset_focus()

    def open_for_match(self, dialog: Dialog) -> None:
        """For one whose words or choices hold only until the match ends."""
        dialog.ends_with_the_match = True
        self.open(dialog)

    def close_for_match(self) -> None:
        for dialog in self.dialogs[::-1]:
            if dialog.ends_with_the_match:
                dialog.close()

    def close_dialogs(self) -> None:
        for dialog in self.dialogs[::-1]:
            dialog.close()

    def drop_dialogs(self) -> None:
        """Without running any of their code."""
        self.dialogs.clear()

    def tell(self, title: str, text: str) -> None:
        self.open(Message(title, text))

    def report(self, error: MinematesError) -> None:
        self.tell(_("That didn’t work"), str(error))

    def toast(self, text: str) -> None:
        self.toasts.add(text, time.perf_counter())

    def copy(self, text: str, confirmation: str) -> None:
        self._clipboard.set_clipboard_text(text)
        self.toast(confirmation)

    def pasted(self) -> str:
        return self._clipboard.get_clipboard_text()

    def _dismiss(self, dialog: Dialog) -> None:
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)
            self._reset_focus()
            dialog.closed()
