"""Equal bots race, one on a direct link and one on a slow link. What does the delay cost?"""

import asyncio
import tempfile
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import mean, stdev
from time import perf_counter

from minemates_client.bots.bot import Bot
from minemates_client.bots.skills import Skill
from minemates_client.net.client import Client
from minemates_client.net.events import Event
from minemates_client.net.invite import Invite
from minemates_shared.engine.patch import Patch
from minemates_shared.protocol.to_client import Delta
from minemates_shared.protocol.to_server import NewRoom
from minemates_shared.settings.board import RandomBoard
from minemates_shared.settings.mode import Mode
from minemates_shared.settings.rules import Rules
from soak.server_process import ServerProcess
from tests.network import Wire

_RACES = 60
_DELAY_S, _JITTER_S = 0.150, 0.030  # each way
_EXPERT = (30, 16, 99)
_PATIENCE_S = 300


@dataclass(frozen=True, slots=True)
class Side:
    seconds: float
    clicks: int
    wasted: int  # clicks that opened nothing
    moving_s: float  # the hand's travel and the thought before each click
    waiting_s: float  # with no move to make until an answer came


class TimedBot(Bot):
    moving_s = waiting_s = 0.0
    wasted = 0

    def _hear(self, event: Event, patch: Patch) -> None:
        self.wasted += isinstance(event, Delta) and not event.opened
        super()._hear(event, patch)

    async def _pause(self, until: float) -> None:
        began = perf_counter()
        await super()._pause(until)
        self.moving_s += perf_counter() - began

    async def _news(self) -> None:
        began, unanswered = perf_counter(), bool(self._client.session.in_flight)
        await super()._news()
        if unanswered:
            self.waiting_s += perf_counter() - began


Race = list[Side]  # the direct side, then the slow one
_MEASURES: dict[str, Callable[[Side], float]] = {
    "Seconds to finish": lambda side: side.seconds,
    "Seconds moving and thinking": lambda side: side.moving_s,
    "Seconds waiting for answers": lambda side: side.waiting_s,
    "Clicks": lambda side: side.clicks,
    "Clicks that opened nothing": lambda side: side.wasted,
    "Milliseconds of moving and thinking a click": lambda side: 1000 * side.moving_s / side.clicks,
}


async def race(address: Invite, slow_port: int, board: RandomBoard, skill: Skill, seed: int) -> Race:
    async with AsyncExitStack() as stack:
        room = NewRoom(Rules(Mode.RACE), board)
        direct = await stack.enter_async_context(Client(address, "Direct", new_room=room, bot=skill))
        slow = Client(Invite(address.host, slow_port, direct.room.code), "Slow", bot=skill)
        await stack.enter_async_context(slow)
        bots = [TimedBot(client, skill, seed=seed) for client in (direct, slow)]
        for bot in bots:
            stack.callback(asyncio.create_task(bot.run()).cancel)
        direct.start()
        for client in (direct, slow):
            await client.until(lambda client=client: client.session.mirror and client.match.results)
        assert direct.match.results is not None
        scores = sorted(direct.match.results.scores, key=lambda score: score.player)
        if not all(score.cleared and not score.hits for score in scores):
            raise SystemExit(f"A bot hit a mine or did not finish on the board of {board.seed!r}.")
        return [
            Side(score.time_ms / 1000, score.clicks, bot.wasted, bot.moving_s, bot.waiting_s)
            for score, bot in zip(scores, bots, strict=True)
        ]


async def race_many(folder: Path, races: int, size: tuple[int, int, int], skill: Skill) -> list[Race]:
    """All at once, each on a board of its own."""
    dice = Random(1)
    async with ServerProcess(folder) as server, asyncio.timeout(_PATIENCE_S):
        link = Wire(server.address.port, lambda: _DELAY_S + dice.uniform(-_JITTER_S, _JITTER_S))
        async with link.open():
            boards = [RandomBoard(*size, seed=f"slow race {number}") for number in range(races)]
            return await asyncio.gather(
                *(race(server.address, link.port, board, skill, seed) for seed, board in enumerate(boards))
            )


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        races = asyncio.run(race_many(Path(folder), _RACES, _EXPERT, Skill.CHAMPION))
    print(
        f"{len(races)} expert races of champions, {1000 * _DELAY_S:.0f} ± {1000 * _JITTER_S:.0f} ms each way"
    )
    print(f"The slow side won {sum(slow.seconds < direct.seconds for direct, slow in races)}")
    for what, value_of in _MEASURES.items():
        more = [value_of(slow) - value_of(direct) for direct, slow in races]
        usual, margin = mean(value_of(direct) for direct, _ in races), 2 * stdev(more) / len(more) ** 0.5
        print(f"{what}: {usual:.2f} direct, {mean(more):+.2f} ± {margin:.2f} (95%) on the slow link")
