"""Random numbers that are the same on every machine. Seeds depend on this: never change it."""

import hashlib
import struct
import unicodedata
from collections.abc import Iterator
from itertools import count

SEED_BYTES = 16
_BLOCK = struct.Struct("<128I")


def seed_from_text(text: str) -> bytes:
    typed = unicodedata.normalize("NFC", text.strip()).encode(errors="replace")
    return hashlib.shake_256(b"minemates seed\0" + typed).digest(SEED_BYTES)


class Stream:
    """SHAKE-256 in counter mode: block n is 512 bytes of SHAKE-256(key + n), read as 32-bit words."""

    def __init__(self, key: bytes) -> None:
        self._words = self._generate(key)

    @staticmethod
    def _generate(key: bytes) -> Iterator[int]:
        for counter in count():
            yield from _BLOCK.unpack(
                hashlib.shake_256(key + counter.to_bytes(8, "little")).digest(_BLOCK.size)
            )

    def below(self, bound: int) -> int:
        """A uniform integer from 0 to bound - 1. Words that would favour low results are skipped."""
        limit = (1 << 32) - (1 << 32) % bound
        while (word := next(self._words)) >= limit:
            pass
        return word % bound

    def draw(self, pool: list[int], amount: int) -> list[int]:
        """A partial shuffle: moves `amount` random items to the front of `pool` and returns them."""
        size = len(pool)
        for at in range(amount):
            other = at + self.below(size - at)
            pool[at], pool[other] = pool[other], pool[at]
        return pool[:amount]
