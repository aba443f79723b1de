"""What has changed among a room's members, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from minemates_shared.protocol.to_client import RoomState
from minemates_shared.words import _


class MemberNews(NamedTuple):
    text: str
    colour: int
    is_arrival: bool = False


def member_news(before: RoomState, room: RoomState, me: int | None) -> Iterator[MemberNews]:
    was = {member.id: member for member in before.members}
    for member in room.members:
        old, name = was.pop(member.id, None), member.name
        if old is None:
            yield MemberNews(_("{name} joined", name=name), member.colour, is_arrival=True)
        elif old.online != member.online and member.id != me:
            text = _("{name} is back", name=name) if member.online else _("{name} went offline", name=name)
            yield MemberNews(text, member.colour)
        if member.id == room.host != before.host:
            yield MemberNews(_("{name} is now the host", name=name), member.colour)
    for member in was.values():
        yield MemberNews(_("{name} left", name=member.name), member.colour)
