"""`/healthz` and Prometheus `/metrics`."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.client import EuchreBot
from bot.tables.model import Table
from euchre.refusal import Refusal
from storage.core import upkeep
from storage.db.database import Unavailable

_COUNT_SECONDS = 2


def why_unhealthy(bot: EuchreBot) -> str | None:
    """What keeps this process from serving, if anything."""
    if not (bot.is_ready() and bot.services.shards.all_connected):
        return "not connected to Discord"
    if outage := bot.services.sweeper.outage or bot.services.link.outage:
        return outage
    swept_at = bot.services.sweeper.swept_at
    if swept_at is None or bot.services.clock() - swept_at > 6 * bot.services.sweeper.interval:
        return "the database is not answering"
    return None


class _Metrics(Collector):
    def __init__(self, bot: EuchreBot) -> None:
        self.live_tables = 0
        self._bot = bot
        self._changes = 0
        bot.services.tables.watchers.append(self._count)

    def _count(self, table: Table) -> None:
        self._changes += 1

    def collect(self) -> Iterator[Metric]:
        bot, transport = self._bot, self._bot.services.api.transport
        yield GaugeMetricFamily("euchre_up", "1 when /healthz is", why_unhealthy(bot) is None)
        yield GaugeMetricFamily("euchre_live_tables", "In the database", self.live_tables)
        yield CounterMetricFamily("euchre_table_changes", "Moves, deals, seats", self._changes)
        yield GaugeMetricFamily(
            "euchre_requests_waiting", "For their share of the limit", transport.budget.waiting
        )
        yield GaugeMetricFamily(
            "euchre_request_budget", "This process's requests a second", transport.budget.rate
        )
        yield GaugeMetricFamily(
            "euchre_shards_held", "Delivered from here", bot.services.shards.count
        )
        yield GaugeMetricFamily("euchre_load_level", "0 is full service", bot.services.load.level)
        failures = CounterMetricFamily("euchre_delivery_failures", "By kind", labels=["kind"])
        for kind, count in transport.failures.items():
            failures.add_metric([kind], count)
        yield failures
        latency = GaugeMetricFamily("euchre_gateway_seconds", "Heartbeat time", labels=["shard"])
        for shard, seconds in bot.latencies:
            latency.add_metric([str(shard)], seconds)
        yield latency


@asynccontextmanager
async def serving_health(bot: EuchreBot, host: str, port: int) -> AsyncIterator[None]:
    registry, metrics = CollectorRegistry(), _Metrics(bot)
    registry.register(metrics)
    ProcessCollector(registry=registry)

    async def health(request: web.Request) -> web.Response:
        trouble = why_unhealthy(bot)
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def measure(request: web.Request) -> web.Response:
        # A scrape matters most when the database is stalled, so it does not wait for that.
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_COUNT_SECONDS):
                metrics.live_tables = await upkeep.count_live(bot.services.db)
        return web.Response(body=generate_latest(registry), content_type="text/plain")

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", measure)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise Refusal(f"Cannot listen on HEALTH_PORT {port}: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()
