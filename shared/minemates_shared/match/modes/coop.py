"""One board and a pool of lives. Solo is co-op for one."""

from minemates_shared.match.record import Header
from minemates_shared.match.state import Change, Ending, Fate, Match, Phase, Player
from minemates_shared.settings.rules import UNLIMITED_LIVES


class CoopMatch(Match):
    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.lives = None if header.rules.lives == UNLIMITED_LIVES else header.rules.lives
        self.timeline = ((0, self.percent_of(self.board.opened)),)
        self.first_revealer: int | None = None

    def _join(self, number: int) -> None:
        if number == len(self.players):
            self.players.append(Player(self.board))
        self.players[number].fate = Fate.PLAYING

    def _leave(self, player: Player) -> None:
        player.fate = Fate.LEFT

    def _revealed(self, player: Player, change: Change) -> None:
        if self.phase is Phase.READY:
            self._start()
            self.first_revealer = change.player
            change.status_changed = True
        self._add_progress(player, change.outcome.opened)
        if (percent := self.percent_of(self.board.opened)) != self.timeline[-1][1]:
            self.timeline += ((self.ms, percent),)
        if change.explosion and self.lives is not None:
            self.lives -= 1
            change.status_changed = True
        if change.explosion and self.lives == 0:
            player.fatal = change.explosion.cell
            self._finish(Ending.LOST)
        elif self.board.cleared:
            self._finish(Ending.CLEARED)
            change.status_changed = True
