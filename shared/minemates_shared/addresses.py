"""Ranks a machine's addresses by how likely a friend is to reach each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from ipaddress import IPv4Interface, IPv6Interface, ip_interface, ip_network
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ifaddr import Adapter

_VPN = re.compile(
    r"^(tun|tap|utun|wg|ppp|ipsec|zt|ham|feth|cscotun|gpd)|vpn|tailscale|zerotier|wireguard|wintun|hamachi"
    r"|nordlynx|mullvad|proton|anyconnect|cloudflare",
    re.IGNORECASE,
)
_BRIDGE = re.compile(
    r"^(br-[0-9a-f]{12}|bridge1\d\d|virbr|lx[cd]br|incusbr|cni|flannel|vmnet|vboxnet|vnic|mpqemubr)"
    r"|docker|podman|virtualbox|vmware|hyper-v|wi-fi direct",
    re.IGNORECASE,
)
_CARRIER_GRADE = ip_network("100.64.0.0/10")  # Tailscale's range
_HOME_RANGES = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


class Reach(IntEnum):
    LAN = 0
    VPN = 1
    BRIDGE = 2
    SELF_ASSIGNED = 3  # a cable between two computers, or an adapter that is not connected


@dataclass(frozen=True, slots=True)
class LocalAddress:
    interface: IPv4Interface | IPv6Interface
    reach: Reach


def ranked_addresses(adapters: "Iterable[Adapter]", version: int) -> list[LocalAddress]:
    """Likeliest first, and without loopback."""
    found: dict[str, LocalAddress] = {}
    for adapter in adapters:
        for ip in adapter.ips:
            text = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            # Windows gives 255 for a prefix that it doesn't know.
            interface = ip_interface(f"{text}/{min(ip.network_prefix, 32 if ip.is_IPv4 else 128)}")
            # An IPv6 link-local address needs a zone, which differs on each friend's machine.
            unusable = interface.ip.is_loopback or (version == 6 and interface.ip.is_link_local)
            if interface.version == version and not unusable and not interface.ip.is_unspecified:
                reach = _reach(interface, (adapter.nice_name, ip.nice_name))
                found.setdefault(text, LocalAddress(interface, reach))
    return sorted(found.values(), key=_rank)


def _reach(interface: IPv4Interface | IPv6Interface, names: tuple[str, ...]) -> Reach:
    if interface.ip.is_link_local:
        return Reach.SELF_ASSIGNED
    if any(_BRIDGE.search(name) for name in names):
        return Reach.BRIDGE
    point_to_point = interface.network.num_addresses == 1
    if point_to_point or interface.ip in _CARRIER_GRADE or any(_VPN.search(name) for name in names):
        return Reach.VPN
    return Reach.LAN


def _rank(address: LocalAddress) -> tuple[Reach, int]:
    ranges = (number for number, network in enumerate(_HOME_RANGES) if address.interface.ip in network)
    return address.reach, next(ranges, len(_HOME_RANGES))
