"""The base of everything that is sent or stored."""

from msgspec import Struct


class Fields(Struct, frozen=True, array_like=True, gc=False):
    """Sent and stored as an array. New fields go at the end, with a default."""
