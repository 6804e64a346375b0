"""Score textlayer, or a peer, on a folder of labelled one-page PDFs.

    python benchmarks/score.py CORPUS [--misses] [--require-targets]
    python benchmarks/score.py CORPUS --peer NAME     (where peers.txt is installed)

CORPUS holds labels.tsv, with the columns file, set, label and note. A page is flagged when its
verdict is `fail`. One that textlayer could not check is always a mistake; one that a peer could
not read counts as flagged, since a gate would stop it.
"""

import argparse
import csv
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

RIGHT_VERDICTS = {"good": ("pass", "warn"), "garbled": ("fail",), "missing": ("fail",)}

# Group of pages, verdict, and the least and most of the group that may get it.
TARGETS = [
    ("real garbled", "fail", 0.95, 1),
    ("real missing", "fail", 0.97, 1),
    ("altered garbled", "fail", 0.99, 1),
    ("altered missing", "fail", 0.99, 1),
    ("real good", "fail", 0, 0.005),
    ("languages good", "fail", 0, 0),
    ("altered good", "fail", 0, 0),
    ("all good", "warn", 0, 0.05),
    ("all no_text", "fail", 0, 0.05),
]
MAX_MISTAKES = 12  # a tenth of the best peer's


def verdicts(corpus: Path, files: list[str], peer: str | None) -> dict[str, str]:
    if peer:
        command = [str(Path(__file__).resolve().with_name("peers.py")), peer]
    else:
        command = ["-m", "textlayer", "check", "--format", "jsonl"]
    done = subprocess.run([sys.executable, *command, *files], cwd=corpus, capture_output=True)
    found = {}
    for result in map(json.loads, done.stdout.splitlines()):
        if peer:
            found[result["path"]] = "fail" if "error" in result or result["flagged"] else "pass"
        else:
            found[result["path"]] = result["pages"][0]["verdict"] if result["pages"] else "error"
    if absent := set(files) - set(found):
        sys.exit(f"{done.stderr.decode()[-2000:]}\nno result for {len(absent)} files")
    return found


def missed_targets(groups: dict[str, Counter[str]], mistakes: int) -> Iterator[str]:
    for group, verdict, least, most in TARGETS:
        share = groups[group][verdict] / groups[group].total()
        if not least <= share <= most:
            yield f"{group}: {share:.1%} {verdict}, outside {least:.1%} to {most:.1%}"
    if mistakes > MAX_MISTAKES:
        yield f"{mistakes} mistakes, over {MAX_MISTAKES}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--peer", help="a name from peers.py")
    parser.add_argument("--misses", action="store_true", help="list each mistake")
    parser.add_argument("--require-targets", action="store_true", help="exit 1 if one is missed")
    args = parser.parse_args()

    with (args.corpus / "labels.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found = verdicts(args.corpus, [row["file"] for row in rows], args.peer)
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    mistakes = 0
    for row in rows:
        verdict = found[row["file"]]
        for group in (row["set"], "all"):
            groups[f"{group} {row['label']}"][verdict] += 1
        if verdict not in RIGHT_VERDICTS.get(row["label"], (verdict,)):
            mistakes += 1
            if args.misses:
                print(row["file"], row["label"], verdict, row["note"], sep="\t")

    print(f"{'':20}{'pages':>6}{'flagged':>9}{'warned':>8}")
    for group, counts in sorted(groups.items()):
        pages = counts.total()
        print(f"{group:20}{pages:6}{counts['fail'] / pages:9.1%}{counts['warn'] / pages:8.1%}")
    print(f"mistakes: {mistakes}")
    if args.require_targets and (missed := list(missed_targets(groups, mistakes))):
        sys.exit("Targets missed:\n" + "\n".join(missed))


if __name__ == "__main__":
    main()
