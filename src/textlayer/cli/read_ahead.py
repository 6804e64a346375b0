"""Reads inputs in a thread, so that reports go on while the next path has not come yet."""

import threading
from collections.abc import Iterable, Iterator
from queue import Queue

from textlayer.inputs.sources import Input

MOST_WAITING = 64  # enough to keep many workers fed


class ReadAhead:
    def __init__(self, inputs: Iterable[Input]) -> None:
        self._queue: Queue[Input | Exception | None] = Queue(MOST_WAITING)
        threading.Thread(target=self._read, args=(inputs,), daemon=True).start()

    def is_ready(self) -> bool:
        """Whether the next input, or the end, can be had without waiting."""
        return not self._queue.empty()

    def __iter__(self) -> Iterator[Input]:
        while item := self._queue.get():
            if isinstance(item, Exception):
                raise item
            yield item

    def _read(self, inputs: Iterable[Input]) -> None:
        try:
            for source in inputs:
                self._queue.put(source)
            self._queue.put(None)
        except Exception as error:
            self._queue.put(error)
