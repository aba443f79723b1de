"""What all of a server's connections add up to."""

from collections import Counter

from minemates_server.net.websocket.adapter import WebSocket


class Traffic:
    def __init__(self, most_unsent: int) -> None:
        self.sockets: set[WebSocket] = set()  # those still in their handshake too
        self.messages = 0
        self.refusals: Counter[str] = Counter()  # by the limit's name, or else by the reason
        self.unsent = 0
        self._most_unsent = most_unsent
        self._backlogs: dict[WebSocket, int] = {}

    def drop(self, socket: WebSocket, limit: str) -> None:
        """For a client that would not hear a refusal."""
        self.refusals[limit] += 1
        self.forget_backlog(socket)
        socket.abort()

    def note_backlog(self, socket: WebSocket) -> None:
        """Past the limit for all clients together, drops those that are furthest behind."""
        size = socket.unsent_bytes
        self.unsent += size - self._backlogs.get(socket, 0)
        self._backlogs[socket] = size
        if self.unsent > self._most_unsent:
            self._backlogs = {each: each.unsent_bytes for each in self._backlogs}
            self.unsent = sum(self._backlogs.values())
        while self.unsent > self._most_unsent:
            self.drop(max(self._backlogs, key=self._backlogs.__getitem__), "max_total_send_buffer_bytes")

    def forget_backlog(self, socket: WebSocket) -> None:
        self.unsent -= self._backlogs.pop(socket, 0)
