"""The sending end of the update stream: what one viewer is told of one match."""

from minemates_shared.match.results import Results
from minemates_shared.match.state import Change, Match
from minemates_shared.match.visibility import Sight, Status, cells_in, sight_of, standing_of
from minemates_shared.protocol.codec import pack_cells, pack_patch
from minemates_shared.protocol.to_client import (
    Delta,
    Exploded,
    Finished,
    Snapshot,
    StandingChanged,
    StatusChanged,
    Update,
)


class Feed:
    """Updates are numbered for each viewer, since a room-wide count would show how busy a rival is."""

    __slots__ = ("_match_id", "_sight", "_update", "player", "watching")

    def __init__(self, match_id: int, player: int | None, watching: int | None = None) -> None:
        self.player = player
        self.watching = watching
        self._match_id = match_id
        self._update = 0
        self._sight = Sight(None)

    def snapshot(self, match: Match, status: Status) -> Snapshot:
        self._sight = sight = sight_of(match, self.player, self.watching)
        cells = cells_in(match, sight)
        return Snapshot(
            self._next(),
            self._match_id,
            match.header.rules,
            match.header.board,
            status,
            tuple(standing_of(match, number) for number in range(len(match.players))),
            self.player,
            0 if self.player is None else match.players[self.player].moves,
            sight.owner,
            None if cells is None else pack_cells(cells),
        )

    def follow(self, match: Match, change: Change, status: Status | None) -> list[Update]:
        """What this viewer learns of a change. `status` is given when the change has altered it."""
        updates: list[Update] = []
        mover, outcome = change.player, change.outcome
        if change.move:
            own, visible = mover == self.player, match.players[mover].board is self._sight.board
            if visible and (own or outcome.patch):
                move = change.move if own else 0
                updates.append(Delta(self._next(), mover, move, outcome.opened, pack_patch(outcome.patch)))
            elif own:
                updates.append(Delta(self._next(), mover, change.move, 0, []))
            if visible and change.explosion:
                updates.append(Exploded(self._next(), mover, *change.explosion))
        if change.standing_changed:
            updates.append(StandingChanged(self._next(), mover, standing_of(match, mover)))
        if status is not None:
            updates += self._after_status(match, status)
        return updates

    def finished(self, results: Results) -> Finished:
        return Finished(self._next(), results)

    def _after_status(self, match: Match, status: Status) -> list[Update]:
        sight = sight_of(match, self.player, self.watching)
        # A viewer without a board still needs the standings that the start signal brings.
        if sight != self._sight or sight.board is None:
            return [self.snapshot(match, status)]
        return [StatusChanged(self._next(), status)]

    def _next(self) -> int:
        self._update += 1
        return self._update
