"""Prometheus metrics, on a port of their own. They are read when asked for, so play pays nothing for them."""

import asyncio
import socket
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from minemates_server.net.listener import cannot_listen, url_of
from minemates_server.net.traffic import Traffic
from minemates_server.running.registry import Registry

_LAG_EVERY_S = 1.0
_LAG_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0)


class Metrics(Collector):
    def __init__(self, host: str, port: int, registry: Registry, traffic: Traffic) -> None:
        self._registry, self._traffic = registry, traffic
        collectors = CollectorRegistry()
        collectors.register(self)
        ProcessCollector(registry=collectors)
        self._lag = Histogram(
            "minemates_loop_lag_seconds", "How late a timer fires.", buckets=_LAG_BUCKETS, registry=collectors
        )
        try:
            # The library sets SO_REUSEADDR, with which Windows does not report a busy port as in use.
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            socket.create_server(address, family=family).close()
            self._server, self._thread = start_http_server(port, host, collectors)
        except (OSError, UnicodeError) as error:
            raise cannot_listen(error, host, port, "--metrics-port") from None
        self.url = f"{url_of('http', host, self._server.server_port)}/metrics"

    async def watch_loop(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + _LAG_EVERY_S
            await asyncio.sleep(_LAG_EVERY_S)
            self._lag.observe(max(0.0, loop.time() - due))

    def collect(self) -> Iterator[Metric]:
        """Runs on the exporter's thread, so it copies what the event loop may be changing."""
        registry, traffic, store = self._registry, self._traffic, self._registry.outbox.store
        rooms = [actor.room for actor in registry.actors.copy().values()]
        online = sum(len(room.roster.online()) for room in rooms)
        for name, meaning, value in (
            ("connections", "Open connections, handshakes included.", len(traffic.sockets)),
            ("rooms", "Rooms, with or without anyone in them.", len(rooms)),
            ("members_online", "Players, bots and spectators in rooms.", online),
            ("cells", "Cells that count towards max-cells.", registry.context.cells.total),
            ("generation_jobs", "Slow boards being made.", registry.jobs.running),
            ("unsent_bytes", "Output that slow clients have not read.", traffic.unsent),
            ("saving", "1 while games are being saved.", int(store is not None and not store.fault)),
        ):
            yield GaugeMetricFamily(f"minemates_{name}", meaning, value)
        yield CounterMetricFamily("minemates_messages", "Messages from clients.", traffic.messages)
        yield CounterMetricFamily("minemates_commits", "Database commits.", store.commits if store else 0)
        refusals = CounterMetricFamily(
            "minemates_refusals", "Connections refused or dropped.", labels=["cause"]
        )
        for cause, count in sorted(dict.copy(traffic.refusals).items()):
            refusals.add_metric([cause], count)
        yield refusals

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()
