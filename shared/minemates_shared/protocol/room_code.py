"""Room codes. The first character names the shard, so that a proxy can route on it."""

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # no I, L, O, 0 or 1
LENGTH = 6
# The pattern of what a proxy may put before a code in a link, such as /games/mines.
PREFIX = r"(?:/[\w~-][\w.~-]{0,63}){0,8}"


def is_room_code(text: str) -> bool:
    return len(text) == LENGTH and set(text) <= set(ALPHABET)
