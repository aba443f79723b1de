"""Says over mDNS where this server is, while it has a public room. Browsers then ask it for the list."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from importlib import import_module
from ipaddress import ip_address

from minemates_shared.protocol.to_server import MDNS_SERVICE, PROTOCOL_VERSION

_LOOK_S = 0.25
_LOOKS_AT_INTERFACES = 12
_RETRY_S = 60.0

log = logging.getLogger(__name__)


def can_be_announced(bound: str) -> bool:
    address = ip_address(bound)
    return address.version == 4 and not address.is_loopback


async def keep_announced(bound: str, port: int, has_public_room: Callable[[], bool]) -> None:
    """Runs until it is cancelled, and then says goodbye. Where multicast fails, play is not affected."""
    while True:
        if not has_public_room():
            await asyncio.sleep(_LOOK_S)
            continue
        await asyncio.to_thread(import_module, "zeroconf.asyncio")
        try:
            await _announce(bound, port, has_public_room)
        except Exception as error:
            log.warning("This server can't be announced on the local network: %r", error)
            await asyncio.sleep(_RETRY_S)


async def _announce(bound: str, port: int, has_public_room: Callable[[], bool]) -> None:
    """Returns when there is nothing left to announce, or the machine's addresses have changed."""
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

    addresses = await asyncio.to_thread(_addresses, bound)
    if not addresses:
        await asyncio.sleep(_LOOK_S * _LOOKS_AT_INTERFACES)
        return
    name = f"minemates-{secrets.token_hex(6)}"
    info = AsyncServiceInfo(
        MDNS_SERVICE,
        f"{name}.{MDNS_SERVICE}",
        port=port,
        properties={"protocol": str(PROTOCOL_VERSION)},
        server=f"{name}.local.",
        parsed_addresses=addresses,
    )
    async with AsyncZeroconf(list(addresses)) as mdns:
        # A random name can't clash, so the 1.7 s of probing for that are skipped.
        await (await mdns.async_register_service(info, cooperating_responders=True))
        while addresses == await asyncio.to_thread(_addresses, bound):
            for _ in range(_LOOKS_AT_INTERFACES):
                await asyncio.sleep(_LOOK_S)
                if not has_public_room():
                    return


def _addresses(bound: str) -> list[str]:
    import ifaddr

    if not ip_address(bound).is_unspecified:
        return [bound]
    own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return sorted({ip for ip in own if isinstance(ip, str) and ip != bound and can_be_announced(ip)})
