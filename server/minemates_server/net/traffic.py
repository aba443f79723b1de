"""What all of a server's connections add up to."""

from asyncio import Transport
from collections import Counter


class Traffic:
    def __init__(self, most_unsent: int) -> None:
        self.transports: set[Transport] = set()  # those still in their handshake too
        self.messages = 0
        self.refusals: Counter[str] = Counter()  # by the limit's name, or else by the reason
        self.unsent = 0
        self._most_unsent = most_unsent
        self._backlogs: dict[Transport, int] = {}

    def drop(self, transport: Transport, limit: str) -> None:
        """For a client that would not hear a refusal."""
        self.refusals[limit] += 1
        self.forget_backlog(transport)
        transport.abort()

    def note_backlog(self, transport: Transport) -> None:
        """Past the limit for all clients together, drops those that are furthest behind."""
        size = transport.get_write_buffer_size()
        self.unsent += size - self._backlogs.get(transport, 0)
        self._backlogs[transport] = size
        if self.unsent > self._most_unsent:
            self._backlogs = {each: each.get_write_buffer_size() for each in self._backlogs}
            self.unsent = sum(self._backlogs.values())
        while self.unsent > self._most_unsent:
            self.drop(max(self._backlogs, key=self._backlogs.__getitem__), "max_total_send_buffer_bytes")

    def forget_backlog(self, transport: Transport) -> None:
        self.unsent -= self._backlogs.pop(transport, 0)
