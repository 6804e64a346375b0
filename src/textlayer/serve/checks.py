"""The checks that were begun on the page, each kept for its sender until it is deleted."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from secrets import compare_digest, token_urlsafe

from starlette.exceptions import HTTPException

from textlayer.serve.batch import Batch
from textlayer.serve.scheduler import Scheduler

SENDER_COOKIE = "textlayer-sender"


class Check:
    def __init__(self, batch: Batch, sender: str, scheduler: Scheduler, seconds: float) -> None:
        self.id = token_urlsafe(16)
        self.address = f"/checks/{self.id}"
        self.batch = batch
        self.sender = sender
        self._scheduler = scheduler
        self._expires = time.time() + seconds  # a monotonic clock stops while a laptop sleeps
        self._task = asyncio.create_task(batch.check(scheduler))
        self._changing = asyncio.Lock()
        self._is_deleted = False

    @property
    def seconds_left(self) -> float:
        return self._expires - time.time()

    async def is_done(self, patience: float = 0) -> bool:
        if not self._task.done():
            await asyncio.wait([self._task], timeout=patience)
        if not self._task.done() or self._task.cancelled():
            return False
        self._task.result()  # such as a full disk
        return all(upload.is_done for upload in self.batch.uploads)

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Afterwards it goes on with the uploads that are not done."""
        async with self._changing:
            self._task.cancel()
            await asyncio.wait([self._task])
            yield
            if not self._is_deleted:
                self._task = asyncio.create_task(self.batch.check(self._scheduler))

    async def delete(self) -> None:
        self._is_deleted = True
        async with self.paused():
            self.batch.folder.delete()


class Checks:
    def __init__(self, scheduler: Scheduler, keep_seconds: float) -> None:
        self._scheduler = scheduler
        self._keep_seconds = keep_seconds
        self._by_id: dict[str, Check] = {}

    def begin(self, batch: Batch, sender: str) -> Check:
        check = Check(batch, sender, self._scheduler, self._keep_seconds)
        self._by_id[check.id] = check
        return check

    def find(self, id: str, sender: str) -> Check:
        """Someone else's check gets the same answer as one that never was."""
        check = self._by_id.get(id)
        if check and check.seconds_left > 0 and _is_from(check, sender):
            return check
        raise HTTPException(
            HTTPStatus.NOT_FOUND,
            "These files are not here. They have been deleted, or were sent from another browser.",
        )

    def sent_by(self, sender: str) -> list[Check]:
        """The newest first."""
        return [check for check in reversed(self._by_id.values()) if _is_from(check, sender)]

    async def delete(self, check: Check) -> None:
        self._by_id.pop(check.id, None)
        await check.delete()

    async def delete_expired(self) -> None:
        for check in [check for check in self._by_id.values() if check.seconds_left <= 0]:
            await self.delete(check)


def _is_from(check: Check, sender: str) -> bool:
    return compare_digest(check.sender.encode(), sender.encode())
