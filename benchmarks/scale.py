"""Time textlayer against itself, from one small file to ten thousand pages or files.

    python benchmarks/scale.py small FILE     start to report, against `import pymupdf`
    python benchmarks/scale.py long FILE      one long file, on two cores against one
    python benchmarks/scale.py pages FOLDER   1,000 and 10,000 of the folder's pages in one file
    python benchmarks/scale.py files FOLDER   1,000 and 10,000 links to the folder's files

It runs on Linux, with `textlayer` on PATH and installed with compiled bytecode. Times are the
medians of whole processes, run in turns. Memory is the peak of the largest process.
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

BASE, FACTOR = 1_000, 10
CHECK = ["textlayer", "check", "--format", "jsonl"]


class Contender(NamedTuple):
    name: str
    command: list[str | Path]
    reports: int = 1
    cores: int = 2


def measure(contender: Contender) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and megabytes."""
    cores = sorted(os.sched_getaffinity(0))[: contender.cores]
    start = time.perf_counter()
    with subprocess.Popen(
        contender.command, stdout=subprocess.PIPE, preexec_fn=lambda: os.sched_setaffinity(0, cores)
    ) as process:
        reports = sum(1 for _ in process.stdout)
        _, status, usage = os.wait4(process.pid, 0)
    # Among thousands of files an unreadable one is ordinary. A lone file must be checked whole.
    unchecked = reports == 1 and os.waitstatus_to_exitcode(status) not in (0, 1)
    if reports != contender.reports or unchecked:
        sys.exit(f"{contender.name}: not every file was checked")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compare(first: Contender, second: Contender, runs: int) -> None:
    rounds = [(measure(first), measure(second)) for _ in range(runs)]
    walls = []
    for contender, results in zip((first, second), zip(*rounds, strict=True), strict=True):
        wall, cpu, memory = map(statistics.median, zip(*results, strict=True))
        print(f"{contender.name:16}{wall:9.3f} s wall{cpu:9.3f} s CPU{memory:7.0f} MB")
        walls.append(wall)
    print(f"{second.name} takes {walls[1] / walls[0]:.2f}x the time of {first.name}")


def write_book(folder: Path, copies: int, target: Path) -> None:
    """Each copy has fonts and images of its own, as in a book bound from many documents."""
    import pymupdf

    part, book = pymupdf.open(), pymupdf.open()
    for path in itertools.cycle(sorted(folder.glob("*.pdf"))):
        part.insert_pdf(
            pymupdf.open(path), to_page=BASE - len(part) - 1, links=False, widgets=False
        )
        if len(part) == BASE:
            break
    for _ in range(copies):
        book.insert_pdf(part, links=False, widgets=False)
    book.save(target)


def many_pages(folder: Path, copies: int, scratch: Path) -> Contender:
    book = scratch / f"{copies}.pdf"
    with ProcessPoolExecutor(1) as aside:  # or children would start out with this one's peak
        aside.submit(write_book, folder, copies, book).result()
    return Contender(f"{BASE * copies:,} pages", [*CHECK, book])


def many_files(folder: Path, copies: int, scratch: Path) -> Contender:
    links = scratch / str(copies)
    links.mkdir()
    files = list(itertools.islice(itertools.cycle(sorted(folder.resolve().glob("*.pdf"))), BASE))
    for number, file in enumerate(files * copies):
        (links / f"{number:05}.pdf").symlink_to(file)
    return Contender(f"{BASE * copies:,} files", [*CHECK, links], BASE * copies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("work", choices=["small", "long", "pages", "files"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--runs", type=int, help="default: 21 for small, 5 for long, otherwise 1")
    args = parser.parse_args()

    command = [*CHECK, args.path]
    if args.work == "small":
        bare = Contender("import pymupdf", [sys.executable, "-c", "import pymupdf"], reports=0)
        compare(bare, Contender("textlayer", command), args.runs or 21)
    elif args.work == "long":
        two, one = Contender("two cores", command), Contender("one core", command, cores=1)
        compare(two, one, args.runs or 5)
    else:
        make = many_pages if args.work == "pages" else many_files
        with tempfile.TemporaryDirectory() as scratch:
            small, large = (make(args.path, copies, Path(scratch)) for copies in (1, FACTOR))
            compare(small, large, args.runs or 1)


if __name__ == "__main__":
    main()
