"""An invite: `HOST[:PORT][/ROOM]`, with or without `ws://` or `wss://`."""

import re
from dataclasses import dataclass, replace
from ipaddress import IPv6Address, ip_address

from minemates_shared.errors import MinematesError
from minemates_shared.protocol.room_code import LENGTH, is_room_code
from minemates_shared.protocol.to_server import DEFAULT_PORT
from minemates_shared.text import printable
from minemates_shared.words import phrase

LOOPBACK = "127.0.0.1"
_SECURE_PORT = 443
_FORM = re.compile(
    r"(?:(?P<scheme>wss?)://)?(?:\[(?P<ipv6>[^\]]+)\]|(?P<host>[\w-]{1,63}(?:\.[\w-]{1,63})*\.?))"
    r"(?::(?P<port>[0-9]{1,6}))?(?:/(?P<room>[^/]*)/?)?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Invite:
    host: str
    port: int = DEFAULT_PORT
    room: str = ""
    secure: bool = False

    @classmethod
    def parse(cls, text: str) -> "Invite":
        """Forgives the quotes, spaces and full stop that come along when an invite is copied from a chat."""
        found = _FORM.fullmatch(
            printable(text[:500]).strip("\"'<>`“”.,!").replace(" /", "/").replace("/ ", "/")
        )
        if found is None:
            raise MinematesError(
                phrase("That is not an invite or an address. An invite looks like 192.168.1.20/AK7M2X.")
            )
        if found["ipv6"]:
            try:
                IPv6Address(found["ipv6"])
            except ValueError:
                raise MinematesError(phrase("The address in brackets is not an IPv6 address.")) from None
        secure = (found["scheme"] or "").lower() == "wss"
        port = int(found["port"] or (_SECURE_PORT if secure else DEFAULT_PORT))
        if not 1 <= port <= 65535:
            raise MinematesError(phrase("A port is 1 to 65535, not {port}.", port=port))
        room = (found["room"] or "").upper()
        if room and not is_room_code(room):
            raise MinematesError(
                phrase("A room code is {length} letters and digits, without I, L, O, 0 or 1.", length=LENGTH)
            )
        return cls(found["ipv6"] or found["host"].lower(), port, room, secure)

    def __str__(self) -> str:
        port = "" if self.port == (_SECURE_PORT if self.secure else DEFAULT_PORT) else f":{self.port}"
        room = f"/{self.room}" if self.room else ""
        return f"{'wss://' if self.secure else ''}{self._bracketed}{port}{room}"

    @property
    def link(self) -> str:
        """To show and copy. Without a scheme, it suits a browser and every version of the game."""
        return self.web_url if self.secure else self.web_url.removeprefix("http://")

    @property
    def web_url(self) -> str:
        """For a QR code, which a phone opens only if it has a scheme."""
        port = "" if self.secure and self.port == _SECURE_PORT else f":{self.port}"
        return f"{'https' if self.secure else 'http'}://{self._bracketed}{port}/{self.room}"

    def to_room(self, room: str) -> "Invite":
        return replace(self, room=room)

    def url(self, path: str) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self._bracketed}:{self.port}/{path}"

    @property
    def is_local(self) -> bool:
        """Whether the host is on this machine or network, where a system proxy would only be in the way."""
        try:
            return not ip_address(self.host).is_global
        except ValueError:
            return "." not in self.host or self.host.rstrip(".").endswith((".local", ".lan", ".localhost"))

    @property
    def _bracketed(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host
