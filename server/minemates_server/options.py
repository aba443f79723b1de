"""Everything that an operator can set."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from minemates_shared.protocol.room_code import ALPHABET
from minemates_shared.protocol.to_server import DEFAULT_PORT

Positive = Annotated[int, Meta(gt=0)]


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    host: str | None = None  # every address
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    data: Path | None = None  # None keeps nothing
    password: str = ""
    shard: Annotated[str, Meta(pattern=f"^[{ALPHABET}]$")] = "A"
    expire_hours: Annotated[float, Meta(gt=0)] = 168
    allow_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    discovery: bool = True

    max_message_bytes: Positive = 4096
    max_map_bytes: Positive = 130_000
    max_message_rate: Positive = 100
    max_send_buffer_bytes: Positive = 4 * 2**20
    max_connections: Positive = 4000
    max_connections_per_address: Positive = 200
    max_handshake_seconds: Annotated[float, Meta(gt=0)] = 10
    max_silence_seconds: Annotated[float, Meta(gt=0)] = 10
    max_rooms: Positive = 1000
    max_rooms_per_address: Positive = 100
    max_spectators: Positive = 32
    max_cells: Positive = 50_000_000
    max_generation_jobs: Positive = 8
    max_record_entries: Annotated[int, Meta(gt=0, le=4_000_000)] = 2_000_000
    max_name_length: Annotated[int, Meta(ge=8, le=200)] = 24
    max_chat_length: Positive = 300
    max_wrong_guesses: Positive = 60
