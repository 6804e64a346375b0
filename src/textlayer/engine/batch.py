"""Checks many inputs, a bounded number at a time."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from textlayer.config.settings import Settings
from textlayer.decide.report import decide
from textlayer.engine.finishing import Finisher
from textlayer.inputs.resume_key import resume_key, settings_digest
from textlayer.inputs.sources import Input
from textlayer.model.report import Report, with_members
from textlayer.rules import all_rules
from textlayer.workers.local import LocalPool
from textlayer.workers.warm import usable_cores

if TYPE_CHECKING:
    from textlayer.workers.cluster import ClusterPool

# Reports that wait for a slow file ahead of them may hold this many pages, about 50 MB.
MOST_PAGES_HELD = 10_000


def check_inputs(
    inputs: Iterable[Input],
    settings: Settings,
    on_page: Callable[[], None] = lambda: None,
    in_order: bool = True,
    is_ready: Callable[[], bool] = lambda: True,
) -> Generator[Report, None, None]:
    """A report for each input, in the order given or else as they finish.

    `inputs` is read, and `on_page` is called, in the caller's thread alone. While files are being
    checked, the next input is asked for only if it `is_ready`.
    """
    waiting = enumerate(inputs)
    held: dict[int, Report] = {}
    running = pages_held = due = 0
    finisher = Finisher(settings)
    exhausted = False
    input_error = None
    digest = settings_digest(settings)
    has_spare_core = usable_cores() > 1
    with closing(_pool(_for_workers(settings), on_page)) as pool:
        while running or not exhausted:
            has_room = not exhausted and running < pool.capacity and pages_held < MOST_PAGES_HELD
            has_room = has_room and (not running or is_ready())
            if has_spare_core and not has_room:
                all_rules()  # any finding needs them, so they load while the first worker starts
            if finished := pool.finished(wait=not has_room):
                index, report = finished
                running -= 1
                report = replace(report, resume_key=resume_key(report.resume_key, digest))
                report = decide(report, settings)
                held[index if in_order else due] = report
                pages_held += _weight(report)
            elif has_room:
                try:
                    item = next(waiting, None)
                except Exception as error:  # the files already begun are still reported
                    item, input_error = None, error
                if item:
                    pool.submit(*item)
                    running += 1
                exhausted = not item
            while due in held:
                pages_held -= _weight(held[due])
                report = finisher.finished(held.pop(due))
                pool.settings = finisher.pictures.narrowed(pool.settings)
                yield report
                due += 1
    if input_error:
        raise input_error


def _weight(report: Report) -> int:
    return sum(len(part.pages) + 1 for part in with_members(report))


def _for_workers(settings: Settings) -> Settings:
    """They get the settings with every file, and have no use for a baseline's many waivers."""
    policy = settings.policy
    policy = replace(policy, waivers=(), baseline=None, hash_files=policy.needs_hashes)
    return replace(settings, policy=policy)


def _pool(settings: Settings, on_page: Callable[[], None]) -> "LocalPool | ClusterPool":
    if not settings.scheduler:
        return LocalPool(settings, on_page)
    from textlayer.workers.cluster import ClusterPool

    return ClusterPool(settings, on_page)
