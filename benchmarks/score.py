"""Score textlayer, or a peer, on a folder of PDFs with labelled pages.

    python benchmarks/score.py CORPUS [--misses] [--require-targets]
    python benchmarks/score.py CORPUS --peer NAME     (where peers.txt is installed)

CORPUS holds labels.tsv, with the columns file, set, label and note, and page if it is not the
first. A page is flagged when its verdict is `fail`. One that textlayer could not check is always a
mistake; one that a peer could not read counts as flagged, since a gate would stop it.

Some pages labelled `good` have a small real flaw, such as a struck-out word. true_warnings.tsv
lists those on which a model saw the flaw in a crop. They count as warned, but not as needlessly so.
"""

import argparse
import csv
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

Row = dict[str, str]
TRUE_WARNINGS = Path(__file__).with_name("true_warnings.tsv")
NEEDLESS = "needless warning"
LET_THROUGH, STOPPED = ("pass", "warn"), ("fail",)
RIGHT_VERDICTS = {
    "good": LET_THROUGH,
    "figure": LET_THROUGH,
    "garbled": STOPPED,
    "missing": STOPPED,
}


class Targets(NamedTuple):
    most_mistakes: int
    shares: list[tuple[str, str, float, float]]
    """A group of pages, a verdict, and the least and most of the group that may get it."""


TEST_FILES = Targets(
    12,  # a tenth of the best peer's
    [
        ("real garbled", "fail", 0.95, 1),
        ("real missing", "fail", 0.97, 1),
        ("altered garbled", "fail", 0.99, 1),
        ("altered missing", "fail", 0.99, 1),
        ("real good", "fail", 0, 0.005),
        ("languages good", "fail", 0, 0),
        ("altered good", "fail", 0, 0),
        ("all good", NEEDLESS, 0, 0.05),
        ("all no_text", "fail", 0, 0.05),
    ],
)
EVERYDAY_DOCUMENTS = Targets(3, [("wild good", "fail", 0, 0), ("wild good", NEEDLESS, 0, 0.05)])


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return [{"page": "1", **row} for row in csv.DictReader(file, delimiter="\t")]


def judged(corpus: Path, rows: list[Row], peer: str | None) -> Iterator[tuple[str, set[str]]]:
    """Each row's verdict, and the rules that warn on its page."""
    if peer:
        command = [str(Path(__file__).resolve().with_name("peers.py")), peer]
    else:
        command = ["-m", "textlayer", "check", "--isolated", "--format", "jsonl"]
    files = dict.fromkeys(row["file"] for row in rows)
    done = subprocess.run([sys.executable, *command, *files], cwd=corpus, capture_output=True)
    results = {result["path"]: result for result in map(json.loads, done.stdout.splitlines())}
    if absent := files.keys() - results.keys():
        sys.exit(f"{done.stderr.decode()[-2000:]}\nno result for {len(absent)} files")
    for row in rows:
        result, number = results[row["file"]], int(row["page"])
        if peer:
            yield "fail" if "error" in result or number in result["flagged"] else "pass", set()
        elif page := next((p for p in result["pages"] if p["number"] == number), None):
            yield page["verdict"], {f["rule"] for f in page["findings"] if f["severity"] != "info"}
        else:
            yield "error", set()


def missed_targets(groups: dict[str, Counter[str]], mistakes: int) -> Iterator[str]:
    targets = EVERYDAY_DOCUMENTS if "wild good" in groups else TEST_FILES
    for group, verdict, least, most in targets.shares:
        share = groups[group][verdict] / groups[group]["pages"]
        if not least <= share <= most:
            yield f"{group}: {share:.1%} {verdict}, outside {least:.1%} to {most:.1%}"
    if mistakes > targets.most_mistakes:
        yield f"{mistakes} mistakes, over {targets.most_mistakes}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--peer", help="a name from peers.py")
    parser.add_argument("--misses", action="store_true", help="list each mistake")
    parser.add_argument("--require-targets", action="store_true", help="exit 1 if one is missed")
    args = parser.parse_args()

    rows = read_rows(args.corpus / "labels.tsv")
    true_warnings = {(row["file"], row["page"], row["rule"]) for row in read_rows(TRUE_WARNINGS)}
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    mistakes = 0
    for row, (verdict, rules) in zip(rows, judged(args.corpus, rows, args.peer), strict=True):
        unlisted = {(row["file"], row["page"], rule) for rule in rules} - true_warnings
        needless = row["label"] == "good" and verdict == "warn" and bool(unlisted)
        for group in (row["set"], "all"):
            groups[f"{group} {row['label']}"].update(
                {"pages": 1, verdict: 1, NEEDLESS: int(needless)}
            )
        if verdict not in RIGHT_VERDICTS.get(row["label"], (verdict,)):
            mistakes += 1
            if args.misses:
                print(row["file"], row["page"], row["label"], verdict, row["note"], sep="\t")

    print(f"{'':20}{'pages':>6}{'flagged':>12}{'warned':>12}{'needlessly':>12}")
    for group, counts in sorted(groups.items()):
        shares = (f"{counts[kind] / counts['pages']:12.1%}" for kind in ("fail", "warn", NEEDLESS))
        print(f"{group:20}{counts['pages']:6}", *shares, sep="")
    print(f"mistakes: {mistakes}")
    if args.require_targets and (missed := list(missed_targets(groups, mistakes))):
        sys.exit("Targets missed:\n" + "\n".join(missed))


if __name__ == "__main__":
    main()
