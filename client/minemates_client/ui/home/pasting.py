"""Ctrl+V on the home screen, when the text is a board, a code or a game."""

from minemates_client.background import Background
from minemates_client.net.invite import Invite
from minemates_client.play.entry import Join
from minemates_client.ui.pickers.game_files import offer_for
from minemates_client.ui.shell.navigator import Navigator
from minemates_client.ui.shell.popups import Popups
from minemates_shared.formats.pasted import is_code, is_written_board, read_pasted
from minemates_shared.words import _


def take_board(text: str, navigator: Navigator, popups: Popups, background: Background) -> bool:
    """False for what could only be an invite or an address."""
    if not is_code(text) and not is_written_board(text):
        return False

    def not_a_board(error: Exception) -> None:
        if invite := Invite.within(text):
            navigator.enter(Join(invite))
        else:
            popups.tell(_("Can’t read what you pasted"), str(error))

    background.compute(
        lambda: offer_for(read_pasted(text), navigator, popups), lambda offer: offer(), not_a_board
    )
    return True
