"""The receiving end of the update stream: a client's copy of what it may see of a match."""

from msgspec.structs import replace

from minemates_shared.engine.cells import COVERED, FATAL, WRONG_FLAG, Cells, is_claimed, is_open, table
from minemates_shared.engine.patch import Block, Patch, apply_patch
from minemates_shared.engine.spec import check_size
from minemates_shared.errors import MinematesError
from minemates_shared.match.results import Results
from minemates_shared.match.state import Fate, Phase
from minemates_shared.protocol.codec import unpack_cells, unpack_patch
from minemates_shared.protocol.to_client import (
    Delta,
    Finished,
    Snapshot,
    StandingChanged,
    StatusChanged,
    Update,
)
from minemates_shared.settings.mode import Mode

_COUNTED = table(lambda code: is_claimed(code) or code in (FATAL, WRONG_FLAG))
_OPEN = table(is_open)


class Mirror:
    """`now` is milliseconds on any steady clock. It lets the match's clock run between updates."""

    def __init__(self, snapshot: Snapshot, now: int = 0) -> None:
        check_size(snapshot.board.width, snapshot.board.height)
        self.match = snapshot.match
        self.rules = snapshot.rules
        self.traits = snapshot.rules.traits
        self.board = snapshot.board
        self.grid = snapshot.board.grid
        self.results: Results | None = None
        self._load(snapshot, now)

    def _load(self, snapshot: Snapshot, now: int) -> None:
        self.you = snapshot.you
        self.owner = snapshot.owner
        self.status, self._status_at = snapshot.status, now
        self.standings = list(snapshot.standings)
        self.visible = snapshot.cells is not None
        size = self.grid.size
        self.cells = bytearray([COVERED]) * size
        if snapshot.cells is not None:
            self.cells = bytearray(unpack_cells(snapshot.cells, size))
        if len(self.cells) != size:
            raise MinematesError("The server sent cells that don't fit the board.")
        self.opened = self.cells.translate(_OPEN).count(1)
        self._claimed = _count_claimed(self.cells)

    def apply(self, update: Update, now: int = 0) -> Patch:
        """Returns the cells that changed, which after a snapshot is all of them."""
        if isinstance(update, Snapshot):
            self._load(update, now)
            return Block(0, bytes(self.cells))
        match update:
            case Delta():
                return self._apply_delta(update)
            case StatusChanged():
                self.status, self._status_at = update.status, now
            case StandingChanged():
                self.standings[update.player : update.player + 1] = [update.standing]
            case Finished():
                self.results = update.results
        return []

    @property
    def racing(self) -> bool:
        return self.rules.mode is Mode.RACE

    @property
    def over(self) -> bool:
        return self.status.phase is Phase.OVER

    @property
    def mines_left(self) -> int:
        return self.board.mines - self._claimed

    @property
    def percent(self) -> int:
        """How much of the board in sight is open."""
        return 100 * self.opened // self.board.safe_count

    def clock_ms(self, now: int) -> int:
        return self.status.clock_ms + (now - self._status_at if self.status.running else 0)

    def frozen_ms(self, player: int, now: int) -> int:
        """How much longer this player is frozen."""
        standing = self.standings[player]
        if self.status.phase is not Phase.PLAYING or standing.fate is not Fate.PLAYING:
            return 0
        return max(0, standing.frozen_until - self.clock_ms(now))

    def may_move(self, now: int) -> bool:
        if self.you is None or self.status.paused or self.status.phase not in (Phase.READY, Phase.PLAYING):
            return False
        return self.standings[self.you].fate is Fate.PLAYING and not self.frozen_ms(self.you, now)

    def _apply_delta(self, delta: Delta) -> Patch:
        patch = unpack_patch(delta.cells, self.grid.size)
        self._claimed -= self._claimed_under(patch)
        apply_patch(self.cells, patch)
        self._claimed += self._claimed_under(patch)
        self.opened += delta.opened
        if delta.opened and not self.racing:
            standing = self.standings[delta.player]
            self.standings[delta.player] = replace(standing, opened=standing.opened + delta.opened)
        return patch

    def _claimed_under(self, patch: Patch) -> int:
        if isinstance(patch, list):
            return sum(_COUNTED[self.cells[cell]] for cell in patch[::2])
        return _count_claimed(self.cells[patch.first : patch.first + len(patch.codes)])


def _count_claimed(cells: Cells) -> int:
    return cells.translate(_COUNTED).count(1)
