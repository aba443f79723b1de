"""The counters behind the server's limits."""

import threading

from minemates_shared.protocol.to_client import Reason, Refusal


def over_limit(what: str, option: str, limit: float) -> Refusal:
    return Refusal(Reason.LIMIT, f"{what} (this server's {option.replace('_', '-')} is {limit:,.0f}).")


class Allowance:
    """A token bucket."""

    __slots__ = ("_burst", "_left", "_rate", "_refilled")

    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self._rate, self._burst = per_second, burst
        self._left, self._refilled = burst, now

    def left(self, now: float) -> float:
        self._left = min(self._burst, self._left + (now - self._refilled) * self._rate)
        self._refilled = now
        return self._left

    def spend(self, amount: float, now: float) -> bool:
        if self.left(now) < amount:
            return False
        self._left -= amount
        return True


class CellBudget:
    """Bounds the memory of all boards together. Rooms with large boards claim from worker threads."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._claims: dict[str, int] = {}
        self._lock = threading.Lock()
        self.total = 0

    def claim(self, room: str, cells: int, *, force: bool = False) -> None:
        with self._lock:
            more = cells - self._claims.get(room, 0)
            if more > 0 and self.total + more > self._limit and not force:
                raise over_limit("There is no room for a board this large just now", "max_cells", self._limit)
            self._claims[room] = cells
            self.total += more

    def release(self, room: str) -> None:
        with self._lock:
            self.total -= self._claims.pop(room, 0)
