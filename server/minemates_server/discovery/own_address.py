"""The address to give to friends. No packet is sent."""

from contextlib import suppress
from ipaddress import ip_address

from minemates_shared.addresses import ranked_addresses


def likeliest_address(bound: str) -> str:
    listening = ip_address(bound)
    if not listening.is_unspecified:
        return bound
    import ifaddr

    with suppress(OSError, IndexError):
        return str(ranked_addresses(ifaddr.get_adapters(), listening.version)[0].interface.ip)
    return "127.0.0.1" if listening.version == 4 else "::1"
