import json
import os
import subprocess
import sys
import time

import pytest
from support import sample

FAILING, SOUND = sample("scanned-text"), sample("scanned-text.sound")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_file_gets_the_format_that_its_name_implies_and_the_terminal_gets_text(cli):
    done = cli(FAILING, "-o", "report.JSON")
    assert (done.returncode, done.stdout[:4]) == (1, "FAIL")
    assert json.loads((cli.folder / "report.JSON").read_text())[0]["verdict"] == "fail"
    assert names(cli.folder) == ["report.JSON"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["upload", "-o", "./upload"],
        ["--files-from", "list.txt", "-o", "upload"],
        ["--files-from", "list.txt", "-o", "list.txt"],
        ["upload", "-o", "textlayer.toml"],
        ["-o", "first.pdf", "upload"],
    ],
)
def test_an_input_is_never_overwritten(cli, save, arguments):
    pdf = SOUND.read_bytes()
    files = {"upload": pdf, "first.pdf": pdf, "list.txt": b"upload", "textlayer.toml": b""}
    for name, content in files.items():
        save(name, content)
    done = cli("--format", "jsonl", *arguments)
    assert (done.returncode, "overwrite" in done.stderr) == (2, True)
    assert {path.name: path.read_bytes() for path in cli.folder.iterdir()} == files


def test_plain_text_is_not_written_under_the_name_of_a_spreadsheet(cli):
    done = cli(SOUND, "-o", "quote.xlsx")
    assert (done.returncode, ".csv" in done.stderr, names(cli.folder)) == (2, True, [])


def test_a_run_that_ends_early_leaves_the_old_file_as_it_was(cli, save):
    old = save("report.json", b"old")
    assert cli(SOUND, "--files-from", "gone.txt", "-o", old).returncode == 2
    assert (old.read_bytes(), names(cli.folder)) == (b"old", ["report.json"])


def test_a_killed_run_resumes_to_the_bytes_of_an_unbroken_one(cli, save):
    paths = [save("00.pdf", FAILING.read_bytes()).name]
    paths += [save(f"{n:02}.pdf", SOUND.read_bytes()).name for n in range(1, 12)]
    whole = cli("--format", "jsonl", "-j", "2", *paths).stdout.encode()
    output, partial = cli.folder / "out.jsonl", cli.folder / "out.jsonl.partial"
    command = [sys.executable, "-m", "textlayer", "--files-from", "-", "-j", "1", "-o", output]
    with subprocess.Popen(
        command, cwd=cli.folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as process:
        process.stdin.write("\n".join([*paths[:9], ""]).encode())  # left open: it cannot finish
        process.stdin.flush()
        while process.poll() is None and not (partial.exists() and partial.stat().st_size):
            time.sleep(0.05)
        process.kill()
    assert not output.exists()
    done = partial.read_bytes()
    partial.write_bytes(whole[: len(done) + 40])
    save("00.pdf", b"checking this again would be an error")

    resumed = cli(*paths, "-o", output, "--resume")
    assert output.read_bytes() == whole
    assert not partial.exists()
    assert resumed.returncode == 1
    assert "12 files: 11 passed, 1 failed." in resumed.stdout


def test_resume_takes_up_redirected_output_and_keeps_repeated_paths(cli, save):
    whole = cli("--format", "jsonl", SOUND, SOUND).stdout.encode()
    output = save("out.jsonl", whole[:-1])
    assert cli(SOUND, SOUND, "-o", output, "--resume").returncode == 0
    assert output.read_bytes() == whole
    refused = cli(SOUND, "-o", output, "--resume", "--fail-on", "warning")
    assert (refused.returncode, "other settings" in refused.stderr) == (2, True)
    assert output.read_bytes() == whole


@pytest.mark.parametrize("content", [b"my notes", b'{"id": 1}\n'])
def test_resume_leaves_a_file_that_it_did_not_write(cli, save, content):
    output = save("out.jsonl", content)
    done = cli(SOUND, "-o", output, "--resume")
    assert (done.returncode, "line 1 of" in done.stderr) == (2, True)
    assert output.read_bytes() == content


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_a_full_disk_is_an_error_that_says_so(cli):
    done = cli(SOUND, "--format", "json", "-o", "/dev/full")
    assert (done.returncode, "cannot write /dev/full" in done.stderr) == (2, True)


def test_a_jsonl_run_loads_nothing_heavy_in_the_parent(cli):
    script = (
        "import sys, textlayer.cli\n"
        "try: textlayer.cli.main()\n"
        "finally: print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, "--format", "jsonl", FAILING]
    done = subprocess.run(command, cwd=cli.folder, capture_output=True, text=True)
    loaded = set(done.stderr.split())
    assert (done.returncode, "typer" in loaded) == (1, True)
    assert not loaded & {"numpy", "rich", "pymupdf", "pathspec", "tomllib", "textlayer.rules"}
