"""Time checking a sample of pages against reading each of them with Tesseract.

    python benchmarks/ocr_cost.py FOLDER [--pages N] [--dpi N] [--lang CODES] [--seed N]

The pages are drawn at random from all of the folder's. Times are CPU seconds on one thread.
textlayer's is for every page of the folder, start-up included, since pages share their fonts.
"""

import argparse
import os
import random
import resource
import statistics
import subprocess
from pathlib import Path

import pymupdf


def cpu_seconds() -> float:
    """Of this process and of those that it has waited for."""
    whose = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    return sum(sum(resource.getrusage(each)[:2]) for each in whose)


def ocr_seconds(path: Path, index: int, dpi: int, languages: str) -> float:
    start = cpu_seconds()
    picture = pymupdf.open(path)[index].get_pixmap(dpi=dpi, colorspace=pymupdf.csGRAY)
    command = ["tesseract", "stdin", "stdout", "--dpi", str(dpi), "-l", languages]
    subprocess.run(command, input=picture.tobytes("pgm"), capture_output=True, check=True)
    return cpu_seconds() - start


def check_seconds(files: list[Path]) -> float:
    start = cpu_seconds()
    command = ["textlayer", "check", "--jobs", "1", "--format", "jsonl", *files]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.stdout.count(b"\n") != len(files):
        raise SystemExit(f"{done.stderr.decode()[-2000:]}\ntextlayer did not report every file")
    return cpu_seconds() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=20)
    parser.add_argument("--dpi", type=int, default=300)
    parser.add_argument("--lang", default="eng")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    os.environ["OMP_THREAD_LIMIT"] = "1"
    files = sorted(args.folder.glob("*.pdf"))
    pages = [(path, index) for path in files for index in range(len(pymupdf.open(path)))]
    sample = random.Random(args.seed).sample(pages, min(args.pages, len(pages)))
    ocr = statistics.mean(ocr_seconds(*page, args.dpi, args.lang) for page in sample)
    ours = check_seconds(files) / len(pages)
    print(f"Tesseract {ocr:8.3f} s a page, over {len(sample):,} pages")
    print(f"textlayer {ours:8.3f} s a page, over {len(pages):,} pages")
    print(f"OCR of every page costs {ocr / ours:.0f}x as much")


if __name__ == "__main__":
    main()
