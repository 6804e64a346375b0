"""Holds `textlayer serve` to its promises, on loopback: python benchmarks/server.py [PDF...]

First it times /api/check on one-page files: those given, or else synthetic ones. Then 20 clients
send at once, with hanging and oversized files among theirs. It exits 1 if an answer is wrong, if
memory passes its bound, or if a file is left behind. It needs the `integration` extra.
"""

import argparse
import json
import random
import statistics
import sys
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from running_server import serving  # noqa: E402
from support import mail, render, sample, zipped  # noqa: E402

import textlayer  # noqa: E402
from synthetic_samples.costly import with_endless_pages  # noqa: E402
from synthetic_samples.typeset import prose, to_bytes  # noqa: E402

CLIENTS = 20
ROUNDS = 10  # requests by each
TIMINGS = 10  # of each one-page file
DEADLINE_SECONDS = 300  # no request is begun after this
FILE_MB, UPLOAD_MB, TIMEOUT_SECONDS, JOBS = 8, 32, 5, 2
# What the server promises: so many workers, each within its limit. That must leave room for a
# hanging file, which takes 520 MB, in a warm worker that may hold 300.
MOST_SERVER_MB, MOST_WORKERS, WORKER_MB = 250, 5 * JOBS, 850
MEGABYTE = 1 << 20

FAULTS = ("wrong-digits", "wrong-characters", "unmapped-characters", "scanned-text", "hidden-text")
FILES = {f"{name}.pdf": sample(name).read_bytes() for name in FAULTS}
FILES["sound.pdf"] = to_bytes(prose())
FILES["order.eml"] = mail({"job.zip": zipped(dict(list(FILES.items())[-3:]))}).as_bytes()
FILES["empty.pdf"] = b""
HANGING = with_endless_pages(1, 1)
# By client and round. The other requests have one to three ordinary files.
TROUBLE = {(0, 0): "hanging", (1, 2): "hanging", (2, 4): "hanging", (3, 6): "hanging"}
TROUBLE |= {(client, client - 4): "large file" for client in range(4, 10)}
TROUBLE |= {(client, client - 10): "large request" for client in range(10, 16)}
PAGE_CLIENTS = range(16, 20)  # these use the routes for people


def outcome(report):
    """All that is said of a file's pages and members, apart from its name."""
    pages = [(page["verdict"], page["findings"]) for page in report["pages"]]
    return report["verdict"], report["error_code"], pages, list(map(outcome, report["members"]))


def expected_outcomes():
    reports = [textlayer.check(content) for content in FILES.values()]
    return dict(zip(FILES, map(outcome, json.loads(render("json", reports))), strict=True))


def by_api(client, names, trouble, expected):
    files = [(f"{random.random()}-{name}", FILES[name]) for name in names]
    if trouble == "large request":
        files.append(("large.pdf", bytes((UPLOAD_MB + 1) * MEGABYTE)))
    elif trouble:
        content = HANGING if trouble == "hanging" else bytes((FILE_MB + 1) * MEGABYTE)
        files.append(("trouble.pdf", content))
    answer = client.post("/api/check", files=[("file", file) for file in files])
    if trouble == "large request":
        return answer.status_code == 413
    reports = answer.json()
    if [report["path"] for report in reports] != [name for name, _ in files]:
        return False
    code = "timeout" if trouble == "hanging" else "over_limit"
    if trouble and reports.pop()["error_code"] != code:
        return False
    return list(map(outcome, reports)) == [expected[name] for name in names]


def by_page(client, names, expected):
    files = [("file", (name, FILES[name])) for name in ["sound.pdf", *names]]
    address = client.post("/checks", files=files).headers["location"]
    while not client.get(f"{address}/progress").json()["done"]:
        pass
    rows = client.get(f"{address}/sheet.csv").text.splitlines()
    viewed = client.get(f"{address}/files/1-1/pages/1").text
    client.post(f"{address}/delete")
    wanted = [f'"{name}","{expected[name][0]}"' for name in names if name.endswith(".pdf")]
    return "harbour" in viewed and all(any(r.startswith(w) for r in rows) for w in wanted)


