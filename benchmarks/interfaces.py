"""Time every format and command, and the API, on each of some inputs.

    python benchmarks/interfaces.py PATH... [--runs N]

A path is a PDF or a folder of them. It prints a Markdown table of the median wall seconds of whole
processes. `verify` is given MuPDF's own text as the converter's output.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pymupdf

from textlayer.report.formats import FORMATS

API = "import sys, textlayer; print(len(list(textlayer.check_many(sys.argv[1:]))))"


def converted(path: Path, scratch: Path) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for pdf in path.glob("*.pdf") if path.is_dir() else [path]:
        output = folder / pdf.with_suffix(".txt").name
        output.write_text("".join(page.get_text() for page in pymupdf.open(pdf)), "utf-8")
    return folder if path.is_dir() else output


def commands(path: Path, scratch: Path) -> dict[str, list[str | Path] | None]:
    options = [["--format", format.name] for format in FORMATS] + [["--profile", "translation"]]
    return {
        **{" ".join(option): ["textlayer", "check", path, *option] for option in options},
        "fonts": None if path.is_dir() else ["textlayer", "fonts", path],
        "verify": ["textlayer", "verify", path, converted(path, scratch)],
        "check_many()": [sys.executable, "-c", API, path],
    }


def seconds(command: list[str | Path]) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
        sys.exit(f"{done.stderr.decode()[-2000:]}\n{command} did not check everything")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()

    print("|", *(f"| {path.name} " for path in args.paths), "|")
    print("|-" * (1 + len(args.paths)) + "|")
    with tempfile.TemporaryDirectory() as scratch:
        columns = [commands(path, Path(scratch)) for path in args.paths]
        for name in columns[0]:
            cells = (
                f"{statistics.median(seconds(command) for _ in range(args.runs)):.2f}"
                if (command := column[name])
                else ""
                for column in columns
            )
            print(f"| `{name}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
