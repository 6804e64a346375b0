"""The files of one request on their way through the workers."""

import asyncio
import pickle
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from textlayer.config.limits import MEGABYTE
from textlayer.config.settings import Settings
from textlayer.conversions.batch import for_sources
from textlayer.conversions.judge import judge_conversion
from textlayer.conversions.outputs import Output
from textlayer.decide.report import decide
from textlayer.engine.finishing import Finisher
from textlayer.inputs.sources import Input
from textlayer.model.errors import LOCKED, cause_of
from textlayer.model.report import Report, own_cause, unchecked, with_members
from textlayer.serve.scheduler import Scheduler
from textlayer.serve.storage import Folder
from textlayer.workers.job import Job
from textlayer.workers.picture_allowance import PictureAllowance
from textlayer.workers.process import CancelledError


@dataclass(eq=False)
class Upload:
    source: Input
    report_path: Path
    """Reports wait on disk, so that memory does not grow with what is kept."""
    output: Output | None = None
    """What a converter made of it, if that is to be verified."""
    passwords: dict[str, str] = field(default_factory=dict)
    """Its own and its members', by their paths."""
    job: Job | None = None
    """While it is being checked."""
    report_size: int = 0
    is_done: bool = False
    locked: Sequence[str] = ()
    """The paths of its parts that need a password."""

    def is_open(self) -> bool:
        return bool((job := self.job) and job.pages_to_check)

    def report(self) -> Report:
        report: Report = pickle.loads(self.report_path.read_bytes())
        return report


class Batch:
    def __init__(self, folder: Folder, sources: Sequence[Input], settings: Settings) -> None:
        self.folder = folder
        self.settings = settings
        self.uploads = [Upload(source, folder.new_path()) for source in sources]

    def reports(self) -> Iterator[Report]:
        """In the order sent, with the pictures that one report may hold."""
        return map(Finisher(self.settings).finished, map(Upload.report, self.uploads))

    def settings_for(self, upload: Upload) -> Settings:
        return replace(self.settings, passwords=dict(upload.passwords)).for_file(upload.source.path)

    async def check(self, scheduler: Scheduler) -> None:
        """Checks the uploads that are not done."""
        waiting = (upload for upload in self.uploads if not upload.is_done)
        allowance = PictureAllowance(self.settings)

        async def take_turns() -> None:
            for upload in waiting:
                settings = allowance.narrowed(self.settings_for(upload))
                report = await scheduler.run(partial(_check, upload, settings), upload.is_open)
                allowance.spend(report)
                # Reports are small but for their pictures, which a tiny file can have many of.
                size = upload.report_path.stat().st_size // MEGABYTE * MEGABYTE
                self.folder.count(size - upload.report_size)
                upload.report_size = size
                upload.locked = [part.path for part in with_members(report) if _is_locked(part)]
                upload.is_done = True

        self.folder.busy = True
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(scheduler.jobs):
                    group.create_task(take_turns())
        finally:
            self.folder.busy = False


def _is_locked(report: Report) -> bool:
    cause = own_cause(report)
    return cause is not None and cause.code in LOCKED


def _check(upload: Upload, settings: Settings, cancelled: threading.Event) -> Report:
    try:
        report = _judged(upload, settings, cancelled)
    except CancelledError:
        raise
    except Exception as error:  # the batch goes on
        report = decide(unchecked(upload.source.path, cause_of(error)), settings)
    finally:
        upload.job = None
    report = replace(report, resume_key=None)  # it would be that of the temporary copy
    draft = upload.report_path.with_suffix(".new")  # another tab may be reading the old one
    draft.write_bytes(pickle.dumps(report))
    draft.replace(upload.report_path)
    return report


def _judged(upload: Upload, settings: Settings, cancelled: threading.Event) -> Report:
    for_pdf = for_sources(settings) if upload.output else settings
    job = upload.job = Job(upload.source, for_pdf, 1, cancelled)
    job.work()
    assert job.report
    report = decide(job.report, for_pdf)
    return judge_conversion(report, upload.output, settings) if upload.output else report
