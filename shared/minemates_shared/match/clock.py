"""A match's clock. It is handed the time, in milliseconds of any steady clock."""

from typing import NamedTuple

MOST_REFUND_MS = 1000
_JITTER_MS = 150


class Claim(NamedTuple):
    """When a racer says that they made a move, and the round trip that the server has measured to them."""

    ms: int
    round_trip_ms: int

    def believed(self, arrival_ms: int) -> int:
        """A racer's clock starts one way late, and their move takes the other way to arrive."""
        refund = min(self.round_trip_ms + _JITTER_MS, MOST_REFUND_MS)
        return min(max(self.ms, arrival_ms - refund), arrival_ms)


class Clock:
    __slots__ = ("_origin", "_stopped_at")

    def __init__(self, reading: int = 0) -> None:
        self._stopped_at = reading
        self._origin: int | None = None

    @property
    def running(self) -> bool:
        return self._origin is not None

    def read(self, now: int) -> int:
        return self._stopped_at if self._origin is None else now - self._origin

    def run(self, running: bool, now: int) -> None:
        self._stopped_at = self.read(now)
        self._origin = now - self._stopped_at if running else None

    def when(self, reading: int) -> int | None:
        """The time at which the clock will show this, if it is running."""
        return None if self._origin is None else self._origin + reading
