"""Shares the workers out, so that no file or batch holds up other people's.

A few files are begun at a time, in the order in which they came. One that takes long moves to a
slow lane, and the next in line begins. A batch has only a few files in line at a time.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from textlayer.workers import warm

BEAT_SECONDS = 0.5  # an open file makes way after one or two, which are enough for most
# A new worker is slow to open its first file. To make way then would only start another.
MOST_BEATS = 10
SLOW_PLACES_PER_JOB = 4  # so that four batches of long or hanging files hold nobody up

T = TypeVar("T")


class Scheduler:
    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        places = jobs * (1 + SLOW_PLACES_PER_JOB)
        self._places = asyncio.Semaphore(places)
        self._quick_places = asyncio.Semaphore(jobs)
        self._threads = ThreadPoolExecutor(places)

    async def run(
        self, work: Callable[[threading.Event], T], is_open: Callable[[], bool] = lambda: True
    ) -> T:
        """`work` runs in a thread, and must give up soon after its event is set.

        Cancelling the call sets the event, and waits until the worker has let go of the file.
        """
        cancelled, running = threading.Event(), None
        async with self._places:
            try:
                async with self._quick_places:
                    running = asyncio.wrap_future(self._threads.submit(work, cancelled))
                    for _ in range(MOST_BEATS):
                        was_open = is_open()
                        await asyncio.wait([running], timeout=BEAT_SECONDS)
                        if was_open or running.done():
                            break
                return await asyncio.shield(running)
            finally:
                if running and not running.done():
                    cancelled.set()
                    await asyncio.gather(running, return_exceptions=True)

    def keep_warm(self) -> None:
        """Workers end by themselves when they have long been idle."""
        warm.start(self.jobs)
