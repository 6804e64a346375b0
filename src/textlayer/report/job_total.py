"""The size of a whole translation job, and all that a quote must know about that figure."""

from textlayer.decide.preflight import is_undercounted
from textlayer.model.errors import ErrorCode
from textlayer.model.preflight import Volume
from textlayer.model.report import Report, files_in, with_members
from textlayer.model.wording import counted
from textlayer.report.names import Names
from textlayer.report.preflight_words import size_phrase

MOST_NAMES = 100  # in each list, where there is more room than on a terminal


class Total:
    def __init__(self, most_names: int = MOST_NAMES) -> None:
        self.volume = self.volume_without_copies = Volume()
        self.files = self.pages = self.pages_without_copies = 0
        self.has_counts = False
        """False if no file could be opened, and for `verify`, which counts no words."""
        self.uncounted, self.other_files = Names(most_names), Names(most_names)
        self.copies = Names(most_names // 2)  # each takes two names
        self._is_partial = False

    def add(self, report: Report) -> None:
        for part in with_members(report):
            self.other_files.add(part.other_files)
        for part in files_in(report):
            if part.error_code in (ErrorCode.OFFICE_FILE, ErrorCode.PICTURE) and not part.members:
                self.other_files.add([part.path])  # as if it had been in a folder
            elif is_undercounted(part):
                self.uncounted.add([part.path])
            if part.preflight:
                self._add_counted(part, part.preflight.volume)

    def _add_counted(self, report: Report, volume: Volume) -> None:
        self.has_counts = True
        self._is_partial |= report.partial
        self.files += 1
        self.pages += len(report.pages)
        self.volume = Volume.total([self.volume, volume])
        if report.duplicate_of:
            self.copies.add([f"{report.path} = {report.duplicate_of}"])
        else:
            self.pages_without_copies += len(report.pages)
            self.volume_without_copies = Volume.total([self.volume_without_copies, volume])

    @property
    def shortfall(self) -> str:
        if not self.uncounted:
            return ""
        files = counted(len(self.uncounted), "file")
        return f"This is too low: {files} could not be counted in full: {self.uncounted}."

    @property
    def other_files_sentence(self) -> str:
        return f"Not counted, as they are not PDFs: {self.other_files}."

    @property
    def remarks(self) -> list[str]:
        """Sentences on what the total leaves out, or has twice."""
        without = size_phrase(self.volume_without_copies)
        copies = counted(len(self.copies), "identical file")
        sentences = {
            self.shortfall: self.uncounted,
            "Only the pages that you chose were counted.": self._is_partial,
            self.other_files_sentence: self.other_files,
            f"Without {copies}, it is {without}: {self.copies}.": self.copies,
        }
        return [sentence for sentence, applies in sentences.items() if applies]
