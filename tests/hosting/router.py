"""A home behind real miniupnpd, for a check that is isolated. This namespace is the host's computer.

Run as a module with an invite, it is a friend who races on FIELD and prints whether they cleared it.
"""

import asyncio
import re
import socket
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

from minemates_client.net.client import Client
from minemates_shared.engine.cells import is_open
from minemates_shared.errors import MinematesError
from tests.network import FIELD, eventually

ROUTER, HOST, NEIGHBOUR, OUTSIDE, FRIEND = (
    "192.168.77.1",
    "192.168.77.2",
    "192.168.77.3",
    "10.9.0.1",
    "10.9.0.2",
)
# miniupnpd insists on a public address. This one is only a label, and nothing is sent to it.
PUBLIC = "11.22.33.44"
_WIRING = f"""
ip netns add router
ip netns add friend
ip link add eth0 type veth peer name lan netns router
ip -n router link add wan type veth peer name eth0 netns friend
ip address add {HOST}/24 dev eth0
ip -n router address add {ROUTER}/24 dev lan
ip -n router address add {OUTSIDE}/24 dev wan
ip -n friend address add {FRIEND}/24 dev eth0
ip link set eth0 up
ip -n friend link set eth0 up
for link in lo lan wan; do ip -n router link set $link up; done
ip route add default via {ROUTER}
ip netns exec router sh -c 'echo 1 > /proc/sys/net/ipv4/ip_forward'
"""
_FIREWALL = """
flush ruleset
table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain forward {
        type filter hook forward priority 0; policy drop;
        ct state established,related accept
        jump miniupnpd
    }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; jump postrouting_miniupnpd; }
}
"""
_ON_ROUTER = ("ip", "netns", "exec", "router")


def wire_up():
    if [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))]:
        raise RuntimeError("This must run in a network namespace of its own.")
    subprocess.run(["sh", "-ec", _WIRING], check=True)


def add_neighbour():
    subprocess.run(["ip", "address", "add", f"{NEIGHBOUR}/24", "dev", "eth0"], check=True)


def forwarded():
    """Where the router's firewall passes each port on to."""
    rules = subprocess.check_output([*_ON_ROUTER, "nft", "-nn", "list", "table", "inet", "filter"], text=True)
    return {int(port): host for host, port in re.findall(r"dnat ip to ([\d.]+):(\d+)", rules)}


@asynccontextmanager
async def miniupnpd(folder, *, public=PUBLIC, permission="allow"):
    """Each start is like a reboot: no port is open, and it answers at a new port."""
    subprocess.run([*_ON_ROUTER, "nft", "-f", "-"], input=_FIREWALL, text=True, check=True)
    lines = ["ext_ifname=wan", "listening_ip=lan", "secure_mode=yes", "enable_upnp=yes"]
    lines += [f"ext_ip={public}"] if public else []
    lines += ["uuid=3d3cec3a-8cf0-11e0-98ee-001a6bd2d07b", f"{permission} 0-65535 0.0.0.0/0 0-65535", ""]
    (config := folder / "miniupnpd.conf").write_text("\n".join(lines))
    with (log := folder / "miniupnpd.log").open("wb") as output:
        command = ("miniupnpd", "-d", "-f", config, "-P", folder / "miniupnpd.pid")
        daemon = await asyncio.create_subprocess_exec(*_ON_ROUTER, *command, stdout=output, stderr=output)
    try:
        await eventually(lambda: "HTTP listening" in log.read_text() or daemon.returncode is not None)
        assert daemon.returncode is None, log.read_text()
        yield
    finally:
        with suppress(ProcessLookupError):
            daemon.terminate()
        await daemon.wait()


async def race_from(namespace, invite):
    command = ("ip", "netns", "exec", namespace, sys.executable, "-m", __name__, str(invite))
    friend = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
    return (await friend.communicate())[0].decode().strip()


async def race(client):
    match, layout = await client.next_match(), FIELD.layout()
    for cell in range(layout.grid.size):
        if not layout.is_mine(cell) and not is_open(match.cells[cell]) and await client.turn():
            client.reveal(cell)
    await client.until(lambda: match.results)
    return next(score.cleared for score in match.results.scores if score.player == match.you)


async def _friend(invite):
    try:
        async with Client(invite, "Friend") as client:
            print("cleared" if await race(client) else "failed")
    except MinematesError as error:
        print(error)


if __name__ == "__main__":
    asyncio.run(_friend(sys.argv[1]))
