import asyncio

from minemates_client.net.client import Client
from minemates_client.net.invite import Invite
from minemates_server.net import heartbeat
from minemates_server.net.heartbeat import MEASURE_EVERY_S, Heartbeat
from minemates_shared.protocol.to_server import Ready
from tests.network import FIELD, Wire, address_of, eventually, hosting, serving


def beating():
    pings = []
    return Heartbeat(pings.append, patience=10, now=0), pings


def test_the_round_trip_is_the_longest_of_the_last_four():
    beat, pings = beating()
    seen = [beat.round_trip_ms]
    for number, ms in enumerate([50, 300, 40, 60, 20, 30]):
        beat.ping(number)
        beat.take_pong(pings[-1], number + ms / 1000)
        seen.append(beat.round_trip_ms)
    assert seen == [0, 50, 300, 300, 300, 300, 60]
    assert len(set(pings)) == 6 and min(map(len, pings)) >= 8


def test_a_pong_that_is_made_up_repeated_or_overtaken_does_not_count():
    beat, pings = beating()
    beat.ping(0)
    beat.ping(1)
    for payload, now in [(b"", 1.01), (bytes(8), 1.02), (pings[1], 1.05), (pings[1], 5), (pings[0], 6)]:
        beat.take_pong(payload, now)
    assert beat.round_trip_ms == 50


def test_a_round_trip_may_be_longer_than_the_gap_between_pings():
    beat, pings = beating()
    for now in (0, 2):
        beat.ping(now)
    beat.take_pong(pings[0], 2.5)
    beat.take_pong(pings[1], 4.7)
    assert beat.round_trip_ms == 2700


def test_a_busy_client_is_pinged_only_while_it_is_being_measured():
    beat, pings = beating()
    assert all(beat.check(now, heard_at=now, unsent=0) for now in range(20))
    assert not pings
    beat.measuring = True
    assert all(beat.check(now, heard_at=now, unsent=0) for now in range(20, 40))
    assert len(pings) == 20 / MEASURE_EVERY_S


def test_a_quiet_client_is_pinged_and_a_silent_or_deaf_one_is_given_up():
    beat, pings = beating()
    assert beat.check(3, heard_at=0, unsent=0) and not pings
    assert beat.check(5, heard_at=0, unsent=0) and pings
    assert not beat.check(11, heard_at=0, unsent=0)
    assert beat.check(12, heard_at=12, unsent=900) and beat.check(20, heard_at=20, unsent=800)
    assert beat.check(30, heard_at=30, unsent=800) and not beat.check(31, heard_at=31, unsent=800)


async def test_a_real_link_is_measured_at_once_and_again_when_it_slows(monkeypatch):
    monkeypatch.setattr(heartbeat, "MEASURE_EVERY_S", 0.1)
    monkeypatch.setattr(heartbeat, "_QUIET_SHARE", 1)  # so that only measuring pings
    async with serving(max_silence_seconds=5) as server, hosting(address_of(server), FIELD) as ada:
        (near,) = server.listener.connections
        async with Wire(server.port, lambda: 0.05).open() as wire:
            async with Client(Invite("127.0.0.1", wire.port, ada.invite.room), "Lin") as lin:
                (far,) = set(server.listener.connections) - {near}
                first = await eventually(lambda: far.round_trip_ms)
                assert first >= 99
                wire.delay = lambda: first / 2000 + 0.05
                far.measure_round_trips()
                async with asyncio.timeout(20):
                    while far.round_trip_ms < first + 99:
                        lin.send(Ready())
                        await asyncio.sleep(0.1)