def run_client(server, number, expected, deadline):
    """Yields each request's kind, whether its answer was right, and its time."""
    chance = random.Random(number)
    with server.client() as client:
        for turn in range(ROUNDS):
            names = chance.sample(list(FILES), chance.randint(1, 3))
            trouble, began = TROUBLE.get((number, turn)), time.monotonic()
            if began > deadline:
                yield "not sent in time", False, 0
            elif number in PAGE_CLIENTS:
                yield "on the page", by_page(client, names, expected), time.monotonic() - began
            else:
                is_right = by_api(client, names, trouble, expected)
                yield trouble or "ordinary", is_right, time.monotonic() - began


def watch_memory(process, peaks, stop):
    while not stop.wait(0.1):
        with suppress(psutil.Error):
            # As --max-memory counts it: without the libraries that the processes share.
            memories = (p.memory_info() for p in (process, *process.children()))
            sizes = [(memory.rss - memory.shared) / MEGABYTE for memory in memories]
            peaks[:] = map(max, peaks, (sizes[0], max(sizes), sum(sizes), len(sizes) - 1))


def cpu_seconds(process):
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))


def time_one_page(server, contents):
    with server.client() as client:

        def timed(content):
            began = time.perf_counter()
            client.post("/api/check", files={"file": content}).raise_for_status()
            return 1000 * (time.perf_counter() - began)

        for content in contents:  # the first of a kind loads its networks
            timed(content)
        before = cpu_seconds(server.process)
        times = sorted(timed(content) for content in contents * TIMINGS)
        cpu = 1000 * (cpu_seconds(server.process) - before) / len(times)
    print(
        f"One page, {len(times)} requests: median {statistics.median(times):.0f} ms, "
        f"95% within {times[len(times) * 95 // 100]:.0f} ms, {cpu:.0f} ms of CPU on average"
    )


def hold_clients(server):
    expected, peaks, stop = expected_outcomes(), [0, 0, 0, 0], threading.Event()
    threading.Thread(target=watch_memory, args=(server.process, peaks, stop), daemon=True).start()
    deadline = time.monotonic() + DEADLINE_SECONDS
    by_kind = defaultdict(list)
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = (run_client(server, number, expected, deadline) for number in range(CLIENTS))
        for results in pool.map(list, clients):
            for kind, *result in results:
                by_kind[kind].append(result)
    stop.set()
    print("| Requests | Sent | Right | Median | Slowest |\n|-|-|-|-|-|")
    for kind, results in sorted(by_kind.items()):
        right, times = zip(*results, strict=True)
        figures = f"{statistics.median(times):.2f} s | {max(times):.2f} s"
        print(f"| {kind} | {len(right)} | {sum(right)} | {figures} |")
    own, largest, total, workers = map(round, peaks)
    print(f"Peak MB: server {own}, largest process {largest}, {total} with {workers} workers")
    all_right = all(right for results in by_kind.values() for right, _ in results)
    return (
        all_right and 0 < own <= MOST_SERVER_MB and largest <= WORKER_MB and workers <= MOST_WORKERS
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdfs", nargs="*", type=Path, help="one-page files to time")
    contents = [path.read_bytes() for path in parser.parse_args().pdfs]
    limits = {
        "max-file-size": FILE_MB,
        "max-upload": UPLOAD_MB,
        "timeout": TIMEOUT_SECONDS,
        "max-memory": WORKER_MB,
    }
    with serving(f"--jobs={JOBS}", *(f"--{name}={n}" for name, n in limits.items())) as server:
        one_page = ("sound.pdf", "wrong-digits.pdf", "scanned-text.pdf", "hidden-text.pdf")
        time_one_page(server, contents or [FILES[name] for name in one_page])
        held = hold_clients(server)
        kept = len(server.stored())
        server.process.terminate()
        server.log()
        print(f"Files kept after the answers: {kept}. Folders after exit: {len(server.folders())}")
        return 0 if held and not kept and not server.folders() else 1


if __name__ == "__main__":
    sys.exit(main())
