"""A match's clock. It is handed the time, in milliseconds of any steady clock."""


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
