"""The thread that does the window's waiting: the network, the hosted server, files and the solver."""

import threading
from collections.abc import Callable, Coroutine
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from minemates_shared.errors import MinematesError
from minemates_shared.words import phrase

if TYPE_CHECKING:
    import asyncio

T = TypeVar("T")
Post = Callable[[Callable[[], object]], None]


class Background:
    """`post` runs a function on the window's thread. Results and failures are reported through it.

    The thread starts, and asyncio is imported, with the first work. That keeps both out of the game's start.
    """

    def __init__(self, post: Post, on_failure: Callable[[MinematesError], object]) -> None:
        self.post = post
        self._on_failure = on_failure
        self._tasks: dict[asyncio.Task[Any], bool] = {}  # whether closing may cancel each
        self._thread: threading.Thread | None = None

    @cached_property
    def one_room_at_a_time(self) -> "asyncio.Lock":
        """So that a new game finds the last one's port free."""
        import asyncio

        return asyncio.Lock()

    @cached_property
    def _loop(self) -> "asyncio.AbstractEventLoop":
        import asyncio

        loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=loop.run_forever, name="minemates-network", daemon=True)
        self._thread.start()
        return loop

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
        import asyncio

        self.run(asyncio.to_thread(function), then, fail, must_finish=True)

    def close(self) -> None:
        if self._thread is None:
            return
        import asyncio

        asyncio.run_coroutine_threadsafe(self._finish(), self._loop).result()
        self.call(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._thread = None
        del self._loop

    async def _finish(self) -> None:
        import asyncio

        for task, may_cancel in self._tasks.items():
            if may_cancel:
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._loop.shutdown_default_executor()

    def _report(
        self,
        then: Callable[[T], object] | None,
        fail: Callable[[MinematesError], object],
        task: "asyncio.Task[T]",
    ) -> None:
        del self._tasks[task]
        if task.cancelled():
            return
        error = task.exception()
        if isinstance(error, MinematesError):
            self.post(partial(fail, error))
        elif error is not None:
            self._loop.call_exception_handler({"message": "A background task failed", "exception": error})
            self.post(partial(fail, _logged(error)))
        elif then is not None:
            self.post(partial(then, task.result()))


def _logged(error: BaseException) -> MinematesError:
    from minemates_client.fault_log import where_to_look, write_fault_log

    details = where_to_look(write_fault_log(error))
    return MinematesError(
        phrase("Something went wrong in the game: {error}. {details}", error=repr(error), details=details)
    )
