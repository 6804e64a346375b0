"""Keeps workers warm between files and between calls, and ends them all at exit."""

import atexit
import math
import os
import threading
from contextlib import suppress
from weakref import WeakSet

from textlayer.workers.process import Worker

# MuPDF keeps what it has loaded, and the system seldom gets it back. A new process is the cure.
RETIRE_MB = 300
LEAST_GROWTH_MB = 100  # in the midst of a file, where opening it again may cost nearly as much

_CPU_QUOTA = "/sys/fs/cgroup/cpu.max"

_lock = threading.Lock()
_idle: list[Worker] = []
_all: WeakSet[Worker] = WeakSet()


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # A container that may use two cores' worth of time still sees all of its host's.
    with suppress(OSError, ValueError), open(_CPU_QUOTA) as file:  # noqa: PTH123 (a slow import)
        allowed, period = map(int, file.read().split())
        return min(cores or 1, math.ceil(allowed / period))
    return cores or 1


def take() -> Worker:
    with _lock:
        while _idle:
            if (worker := _idle.pop()).alive:
                return worker
        return _new_worker()


def give_back(worker: Worker) -> None:
    if worker.resident_mb > RETIRE_MB:
        worker.kill()
    elif worker.alive:
        with _lock:
            _idle.append(worker)


def retire_if_large(worker: Worker) -> bool:
    large = worker.resident_mb > max(RETIRE_MB, worker.resident_mb_at_opening + LEAST_GROWTH_MB)
    if large:
        worker.kill()
    return large


def start(count: int = 1) -> None:
    """Starts workers ahead of need, until `count` are running."""
    with _lock:
        for _ in range(count - sum(worker.alive for worker in _all)):
            _idle.insert(0, _new_worker())


def any_idle() -> bool:
    return any(worker.alive for worker in _idle)


@atexit.register
def kill_all() -> None:
    with _lock:
        workers = list(_all)
    for worker in workers:
        worker.kill()


def _new_worker() -> Worker:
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
