"""How far a batch has got, for the person who waits."""

from typing import NamedTuple

from textlayer.model.wording import counted
from textlayer.serve.batch import Batch


class Progress(NamedTuple):
    share: float
    words: str


def progress_of(batch: Batch) -> Progress:
    total = len(batch.uploads)
    done = sum(upload.is_done for upload in batch.uploads)
    jobs = [job for upload in batch.uploads if (job := upload.job)]
    counts = [(job.pages_done, job.pages_to_check) for job in jobs]
    share = (done + sum(min(1, pages / of) for pages, of in counts if of)) / total
    if not jobs and not done:
        return Progress(share, "Waiting for other people's files to move on")
    if total > 1:
        return Progress(share, f"{done:,} of {total:,} files checked")
    if counts and counts[0][1]:
        return Progress(share, f"{counts[0][0]:,} of {counted(counts[0][1], 'page')} checked")
    return Progress(share, "Opening the file")
