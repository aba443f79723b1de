"""The thread that does the window's waiting: the network, the hosted server, files and the solver."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from minemates_shared.errors import MinematesError

T = TypeVar("T")
Post = Callable[[Callable[[], object]], None]


class Background:
    """`post` runs a function on the window's thread. Results and failures are reported through it."""

    def __init__(self, post: Post, on_failure: Callable[[MinematesError], object]) -> None:
        self.post = post
        self.one_room_at_a_time = asyncio.Lock()  # so that a new game finds the last one's port free
        self._on_failure = on_failure
        self._loop = asyncio.new_event_loop()
        self._tasks: dict[asyncio.Task[Any], bool] = {}  # whether closing may cancel each
        self._thread = threading.Thread(target=self._loop.run_forever, name="minemates-network", daemon=True)
        self._thread.start()

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        self._loop.call_soon_threadsafe(function, *arguments)

    def run(
        self,
        work: Coroutine[Any, Any, T],
        then: Callable[[T], object] | None = None,
        fail: Callable[[MinematesError], object] | None = None,
        *,
        must_finish: bool = False,
    ) -> Callable[[], None]:
        """Returns a function that cancels the work."""
        started: list[asyncio.Task[T]] = []

        def start() -> None:
            started.append(task := self._loop.create_task(work))
            self._tasks[task] = not must_finish
            task.add_done_callback(partial(self._report, then, fail or self._on_failure))

        self.call(start)
        return lambda: self.call(lambda: started[0].cancel())

    def compute(
        self,
        function: Callable[[], T],
        then: Callable[[T], object] | None = None,
        fail: Callable[[MinematesError], object] | None = None,
    ) -> None:
        self.run(asyncio.to_thread(function), then, fail, must_finish=True)

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._finish(), self._loop).result()
        self.call(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _finish(self) -> None:
        for task, may_cancel in self._tasks.items():
            if may_cancel:
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._loop.shutdown_default_executor()

    def _report(
        self,
        then: Callable[[T], object] | None,
        fail: Callable[[MinematesError], object],
        task: asyncio.Task[T],
    ) -> None:
        del self._tasks[task]
        if task.cancelled():
            return
        error = task.exception()
        if isinstance(error, MinematesError):
            self.post(partial(fail, error))
        elif error is not None:
            self._loop.call_exception_handler({"message": "A background task failed", "exception": error})
            self.post(partial(fail, MinematesError(f"Something went wrong in the game: {error!r}.")))
        elif then is not None:
            self.post(partial(then, task.result()))
