"""A copy of the same board for each player. The fastest wins."""

from minemates_shared.match.record import Header
from minemates_shared.match.state import Change, Ending, Fate, Match, Phase, Player

COUNTDOWN_MS = 3000
FREEZE_STEP_MS = 10_000


class RaceMatch(Match):
    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.phase = Phase.COUNTDOWN

    def _join(self, number: int) -> None:
        if number == len(self.players):
            self.players.append(Player(self.board.copy()))

    def _start(self) -> None:
        super()._start()
        for player in self.players:
            self._add_progress(player, self.board.opened)

    def _leave(self, player: Player) -> None:
        if player.fate is Fate.PLAYING:
            self._retire(player, Fate.LEFT)

    def _revealed(self, player: Player, change: Change) -> None:
        rules = self.header.rules
        change.standing_changed |= self._add_progress(player, change.outcome.opened)
        if change.explosion and rules.sudden_death:
            player.fatal = change.explosion.cell
            self._retire(player, Fate.OUT)
        elif player.board.cleared:
            if self.deadline is None and not self.header.players[change.player].bot:
                self.deadline = self.ms + 1000 * rules.grace_s
            self._retire(player, Fate.CLEARED)
        elif change.explosion:
            player.frozen_until = self.ms + player.hits * FREEZE_STEP_MS
        change.status_changed = player.fate is not Fate.PLAYING

    def _retire(self, player: Player, fate: Fate) -> None:
        player.fate, player.time_ms = fate, self.ms
        if all(other.fate is not Fate.PLAYING for other in self.players):
            self._finish(Ending.CLEARED)
