"""What the lobby, the game and the results all work with, and the things that any of them can ask for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from minemates_client.net.session import now_ms
from minemates_client.play.entry import Continue, Host, ghost_of
from minemates_client.play.room_connection import RoomConnection
from minemates_client.ui.app import App
from minemates_client.ui.kit.dialog import Dialog, Message, question
from minemates_client.ui.kit.widgets.buttons import Option
from minemates_client.ui.pickers.board_picker import BoardPicker
from minemates_client.ui.pickers.game_files import choose_save_path
from minemates_client.ui.room.common.chat import Chat
from minemates_shared.match.state import Fate, Phase
from minemates_shared.protocol.to_client import MemberInfo, RoomState
from minemates_shared.protocol.to_server import Configure, End, Export, NewRoom, Start
from minemates_shared.settings.board import BoardSource, RandomBoard
from minemates_shared.settings.mode import Mode

# A solo game shorter than this is restarted without a question, as fast players do all the time.
_WORTH_ASKING_MS = 60_000
_FOR_EVERYONE = "The game runs in this window, so it closes for everyone in it."


class Seat:
    def __init__(self, app: App, connection: RoomConnection) -> None:
        self.app, self.connection, self.session = app, connection, connection.session
        self.chat = Chat(connection.session)
        self.export_path: Path | None = None
        entry = connection.entry
        self.ghost = ghost_of(entry)
        setup = (
            None if isinstance(entry, Continue) else entry.game if isinstance(entry, Host) else entry.new_room
        )
        self._source: BoardSource | None = setup.board if isinstance(setup, NewRoom) else None

    @property
    def room(self) -> RoomState:
        assert self.session.room is not None
        return self.session.room

    @property
    def source(self) -> BoardSource:
        """The room's board as it was chosen. The server tells nobody its seed, code or map."""
        board = self.room.board
        return self._source or RandomBoard(
            board.width, board.height, board.mines, board.no_guess, board.protection
        )

    @property
    def company(self) -> list[MemberInfo]:
        """The other people who are here now."""
        members = self.session.room.members if self.session.room else ()
        return [m for m in members if m.online and not m.bot and m.id != self.session.member_id]

    def ask(self, dialog: Dialog) -> None:
        """Opens a dialog whose words or choices hold only while the match stands as it does."""
        dialog.ends_with_the_match = True
        self.app.open(dialog)

    def withdraw_questions(self) -> None:
        for dialog in self.app.dialogs[::-1]:
            if dialog.ends_with_the_match:
                dialog.close()

    def set_board(self, source: BoardSource, *, start: bool = False) -> None:
        self._source = source
        self.session.send(Configure(board=source))
        if start:
            self.session.send(Start())

    def choose_board(self, *, start: bool = False) -> None:
        def chosen(mode: Mode, source: BoardSource) -> None:
            self.abandoning(partial(self.set_board, source, start=start), "Start anew")

        uses = [("Play" if start else "Use this board", self.room.rules.mode)]
        self.app.open(BoardPicker(self.app, self.source, uses, chosen))

    def new_game(self, retry: bool = False) -> None:
        if self.session.is_host:
            self.abandoning(partial(self.session.send, Start(retry)), "Start anew")
        else:
            self.app.toast("Only the host can start a new game.")

    def abandoning(self, action: Callable[[], object], verb: str) -> None:
        """Does something that ends the match, asking first if much would be lost."""
        mirror = self.session.mirror
        if mirror is None or mirror.status.phase is not Phase.PLAYING:
            action()
        elif not self.room.private and len(self.room.members) > 1:
            self.ask(question("End this game?", "It ends for everyone in the room.", verb, action))
        elif mirror.clock_ms(now_ms()) >= _WORTH_ASKING_MS:
            self.ask(
                question("Give up this game?", f"You have cleared {mirror.percent}% of it.", verb, action)
            )
        else:
            action()

    def export(self) -> None:
        def chosen(path: Path) -> None:
            self.export_path = path
            self.session.send(Export())

        assert self.session.mirror is not None
        choose_save_path(self.app, self.session.mirror.board.label, chosen)

    def leave(self) -> None:
        """By the player's own choice. A guest may give the seat up, or keep it."""
        connection, app = self.connection, self.app
        if connection.hosted or not connection.worth_keeping:
            app.when_free(app.go_home)
            return

        def give_up() -> None:
            connection.close(give_up=True)
            app.go_home()

        choices = [Option("Stay", None, True), Option("Leave", give_up)]
        mirror = self.session.mirror
        if mirror is None or mirror.you is None or not mirror.racing:
            me = self.session.member_id
            others = any(me not in (member.id, member.sponsor) for member in self.room.members)
            text = (
                "The others play on."
                if others
                else "You are the last one here, so leaving deletes this board."
            )
            text += " If you keep your seat, the home screen offers it."
            choices.insert(1, Option("Keep my seat", app.go_home))
        elif mirror.standings[mirror.you].fate is Fate.PLAYING:
            text = "You forfeit this race."
        else:
            text = "The race is still on. It only goes into your history if you stay to its end."
        self.ask(Message("Leave this game?", text, choices))

    def before_leaving(self, leave: Callable[[], object], *, for_another: bool) -> None:
        connection, mirror = self.connection, self.session.mirror
        if connection.closed or self.session.room is None:
            leave()
        elif not connection.hosted:
            if for_another and self.company:
                self.ask(question("Leave this room?", "You can be in one game at a time.", "Leave", leave))
            else:
                leave()
        elif connection.worth_keeping and not self.room.saving:
            text = "It could not be saved: your disk is full or read-only. A file elsewhere can keep it."
            self._offer_rescue("Lose this game?", text, Option("Save to a file…", self.export), leave)
        elif mirror is not None and mirror.racing and mirror.status.phase is Phase.PLAYING:
            text = f"{_FOR_EVERYONE} " * bool(self.company)
            text += "A race can’t be continued later. End it first to keep its result and its replay."
            end = Option("End the race", partial(self.session.send, End(mirror.match)))
            self._offer_rescue("Leave this race?", text, end, leave)
        elif self.company:
            fate = " It is saved, and they can rejoin when you continue it." * connection.worth_keeping
            self.ask(question("Close the game for everyone?", _FOR_EVERYONE + fate, "Close the game", leave))
        else:
            leave()

    def _offer_rescue(self, title: str, text: str, rescue: Option, leave: Callable[[], object]) -> None:
        go = Option("Close the game" if self.company else "Leave", leave)
        self.ask(Message(title, text, [Option("Stay", None, True), rescue, go]))
