"""How often `textlayer verify` fails real conversions, as they are and once damaged.

    python benchmarks/conversions/measure.py DOCUMENTS WORK

It needs pdftotext, markitdown[pdf] and pymupdf4llm. WORK keeps their outputs.
"""

import argparse
from collections import Counter
from pathlib import Path

import pymupdf
from converters import CONVERTERS, converted
from damage import page_of_running_text, with_page_damaged

from textlayer import Settings
from textlayer.conversions.batch import for_sources
from textlayer.conversions.judge import judge_conversion
from textlayer.conversions.outputs import Output
from textlayer.decide.advice import advise
from textlayer.engine.batch import check_inputs
from textlayer.inputs.sources import file_input

SETTINGS = Settings()
SOUND_PDF = "As converted, from a PDF that `check` accepts"
FAULTY_PDF = "As converted, from a PDF that `check` fails"
WHOLE_FILE = ("Emptied", "Cut in half", "Swapped")
THIRDS = {"all": (0, 1, 2), "tuning": (0, 1), "held-out": (2,)}


def cases(converter, pdf, others, work, source):
    output = converted(converter, pdf, work)
    if output is None:
        return
    yield FAULTY_PDF if source.verdict == "fail" else SOUND_PDF, output
    if not output.strip():
        return
    yield "Emptied", ""
    yield "Cut in half", output[: len(output) // 2]
    texts = (converted(converter, other, work) or "" for other in others)
    yield "Swapped", next(text for text in texts if text.strip())
    single = page_of_running_text(pdf, work / "pages")
    if single:
        yield from with_page_damaged(output, converted(converter, single, work) or "")


def errors(report):
    """Each failure with its size, to tell what the damage did from what was there before."""
    parts = [(0, report), *((page.number, page) for page in report.pages)]
    return {
        (number, finding.rule, finding.value)
        for number, part in parts
        for finding in part.findings
        if finding.severity == "error"
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("documents", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--part", choices=THIRDS, default="all", help="Every third is held out.")
    parser.add_argument("--most-pages", type=int, help="Leave longer documents out.")
    arguments = parser.parse_args()
    every = sorted(arguments.documents.glob("*.pdf"))
    if most := arguments.most_pages:
        every = [pdf for pdf in every if len(pymupdf.open(pdf)) <= most]
    pdfs = [pdf for index, pdf in enumerate(every) if index % 3 in THIRDS[arguments.part]]
    # Each PDF is read once, and then meets all of its outputs as it would in `verify`.
    sources = check_inputs((file_input(str(pdf)) for pdf in pdfs), for_sources(SETTINGS))
    tried, failed, warned = Counter(), Counter(), 0
    for index, (pdf, source) in enumerate(zip(pdfs, sources, strict=True)):
        others = pdfs[index + 1 :] + pdfs[:index]
        for converter in CONVERTERS:
            before = set()
            for case, text in cases(converter, pdf, others, arguments.work, source):
                report = judge_conversion(source, Output(None, text), SETTINGS)
                fails = report.verdict == "fail"
                if as_converted := case in (SOUND_PDF, FAULTY_PDF):
                    before = errors(report)
                elif case not in WHOLE_FILE:
                    fails = fails and bool(errors(report) - before)
                tried[case, converter.__name__] += 1
                failed[case, converter.__name__] += fails
                warned += case == SOUND_PDF and report.verdict == "warn"
                if fails is as_converted or report.error:
                    print(f"{pdf.name}, {converter.__name__}. {case}: {advise(report).headline}")
    names = [converter.__name__ for converter in CONVERTERS]
    print("\n| Failed |", " | ".join(names), "| All |\n|-|-|-|-|-|")
    for case in sorted({case for case, _ in tried}):
        cells = [(failed[case, name], tried[case, name]) for name in names]
        cells.append(tuple(map(sum, zip(*cells, strict=True))))
        print(f"| {case} |", " | ".join(f"{part}/{whole}" for part, whole in cells), "|")
    print("\nWarned, of the first row:", warned)


if __name__ == "__main__":
    main()
