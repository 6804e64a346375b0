"""Counts over a whole run, in memory that does not grow with it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import accumulate

from textlayer.decide.headline import depends_on_extractor, outcomes
from textlayer.model.extraction import ExtractorReport, added_up
from textlayer.model.findings import Finding, Severity, Verdict
from textlayer.model.report import Report, all_findings, files_in, with_members
from textlayer.model.wording import counted
from textlayer.report.job_total import Total
from textlayer.report.names import MOST_NAMES, Names

DENSITY_FIGURES = {
    "mean_characters": "Mean characters a page",
    "median_characters": "Median characters a page",
    "non_empty_share": "Share of pages with text",
    "longest_low_run": "Longest low-density run",
    "paragraphs": "Paragraphs",
}
MOST_PRODUCERS = 5_000  # beyond that, the rarer half is forgotten
PRODUCER_CHARACTERS = 100


class Histogram:
    """A histogram to three significant digits, so 900 bins for each power of ten at most."""

    def __init__(self) -> None:
        self._counts: Counter[float] = Counter()

    def add(self, value: float) -> None:
        self._counts[float(f"{value:.3g}")] += 1

    def quantile(self, share: float) -> float:
        """The lowest value that this share of all the values do not exceed."""
        values = sorted(self._counts)
        ranks = list(accumulate(self._counts[value] for value in values))
        return values[bisect_left(ranks, round(share * ranks[-1], 6))]


class Summary:
    def __init__(self, most_names: int = MOST_NAMES) -> None:
        self.job_total = Total(most_names)
        self.verdicts: Counter[Verdict] = Counter()
        self.files_by_rule: Counter[str] = Counter()
        self.pages_by_rule: Counter[str] = Counter()
        """Both leave notes out."""
        self.producers: Counter[str] = Counter()
        self.failed_by_producer: Counter[str] = Counter()
        self.density: defaultdict[str, Histogram] = defaultdict(Histogram)
        self.inputs = self.skipped = self.waived = self.ignored = 0
        self.other_files = Names()
        self.in_baseline = 0
        self.baseline_note = ""
        self.extractors: tuple[ExtractorReport, ...] = ()
        self.extractor_dependent = 0
        """The files that pass, though some extractors would give other text."""

    def add(self, report: Report) -> None:
        """An archive or an email counts as the files in it.

        `--resume` passes reports read back from JSON, whose findings have plain fields only.
        """
        self.inputs += 1
        self.job_total.add(report)
        for part in with_members(report):
            self.other_files.add(part.other_files)
        for file in files_in(report):
            self._add_file(file)

    def _add_file(self, report: Report) -> None:
        self.verdicts[report.verdict] += 1
        if report.verdict is Verdict.PASS:
            self.extractor_dependent += any(map(depends_on_extractor, all_findings(report)))
        self.extractors = added_up((*self.extractors, *report.extractors))
        recorded = sum(finding.in_baseline for finding in report.policy.waived)
        self.in_baseline += recorded
        self.waived += len(report.policy.waived) - recorded
        self.ignored += report.policy.ignored
        on_pages = [rule for page in report.pages for rule in _notable_rules(page.findings)]
        self.pages_by_rule.update(on_pages)
        self.files_by_rule.update({*on_pages, *_notable_rules(report.findings)})
        if report.inventory:
            self._add_producer(report.inventory.producer or "", report.verdict)
        if report.density:
            for figure in DENSITY_FIGURES:
                self.density[figure].add(getattr(report.density, figure))

    def outcome_sentence(self) -> str:
        if not self.verdicts:
            return "No file was checked."
        return f"{counted(self.verdicts.total(), 'file')}: {outcomes(self.verdicts)}."

    def skipped_sentence(self) -> str:
        return f"{counted(self.skipped, 'file')} skipped (excluded, or a link to a folder)."

    def exceptions(self) -> list[str]:
        """Sentences on all that the settings kept out of the verdicts."""
        sentences = {
            self.skipped_sentence(): self.skipped,
            f"{counted(self.in_baseline, 'finding')} in the baseline.": self.in_baseline,
            f"{counted(self.waived, 'finding')} waived.": self.waived,
            f"{counted(self.ignored, 'finding')} ignored.": self.ignored,
        }
        return [sentence for sentence, count in sentences.items() if count]

    def _add_producer(self, producer: str, verdict: Verdict) -> None:
        producer = producer[:PRODUCER_CHARACTERS].strip()
        self.producers[producer] += 1
        self.failed_by_producer[producer] += verdict is Verdict.FAIL
        if len(self.producers) > MOST_PRODUCERS:
            for rare, _ in self.producers.most_common()[MOST_PRODUCERS // 2 :]:
                del self.producers[rare], self.failed_by_producer[rare]


def _notable_rules(findings: tuple[Finding, ...]) -> set[str]:
    return {finding.rule for finding in findings if finding.severity != Severity.INFO}
