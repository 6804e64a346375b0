"""Damages the synthetic samples, and checks that each still gets a clean result.

    python -m tools.fuzz [--count 5000] [--seed 0] [--keep FOLDER]

An internal error or a missing report is a fault, and makes it exit 1. A file that hangs or crashes
MuPDF is listed, but is no fault, since its report says so.
"""

import argparse
import itertools
import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import NamedTuple

import pymupdf

import textlayer
from synthetic_samples import FOLDER
from textlayer.model.errors import ErrorCode
from tools.damage import DAMAGES

CAPS = textlayer.Limits(page_seconds=5, memory_mb=600)
STOPPED = (ErrorCode.TIMEOUT, ErrorCode.CRASH)


class Case(NamedTuple):
    name: str
    content: bytes


def cases(seed: int) -> Iterator[Case]:
    samples = [(path.stem, path.read_bytes()) for path in sorted(FOLDER.glob("*.pdf"))]
    for number, damage in enumerate(itertools.cycle(DAMAGES)):
        chance = Random(f"{seed} {number}")
        stem, content = chance.choice(samples)
        try:
            damaged = damage(content, chance)
        except (pymupdf.mupdf.FzErrorBase, RuntimeError, ValueError):
            continue  # too broken for PyMuPDF to save
        if damaged != content:
            yield Case(f"{number}-{damage.__name__}-{stem}", damaged)


def results(count: int, seed: int) -> Iterator[tuple[Case, textlayer.Report]]:
    ahead, behind = itertools.tee(itertools.islice(cases(seed), count))
    reports = textlayer.check_many(
        (case.content for case in ahead), settings=textlayer.Settings(limits=CAPS), in_order=True
    )
    return zip(behind, reports, strict=True)


def fault(report: textlayer.Report) -> str | None:
    causes = [cause for cause in (report.error, *(page.error for page in report.pages)) if cause]
    if (report.verdict == "error") != bool(causes):
        return "the verdict and the causes of error disagree"
    try:
        json.dumps(asdict(report), allow_nan=False)
    except (TypeError, ValueError) as error:
        return f"the report is not valid JSON: {error}"
    internal = [part for part in (report, *report.pages) if part.error_code is ErrorCode.INTERNAL]
    return f"{internal[0].error}: {internal[0].error_detail}" if internal else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=5_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the files that are listed")
    args = parser.parse_args()
    pymupdf.TOOLS.mupdf_display_errors(False)

    tally: Counter[str] = Counter()
    for case, report in results(args.count, args.seed):
        problem = fault(report)
        stopped = report.error_code in STOPPED
        outcome = "FAULT" if problem else "stopped" if stopped else report.verdict
        tally[outcome] += 1
        if problem or stopped:
            print(f"{outcome} {case.name}: {problem or report.error}", flush=True)
            if args.keep:
                args.keep.mkdir(parents=True, exist_ok=True)
                (args.keep / f"{case.name}.pdf").write_bytes(case.content)
    print(f"{tally.total()} files:", ", ".join(f"{n} {name}" for name, n in tally.most_common()))
    sys.exit(bool(tally["FAULT"]))


if __name__ == "__main__":
    main()
