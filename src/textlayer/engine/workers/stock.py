"""Keeps workers warm between files and between calls, and ends them all at exit."""

import atexit
import os
import threading
from weakref import WeakSet

from textlayer.engine.workers.process import Worker

RETIRE_MB = 300  # what a heavy file leaves behind is seldom given back to the system

_lock = threading.Lock()
_idle: list[Worker] = []
_all: WeakSet[Worker] = WeakSet()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def take() -> Worker:
    with _lock:
        while _idle:
            if (worker := _idle.pop()).alive:
                return worker
        return _start()


def give_back(worker: Worker) -> None:
    if worker.memory_mb > RETIRE_MB:
        worker.kill()
    elif worker.alive:
        with _lock:
            _idle.append(worker)


def warm_up(count: int = 1) -> None:
    """Starts workers ahead of need, until `count` are running."""
    with _lock:
        for _ in range(count - sum(worker.alive for worker in _all)):
            _idle.insert(0, _start())


def any_idle() -> bool:
    return any(worker.alive for worker in _idle)


@atexit.register
def kill_all() -> None:
    with _lock:
        workers = list(_all)
    for worker in workers:
        worker.kill()


def _start() -> Worker:
    worker = Worker()
    _all.add(worker)
    return worker


def _disown() -> None:
    """A forked copy of this process must not talk to, or kill, the original's workers."""
    global _lock
    _lock = threading.Lock()
    _idle.clear()
    _all.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
