"""Keeps the server's background tasks running, and knows which of them are failing or stuck."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass

_FIRST_RETRY_S, _LAST_RETRY_S = 0.1, 5.0
# A task that was restarted counts as well again once it has run for this long.
_RECOVERY_S = 5.0

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[object]]


@dataclass(slots=True)
class _Status:
    name: str
    stuck_after: float = float("inf")
    recovers_after: float = float("inf")
    began: float | None = None  # the run that is under way
    failure: str = ""

    def problem(self) -> str:
        running = 0.0 if self.began is None else time.monotonic() - self.began
        if running > self.stuck_after:
            return f"{self.name} has been stuck for {running:.0f} s"
        if self.failure and running < self.recovers_after:
            return f"{self.name} is failing ({self.failure})"
        return ""

    async def attempt(self, work: Work) -> bool:
        self.began = time.monotonic()
        try:
            await work()
        except (Exception, asyncio.CancelledError) as error:
            # A future that the work awaited may have been cancelled, without this task being so.
            if _is_being_cancelled():
                raise asyncio.CancelledError from error
            # Only the kind is kept, since /healthz is public and a message may hold a path or a password.
            if not self.problem() or self.failure != type(error).__name__:
                log.exception("The %s task failed, and is being tried again.", self.name)
            self.failure = type(error).__name__
        else:
            if self.failure:
                log.info("The %s task works again.", self.name)
            self.failure = ""
        finally:
            self.began = None
        return not self.failure


class Supervisor:
    """A vital task that fails makes the server unhealthy. Any other is only logged and tried again."""

    def __init__(self) -> None:
        self.stopping = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._to_cancel: list[asyncio.Task[None]] = []
        self._checks: list[Callable[[], str]] = []

    def run(self, name: str, work: Work, *, vital: bool = False, cancel: bool = True) -> asyncio.Task[None]:
        """Runs `work` until it returns, and starts it again whenever it raises.

        Work that must not be cancelled has to watch `stopping`, and return by itself.
        """
        status = _Status(name, recovers_after=_RECOVERY_S)
        return self._start(status, _restart_on_failure(status, work, self.stopping), vital, cancel)

    def repeat(
        self, name: str, step: Work, *, every: float, vital: bool = False, stuck_after: float = 30.0
    ) -> asyncio.Task[None]:
        """Runs `step` after each pause of `every` seconds, whether or not the last one raised."""
        status = _Status(name, stuck_after=stuck_after)
        return self._start(status, _repeat(status, step, every), vital, cancel=True)

    def add_check(self, check: Callable[[], str]) -> None:
        """`check` names what is wrong just now, or returns "". Anyone can read its words at /healthz."""
        self._checks.append(check)

    def problems(self) -> list[str]:
        return [problem for check in self._checks if (problem := check())]

    def stop(self) -> None:
        self.stopping.set()
        for task in self._to_cancel:
            task.cancel()

    async def wait_stopped(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)

    def _start(
        self, status: _Status, loop: Coroutine[None, None, None], vital: bool, cancel: bool
    ) -> asyncio.Task[None]:
        if vital:
            self.add_check(status.problem)
        self._tasks.append(task := asyncio.create_task(loop, name=status.name))
        if cancel:
            self._to_cancel.append(task)
        return task


async def _restart_on_failure(status: _Status, work: Work, stopping: asyncio.Event) -> None:
    wait = _FIRST_RETRY_S
    while not await status.attempt(work):
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), wait)
        if stopping.is_set():
            return
        wait = min(2 * wait, _LAST_RETRY_S)


async def _repeat(status: _Status, step: Work, every: float) -> None:
    while True:
        await asyncio.sleep(every)
        await status.attempt(step)


def _is_being_cancelled() -> bool:
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0
